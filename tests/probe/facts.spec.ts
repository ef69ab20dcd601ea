// What accessibility does not tell, and the app knows.
import { launchSketch } from '../support/fixture-app.js';
import { expect, expectRefusal, failure, test } from '../support/test.js';

const BUILT = `builder = Gtk.Builder.new_from_string('''<interface><object class="GtkButton" id="pay"><child>
  <object class="GtkLabel" id="caption"><property name="label">Pay</property></object></child></object></interface>''', -1)
add(builder.get_object('pay')).connect('clicked', lambda _: log('click Pay')); button('Other')
field('Code', max_length=4, xalign=0.1, input_purpose=Gtk.InputPurpose.DIGITS); field('Password', visibility=False, text='Dummy-Secret7')`;

const NAMED = `button('Pay').setObjectName('pay'); button('Other'); label('Pay').setObjectName('caption')
field('Code', maxLength=4); field('Password', echoMode=QLineEdit.EchoMode.Password).setText('Dummy-Secret7')`;

const QUICK = `Item { objectName: 'panel'; width: 200; height: 40
  Button { objectName: 'pay'; text: 'Pay'; onClicked: logger.log('click Pay') } }
Button { text: 'Other' } Text { objectName: 'caption'; text: 'Pay' }
Rectangle { objectName: 'tile'; width: 80; height: 40; color: 'red'; MouseArea { anchors.fill: parent; onClicked: logger.log('click tile') } }
TextField { Accessible.name: 'Code'; maximumLength: 4 }
TextField { echoMode: TextInput.Password; text: 'Dummy-Secret7' }`;

const GTK_PROPERTIES = { 'max-length': '4', xalign: '0.1', 'input-purpose': 'digits', editable: 'true', text: '' };
const QT_PROPERTIES = { maxLength: '4', echoMode: 'Normal', readOnly: 'false', text: '' };
const QUICK_PROPERTIES = { maximumLength: '4', echoMode: 'Normal', opacity: '1' };

for (const [toolkit, code, properties] of [
  ['gtk3', BUILT, GTK_PROPERTIES],
  ['gtk4', BUILT, GTK_PROPERTIES],
  ['qt5', NAMED, QT_PROPERTIES],
  ['qt6', NAMED, QT_PROPERTIES],
  ['quick5', QUICK, QUICK_PROPERTIES],
  ['quick', QUICK, QUICK_PROPERTIES],
]) {
  test(`${toolkit}: should find a widget by its id, and read its properties`, async ({ desktop, events }) => {
    const app = await launchSketch(desktop, toolkit, code);
    await app.getByTestId('pay').click();
    await expect(app.getByTestId('caption')).toHaveText('Pay');
    await expect(app.getByTestId('missing')).toHaveCount(0);
    expect(events().at(-1)).toBe('click Pay');
    await expect(app.getByTestId('pay').getByText('Pay').or(app.getByTestId('pay'))).toHaveCount(1);

    const field = app.getByRole('textbox', { name: 'Code' });
    const [[name]] = Object.entries(properties);
    for (const [key, value] of Object.entries(properties)) expect(await field.getAttribute(key), key).toBe(value);
    await expect(field).toHaveAttribute(name, '4');
    await expect(field).toHaveAttribute(name, /^\d$/);
    await expect(field).toHaveAttribute(name, { timeout: 5000 });
    await expect(field).not.toHaveAttribute(name, '');
    expect(await failure(field.getAttribute('max length'))).toContain('has no property or accessibility attribute');
    await expectRefusal((options) => expect(field).not.toHaveAttribute('missing', options), /has no property/);

    const password = app.getByRole('textbox').last();
    expect(await failure(password.getAttribute('text'))).toContain('it may be a password');
    expect(await failure(expect(password).toHaveAttribute('text', /./))).toContain('it may be a password');
    expect(await failure(password.inputValue())).toContain('The content of a password field is not read');
    expect(await app.ariaSnapshot()).not.toContain('Secret7');
  });
}

test('should give an accessibility attribute, null for a text that is not set, and no object', async ({ desktop }) => {
  const field = (await launchSketch(desktop, 'gtk3', BUILT)).getByRole('textbox', { name: 'Code' });
  expect(await field.getAttribute('toolkit')).toBe('gtk');
  expect(await field.getAttribute('placeholder-text')).toBeNull();
  await expect(field).not.toHaveAttribute('placeholder-text');
  expect(await failure(field.getAttribute('buffer'))).toContain('cannot be given as text');
  expect(() => expect(field).toHaveAttribute('text', undefined)).toThrow('must be a string or a regular');
});

