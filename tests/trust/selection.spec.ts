// selectOption in a list ends with the chosen items selected and no others, or fails.
import { openInChromium, openInFirefox, openPage } from '../support/browsers.js';
import { launchSketch } from '../support/fixture-app.js';
import { BRIEFLY, expect, failure, test } from '../support/test.js';

const QT_FILTERED = `for name in ['Usual', 'Sticky']:
    rows = add(QTableWidget(3, 2, selectionBehavior=QAbstractItemView.SelectionBehavior.SelectRows), name)
    for row, text in enumerate(['Ann', 'Bob', 'Cy']): rows.setItem(row, 0, QTableWidgetItem(text))
    rows.selectRow(0); rows.hideRow(0); rows.hideColumn(1)
rows.setSelectionMode(QAbstractItemView.SelectionMode.MultiSelection)`;

const QT_FILTERED_TREE = `for name in ['Usual', 'Sticky']:
    rows = add(QTreeWidget(columnCount=3), name); items = [QTreeWidgetItem(rows, [text, '1']) for text in ['Ann', 'Bob']]
    items[0].setSelected(True); items[0].setHidden(True); rows.hideColumn(2)
rows.setSelectionMode(QAbstractItemView.SelectionMode.MultiSelection)`;

const GTK_FILTERED = `for name, mode in [('Usual', Gtk.SelectionMode.SINGLE), ('Sticky', Gtk.SelectionMode.MULTIPLE)]:
    rows = Gtk.ListBox(selection_mode=mode); [rows.insert(Gtk.Label(label=text), -1) for text in ['Ann', 'Bob', 'Cy']]
    add(rows, name); rows.select_row(rows.get_row_at_index(0)); rows.set_filter_func(lambda row: row.get_index() > 0)`;

for (const [view, toolkit, code] of [
  ['list', 'gtk3', GTK_FILTERED],
  ['list', 'gtk4', GTK_FILTERED],
  ['table', 'qt6', QT_FILTERED],
  ['tree', 'qt5', QT_FILTERED_TREE],
]) {
  test(`should fail selectOption while a ${view} of ${toolkit} keeps a hidden row selected`, async ({ desktop }) => {
    const app = await launchSketch(desktop, toolkit, code);
    expect(await app.getByLabel('Usual').selectOption('Bob')).toEqual(['Bob']);
    const message = await failure(app.getByLabel('Sticky').selectOption('Bob', { timeout: 700 }));
    expect(message).toContain('keeps an item selected that it does not show');
  });
}

for (const [browser, open] of Object.entries({ Chromium: openInChromium, Firefox: openInFirefox })) {
  test(`should fail selectOption while a list keeps a hidden option selected in ${browser}`, async ({ desktop }) => {
    const toggle = `role="option" onclick="ariaSelected = ariaSelected !== 'true'"`;
    const app = await openPage(
      desktop,
      `<select><option hidden selected>Choose<option>Bob<option>Cy</select>
    <select multiple aria-label="Grouped"><optgroup hidden><option selected>Ann</optgroup><option>Bob</select>
    <select multiple aria-label="Usual"><option hidden selected>Ann<option>Bob<option>Cy</select>
    <ul role="listbox" aria-multiselectable="true" aria-label="Plain"><li ${toggle}>Bob<li ${toggle}>Di</ul>
    <ul role="listbox" aria-multiselectable="true" aria-label="Sticky"><li ${toggle} aria-selected="true" hidden>Ann<li ${toggle}>Bob<li ${toggle}><img alt="online">Eve</ul>`,
      open,
    );
    for (const name of ['Usual', 'Plain']) expect(await app.getByLabel(name).selectOption('Bob')).toEqual(['Bob']);
    for (const [name, choice] of Object.entries({ Sticky: 'Bob', Grouped: [] })) {
      const message = await failure(app.getByLabel(name).selectOption(choice, { timeout: 1500 }));
      expect(message).toContain('keeps an item selected that it does not show');
    }
  });
}

