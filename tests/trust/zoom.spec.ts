// An app that scales itself counts its extents in units of its own.
import { pythonApp } from '../support/fixture-app.js';
import { expect, test } from '../support/test.js';

const BUTTONS = `for index in range(9): button(f'Key {index}')`;

const CHOICES = {
  qt: `combo = add(QComboBox()); combo.addItems(['Red', 'Green', 'Blue']); combo.currentTextChanged.connect(log)
menu = QMenu(); [menu.addAction(name, lambda name=name: log(name)) for name in ['Cut', 'Copy', 'Paste']]
add(QPushButton('Edit')).setMenu(menu)`,
  gtk4: `drop = add(Gtk.DropDown.new_from_strings(['Red', 'Green', 'Blue']))
drop.connect('notify::selected', lambda *_: log(drop.get_selected_item().get_string()))`,
  gtk3: `combo = add(Gtk.ComboBoxText()); [combo.append_text(name) for name in ['Red', 'Green', 'Blue']]; combo.set_active(0)
combo.connect('changed', lambda _: log(combo.get_active_text()))
menu = Gtk.Menu(); edit = Gtk.MenuItem(label='Edit', submenu=menu, visible=True); add(Gtk.MenuBar()).append(edit)
for name in ['Cut', 'Copy', 'Paste']:
    item = Gtk.MenuItem(label=name, visible=True); item.connect('activate', lambda each: log(each.get_label())); menu.append(item)`,
};

for (const [toolkit, env, x11] of [
  ['qt6', { QT_SCALE_FACTOR: '1.5' }, false],
  ['qt6', { QT_FONT_DPI: '120' }, true],
  ['qt5', { QT_SCALE_FACTOR: '1.33' }, true],
  ['gtk3', { GDK_SCALE: '2' }, true],
  ['gtk4', { GDK_SCALE: '2' }, true],
])
  test(`should click the right widget in ${toolkit} with ${Object.keys(env)}`, async ({ desktop, events }) => {
    const isQt = toolkit.startsWith('qt');
    const { command, args } = pythonApp('sketch.py', toolkit, `${BUTTONS}\n${isQt ? CHOICES.qt : CHOICES[toolkit]}`);
    const app = await desktop.launch(command, { args, env, x11 });
    for (const name of ['Key 0', 'Key 4', 'Key 8']) await app.getByRole('button', { name }).click();
    await app.getByRole('combobox').selectOption('Blue');
    await expect.poll(events).toEqual(['click Key 0', 'click Key 4', 'click Key 8', 'Blue']);
    if (toolkit === 'gtk4') return;
    await app.getByText('Edit').click();
    await app.getByRole('menuitem', { name: 'Paste' }).click();
    await expect.poll(() => events().at(-1)).toBe('Paste');
  });

test('should find the tree of a scaled window whose frame has no name', async ({ desktop }) => {
  const app = await desktop.launch('kcalc', { env: { QT_SCALE_FACTOR: '1.75' } });
  for (const name of '7×8=') await app.getByRole('button', { name, exact: true }).click();
  await expect(app.getByText('56')).toBeVisible();
});
