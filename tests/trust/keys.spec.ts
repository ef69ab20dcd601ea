// The keys that hands presses of its own accord change nothing but the element that the action is for.
import { openPage } from '../support/browsers.js';
import { launchSketch } from '../support/fixture-app.js';
import { expect, failure, test } from '../support/test.js';

for (const [toolkit, bind] of Object.entries({
  gtk3: `group = Gtk.AccelGroup(); window.add_accel_group(group)
for key in 'av': group.connect(ord(key), Gdk.ModifierType.CONTROL_MASK, 0, lambda *args: (log('accelerator', chr(args[2])), True)[1])`,
  // This is how a GtkApplication installs its accelerators.
  gtk4: `keys = Gtk.ShortcutController(propagation_phase=Gtk.PropagationPhase.CAPTURE); window.add_controller(keys)
for key in 'av': keys.add_shortcut(Gtk.Shortcut.new(Gtk.ShortcutTrigger.parse_string('<Control>' + key), Gtk.CallbackAction.new(lambda *_, key=key: (log('accelerator', key), True)[1])))`,
})) {
  test(`should fill fields without running the accelerators of a window in ${toolkit}`, async ({ desktop, events }) => {
    const app = await launchSketch(
      desktop,
      toolkit,
      `button('Add'); add(Gtk.Entry(text='old'), 'Search'); add(Gtk.SpinButton.new_with_range(5, 99, 1), 'Count')
add(Gtk.TextView(), 'Notes').get_buffer().set_text('one\\ntwo'); ${bind}`,
    );
    for (const [label, text] of [
      ['Search', 'né'.repeat(40)],
      ['Search', 'short'],
      ['Count', '12'],
      ['Notes', 'three'],
      ['Notes', ''],
    ]) {
      await app.getByLabel(label).fill(text);
      await expect(app.getByLabel(label)).toHaveValue(text);
    }
    expect(events()).toEqual([]);
  });
}

test('should fail a fill of a text view whose text an accelerator has pasted into another', async ({ desktop }) => {
  const app = await launchSketch(
    desktop,
    'gtk3',
    `page = add(Gtk.TextView(), 'Page'); add(Gtk.TextView(), 'Comment'); group = Gtk.AccelGroup(); window.add_accel_group(group)
group.connect(ord('v'), Gdk.ModifierType.CONTROL_MASK, 0, lambda *_: (page.emit('paste-clipboard'), True)[1])`,
  );
  await app.getByLabel('Page').fill('one\ntwo');
  expect(await failure(app.getByLabel('Comment').fill('three\nfour', { timeout: 3000 }))).toContain(
    'did not take the input',
  );
});

const GTK_PARTS = `def spin(): add(Gtk.SpinButton.new_with_range(0, 99, 1)).connect('value-changed', lambda it: log(it.get_value_as_int()))
def rows(): box = Gtk.ListBox(); box.insert(Gtk.Label(label='Row'), 0); add(box); box.connect('row-selected', lambda *_: log('selected'))`;

for (const [toolkit, parts] of Object.entries({
  gtk3: GTK_PARTS,
  gtk4: GTK_PARTS,
  qt6: `def spin(): add(QSpinBox(keyboardTracking=False, valueChanged=log))
def rows(): add(QListWidget(currentRowChanged=lambda _: log('selected'))).addItem('Row')`,
})) {
  test(`should not leave a spin button for a list beside it in ${toolkit}`, async ({ desktop, events }) => {
    const layouts = [`button('Add'); spin(); rows()`, `button('Add'); rows(); spin(); rows()`, 'spin(); rows()'];
    for (const [index, layout] of layouts.entries()) {
      const app = await launchSketch(desktop, toolkit, `${parts}\n${layout}`);
      await app.getByRole('spinbutton').setValue(12 + index);
      await app.close();
    }
    expect(events()).toEqual(['12', '13', '14']);
  });
}

test('should commit a spin button whatever the order of Tab, and without the default button', async ({
  desktop,
  events,
}) => {
  const code = `dialog = QDialog(window); layout = QVBoxLayout(dialog); spin = QSpinBox(keyboardTracking=False, valueChanged=log)
rows = QListWidget(currentRowChanged=lambda _: log('selected')); rows.addItem('Row'); name = QLineEdit()
ok = QPushButton('OK', enabled=False, default=True, clicked=lambda: log('accepted')); spin.valueChanged.connect(lambda: ok.setEnabled(True))
for widget in (spin, name, rows, ok): layout.addWidget(widget)
QWidget.setTabOrder(spin, rows); later(0, dialog.open)`;
  await (await launchSketch(desktop, 'qt6', code)).getByRole('spinbutton').setValue(12);
  expect(events()).toEqual(['12']);
});

