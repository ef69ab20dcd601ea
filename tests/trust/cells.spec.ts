// A cell is the one that a person would point at, and has only the states that it shows.
import { openInChromium, openInFirefox, openPage } from '../support/browsers.js';
import { launchSketch } from '../support/fixture-app.js';
import { BRIEFLY, expect, failure, test } from '../support/test.js';

test('should tell the check boxes of a GTK 3 table from its other cells', async ({ desktop, events }) => {
  const app = await launchSketch(
    desktop,
    'gtk3',
    `store = Gtk.ListStore(str, bool); store.append(['A long name of a tea', True]); tree = add(Gtk.TreeView(model=store))
tick, text, both = Gtk.CellRendererToggle(), Gtk.CellRendererText(), Gtk.TreeViewColumn('Item')
both.pack_start(tick, False); both.add_attribute(tick, 'active', 1); both.pack_start(text, True); both.add_attribute(text, 'text', 0)
def toggle(_, path): store[path][1] = not store[path][1]; log('ticked', store[path][1])
tick.connect('toggled', toggle); tree.append_column(both)
for cell in [Gtk.CellRendererProgress(value=30), Gtk.CellRendererPixbuf(icon_name='edit-copy'), Gtk.CellRendererText()]:
    tree.append_column(Gtk.TreeViewColumn('More', cell))`,
  );
  const table = app.getByRole('table');
  await expect(table.cell(0, 0)).toBeChecked();
  await table.cell(0, 0).uncheck();
  await expect(table.cell(0, 0)).not.toBeChecked();
  await table.cell(0, 0).check();
  expect(events()).toEqual(['ticked False', 'ticked True']);

  for (const column of [1, 2, 3]) expect(await failure(table.cell(0, column).uncheck())).toContain('Not a checkbox');
  await expect(table.getByRole('checkbox')).toBeChecked();
  expect(await failure(expect(table.getByRole('progressbar')).toBeHidden(BRIEFLY))).toContain(
    'calls a progressbar a cell',
  );
  await expect(table.cell(0, 2).getByRole('progressbar')).toBeHidden();
});

test('should not show the text of a Qt cell that lies under a span', async ({ desktop }) => {
  const app = await launchSketch(
    desktop,
    'qt6',
    `table = add(QTableWidget(1, 3)); table.setSpan(0, 0, 1, 2)
for column, text in enumerate(['Total', 'Covered', 'Euro']): table.setItem(0, column, QTableWidgetItem(text))`,
  );
  await expect(app.getByRole('cell')).toHaveText(['Total', 'Euro']);
  await expect(app.getByText('Covered')).toBeHidden();
  await expect(app.getByRole('table').cell(0, 2)).toHaveText('Euro');
});

const SPANS = `<table border="1" onclick="log(event.target.textContent)"><tr><th>A<th>B<th>C
  <tr><td rowspan="2">a1<td>b1<td>c1<tr><td>b2<td>c2<tr><td colspan="2">Total<td>99</table>
  <div role="table"><div role="row"><span role="cell" aria-colspan="2000000000">Wide</span></div></div>`;

for (const [browser, open] of Object.entries({ Chromium: openInChromium, Firefox: openInFirefox })) {
  test(`should count the rows and columns that a cell spans in ${browser}`, async ({ desktop, events }) => {
    const tables = (await openPage(desktop, SPANS, open)).getByRole('document').getByRole('table');
    const table = tables.first();
    for (const [row, texts] of ['a1 b1 c1', 'a1 b2 c2', 'Total Total 99'].entries())
      for (const [column, text] of texts.split(' ').entries()) await expect(table.cell(row, column)).toHaveText(text);
    await expect(table.cell(2, 3)).toHaveCount(0);
    await expect(tables.last().cell(0, 0)).toHaveText('Wide');
    await table.cell(1, 1).click();
    await expect.poll(events).toEqual(['b2']);
  });
}

for (const toolkit of ['qt5', 'qt6'])
  test(`should not miscount a view that shows a branch of its model in ${toolkit}`, async ({ desktop, events }) => {
    const app = await launchSketch(
      desktop,
      toolkit,
      `
model = QStandardItemModel()
for name in ['Inbox', 'Trash']: model.appendRow(QStandardItem(name))
for name in ['Letter', 'Invoice', 'Parcel']: model.item(0).appendRow(QStandardItem(name))
add(QListView(), 'Folders').setModel(model)
for view in [add(QListView(), 'List'), add(QTableView(), 'Table')]:
    view.setModel(model); view.setRootIndex(model.index(0, 0)); view.clicked.connect(lambda index: log(index.data()))`,
    );
    await expect(app.getByLabel('Folders').getByRole('listitem')).toHaveCount(2);
    for (const items of [app.getByLabel('List').getByRole('listitem'), app.getByLabel('Table').getByRole('cell')]) {
      expect(await failure(expect(items).toHaveCount(2, BRIEFLY))).toContain('Received: 3');
      expect(await failure(expect(items).toHaveCount(3, BRIEFLY))).toContain('Qt leaves out some items');
      await items.filter({ hasText: 'Parcel' }).click();
    }
    await expect.poll(events).toEqual(['Parcel', 'Parcel']);
  });
