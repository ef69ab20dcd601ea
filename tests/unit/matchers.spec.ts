import assert from 'node:assert/strict';
import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { ASSERTION_LABELS, writersFor } from '../../src/inspector/assertions.js';
import { matchesOf } from '../../src/inspector/elements.js';
import { Locator } from '../../src/locators/locator.js';
import { MATCHERS } from '../../src/matchers/registry.js';
import { sourceCode } from '../../src/model/code.js';
import { withMatcherFields } from '../../src/recipes/checks.js';
import { step } from '../../src/selectors/query.js';
import { appWith, FakeApp } from './fakes/app.js';
import { box, button, checkbox, field, label, virtualList, widget, windowOf } from './fakes/widgets.js';
import { anyWindow, forAll, WORDS } from './support/arbitraries.js';
import { conditionOf, outcomeOf, refusalOf, verdictOf } from './support/outcomes.js';

const ABSENT = undefined;
const NOT_FOUND = 'element(s) not found';
const ok = (facts) => button('OK', facts);
const option = (name, selected) => widget('option', { name, selected });
const listbox = (...options) => widget('listbox', {}, ...options);
const password = field('Pass', 'abc', { password: true });

const holds = (received) => ({ verdict: 'holds', received });
const fails = (received) => ({ verdict: 'fails', received });
const neither = (received) => ({ verdict: 'neither', received });
const refused = (problem) => ({ verdict: 'neither', problem });
const unknown = (subject, state) =>
  neither(
    `unknown. The toolkit does not tell whether the ${subject} is ${state}. Check what an action on it does, or compare a screenshot.`,
  );
const UNREAD_PASSWORD = refused('The content of a password field is not read: textbox "Pass".');
const NOT_A_FIELD = refused('Not a field, a combo box or a range: button "OK".');

