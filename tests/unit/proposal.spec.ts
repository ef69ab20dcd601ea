import assert from 'node:assert/strict';
import { expect, test } from '@playwright/test';
import { proposeAssertion } from '../../src/codegen/proposal.js';
import { APP_VARIABLE } from '../../src/codegen/statements.js';
import { appWith, FakeApp } from './fakes/app.js';
import { nodeOf, viewOf } from './fakes/tree.js';
import { button, checkbox, dialog, field, label, widget } from './fakes/widgets.js';
import { anyWindow, forAll } from './support/arbitraries.js';

function proposalFor({ ports: { tree } }, change, actedOn) {
  const before = viewOf(tree);
  change(tree.roots);
  const proposal = proposeAssertion(APP_VARIABLE, {
    before,
    after: viewOf(tree),
    actedOn: actedOn && nodeOf(actedOn, before),
  });
  return proposal && String(proposal).slice('await expect(app.'.length, -1);
}

test('should prefer what the app has made of a step to what the step did to its own element', () => {
  const [agree, total] = [checkbox('Agree'), field('Total', '0')];
  const app = appWith(agree, total);
  expect(proposalFor(app, () => Object.assign(agree, { checked: true }), agree)).toBe(
    "getByRole('checkbox', { name: 'Agree' })).toBeChecked()",
  );
  const both = () => [Object.assign(agree, { checked: false }), Object.assign(total, { value: '7' })];
  expect(proposalFor(app, both, agree)).toBe("getByRole('textbox', { name: 'Total' })).toHaveValue('7')");
});

test('should propose that a window opens and closes, and that an element goes', () => {
  const row = label('Milk');
  const app = appWith(row);
  expect(proposalFor(app, (roots) => roots.push(dialog('Sure?', true)))).toBe(
    "window({ title: 'Sure?' })).toBeVisible()",
  );
  expect(proposalFor(app, (roots) => roots.pop())).toBe("window({ title: 'Sure?' })).toBeHidden()");
  expect(proposalFor(app, () => app.remove(row))).toBe("getByText('Milk')).toBeHidden()");
});

test('should propose nothing that held before, that is another in each run, or that is a password', () => {
  const [status, password] = [label('Not saved'), field('Pass', '', { password: true })];
  const app = appWith(status, password, button('Save'));
  const say = (text) => () => Object.assign(status, { text, name: text });
  expect(proposalFor(app, say('saved'))).toBe("getByText('saved', { exact: true })).toBeVisible()");
  expect(proposalFor(app, say('Saved at 10:41'))).toBeUndefined();
  expect(proposalFor(app, () => Object.assign(password, { value: 'Wq7zebra' }))).toBeUndefined();
});

test('should propose only the new words of a long text', () => {
  const text = field('Text', 'word '.repeat(100), { multiline: true });
  const write = () => Object.assign(text, { value: `${'word '.repeat(50)}brand new ${'word '.repeat(50)}` });
  expect(proposalFor(appWith(text), write, text)).toBe(
    "getByRole('textbox', { name: 'Text' })).toContainText('brand new')",
  );
});

test('should propose nothing where nothing has changed, even if all widgets were made anew', () =>
  forAll([anyWindow()], (window) => {
    const renew = (widget) => ({ ...widget, key: `${widget.key} anew`, children: widget.children.map(renew) });
    const change = ([main]) => Object.assign(main, { children: main.children.map(renew) });
    assert.equal(proposalFor(new FakeApp(window), change), undefined);
  }));

test("should prefer what shows the typed text, then the user's data, and never a running time", () => {
  const [place, timer] = [field('Place', 'A1'), widget('listitem', { name: '00 ∶ 07 ∶ 00' })];
  const { tree } = appWith(place).ports;
  const before = viewOf(tree);
  Object.assign(place, { value: 'A2', text: 'A2' });
  tree.roots[0].children.push(timer, button('More'), widget('heading', { name: 'Root' }), label('My site'));
  const propose = (typed) => String(proposeAssertion(APP_VARIABLE, { before, after: viewOf(tree), typed }));
  expect(propose([])).toContain("getByRole('heading', { name: 'Root', exact: true })");
  expect(propose(['My site'])).toContain("getByText('My site', { exact: true })");
});
