import assert from 'node:assert/strict';
import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { Locator } from '../../src/locators/locator.js';
import { matchesAria } from '../../src/matchers/snapshots/aria.js';
import { ariaOutline, renderAria } from '../../src/model/aria/outline.js';
import { asBaseline, matchesTemplate, parseAriaTemplate } from '../../src/model/aria/template.js';
import { appWith } from './fakes/app.js';
import { topOf } from './fakes/tree.js';
import { button, checkbox, field, label, virtualList, widget, windowOf } from './fakes/widgets.js';
import { anyWindow, awkwardText, forAll } from './support/arbitraries.js';
import { refusalOf, verdictOf } from './support/outcomes.js';

const outlineOf = (window) => ariaOutline(topOf(window).children);
const parse = (source) => parseAriaTemplate(source, 'It');
const matches = (window, source) => matchesTemplate(outlineOf(window), parse(source));

const form = ({ value = 'Ada  L', checked = true, more = [] } = {}) =>
  windowOf(
    'Main',
    widget('generic', {}, widget('heading', { name: 'Profile', level: 2 }), label('Who: you')),
    field('Name', value, { placeholder: 'First', required: true }),
    widget('group', 'Options', checkbox('Wrap', { checked }), button('Say "hi"', { enabled: false }), ...more),
    button('Hidden', { visible: false }),
  );

test('should render roles, names, states and text, without layout or hidden elements', () => {
  expect(renderAria(outlineOf(form()))).toBe(`- window "Main":
  - heading "Profile" [level=2]
  - text: "Who: you"
  - textbox "Name": Ada L
  - group "Options":
    - checkbox "Wrap" [checked]
    - button "Say \\"hi\\"" [disabled]`);
});

test("should render a field's white space, placeholder and marks in an exact snapshot", () => {
  expect(renderAria(outlineOf(form()), true)).toContain(`
  - textbox "Name" [required]:
    - /placeholder: First
    - text: Ada  L
`);
});

test('should name what could not be read in a comment, and show no password', async () => {
  const app = appWith(virtualList(), field('Pass', 'abcd', { password: true }), label('Got Wq7zebra'));
  app.ports.secrets.add('Wq7zebra');
  expect(await app.getByRole('window').ariaSnapshot()).toBe(`- window "Main":
  - list # the list has more rows
  - textbox "Pass": ••••
  - text: Got •••`);
});

test('should match a part of a tree, in order and at any depth', () => {
  const cases = {
    '- checkbox': true,
    '- checkbox "Wrap" [checked]': true,
    '- checkbox "Wrap" [checked=false]': false,
    '- checkbox "Wra"': false,
    '- checkbox /^Wr/': true,
    '- heading [level=3]': false,
    '- heading\n- group': true,
    '- group\n- heading': false,
    '- heading\n- checkbox': false,
    '- textbox: Ada L': true,
    '- textbox: /^Ada/': true,
    '- textbox: ""': false,
    '- textbox:\n  - /placeholder: Last': false,
    '- button "Hidden"': false,
    '- group:\n  - /children: equal\n  - checkbox': false,
    '- group:\n  - /children: equal\n  - checkbox\n  - button': true,
  };
  expect(Object.fromEntries(Object.keys(cases).map((source) => [source, matches(form(), source)]))).toEqual(cases);
});

test('should not match a baseline once a state, a space or an element is added', () => {
  const baseline = asBaseline(renderAria(outlineOf(form({ checked: false })), true));
  const changes = [{}, { checked: true }, { value: 'Ada L' }, { more: [label('New')] }];
  const results = changes.map((change) => matches(form({ checked: false, ...change }), baseline));
  expect(results).toEqual([true, false, false, false]);
});

test('should fail a snapshot both ways on what is not known', async () => {
  const window = appWith(virtualList(label('One')), button('OK', { enabled: 'unknown' })).getByRole('window');
  const judge = (source) => verdictOf(window, matchesAria(Locator.targetOf(window), parse(source), false));
  expect(await judge('- text: One')).toEqual({ verdict: 'holds', received: 'a match' });
  expect(await judge('- text: Two')).toEqual({
    verdict: 'neither',
    received: 'no match so far, but the list has more rows',
  });
  expect((await judge('- button [disabled=false]')).verdict).toBe('neither');
});

test('should refuse a snapshot that is not valid, with its line', () => {
  for (const [source, problem] of [
    ['', '1: it has no entry'],
    ['button', '1: expected a list, with each line starting with "- "'],
    ['- button\n- buton', '2: a snapshot has no role "buton"; text is written as "text: ..."'],
    ['- button [checked=yes]', '1: [checked] cannot be "yes"'],
    ['- button OK', '1: "button OK" is not of the form: role "name" [state]'],
    ['- cell: #1', '1: #1 is a comment: put it in quotes'],
    ['- /children: all', '1: /children is one of contain, equal, deep-equal'],
  ])
    expect(refusalOf(() => parse(source)).message).toBe(`It is not valid, at line ${problem}`);
});

test('should match any tree with the snapshot that was written of it', () =>
  forAll([anyWindow(awkwardText), fc.boolean()], (window, isExact) => {
    const written = renderAria(outlineOf(window), isExact);
    assert.equal(matches(window, isExact ? asBaseline(written) : written), true, written);
  }));