for (const toolkit of ['quick5', 'quick']) {
  test(`${toolkit}: should find items that have an id but no node`, async ({ desktop, events }) => {
    const app = await launchSketch(desktop, toolkit, QUICK);
    await app.getByTestId('tile').click();
    await app.getByTestId('panel').getByRole('button').click();
    await expect(app.getByTestId('tile')).toHaveAttribute('color', '#ff0000');
    expect(events()).toEqual(['click tile', 'click Pay']);
  });

  test(`${toolkit}: should give no password of a field that has no node`, async ({ desktop }) => {
    const app = await launchSketch(
      desktop,
      toolkit,
      `Item { objectName: 'around'; width: 200; height: 40; property alias secret: input.text
  TextInput { id: input; objectName: 'input'; width: 200; height: 40; echoMode: TextInput.Password; text: 'Dummy-Secret7' } }
TextInput { objectName: 'plain'; width: 200; height: 40; text: 'Milk' }`,
    );
    expect(await failure(app.getByTestId('input').getAttribute('text'))).toContain('it may be a password');
    expect(await failure(app.getByTestId('around').getAttribute('secret'))).toContain('it may be a password');
    expect(await app.getByTestId('plain').getAttribute('text')).toBe('Milk');
  });

  test(`${toolkit}: should know what shows, and what kind of control it is`, async ({ desktop }) => {
    const app = await launchSketch(
      desktop,
      toolkit,
      `SwipeView { clip: true; width: 200; height: 40; Label { width: 200; text: 'First page' } Label { width: 200; text: 'Second page' } }
Button { text: 'Shrunk'; scale: 0 } Button { text: 'Off'; enabled: false } Switch { text: 'Wi-Fi' }
CheckBox { text: 'Some'; tristate: true; checkState: Qt.PartiallyChecked }
TextArea { Accessible.name: 'Low'; width: 200; height: 40 } TextField { Accessible.name: 'Tall'; height: 90 }`,
    );
    await expect(app.getByText('First page')).toBeVisible();
    await expect(app.getByText('Second page')).toBeHidden();
    await expect(app.getByRole('button', { name: 'Shrunk' })).toBeHidden();
    await expect(app.getByRole('button', { name: 'Off' })).toBeDisabled();
    await expect(app.getByRole('switch')).toHaveAccessibleName('Wi-Fi');
    await expect(app.getByRole('checkbox', { name: 'Some' })).toBeChecked({ indeterminate: true });
    await app.getByLabel('Low').fill('one\ntwo');
    expect(await failure(app.getByLabel('Tall').fill('one\ntwo'))).toContain('single-line field');
  });
}

for (const toolkit of ['qt5', 'qt6']) {
  test(`${toolkit}: should tell a toggle from a check box by its class, and know its states`, async ({ desktop }) => {
    const app = await launchSketch(
      desktop,
      toolkit,
      `add(QPushButton('Low', checkable=True, maximumHeight=14)); add(QCheckBox('Tall', styleSheet='font-size: 40px')); button('Plain')
tabs = add(QTabBar()); tabs.addTab('Open'); tabs.setTabEnabled(tabs.addTab('Locked'), False)
add(QSpinBox(readOnly=True), 'Fixed'); add(QPlainTextEdit(placeholderText='Your notes'))`,
    );
    await expect(app.getByRole('button')).toHaveText(['Low', 'Plain']);
    await expect(app.getByRole('checkbox')).toHaveText(['Tall']);
    await expect(app.getByRole('tab', { name: 'Open' })).toBeEnabled();
    await expect(app.getByRole('tab', { name: 'Locked' })).toBeDisabled();
    await expect(app.getByLabel('Fixed')).not.toBeEditable();
    await app.getByPlaceholder('Your notes').fill('Milk');
  });

  test(`${toolkit}: should tick the box of an item, and know its states`, async ({ desktop, events }) => {
    const app = await launchSketch(
      desktop,
      toolkit,
      `tree = add(QTreeWidget(styleSheet='QTreeView::item { padding-left: 30px }')); top = QTreeWidgetItem(tree, ['Extras']); top.setExpanded(True)
items = add(QListWidget(layoutDirection=Qt.LayoutDirection.RightToLeft))
QTreeWidgetItem(top, ['Sounds']).setCheckState(0, Qt.CheckState.Unchecked); QListWidgetItem('Music', items).setCheckState(Qt.CheckState.Checked)
QListWidgetItem('Some', items).setCheckState(Qt.CheckState.PartiallyChecked); QListWidgetItem('Off', items).setFlags(Qt.ItemFlag.NoItemFlags)
tree.itemChanged.connect(lambda item: log(item.text(0))); items.itemChanged.connect(lambda item: log(item.text()))`,
    );
    await app.getByText('Sounds').check();
    await app.getByText('Music').uncheck();
    await expect(app.getByText('Some')).toBeChecked({ indeterminate: true });
    await expect(app.getByText('Off')).toBeDisabled();
    expect(await failure(app.getByText('Extras').check())).toContain('Not a checkbox');
    expect(events()).toEqual(['Sounds', 'Music']);
  });

  test(`${toolkit}: should find the widget and the editor in a cell`, async ({ desktop, events }) => {
    const app = await launchSketch(
      desktop,
      toolkit,
      `table = add(QTableWidget(2, 2)); table.itemChanged.connect(lambda item: log(item.text()))
table.setCellWidget(0, 1, QPushButton('Remove', clicked=lambda: log('click Remove')))`,
    );
    const table = app.getByRole('table');
    await table.cell(0, 1).getByRole('button').click();
    await table.cell(1, 0).dblclick();
    await table.cell(1, 0).getByRole('textbox').fill('Scone');
    await app.getByRole('textbox').press('Enter');
    await expect(app.getByRole('textbox')).toHaveCount(0);
    expect(events()).toEqual(['click Remove', 'Scone']);
  });
}

