import { launchSketch, pythonApp } from '../support/fixture-app.js';
import { BRIEFLY, expect, failure, test } from '../support/test.js';

// Whether these fit the default timeouts is for the benchmark to say.
const PATIENTLY = { timeout: 50_000 };

function launchLarge(desktop, kind, count) {
  const { command, args } = pythonApp('large.py', kind, `${count}`);
  return desktop.launch(command, { args });
}

test('should find the last of 20,000 rows, and scroll to it', async ({ desktop, events }) => {
  test.slow();
  const app = await launchLarge(desktop, 'rows', 20_000);
  await app.getByRole('cell', { name: 'Line 19999' }).dblclick(PATIENTLY);
  expect(events()).toEqual(['row 19999']);
});

test('should read a table past the budget by what shows or is asked for, and never call a cell absent', async ({
  desktop,
  events,
}) => {
  const app = await launchLarge(desktop, 'rows', 60_000);
  expect(await failure(expect(app.getByText('Line 59999')).toBeHidden(BRIEFLY))).toContain('more than 50000 cells');
  const unclicked = await failure(app.getByText('Line 59999').click(BRIEFLY));
  expect(unclicked).toMatch(/no match so far.*more than 50000 cells/);
  expect(unclicked).not.toContain('not found');
  expect(await failure(app.getByRole('cell').count())).toContain('too many to read');
  expect(await failure(expect(app.getByRole('table')).not.toContainText('Line 59999', BRIEFLY))).toContain(
    'not all of it',
  );
  await expect(app.getByRole('table').cell(59_999, 0)).toHaveText('Line 59999');
  await expect(app.getByRole('table').cell(60_000, 0)).toHaveCount(0);
  await app.getByRole('table').cell(5000, 0).click();
  await app.getByText('Line 5001').dblclick();
  expect(events()).toEqual(['row 5001']);
});

const LONG_LISTS = {
  gtk3: `store = Gtk.ListStore(str)
for number in range(10000): store.append([f'Row {number}'])
view = Gtk.TreeView(model=store); view.append_column(Gtk.TreeViewColumn('Rows', Gtk.CellRendererText(), text=0))
view.connect('row-activated', lambda _, path, __: log('row', path))
add(Gtk.ScrolledWindow(vexpand=True, child=view))`,
  gtk4: `cells = Gtk.SignalListItemFactory()
cells.connect('setup', lambda _, cell: cell.set_child(Gtk.Label()))
cells.connect('bind', lambda _, cell: cell.get_child().set_label(f'Row {cell.get_position()}'))
view = Gtk.ListView(model=Gtk.SingleSelection(model=Gtk.StringList.new([''] * 10000)), factory=cells)
view.connect('activate', lambda _, row: log('row', row))
add(Gtk.ScrolledWindow(vexpand=True, child=view))`,
  qt6: `view = add(QListWidget()); view.addItems([f'Row {number}' for number in range(10000)])
view.doubleClicked.connect(lambda index: log('row', index.row()))`,
  quick: `ListView { width: 400; height: 500; clip: true; model: 10000
  delegate: ItemDelegate { width: 400; text: 'Row ' + index; onDoubleClicked: logger.log('row ' + index) } }`,
};

for (const [toolkit, code] of Object.entries(LONG_LISTS))
  test(`${toolkit}: should reach row 9,990 of 10,000`, async ({ desktop, events }) => {
    const app = await launchSketch(desktop, toolkit, code);
    await app.getByText('Row 9990', { exact: true }).dblclick(PATIENTLY);
    expect(events()).toEqual(['row 9990']);
  });
