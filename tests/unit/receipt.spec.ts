import { expect, test } from '@playwright/test';
import { changesBetween } from '../../src/agent/receipt.js';
import { Refs } from '../../src/agent/refs.js';
import { StateWriter } from '../../src/agent/state.js';
import { appWith } from './fakes/app.js';
import { nodeOf, viewOf } from './fakes/tree.js';
import { button, checkbox, dialog, field, label, widget } from './fakes/widgets.js';

/** What an agent is told of a change. `actedOn` is the widget that it has used. */
function receiptOf(app, change, { actedOn, isExpected = true } = {}) {
  const { tree } = app.ports;
  const before = viewOf(tree);
  change(tree.roots);
  const cause = { node: actedOn && nodeOf(actedOn, before), expects: () => isExpected };
  return changesBetween(before, viewOf(tree), new StateWriter(new Refs()), cause);
}

test('should say nothing of what has not changed, or is only layout', () => {
  const app = appWith(button('OK'));
  expect(receiptOf(app, () => app.add(widget('generic'), widget('scrollbar', 'Bar')))).toEqual([]);
});

test('should tell new values first, and then states that were gained or lost', () => {
  const [wrap, save, name] = [checkbox('Wrap'), button('Save', { enabled: false }), field('Name')];
  const change = () => {
    [wrap.checked, save.enabled, name.value] = [true, true, 'Ada'];
  };
  expect(receiptOf(appWith(wrap, save, name), change)).toEqual([
    'textbox e1 "Name" = "Ada"',
    'checkbox e2 "Wrap" [checked]',
    'button e3 "Save", no longer disabled',
  ]);
});

test('should name the elements that came, as far as there is room, and those that went', () => {
  const app = appWith(label('Loading'));
  const rows = Array.from({ length: 100 }, (_, index) => label(`Row ${index}`));
  const [added, removed] = receiptOf(app, ([main]) => Object.assign(main, { children: rows }));
  expect(added).toMatch(/^New: text "Row 0", .* text "Row 54", and 45 more$/);
  expect(removed).toBe('Gone: "Loading"');
});

test('should take a widget that was made anew for the same one', () => {
  const app = appWith(label('Tea'), checkbox('Milk'), label('Cake'));
  const anew = [label('Tea'), checkbox('Milk', { checked: true }), label('Cake'), label('Jam')];
  expect(receiptOf(app, ([main]) => Object.assign(main, { children: anew }))).toEqual([
    'checkbox e1 "Milk" [checked]',
    'New: text "Jam"',
  ]);
});

test('should not take the noise of OCR for a change, but any other number', () => {
  const read = (...texts) => {
    const view = viewOf(appWith(...texts.map((text) => label(text))).ports.tree);
    for (const node of view.children[0].children) node.driver.source = 'pixels';
    return view;
  };
  const changes = (...texts) =>
    changesBetween(read('File', 'Total: 1.5', 'a'), read(...texts), new StateWriter(new Refs()), {});
  expect(changes('FiIe |', 'Total 1.5.', '©')).toEqual([]);
  expect(changes('File', 'Total: 15')).toEqual(['New: text "Total: 15"', 'Gone: "Total: 1.5"']);
  expect(changes('File', 'Total: -1.5', 'OK')[0]).toBe('New: text "Total: -1.5", text "OK"');
});

test("should give the whole of a dialog's question", () => {
  const question = `${'Some files are in use. '.repeat(20)}Delete them?`;
  expect(receiptOf(appWith(), (roots) => roots.push(dialog('', true, label(question))))[0]).toContain(question);
});

test('should list eight changes and count the rest', () => {
  const labels = Array.from({ length: 11 }, () => label('old'));
  const change = () => labels.map((each) => Object.assign(each, { text: 'new' }));
  expect(receiptOf(appWith(...labels), change)).toEqual([...Array(8).fill('text "new"'), '3 more changed']);
});

test('should tell a new order and a new title', () => {
  const change = ([main]) => Object.assign(main, { name: 'Sorted', children: main.children.toReversed() });
  expect(receiptOf(appWith(label('a'), label('b'), label('c')), change)).toEqual([
    'Title: "Sorted"',
    'In a new order: "c", "a"',
  ]);
});

test('should show a window that has opened, with a warning if that is a surprise', () => {
  const open = (roots) => roots.push(dialog('Sure?', true, button('Yes'), button('No')));
  const opened = 'Opened; go on in it:\ndialog e1 "Sure?"\n button e2 "Yes", e3 "No"';
  expect(receiptOf(appWith(), open)).toEqual([opened]);
  expect(receiptOf(appWith(), open, { isExpected: false })).toEqual([
    'Warning: this action would not be expected to open a window. Read it before you go on.',
    opened,
  ]);
});

test('should say where to go on once a window has closed', () => {
  const app = appWith();
  app.ports.tree.roots.push(dialog('Sure?', true, button('Yes')));
  expect(receiptOf(app, (roots) => roots.pop())).toEqual(['Closed: dialog "Sure?"', 'Go on in: window e1 "Main"']);
});

test('should show a popup as a whole, and not entry by entry', () => {
  const [app, menu] = [appWith(), widget('menu', { surface: 9 }, widget('menuitem', { name: 'Cut', surface: 9 }))];
  expect(receiptOf(app, () => app.add(menu))).toEqual(['Opened:\nmenu e1\n menuitem e2 "Cut"']);
  expect(receiptOf(app, () => app.remove(menu))).toEqual(['A popup closed.']);
});

test('should tell of the focus unless it is on the element that was used', () => {
  const receipts = [false, true].map((wasUsed) => {
    const name = field('Name');
    return receiptOf(appWith(name), () => Object.assign(name, { focused: true }), { actedOn: wasUsed && name });
  });
  expect(receipts).toEqual([['Focus: textbox e1 "Name" = ""'], []]);
});