/** For each matcher: a widget, what the matcher and its negation make of it, and the matcher's arguments. */
const CASES = {
  toBeAttached: [
    [ok({ visible: false }), holds('attached')],
    [ok(), fails('attached'), { attached: false }],
    [ABSENT, fails(NOT_FOUND)],
    [ABSENT, holds(NOT_FOUND), { attached: false }],
  ],
  toBeChecked: [
    [checkbox('A', { checked: true }), holds('checked')],
    [checkbox('A'), fails('unchecked')],
    [checkbox('A'), holds('unchecked'), { checked: false }],
    [checkbox('A', { checked: 'mixed' }), fails('indeterminate'), { checked: false }],
    [checkbox('A', { checked: 'mixed' }), holds('indeterminate'), { indeterminate: true }],
    [checkbox('A', { unknown: { isMixed: true } }), unknown('checkbox "A"', 'indeterminate'), { indeterminate: true }],
    [ok(), refused('Not a checkbox, radio button or toggle: button "OK".')],
    [ABSENT, neither(NOT_FOUND)],
  ],
  toBeDisabled: [
    [ok({ enabled: false }), holds('disabled')],
    [ok(), fails('enabled')],
    [ok({ enabled: 'unknown' }), unknown('button "OK"', 'enabled')],
    [ABSENT, neither(NOT_FOUND)],
  ],
  toBeEditable: [
    [field('A'), holds('editable')],
    [field('A', '', { enabled: false }), fails('read-only')],
    [field('A', '', { editable: false }), holds('read-only'), { editable: false }],
    [field('A', '', { editable: 'unknown' }), unknown('textbox "A"', 'editable')],
    [ok(), NOT_A_FIELD],
    [ABSENT, neither(NOT_FOUND)],
  ],
  toBeEmpty: [
    [field('A'), holds('empty')],
    [field('A', ' '), fails('not empty')],
    [widget('group', {}, label(' ')), holds('empty')],
    [widget('group', {}, label('a')), fails('not empty')],
    [virtualList(), neither('no text, but the list has more rows')],
    [field('A', '', { unknown: { finalBreak: true } }), neither('empty, or a line break')],
    [ABSENT, neither(NOT_FOUND)],
  ],
  toBeEnabled: [
    [ok(), holds('enabled')],
    [ok({ enabled: false }), fails('disabled')],
    [ok({ enabled: false }), holds('disabled'), { enabled: false }],
    [ok({ enabled: 'unknown' }), unknown('button "OK"', 'enabled')],
    [ABSENT, neither(NOT_FOUND)],
  ],
  toBeFocused: [
    [ok({ focused: true }), holds('focused')],
    [ok(), fails('not focused')],
    [ok({ focused: 'unknown' }), unknown('button "OK"', 'focused')],
    [
      field('A', '', { focusable: false }),
      refused('The toolkit does not say whether this has the focus: textbox "A".'),
    ],
    [ABSENT, neither(NOT_FOUND)],
  ],
  toBeHidden: [
    [ok({ visible: false }), holds('hidden')],
    [ok(), fails('visible')],
    [ok({ unknown: { isDrawn: true } }), unknown('button "OK"', 'visible')],
    [ABSENT, holds(NOT_FOUND)],
  ],
  toBeInViewport: [
    [ok({ box: box(0, 590) }), holds('viewport ratio 0.5')],
    [ok({ box: box(0, 590) }), holds('viewport ratio 0.5'), { ratio: 0.5 }],
    [ok({ box: box(0, 590) }), fails('viewport ratio 0.5'), { ratio: 0.6 }],
    [ok({ box: box(0, 600) }), fails('viewport ratio 0')],
    [ABSENT, fails(NOT_FOUND)],
  ],
  toBeVisible: [
    [ok({ box: box(0, 9000) }), holds('visible')],
    [ok({ visible: false }), fails('hidden')],
    [ok({ unknown: { isDrawn: true } }), unknown('button "OK"', 'visible')],
    [ABSENT, fails(NOT_FOUND)],
    [ABSENT, holds(NOT_FOUND), { visible: false }],
  ],
  toContainText: [
    [label('All saved'), holds('"All saved"'), 'l  sav'],
    [label('All saved'), fails('"All saved"'), 'SAVED'],
    [label('All saved'), holds('"All saved"'), 'SAVED', { ignoreCase: true }],
    [virtualList(label('One')), holds('"One"'), 'One'],
    [virtualList(label('One')), neither('"One", which is not all of it: the list has more rows'), 'Two'],
    [password, UNREAD_PASSWORD, 'a'],
    [ABSENT, neither(NOT_FOUND), 'a'],
  ],
  toHaveAccessibleDescription: [
    [ok({ description: 'Agrees' }), holds('"Agrees"'), 'agrees', { ignoreCase: true }],
    [ok({ description: 'Agrees' }), fails('"Agrees"'), 'Agree'],
    [ABSENT, neither(NOT_FOUND), ''],
  ],
  toHaveAccessibleName: [
    [ok(), holds('"OK"'), /^O/],
    [ok(), fails('"OK"'), 'ok'],
    [field('', '', { inferred: { label: { text: 'Guess', place: '' } } }), fails('""'), 'Guess'],
    [ABSENT, neither(NOT_FOUND), ''],
  ],
  toHaveAttribute: [
    [ok({ attributes: { kind: 'Main  key' } }), holds('"Main  key"'), 'kind', 'Main  key'],
    [ok({ attributes: { kind: 'Main  key' } }), fails('"Main  key"'), 'kind', 'Main key'],
    [ok({ attributes: { kind: 'Main' } }), holds('"Main"'), 'kind', 'main', { ignoreCase: true }],
    [ok({ attributes: { kind: '' } }), holds('""'), 'kind', { timeout: 100 }],
    [
      ok({ attributes: { kind: 'Main' } }),
      neither(
        `unknown. The button "OK" has no accessibility attribute "toString", and only the probe can read a widget's properties. Its accessibility attributes are: kind.`,
      ),
      'toString',
    ],
    [ABSENT, neither(NOT_FOUND), 'kind', /./],
  ],
  toHaveCount: [
    [ok(), holds('1'), 1],
    [ok(), fails('1'), 0],
    [ABSENT, holds('0'), 0],
    [ABSENT, fails('0'), 1],
  ],
  toHaveRole: [
    [widget('menuitemradio'), holds('"menuitemradio"'), 'menuitem'],
    [ok(), fails('"button"'), 'link'],
    [ABSENT, neither(NOT_FOUND), 'button'],
  ],
  toHaveText: [
    [widget('group', {}, label('Save'), label('As…')), holds('"Save As…"'), ' Save\nAs... '],
    [label('Saved'), fails('"Saved"'), 'Save'],
    [label('Saved'), holds('"Saved"'), /ave/],
    [field('A', 'a…'), fails('"a…"'), 'a...'],
    [virtualList(label('One')), neither('"One", which is not all of it: the list has more rows'), 'One'],
    [widget('img', { isOpaque: true }), refused('The toolkit does not expose what this shows: img.'), ''],
    [password, UNREAD_PASSWORD, '•••'],
    [ABSENT, neither(NOT_FOUND), ''],
  ],
  toHaveTitle: [
    [ok(), holds('"Main"'), 'Main'],
    [ok(), fails('"Main"'), 'Mai'],
    [ABSENT, neither(NOT_FOUND), 'Main'],
  ],
  toHaveValue: [
    [field('A', 'a  b'), holds('"a  b"'), 'a  b'],
    [field('A', 'a  b'), fails('"a  b"'), 'a b'],
    [
      widget('progressbar', { value: '' }),
      neither('unknown. The toolkit does not tell the value of the progressbar, or it is indeterminate.'),
      '',
    ],
    [password, UNREAD_PASSWORD, 'abc'],
    [ok(), NOT_A_FIELD, ''],
    [ABSENT, neither(NOT_FOUND), ''],
  ],
  toHaveValues: [
    [listbox(option('A', true), option('B', false), option('C', true)), holds('["A", "C"]'), ['A', /C/]],
    [listbox(option('A', true), option('C', true)), fails('["A", "C"]'), ['C', 'A']],
    [listbox(option('A', false)), holds('[]'), []],
    [listbox(option('A', 'unknown')), unknown('option "A"', 'selected'), []],
    [virtualList(option('A', true)), neither('["A"], which may not be all: the list has more rows'), ['A']],
    [widget('combobox'), refused('Not a list, a table or a tree: combobox. Use toHaveValue.'), []],
    [ABSENT, neither(NOT_FOUND), []],
  ],
};

