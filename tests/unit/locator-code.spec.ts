import assert from 'node:assert/strict';
import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { code } from '../../src/model/code.js';
import { ROLES } from '../../src/model/roles.js';
import { escapeRegExp } from '../../src/model/text.js';
import { flatten } from '../../src/model/traversal.js';
import { bestQuery } from '../../src/selectors/best-query.js';
import { evaluate } from '../../src/selectors/evaluate.js';
import { parseQuery } from '../../src/selectors/parse.js';
import { printQuery, queryCode } from '../../src/selectors/print.js';
import { step } from '../../src/selectors/query.js';
import { nodeOf, topOf } from './fakes/tree.js';
import { box, button, dialog, field, label, widget, windowOf } from './fakes/widgets.js';
import { anyWindow, awkwardText, forAll } from './support/arbitraries.js';
import { refusalOf } from './support/outcomes.js';

const FINDER = 'Expected a finder, such as getByRole, but found';
const VALUE = 'Expected a text, a number, options or a locator, but found';
const REFUSALS = [
  ['close()', `${FINDER} close`],
  ["getByText('a').click()", `${FINDER} click`],
  ['constructor()', `${FINDER} constructor`],
  ['first()', `${FINDER} first`],
  ['', `${FINDER} the end`],
  ["getByText('a').window()", `${FINDER} window`],
  ["desktop.getByText('a')", `${FINDER} desktop`],
  ["app['getByText']('a')", `${FINDER} app['getByText']`],
  ["getByText('a'); close()", 'Expected the end, but found close()'],
  ["getByText('a' + 'b')", `${VALUE} 'a' + 'b'`],
  ['getByText(`a`)', `${VALUE} \`a\``],
  ['getByText(name)', `${VALUE} name`],
  ["getByText('a', { ...options })", 'Expected the name of an option, but found ...options'],
  ["getByText('a)", 'Expected a locator, but the code is not valid: Unterminated string constant (1:10)'],
  [`getByText('${'a'.repeat(1988)}')`, 'A locator may have 2000 characters.'],
  ["getByRole('buton')", expect.stringMatching(/^getByRole: no widget has the role 'buton'\. The roles are: alert, /)],
  ["getByLabel('a', { exat: true })", 'getByLabel has no option "exat". Its options are: exact.'],
  ["getByText('a').nth(0.5)", 'nth: the index must be a whole number, not 0.5.'],
  ["getByText('a').or('b')", 'Only locators of the same app can be combined.'],
  ["getByText('a').cell(-1, 0)", 'cell: the row and the column are whole numbers from 0, not -1 and 0.'],
];

for (const [source, message] of REFUSALS)
  test(`should refuse to parse "${source.slice(0, 40)}"`, () => {
    expect(refusalOf(() => parseQuery(source))).toEqual({ code: 'invalid_argument', message });
  });

test('should parse a locator of 2,000 characters', () => {
  expect(parseQuery(`getByText('${'a'.repeat(1987)}')`)).toEqual([step('getByText', 'a'.repeat(1987))]);
});

test('should print a parsed locator in one form', () => {
  expect(printQuery(parseQuery('app.getByRole("row",{}) .filter({has:app.getByText(/a/i),});'))).toBe(
    "getByRole('row').filter({ has: getByText(/a/i) })",
  );
});

function anyQuery() {
  const expression = fc
    .tuple(awkwardText, fc.constantFrom('', '^', '[/\\]]', '\\d+|'), fc.constantFrom('', 'i', 'su'))
    .map(([text, start, flags]) => new RegExp(start + escapeRegExp(text), flags));
  const [text, flag, index] = [fc.oneof(awkwardText, expression), fc.boolean(), fc.integer({ min: -9, max: 9 })];
  const options = (model) => fc.record(model, { requiredKeys: [] });
  const call = (methods, ...args) =>
    fc.tuple(fc.constantFrom(...methods.split(' ')), ...args).map((all) => step(...all));
  const finder = fc.oneof(
    call('getByRole', fc.constantFrom(...ROLES), options({ name: text, exact: flag, checked: flag })),
    call('getByText getByScreenText getByLabel getByPlaceholder', text, options({ exact: flag })),
    call('getByTestId', text),
    call('getByImage', awkwardText, options({ threshold: fc.constantFrom(1e-7, 0.8) })),
    call('locator', fc.constant('#button-7')),
  );
  const start = fc.oneof(finder, call('window', options({ title: text })), call('menu', text, text));
  const chain = (next) => fc.tuple(start, fc.array(next, { maxLength: 2 })).map(([first, rest]) => [first, ...rest]);
  const plain = fc.oneof(finder, call('first last'), call('nth', index), call('cell', fc.nat(), fc.nat()));
  const inner = chain(plain);
  return chain(
    fc.oneof(
      plain,
      call('and or', inner),
      call('near leftOf rightOf above below', inner, options({ maxDistance: fc.nat() })),
      call('filter', options({ has: inner, hasNot: inner, hasText: text, visible: flag })),
    ),
  );
}

test('should parse any printed query back to itself', () =>
  forAll([anyQuery()], (query) => {
    assert.deepEqual(
      [printQuery(query), `${queryCode(query, code`app`)}`].map((each) => parseQuery(each)),
      [query, query],
    );
  }));

test('should generate a locator that finds its node and no other, in any tree', () =>
  forAll([anyWindow(), fc.boolean()], (window, isTerse) => {
    const top = topOf(window);
    const nodes = flatten(top.children).filter(({ visible }) => visible);
    const codes = nodes.map((node) => printQuery(bestQuery(node, top, { isTerse })));
    const keysOf = (code) => evaluate(parseQuery(code), top).map(({ driver }) => driver.key);
    assert.deepEqual(
      codes.map((code) => [code, ...keysOf(code)]),
      nodes.map(({ driver }, at) => [codes[at], driver.key]),
    );
  }));

test('should generate the simplest locator that tells a node from the others', () => {
  const [named, hinted, inRow, beside, inDialog] = [
    button('Print'),
    field('', '', { placeholder: 'Search' }),
    button('Delete'),
    field('', '', { box: box(410, 0) }),
    button('OK'),
  ];
  const rows = [widget('row', {}, label('Ada'), inRow), widget('row', {}, label('Bob'), button('Delete'))];
  const top = topOf(
    windowOf('Main', named, hinted, ...rows, label('Age', { box: box(300, 0) }), beside, button('OK')),
    dialog('Sure?', true, inDialog),
  );
  const codeOf = (each) => printQuery(bestQuery(nodeOf(each, top), top, { isTerse: true }));
  expect([named, hinted, inRow, beside, inDialog].map(codeOf)).toEqual([
    "getByRole('button', { name: 'Print' })",
    "getByPlaceholder('Search')",
    "getByRole('row').filter({ hasText: 'Ada' }).getByRole('button', { name: 'Delete' })",
    "getByRole('textbox').rightOf(getByText('Age', { exact: true }))",
    "getByRole('dialog').getByRole('button', { name: 'OK', exact: true })",
  ]);
});
