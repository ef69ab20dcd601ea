// On its way to an element, an action changes nothing else, and ends at that element.
import { mkdirSync, writeFileSync } from 'node:fs';
import { openPage } from '../support/browsers.js';
import { launchSketch } from '../support/fixture-app.js';
import { expect, failure, test } from '../support/test.js';

test('should keep the selection of a Qt list as it gives it the focus', async ({ desktop, events }) => {
  const app = await launchSketch(
    desktop,
    'qt6',
    `field('Find'); files = add(QListWidget(selectionMode=QAbstractItemView.SelectionMode.ExtendedSelection)); files.addItems(['A', 'B', 'C'])
QShortcut(QKeySequence('Delete'), files, lambda: log(*sorted(item.text() for item in files.selectedItems())), context=Qt.ShortcutContext.WidgetShortcut)`,
  );
  await app.getByRole('list').selectOption(['A', 'C']);
  for (const subject of [app.getByRole('list'), app.getByRole('listitem').first()]) {
    await app.getByLabel('Find').focus();
    await subject.press('Delete');
  }
  expect(events()).toEqual(['A C', 'A C']);
});

test('should type into the cell that was named, in a row that is selected', async ({ desktop, events }) => {
  const app = await launchSketch(
    desktop,
    'qt6',
    `table = add(QTableWidget(1, 2, selectionBehavior=QAbstractItemView.SelectionBehavior.SelectRows))
table.itemChanged.connect(lambda item: log(item.column(), item.text()))`,
  );
  await app.getByRole('table').cell(0, 0).pressSequentially('Ann\n');
  await app.getByRole('table').cell(0, 1).pressSequentially('Oslo\n');
  await expect.poll(events).toEqual(['0 Ann', '1 Oslo']);
});

for (const [toolkit, code] of [
  [
    'qt6',
    `view = add(QScrollArea(widgetResizable=True)); form = QWidget(); column = QVBoxLayout(form); column.setContentsMargins(0, 0, 0, 0)
for row in range(40): column.addWidget(QLabel('Words') if row % 5 else QSpinBox(value=50, valueChanged=log))
column.addWidget(QPushButton('Save', clicked=lambda: log('save'))); view.setWidget(form)`,
  ],
  [
    'gtk4',
    `form = Gtk.Box(orientation=1, spacing=6); add(Gtk.ScrolledWindow(vexpand=True, child=form))
for row in range(20): form.append(Gtk.Scale(adjustment=Gtk.Adjustment(value=50, upper=100, page_increment=10))); form.get_last_child().connect('value-changed', lambda _: log('moved'))
form.append(Gtk.Button(label='Save')); form.get_last_child().connect('clicked', lambda _: log('save'))`,
  ],
]) {
  test(`should scroll past controls that fill a view of ${toolkit}, and change none`, async ({ desktop, events }) => {
    await (await launchSketch(desktop, toolkit, code)).getByRole('button', { name: 'Save' }).click();
    expect(events()).toEqual(['save']);
  });
}

for (const [toolkit, code] of [
  ['qt6', `bar = QMenuBar(); column.setMenuBar(bar); bar.addMenu('File').addAction('Delete', lambda: log('deleted'))`],
  [
    'gtk3',
    `menu, command = Gtk.Menu(), Gtk.MenuItem(label='Delete'); command.connect('activate', lambda _: log('deleted'))
menu.append(command); bar = Gtk.MenuBar(); bar.append(Gtk.MenuItem(label='File', submenu=menu)); add(bar)`,
  ],
]) {
  test(`should not run a command that a path takes for a submenu in ${toolkit}`, async ({ desktop, events }) => {
    const app = await launchSketch(desktop, toolkit, code);
    expect(await failure(app.menu('File', 'Delete', 'All').isVisible())).toContain("'Delete' opened no submenu");
    expect(events()).toEqual([]);
  });
}

const CARD = `<p draggable="true" ondragstart="event.dataTransfer.setData('text/plain', 'card'); setTimeout(begin)">Card</p>`;
const zone = (name, more) =>
  `<div id="${name}" ondragover="event.preventDefault()" ondrop="event.preventDefault(); log(id)" ${more}>${name}</div>`;

test('should drop on a target that moves as the pointer comes', async ({ desktop, events }) => {
  const grows = `style="height: 50px" ondragenter="style.height = '140px'" ondragleave="style.height = '50px'"`;
  const zones = ['Todo', 'Doing', 'Done', 'Trash'].map((name) => zone(name, grows));
  const app = await openPage(desktop, `<script>function begin() {}</script>${CARD}${zones.join('')}`);
  await app.getByText('Card').dragTo(app.getByTestId('Done'));
  await expect.poll(events).toEqual(['Done']);
});

test('should not drop on what has come to lie over the target', async ({ desktop, events }) => {
  const overlay = zone('Upload', 'hidden style="position: fixed; inset: 60px 0 0; background: silver"');
  const app = await openPage(
    desktop,
    `<script>function begin() { Upload.hidden = false }</script>${CARD}${zone('Done', 'style="margin: 100px"')}${overlay}`,
  );
  expect(await failure(app.getByText('Card').dragTo(app.getByText('Done')))).toContain('lies over it');
  expect(events()).toEqual([]);
});

