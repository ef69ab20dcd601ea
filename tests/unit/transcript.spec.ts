import { expect, test } from '@playwright/test';
import { printBody } from '../../src/codegen/spec.js';
import { centre } from '../../src/model/geometry.js';
import { RecordedApps } from '../../src/recorder/recorded-apps.js';
import { Transcript } from '../../src/recorder/transcript.js';
import { appWith } from './fakes/app.js';
import { nodeOf, viewOf } from './fakes/tree.js';
import { button, checkbox, dialog, field, label, widget } from './fakes/widgets.js';

/** Gives a transcript each gesture with the app as it was before, and then lets the app react. */
function record(...widgets) {
  const app = appWith(...widgets);
  const { tree, input } = app.ports;
  const transcript = new Transcript(new RecordedApps(app.ports, [app.scope], () => 'app'));
  transcript.steps.start();
  const spotOf = (target) => {
    const view = viewOf(tree);
    const node = nodeOf(target, view);
    return { view, node, point: centre(node.box), isOnPopup: node.surface !== node.window.id };
  };
  let time = 0;
  return {
    app,
    transcript,
    async click(target, { after = 1000, ...rest } = {}) {
      time += after;
      await transcript.add({ kind: 'click', spot: spotOf(target), button: 'left', modifiers: [], at: time, ...rest });
      for (const each of tree.widgets) each.focused = each === target;
      target.onClick?.(target);
    },
    async type(text) {
      await transcript.add({ kind: 'text', text, view: viewOf(tree) });
      input.insert(text);
    },
    press: (chord, pasted) => transcript.add({ kind: 'key', chord, view: viewOf(tree) }, pasted),
    drag: (from, to) => transcript.add({ kind: 'drag', from: spotOf(from), to: spotOf(to) }),
    lines() {
      transcript.steps.see(viewOf(tree));
      return printBody(transcript.steps.all, { home: '/nowhere' }).lines.flat();
    },
  };
}

const SAVE = "await app.getByRole('button', { name: 'Save' })";

test('should write a click with its button and modifiers, and none on what is disabled', async () => {
  const [save, off] = [button('Save'), button('Off', { enabled: false })];
  const { click, lines } = record(save, off);
  await click(off);
  await click(save, { button: 'right', modifiers: ['Shift'] });
  expect(lines()).toEqual([`${SAVE}.click({ button: 'right', modifiers: ['Shift'] });`]);
});

test('should join two quick clicks into a double click, except on a button', async () => {
  const [file, save] = [label('notes.txt'), button('Save')];
  const { click, lines } = record(file, save);
  for (const target of [file, file, save, save]) await click(target, { after: 100 });
  expect(lines()).toEqual(["await app.getByText('notes.txt').dblclick();", `${SAVE}.click();`, `${SAVE}.click();`]);
});

test('should write a click by what it has done to a check box or a slider', async () => {
  const [wrap, stuck] = [checkbox('Wrap'), checkbox('Stuck', { onClick: undefined })];
  const zoom = widget('slider', { name: 'Zoom', value: '1', onClick: (self) => Object.assign(self, { value: '7' }) });
  const { click, lines } = record(wrap, stuck, zoom);
  for (const target of [wrap, wrap, stuck, zoom]) await click(target);
  expect(lines()).toEqual([
    "await app.getByRole('checkbox', { name: 'Wrap' }).check();",
    "await app.getByRole('checkbox', { name: 'Wrap' }).uncheck();",
    "await app.getByRole('checkbox', { name: 'Stuck' }).click();",
    "await app.getByRole('slider', { name: 'Zoom' }).setValue(7);",
  ]);
});

test('should write a click into a field, its keys and their corrections as one fill', async () => {
  const name = field('Name');
  const { click, type, press, lines } = record(name);
  await click(name);
  await type('Adx');
  await press('Backspace');
  name.value = 'Ad';
  await type('a');
  await press('Enter');
  expect(lines()).toEqual([
    "await app.getByRole('textbox', { name: 'Name' }).fill('Ada');",
    "await app.getByRole('textbox', { name: 'Name' }).press('Enter');",
  ]);
});

test('should write keys outside a field for the window', async () => {
  const { type, press, lines } = record(label('Canvas'));
  await type('a');
  await type('b');
  await press('Control+S');
  expect(lines()).toEqual(["await app.window().pressSequentially('ab');", "await app.window().press('Control+S');"]);
});

test('should write a variable for each password, and mask it from then on', async () => {
  const [password, word] = [field('Pass', '', { password: true }), field('Word')];
  const { app, transcript, click, type, lines } = record(password, word);
  await click(password);
  await type('Wq7zebra');
  await click(word);
  transcript.markSecret(true);
  await type('Kx9mango');
  transcript.steps.write();
  expect(lines()).toEqual([
    "await app.getByRole('textbox', { name: 'Pass' }).fill(PASSWORD);",
    "await app.getByRole('textbox', { name: 'Word' }).fill(PASSWORD_2, { secret: true });",
  ]);
  expect(app.ports.secrets.mask('Wq7zebra Kx9mango')).toBe('••• •••');
});

