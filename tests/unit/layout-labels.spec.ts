import { expect, test } from '@playwright/test';
import { flatten } from '../../src/model/traversal.js';
import { labelByLayout } from '../../src/sources/atspi/layout-labels.js';
import { appWith } from './fakes/app.js';
import { topOf } from './fakes/tree.js';
import { box, field, label, widget } from './fakes/widgets.js';
import { failureOf } from './support/outcomes.js';

const text = (words, x, y, facts) => label(words, { box: box(x, y), ...facts });
const entry = (x, y, name = '') => field(name, '', { box: box(x, y) });
const other = (role, x, y) => widget(role, { box: box(x, y) });

/** The inferred label of each widget that is neither a text nor a container, or null. */
function labelsIn(widgets, facts = {}) {
  const [window] = topOf(widget('window', { name: 'Main', ...facts }, ...widgets)).children;
  labelByLayout(window);
  return flatten([window])
    .filter(({ role, children }) => role !== 'text' && children.length === 0)
    .map(({ inferred: { label } }) => (label ? `${label.text} ${label.place}` : null));
}

const CASES = [
  [
    'take the text to the left before that above',
    [text('Top', 110, 0), text('A', 0, 25), entry(110, 25)],
    ['A lies to its left'],
  ],
  ['take the text above', [text('A', 0, 0), entry(0, 50)], ['A lies above it']],
  ['take a text further above for a heading', [text('A', 0, 0), entry(0, 51)], [null]],
  [
    'take the text after a check box',
    [text('A', 0, 0), other('checkbox', 110, 0), text('B', 220, 0)],
    ['B lies to its right'],
  ],
  ['not look past another field', [text('A', 0, 0), entry(110, 0), entry(220, 0)], ['A lies to its left', null]],
  ['give a text to one field only', [text('A', 0, 0), entry(110, 0), entry(0, 25)], ['A lies to its left', null]],
  ['leave a field that has a name alone', [text('A', 0, 0), entry(110, 0, 'Own')], [null]],
  ['not take the label of another field', [text('A', 0, 0), entry(110, 0), entry(400, 300, 'A')], [null, null]],
  ['not take a hidden text', [text('A', 0, 0, { visible: false }), entry(110, 0)], [null]],
  ['not take a text that is out of line', [text('A', 0, 0), entry(110, 11)], [null]],
  ['not reach across a wide gap', [text('A', 0, 0), entry(261, 0)], [null]],
  [
    'reach across a wide gap in the rows of a form',
    [text('A', 0, 0), entry(500, 0), text('B', 0, 30), entry(500, 30)],
    ['A lies to its left', 'B lies to its left'],
  ],
  ['not reach into a dialog', [text('A', 0, 0), widget('dialog', {}, entry(110, 0))], [null]],
  ['serve a field before a list', [text('A', 0, 0), other('list', 110, 0), entry(0, 25)], [null, 'A lies above it']],
  ['take the name of a group for its only field', [widget('group', 'G', entry(0, 0))], ['G names the group around it']],
  ['not take the name of a group of several', [widget('group', 'G', entry(0, 0), entry(0, 30))], [null, null]],
];

for (const [behaviour, widgets, labels] of CASES)
  test(`should ${behaviour}`, () => {
    expect(labelsIn(widgets)).toEqual(labels);
  });

test('should mirror the sides in a right-to-left window', () => {
  const widgets = [text('A', 0, 0), entry(110, 0), text('B', 220, 0)];
  expect(labelsIn(widgets, { isRightToLeft: true })).toEqual(['B lies to its right']);
});

test('should say in the call log that a field was found by layout', async () => {
  const inferred = { label: { text: 'Name:', place: 'lies above it' } };
  const app = appWith(field('', '', { inferred, editable: false }));
  expect((await failureOf(app.getByLabel('Name', { exact: true }).fill('a'))).log).toEqual([
    "waiting for getByLabel('Name', { exact: true })",
    "the app relates no label to the textbox, so it was found by layout: 'Name:' lies above it",
    'locator resolved to textbox in the window "Main"',
    'element is not editable',
  ]);
});