test('should not take a row that is scrolled out of its view for a neighbour', async ({ desktop, events }) => {
  const app = await launchSketch(
    desktop,
    'qt6',
    `view = add(QScrollArea(widgetResizable=True, maximumHeight=100)); rows = QWidget(); form = QFormLayout(rows)
for row in range(20): form.addRow('Row', QPushButton('Edit', clicked=lambda: log('row')))
view.setWidget(rows); line = QHBoxLayout(); line.addWidget(QLabel('Account')); line.addStretch()
line.addWidget(QPushButton('Edit', clicked=lambda: log('account'))); column.addLayout(line); column.addStretch()`,
  );
  await expect(app.getByRole('button').below(app.getByText('Account'))).toHaveCount(0);
  await app.getByRole('button').rightOf(app.getByText('Account')).click();
  expect(events()).toEqual(['account']);
});

test('should keep the selection of a GTK 4 list that lies on the way to a button', async ({ desktop, events }) => {
  const app = await launchSketch(
    desktop,
    'gtk4',
    `rows = add(Gtk.ListBox()); [rows.append(Gtk.Label(label=name)) for name in ['Ann', 'Bob', 'Cy']]
button('Delete', lambda: log('row', rows.get_selected_row().get_index())); add(Gtk.Scale(adjustment=Gtk.Adjustment(upper=9)))`,
  );
  await app.getByText('Bob').click();
  await app.getByRole('button', { name: 'Delete' }).press('Enter');
  await expect.poll(events).toEqual(['click Delete', 'row 1']);
  await app.getByText('Ann').click();
  expect(await failure(app.getByRole('slider').press('End'))).toContain('has changed the selection of a list');
});

test('should not lose a click to the completions of a GTK 3 entry', async ({ desktop, events }) => {
  const app = await launchSketch(
    desktop,
    'gtk3',
    `button('Go'); store = Gtk.ListStore(str); store.append(['Paris']); completion = Gtk.EntryCompletion(model=store)
completion.set_text_column(0); add(Gtk.Entry(completion=completion))`,
  );
  await app.getByRole('textbox').fill('Par');
  await expect(app.getByRole('cell', { name: 'Paris' })).toBeVisible();
  expect(await failure(app.getByText('Go').click({ timeout: 500 }))).toContain('an open popup');
  await app.getByRole('textbox').press('Escape');
  await app.getByText('Go').click();
  expect(events()).toEqual(['click Go']);
});

const TWO_LISTS = `class Items(QListWidget):
    def keyPressEvent(self, event):
        if event.text(): log(self.currentItem().text(), 'of', *sorted(each.text() for each in self.selectedItems()))
def items(prefix, **properties):
    view = add(Items(selectionMode=QAbstractItemView.SelectionMode.ExtendedSelection, **properties))
    view.addItems([prefix + letter for letter in 'ABC']); view.setCurrentRow(0); view.item(1).setSelected(True)
    view.itemActivated.connect(lambda item: log('opened', item.text()))
items('Top')\n`;

for (const [toolkit, beside, more] of [
  ['qt6', 'a list', "items('Low')"],
  ['qt5', 'a list', "items('Low')"],
  ['qt5', 'a list without a frame', "items('Low', frameShape=QFrame.Shape.NoFrame); button('Delete')"],
  [
    'qt5',
    'a list, in a container that passes its focus on',
    `top = window.findChild(Items); holder = add(QWidget()); QVBoxLayout(holder).addWidget(top)
holder.setFocusProxy(top); items('Low'); button('Delete'); holder.setFocus()`,
  ],
]) {
  test(`should focus an item of ${toolkit} beside ${beside}, and not open it`, async ({ desktop, events }) => {
    const app = await launchSketch(desktop, toolkit, TWO_LISTS + more);
    for (const name of ['TopB', 'TopC', 'LowB']) await app.getByText(name).press('x');
    expect(events()).toEqual(['TopB of TopA TopB', 'TopC of TopC', 'LowB of LowA LowB']);
  });
}

test.describe(() => {
  test.use({
    homeTemplate: async ({}, use, testInfo) => {
      mkdirSync(testInfo.outputPath('home/.config'), { recursive: true });
      writeFileSync(testInfo.outputPath('home/.config/kdeglobals'), '[KDE]\nSingleClick=true\n');
      await use(testInfo.outputPath('home'));
    },
  });

  test('should let a template have Qt open an item at a single click', async ({ desktop, events }) => {
    await (await launchSketch(desktop, 'qt6', TWO_LISTS)).getByText('TopC').click();
    expect(events()).toEqual(['opened TopC']);
  });
});