test('should assert that a dialog which was used opens and closes', async () => {
  const save = button('Save', { onClick: () => app.ports.tree.roots.pop() });
  const { app, click, lines } = record();
  app.ports.tree.roots.push(dialog('Sure?', true, save));
  await click(save);
  expect(lines()).toEqual([
    "await expect(app.getByRole('dialog')).toBeVisible();",
    `${SAVE}.click();`,
    "await expect(app.getByRole('dialog')).toBeHidden();",
  ]);
});

/** Makes a click on the owner open a popup with that entry. */
function withPopup(owner, role, entry) {
  const popup = widget(role, { surface: -1, visible: false }, Object.assign(entry, { surface: -1 }));
  owner.children.push(popup);
  const recording = record(owner.role === 'menuitem' ? widget('menubar', {}, owner) : owner);
  owner.onClick = () => {
    popup.visible = recording.app.ports.tree.roots[0].hasGrab = true;
  };
  return recording;
}

test('should write the clicks through a menu as one path', async () => {
  const [file, quit] = [widget('menuitem', 'File'), widget('menuitem', 'Quit')];
  const { click, lines } = withPopup(file, 'menu', quit);
  await click(file);
  await click(quit);
  expect(lines()).toEqual(["await app.menu('File', 'Quit').click();"]);
});

test('should write nothing for a menu that was only opened and closed', async () => {
  const file = widget('menuitem', 'File');
  const { click, press, lines } = withPopup(file, 'menu', widget('menuitem', 'Quit'));
  await click(file);
  await press('Escape');
  expect(lines()).toEqual([]);
});

test('should write a choice from a combo box as selectOption', async () => {
  const [size, large] = [widget('combobox', 'Size'), widget('option', 'Large')];
  const { click, lines } = withPopup(size, 'listbox', large);
  await click(size);
  await click(large);
  expect(lines()).toEqual(["await app.getByRole('combobox', { name: 'Size' }).selectOption('Large');"]);
});

test('should write a drag, lost input and the exit of the app', async () => {
  const [file, trash] = [label('notes.txt'), label('Trash')];
  const { app, transcript, drag, lines } = record(file, trash);
  await drag(file, trash);
  await transcript.add({ kind: 'lost' });
  transcript.steps.noteExit(app.scope, 0);
  expect(lines()).toEqual([
    "await app.getByText('notes.txt').dragTo(app.getByText('Trash'));",
    '// Some input is missing here: the app did not answer in time.',
    'await expect(app.waitForExit()).resolves.toMatchObject({ code: 0 });',
  ]);
});

const NAME = "await app.getByRole('textbox', { name: 'Name' })";

test('should write undo as itself, after the keys that it takes back', async () => {
  const [name, save] = [field('Name'), button('Save')];
  const { click, type, press, lines } = record(name, save);
  await click(name);
  await type('Ada');
  await click(save);
  expect(lines()[0]).toBe(`${NAME}.fill('Ada');`);
  await press('Control+Z');
  name.value = '';
  expect(lines()).toEqual([
    `${NAME}.click();`,
    `${NAME}.pressSequentially('Ada');`,
    `${SAVE}.click();`,
    "await app.window().press('Control+Z');",
  ]);
});

for (const chord of ['Control+X', 'Control+V', 'Control+Backspace', 'Control+B'])
  test(`should write ${chord} in a field as itself, where the caret was put`, async () => {
    const name = field('Name', 'Ada');
    const { click, press, lines } = record(name);
    await click(name);
    await press(chord);
    name.value = 'Another';
    expect(lines()).toEqual([`${NAME}.click({ position: { x: 50, y: 10 } });`, `${NAME}.press('${chord}');`]);
  });

test("should put on the clipboard what was pasted from the person's own, unless it is a password", async () => {
  const [name, password] = [field('Name'), field('Pass', '', { password: true })];
  const { click, press, lines } = record(name, password);
  await click(name);
  await press('Control+V', 'Ada');
  await click(password);
  await press('Control+V', 'Wq7zebra');
  expect(lines().slice(1)).toEqual([
    "await desktop.clipboard.writeText('Ada');",
    `${NAME}.press('Control+V');`,
    "await app.getByRole('textbox', { name: 'Pass' }).fill(PASSWORD);",
  ]);
});

test('should expect the code that the app has exited with', async () => {
  const save = button('Save');
  const { app, transcript, click, lines } = record(save);
  await click(save);
  transcript.steps.noteExit(app.scope, 3);
  expect(lines()).toEqual([
    `${SAVE}.click().catch((error) => expect(error).toMatchObject({ code: 'app_crashed', inputDelivered: true }));`,
    '// The app exited with code 3 here. If that is a fault, expect 0.',
    'await expect(app.waitForExit()).resolves.toMatchObject({ code: 3 });',
  ]);
});

test('should propose an assertion that waits as long as the app took, and drop a step', async () => {
  const [save, status] = [button('Save'), label('Idle')];
  const { app, transcript, click, lines } = record(save, status);
  await click(status);
  await click(save);
  await new Promise((resolve) => app.after(8000, resolve));
  status.text = status.name = 'Saved';
  lines();
  transcript.steps.acceptProposal(0);
  transcript.steps.drop(1);
  expect(lines()).toEqual([
    `${SAVE}.click();`,
    "await expect(app.getByText('Saved', { exact: true })).toBeVisible({ timeout: 25000 });",
  ]);
});