const locatorOf = (subject) => appWith(...(subject ? [{ ...subject, ids: ['it'] }] : [])).getByTestId('it');

for (const { name } of MATCHERS) {
  test(`should judge ${name} and its negation`, async () => {
    expect(Object.keys(CASES), 'Each matcher of the registry needs cases.').toContain(name);
    const verdicts = [];
    for (const [subject, , ...args] of CASES[name])
      verdicts.push(await verdictOf(locatorOf(subject), conditionOf(name, ...args)));
    expect(verdicts).toEqual(CASES[name].map(([, verdict]) => verdict));
  });

  test(`should never pass both ${name} and its negation`, () => {
    const words = fc.constantFrom(...WORDS);
    const ownArguments = fc.constantFrom(...CASES[name].map(([, , ...args]) => args));
    const takesName = name === 'toHaveRole' || name === 'toHaveAttribute';
    const takesText = CASES[name].some(([, , expected]) => typeof expected === 'string') && !takesName;
    const role = fc.constantFrom('button', 'checkbox', 'textbox', 'listbox', 'group', 'text');
    const arbitraries = [anyWindow(words), role, takesText ? fc.tuple(words) : ownArguments];
    const isConsistent = async (window, role, args) => {
      const locator = new FakeApp(window).getByRole(role, { includeHidden: true }).first();
      assert.notEqual((await verdictOf(locator, conditionOf(name, ...args))).verdict, 'both');
    };
    return forAll(arbitraries, isConsistent, 30);
  });
}

test('should compare a list of texts with all the matches, in their order', async () => {
  const texts = appWith(label('One'), label('Two'), label('Three')).getByRole('text');
  for (const [name, expected, verdict] of [
    ['toHaveText', ['One', /^Tw/, 'Three'], 'holds'],
    ['toHaveText', ['One', 'Three'], 'fails'],
    ['toContainText', ['On', 'ree'], 'holds'],
    ['toContainText', ['ree', 'On'], 'fails'],
  ])
    expect(await verdictOf(texts, conditionOf(name, expected))).toEqual({
      verdict,
      received: '["One", "Two", "Three"]',
    });
});

test('should prove neither a count nor an absence in a list that has more rows', async () => {
  const app = appWith(virtualList(label('One')));
  expect(await verdictOf(app.getByRole('text'), conditionOf('toHaveCount', 1))).toEqual(neither('1'));
  expect(await verdictOf(app.getByText('Two'), conditionOf('toBeHidden'))).toEqual(neither(NOT_FOUND));
});

test('should not take an element for absent if the toolkit may have left out its role', async () => {
  const app = appWith(ok({ unknown: { roles: ['tab'] } }));
  expect(await verdictOf(app.getByRole('tab'), conditionOf('toBeVisible'))).toEqual(neither(NOT_FOUND));
});