test('should deselect another cell of the chosen row, and choose cells that span', async ({ desktop, events }) => {
  const code = `table = add(QTableWidget(2, 2, selectionMode=QAbstractItemView.SelectionMode.MultiSelection), 'Days')
for row, column, text in [(0, 0, 'Mon'), (0, 1, 'Tue'), (1, 0, 'Week')]: table.setItem(row, column, QTableWidgetItem(text))
table.item(0, 1).setSelected(True); table.setSpan(1, 0, 1, 2)
tree = add(QTreeWidget(columnCount=2), 'Food'); QTreeWidgetItem(tree, ['Fruit']).setFirstColumnSpanned(True)
button('Tell', lambda: log(*[item.text() for item in table.selectedItems()]))`;
  const app = await launchSketch(desktop, 'qt6', code);
  await app.getByLabel('Days').selectOption('Mon');
  await app.getByRole('button', { name: 'Tell' }).click();
  expect(events()).toEqual(['click Tell', 'Mon']);
  expect(await app.getByLabel('Days').selectOption('Week')).toEqual(['Week']);
  expect(await app.getByLabel('Food').selectOption('Fruit')).toEqual(['Fruit']);
});

test('should choose a row with an icon, and not guess what a flow box of GTK 3 has selected', async ({ desktop }) => {
  const code = `store = Gtk.ListStore(str); store.append(['Apple']); store.append(['Pear']); column = Gtk.TreeViewColumn('Name')
text = Gtk.CellRendererText(); column.pack_start(Gtk.CellRendererPixbuf(icon_name='folder'), False); column.pack_start(text, True)
column.add_attribute(text, 'text', 0); add(Gtk.TreeView(model=store), 'Fruit').append_column(column)
box = Gtk.FlowBox(); box.insert(Gtk.Label(label='One'), 0); add(box, 'Tiles'); box.select_child(box.get_child_at_index(0))`;
  const app = await launchSketch(desktop, 'gtk3', code);
  expect(await app.getByLabel('Fruit').selectOption('Pear')).toEqual(['Pear']);
  const untold = /does not tell whether the listitem .One. is selected/;
  expect(await failure(app.getByLabel('Tiles').selectOption([]))).toMatch(untold);
  expect(await failure(expect(app.getByRole('listitem', { selected: true })).toHaveCount(0, BRIEFLY))).toMatch(untold);
});

test('should count the selected rows that a list of GTK 4 has not made', async ({ desktop, events }) => {
  const code = `model = Gtk.MultiSelection(model=Gtk.StringList.new([f'Row {row}' for row in range(420)])); factory = Gtk.SignalListItemFactory()
factory.connect('bind', lambda _, item: item.set_child(Gtk.Label(label=item.get_item().get_string()))); model.select_item(410, True)
model.connect('selection-changed', lambda *_: log(*[row for row in range(420) if model.is_selected(row)]))
add(Gtk.ScrolledWindow(child=Gtk.ListView(model=model, factory=factory), vexpand=True))`;
  const list = (await launchSketch(desktop, 'gtk4', code)).getByRole('list');
  expect(await failure(list.selectOption([], { timeout: 1500 }))).toContain('keeps an item selected');
  expect(await list.selectOption(['Row 1', 'Row 400'])).toEqual(['Row 1', 'Row 400']);
  expect(events()).toEqual(['1', '1 400']);
});

const GRID = `<table role="grid" onclick="const row = event.target.parentNode; row.ariaSelected = row.ariaSelected !== 'true'">
  <tr aria-selected="true"><td>One<td>1<tr aria-selected="false"><td>Two<td>2</table>`;

test('should choose among the rows of a grid in Chromium', async ({ desktop }) => {
  const grid = (await openPage(desktop, GRID)).getByRole('table');
  await grid.selectOption('Two');
  await expect(grid.getByRole('row', { selected: true })).toHaveText(['Two 2']);
  await grid.selectOption([]);
  await expect(grid.getByRole('row', { selected: true })).toHaveCount(0);
});

test('should not guess which rows of a grid are selected in Firefox', async ({ desktop }) => {
  const grid = (await openPage(desktop, GRID, openInFirefox)).getByRole('table');
  expect(await failure(grid.selectOption([]))).toContain('does not tell whether the row is selected');
  expect(await failure(grid.getByRole('row', { selected: true }).count())).toContain('does not tell');
});