test('gtk3: should tick, edit and read the cells of a tree', async ({ desktop, events }) => {
  const app = await launchSketch(
    desktop,
    'gtk3',
    `rows = Gtk.TreeStore(bool, str, bool); top = rows.append(None, [False, 'Extras', True]); rows.append(top, [False, 'Sounds', True]); rows.append(top, [False, 'Locked', False])
box, name, count = Gtk.CellRendererToggle(), Gtk.CellRendererText(editable=True), Gtk.CellRendererText(); total = [0]
def flip(_, path): rows[path][0] = not rows[path][0]; log('tick', rows[path][1])
box.connect('toggled', flip); name.connect('edited', lambda _, path, text: log('edit', text))
view = add(Gtk.TreeView(model=rows)); view.append_column(Gtk.TreeViewColumn('Use', box, active=0, sensitive=2)); view.append_column(Gtk.TreeViewColumn('Part', name, text=1))
view.insert_column_with_data_func(-1, 'Count', count, lambda column, cell, *_: cell.set_property('text', str(total[0]))); view.expand_all()
button('Count up', lambda: (total.__setitem__(0, total[0] + 1), view.queue_draw()))`,
  );
  const table = app.getByRole('table');
  await table.cell(1, 0).check();
  await expect(table.cell(1, 0)).toBeEnabled();
  await expect(table.cell(2, 0)).toBeDisabled();
  await expect(table.cell(0, 2)).toHaveText('0');
  await app.getByRole('button', { name: 'Count up' }).click();
  await expect(table.cell(0, 2)).toHaveText('1');
  await table.cell(1, 1).click();
  await table.cell(1, 1).getByRole('textbox').fill('Scone');
  await desktop.keyboard.press('Enter');
  expect(events()).toEqual(['tick Sounds', 'click Count up', 'edit Scone']);
});

for (const toolkit of ['gtk3', 'gtk4']) {
  test(`${toolkit}: should find the placeholder of a list box`, async ({ desktop, events }) => {
    const code = `rows = add(Gtk.ListBox()); first = Gtk.Button(label='Add a row', visible=True); rows.set_placeholder(first)
first.connect('clicked', lambda _: (log('click'), rows.insert(Gtk.Label(label='Milk', visible=True), -1)))`;
    const app = await launchSketch(desktop, toolkit, code);
    await app.getByRole('button', { name: 'Add a row' }).click();
    await expect(app.getByRole('button', { name: 'Add a row' })).toBeHidden();
    expect(events()).toEqual(['click']);
  });

  test(`${toolkit}: should tell a row that is filtered out from one that is scrolled away`, async ({ desktop }) => {
    const app = await launchSketch(
      desktop,
      toolkit,
      `rows = Gtk.ListBox()
for index in range(40): rows.insert(Gtk.Label(label=f'Row {index}.'), -1)
rows.set_filter_func(lambda row: row.get_index() != 30); add(Gtk.ScrolledWindow(child=rows, vexpand=True))`,
    );
    await expect(app.getByText('Row 30.')).toBeHidden();
    await expect(app.getByText('Row 31.')).toBeVisible();
    await expect(app.getByText('Row 31.')).not.toBeInViewport();
  });

  test(`${toolkit}: should not take a switch for checked that its app has refused`, async ({ desktop }) => {
    const code =
      "add(Gtk.Switch(halign=1), 'Free'); add(Gtk.Switch(halign=1), 'Refused').connect('state-set', lambda *_: True)";
    const app = await launchSketch(desktop, toolkit, code);
    await app.getByRole('switch', { name: 'Free' }).check();
    const refused = app.getByRole('switch', { name: 'Refused' });
    expect(await failure(refused.check({ timeout: 1500 }))).toContain('did not change its state');
    await expect(refused).toBeChecked({ indeterminate: true });
  });
}

test('gtk4: should know a toggle that is up, and a spin button that is read-only', async ({ desktop }) => {
  const code = "add(Gtk.ToggleButton(label='Bold')); button('Plain'); add(Gtk.SpinButton(editable=False), 'Fixed')";
  const app = await launchSketch(desktop, 'gtk4', code);
  await expect(app.getByRole('button', { name: 'Bold' })).not.toBeChecked();
  expect(await failure(app.getByRole('button', { name: 'Plain' }).check())).toContain('Not a checkbox');
  await expect(app.getByLabel('Fixed')).not.toBeEditable();
});

test('should leave what only the probe knows out of the audit', async ({ desktop }) => {
  const app = await launchSketch(desktop, 'qt6', "add(QTableWidget(1, 1), 'Orders').setCellWidget(0, 0, QLineEdit())");
  await expect(app.getByRole('textbox')).toHaveAccessibleName('');
  await expect(app).toPassAccessibilityAudit();
  const listed = await launchSketch(desktop, 'qt6', 'add(QLineEdit())');
  expect(await failure(expect(listed).toPassAccessibilityAudit())).toContain('textbox');
});