test('should take only the active window, and what is in it, for focused', async () => {
  const app = new FakeApp(windowOf('Back', ok({ focused: true })), windowOf('Front'));
  const [back, front] = [app.getByRole('button'), app.narrow(step('window', { title: 'Front' }))];
  expect(await verdictOf(back, conditionOf('toBeFocused'))).toEqual(fails('not focused'));
  expect(await verdictOf(front, conditionOf('toBeFocused'))).toEqual(holds('focused'));
});

test('should fail a matcher of one element both ways on several', async () => {
  const { verdict, problem } = await verdictOf(appWith(ok(), ok()).getByRole('button'), conditionOf('toBeVisible'));
  expect([verdict, problem.split('\n')[0]]).toEqual([
    'neither',
    "strict mode violation: getByRole('button') resolved to 2 elements:",
  ]);
});

test('should wait until a condition holds, and report the last value if it never does', async () => {
  const status = label('Working');
  const app = appWith(status);
  app.after(1234, () => Object.assign(status, { name: 'Done', text: 'Done' }));
  expect((await outcomeOf(app.getByRole('text'), conditionOf('toHaveText', 'Done'))).isMet).toBe(true);
  expect(app.now).toBe(1234);
  expect(await outcomeOf(app.getByRole('text'), conditionOf('toHaveText', 'Done'), { isNot: true })).toEqual({
    isMet: false,
    timedOut: true,
    received: '"Done"',
    callLog: expect.stringMatching(
      /^\nCall log:\n {2}- waiting for getByRole\('text'\)\n {2}- \d+ × locator resolved to text "Done", which gave "Done"\n$/,
    ),
  });
  expect(app.now).toBe(6234);
});

test('should refuse arguments that can never hold', () => {
  for (const [name, argument, message] of [
    ['toHaveCount', -1, 'The count must be a whole number, not -1.'],
    ['toHaveText', 7, 'The expected value must be a string or a regular expression, not 7.'],
    ['toHaveValues', 'a', 'toHaveValues takes a list of strings or regular expressions.'],
    ['toHaveRole', 'buton', expect.stringMatching(/^toHaveRole: no widget has the role 'buton'\. The roles are: /)],
    ['toBeInViewport', { ratio: 2 }, 'The ratio must be from 0 to 1, not 2.'],
    [
      'toBeChecked',
      { checked: false, indeterminate: true },
      'toBeChecked cannot take both indeterminate and checked: false.',
    ],
  ])
    expect(refusalOf(() => conditionOf(name, argument))).toEqual({ code: 'invalid_argument', message });
});

test('should fail toHaveRole both ways for a role that the toolkit may have left out', async () => {
  const subject = locatorOf(ok({ unknown: { roles: ['switch'] } }));
  expect((await verdictOf(subject, conditionOf('toHaveRole', 'switch'))).verdict).toBe('neither');
});

test('should not take a table whose rows are left out for a row', async () => {
  const subject = locatorOf(ok({ unknown: { roles: ['row'] } }));
  expect((await verdictOf(subject, conditionOf('toHaveRole', 'row'))).verdict).toBe('fails');
});

test('should give each state word and each button to one matcher only', () => {
  const words = MATCHERS.flatMap(({ states }) => Object.keys(states));
  expect(words).toEqual([...new Set(words)]);
  const labels = [...MATCHERS.flatMap(({ button }) => button?.label ?? []), 'Screenshot', 'Aria snapshot'];
  expect(ASSERTION_LABELS).toEqual(labels);
});

test("should refuse a matcher's field whose name is taken", () => {
  const add = (...names) =>
    withMatcherFields(
      { role: 'own' },
      names.map((name) => ({ name })),
      () => 'added',
    );
  expect(add('values')).toEqual({ role: 'own', values: 'added' });
  expect(() => add('role')).toThrow('cannot be named "role"');
  expect(() => add('values', 'values')).toThrow('cannot be named "values"');
});

test("should read what a matcher needs before the inspector's button writes it", async () => {
  const app = appWith(ok());
  const { tree } = app.ports;
  const read = tree.read.bind(tree);
  tree.read = (_, details) => {
    tree.widgets.at(-1).description = details.has('description') ? 'Saves the file' : '';
    return read();
  };
  const matcher = MATCHERS.find(({ name }) => name === 'toHaveAccessibleDescription');
  const [[, write]] = writersFor({ ...matcher, button: { label: 'Tip', argumentsFor: (node) => [node.description] } });
  const target = Locator.targetOf(app.getByRole('button'));
  const [node] = await matchesOf(target);
  expect((await write(sourceCode('it'), node, target)).texts).toEqual(['Saves the file']);
});