test('should fail setValue if the only way out of the spin button selects a row', async ({ desktop }) => {
  const app = await launchSketch(desktop, 'gtk3', `${GTK_PARTS}\nspin(); rows(); button('OK').set_sensitive(False)`);
  expect(await failure(app.getByRole('spinbutton').setValue(12))).toContain('changed the selection of a list');
});

const TAB_VIEW = `import gi; gi.require_version('Adw', '1'); from gi.repository import Adw; Adw.init()
view = Adw.TabView(); add(Adw.TabBar(view=view)); add(view)
for name in 'ABC': view.append(Gtk.TextView(height_request=40)).set_title(name)
view.connect('notify::selected-page', lambda *_: log('switched'))`;

for (const [obstacle, code] of Object.entries({
  'a flow box': `box = add(Gtk.FlowBox()); [box.append(Gtk.Label(label=name)) for name in 'ABC']
box.connect('selected-children-changed', lambda _: log('selected'))`,
  'a tab view': TAB_VIEW,
})) {
  test(`should move the focus past ${obstacle} of GTK 4, and leave it as it was`, async ({ desktop, events }) => {
    const app = await launchSketch(
      desktop,
      'gtk4',
      `field('Address'); add(Gtk.Scale.new_with_range(0, 0, 9, 1))\n${code}\nbutton('Save')`,
    );
    await app.getByRole('slider').setValue(3);
    await app.getByRole('button', { name: 'Save' }).press('Enter');
    await expect.poll(events).toEqual(['click Save']);
  });
}

test('should come back to the tab of a text view that the focus cannot leave, and type nothing', async ({
  desktop,
  events,
}) => {
  const app = await launchSketch(desktop, 'gtk4', `${TAB_VIEW}\nadd(Gtk.Scale.new_with_range(0, 0, 9, 1))`);
  await app.getByRole('textbox').fill('First');
  expect(await failure(app.getByRole('slider').focus())).toContain('changes tabs here');
  await expect(app.getByRole('textbox')).toHaveValue('First');
  expect(events()).toEqual(['switched', 'switched']);
});

test('should select a part of the text in a spin button, and keep its value', async ({ desktop }) => {
  const code = `add(Gtk.SpinButton.new_with_range(0, 999, 1)).set_value(123)`;
  const spin = (await launchSketch(desktop, 'gtk3', code)).getByRole('spinbutton');
  await spin.selectText({ text: '2' });
  await expect(spin).toHaveValue('123');
});

test('should choose from a long list that has hidden options', async ({ desktop, events }) => {
  const options = Array.from({ length: 60 }, (_, at) => `<option ${[3, 50].includes(at) ? 'hidden' : ''}>No. ${at}`);
  const app = await openPage(desktop, `<select onchange="log(value)">${options.join('')}</select>`);
  for (const label of ['No. 25', 'No. 45']) await app.getByRole('combobox').selectOption(label);
  expect(await failure(app.getByRole('combobox').selectOption('No. 3', { timeout: 2000 }))).toContain(
    "the choices are: 'No. 0', 'No. 1', 'No. 2', 'No. 4'",
  );
  await expect(app.getByRole('combobox')).toHaveValue('No. 45');
  expect(events()).toEqual(['No. 25', 'No. 45']);
});

test('should commit a spin box that is the only control of its window', async ({ desktop, events }) => {
  const app = await launchSketch(desktop, 'qt6', 'add(QSpinBox(keyboardTracking=False)).valueChanged.connect(log)');
  await app.getByRole('spinbutton').setValue(12);
  await expect.poll(events).toEqual(['12']);
});

test('should confirm a value in the field that a page has made anew', async ({ desktop, events }) => {
  const app = await openPage(
    desktop,
    `<div onchange="log(event.target.value); this.innerHTML = field(event.target.value)"></div><button>Next</button>
    <script>const field = (value) => '<input type="number" aria-label="Count" value="' + value + '">';
    document.querySelector('div').innerHTML = field(1)</script>`,
  );
  await app.getByLabel('Count').setValue(42);
  await expect.poll(events).toContain('42');
});