for (const toolkit of ['gtk3', 'gtk4'])
  test(`should select a row without pressing the button in its middle in ${toolkit}`, async ({ desktop, events }) => {
    const app = await launchSketch(
      desktop,
      toolkit,
      `rows = Gtk.ListBox(); rows.connect('row-activated', lambda _, row: log('row', row.get_index()))
for name in ['First', 'Second']:
    row = Gtk.Box(homogeneous=True); delete = Gtk.Button(label='Delete'); delete.connect('clicked', lambda _: log('delete'))
    for part in (Gtk.Label(label=name), delete, Gtk.Label(label='admin')): (row.add if major == 3 else row.append)(part)
    rows.insert(row, -1)
add(rows, 'Users')`,
    );
    await app.getByLabel('Users').selectOption({ index: 1 });
    await expect.poll(events).toEqual(['row 1']);
  });

test('should let calls that run at once take turns', async ({ desktop, events }) => {
  const app = await launchSketch(
    desktop,
    'qt6',
    `field('First'); field('Second'); late = button('Late'); late.setEnabled(False)
button('One'); button('Two', lambda: late.setEnabled(True))`,
  );
  await Promise.all(['Late', 'One', 'Two'].map((name) => app.getByRole('button', { name }).click()));
  await expect.poll(() => events().sort()).toEqual(['click Late', 'click One', 'click Two']);
  const fields = ['First', 'Second'].map((name) => app.getByLabel(name));
  await Promise.all([fields[0].pressSequentially('aaa'), fields[1].pressSequentially('bbb')]);
  expect(await Promise.all(fields.map((field) => field.inputValue()))).toEqual(['aaa', 'bbb']);
});

for (const [toolkit, code] of Object.entries({
  qt6: `model = QStandardItemModel(); top = QStandardItem('Docs'); top.appendRow(QStandardItem('Inner')); model.appendRow(top)
model.itemChanged.connect(lambda item: log('renamed', item.text()))
add(QTreeView(editTriggers=QAbstractItemView.EditTrigger.AnyKeyPressed)).setModel(model)`,
  gtk3: `model = Gtk.TreeStore(str); model.append(model.append(None, ['Docs']), ['Inner'])
cell = Gtk.CellRendererText(editable=True); cell.connect('edited', lambda _, path, text: log('renamed', text))
add(Gtk.TreeView(model=model, height_request=120)).append_column(Gtk.TreeViewColumn('Name', cell, text=0))`,
}))
  test(`should expand an editable item without editing it in ${toolkit}`, async ({ desktop, events }) => {
    const app = await launchSketch(desktop, toolkit, `${code}\nbutton('Save')`);
    await app.getByText('Docs').expand();
    await expect(app.getByText('Inner')).toBeVisible();
    await app.getByText('Docs').collapse();
    await app.getByText('Save').click();
    await expect.poll(events).toEqual(['click Save']);
  });

test('should choose a short tab without closing it, and give the keyboard back after reading a menu', async ({
  desktop,
  events,
}) => {
  const app = await launchSketch(
    desktop,
    'qt6',
    `bar = QMenuBar(); column.setMenuBar(bar); bar.addMenu('Edit').addAction('Undo')
tabs = add(QTabWidget(tabsClosable=True)); [tabs.addTab(QWidget(), name) for name in ['First', 'Q1', '2']]
tabs.tabCloseRequested.connect(lambda _: log('close')); tabs.currentChanged.connect(lambda index: log('tab', index)); field('Name')`,
  );
  for (const name of ['Q1', '2']) await app.getByRole('tab', { name }).click();
  await app.getByLabel('Name').fill('a');
  await expect(app.menu('Edit', 'Undo')).toBeEnabled();
  await desktop.keyboard.type('b');
  await expect.poll(events).toEqual(['tab 1', 'tab 2', 'Name a', 'Name ab']);
});

test('should set a value that the app has, over a number that was only typed', async ({ desktop }) => {
  const app = await launchSketch(
    desktop,
    'qt6',
    `add(QSpinBox(value=5, keyboardTracking=False), 'Size'); button('Save')`,
  );
  await app.getByLabel('Size').fill('12');
  await app.getByLabel('Size').setValue(5);
  await app.getByText('Save').click();
  await expect(app.getByLabel('Size')).toHaveValue('5');
});

for (const probe of [true, false])
  test.describe(probe ? 'with the probe' : 'without the probe', () => {
    test.use({ probe });

    test('should cause no critical in a tree view of GTK 3 that has never been shown', async ({ desktop }) => {
      const code = `
store = Gtk.ListStore(str); store.append(['Tea'])
view = Gtk.TreeView(model=store); view.append_column(Gtk.TreeViewColumn('Drink', Gtk.CellRendererText(), text=0))
tabs = Gtk.Notebook()
tabs.append_page(Gtk.Entry(placeholder_text='Name'), Gtk.Label(label='First'))
tabs.append_page(view, Gtk.Label(label='Second')); add(tabs)`;
      const app = await launchSketch(desktop, 'gtk3', code);
      await expect(app.getByRole('cell', { name: 'Tea', includeHidden: true })).toHaveCount(1);
      await app.getByPlaceholder('Name').fill('Ada');
      await app.getByRole('tab', { name: 'Second' }).click();
      await app.getByRole('cell', { name: 'Tea' }).click();
      await expect(app.getByRole('cell', { name: 'Tea', selected: true })).toBeVisible();
      expect(app.stderr()).not.toContain('CRITICAL');
    });
  });
