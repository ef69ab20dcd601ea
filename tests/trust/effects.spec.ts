// An action fails if the app has refused it, or has made something else of it.
import { openPage } from '../support/browsers.js';
import { launchSketch } from '../support/fixture-app.js';
import { expect, failure, test } from '../support/test.js';

const SOON = { timeout: 1500 };

test('should set a large number to its last digit', async ({ desktop, events }) => {
  const app = await openPage(desktop, '<input type="number" value="1700000000" onchange="log(value)">');
  await app.getByRole('spinbutton').setValue(1_700_000_030);
  await expect.poll(events).toEqual(['1700000030']);
});

test('should not take a field that has gone for one that holds the text', async ({ desktop }) => {
  const app = await openPage(
    desktop,
    `<p oninput="innerHTML = '<input aria-label=Count value=10>'"><input aria-label="Count" value="10"></p>
    <input aria-label="Token" maxlength="6" oninput="this.remove()">`,
  );
  expect(await failure(app.getByLabel('Count').clear(SOON))).toContain("still holds '10'");
  expect(await failure(app.getByLabel('Token').fill('x'.repeat(80)))).toContain('went away when the text was pasted');
});

test('should confirm all of a paste', async ({ desktop, events }) => {
  const app = await launchSketch(
    desktop,
    'qt6',
    `field('Short', maxLength=3); field('Line'); table = add(QTableWidget(1, 1)); table.setItem(0, 0, QTableWidgetItem('old'))
QShortcut(QKeySequence('Ctrl+V'), table, lambda: log('refused', QApplication.clipboard().text()), context=Qt.ShortcutContext.WidgetShortcut)`,
  );
  await app.getByLabel('Line').paste('one\ntwo');
  expect(await failure(app.getByLabel('Short').paste('abcdef', SOON))).toContain('did not take all of the pasted text');
  expect(await failure(app.getByRole('cell').paste('new', SOON))).toContain('did not take the pasted text');
  expect(events().slice(-2)).toEqual(['Short abc', 'refused new']);
});

test('should confirm a check box that goes only by what it has announced', async ({ desktop }) => {
  const app = await launchSketch(
    desktop,
    'gtk3',
    `add(Gtk.CheckButton(label='Done')).connect_after('clicked', lambda box: box.destroy())
add(Gtk.CheckButton(label='Locked')).connect('button-release-event', lambda box, _: box.destroy() or True)`,
  );
  await app.getByLabel('Done').check();
  expect(await failure(app.getByLabel('Locked').check())).toContain('was never seen to be checked');
});

test('should select exactly the chosen rows', async ({ desktop, events }) => {
  const app = await launchSketch(
    desktop,
    'qt6',
    `tree = add(QTreeWidget(columnCount=2, selectionMode=QAbstractItemView.SelectionMode.MultiSelection), 'People')
rows = [QTreeWidgetItem(tree, [name, 'Guest']) for name in ['Ann', 'Bob']]; rows[0].setSelected(True)
tree.itemSelectionChanged.connect(lambda: log(*[row.text(0) for row in tree.selectedItems()]))
twins = add(QListWidget(), 'Twins'); twins.addItems(['Cy', 'Cy']); twins.setCurrentRow(0)
twins.item(1).setFlags(Qt.ItemFlag.ItemIsEnabled); twins.clicked.connect(lambda: twins.setCurrentRow(0))
combo = add(QComboBox(), 'Owner'); combo.addItems(['Ann', 'Bob']); combo.activated.connect(lambda: combo.setCurrentIndex(-1))`,
  );
  await app.getByLabel('People').selectOption('Bob');
  expect(events().at(-1)).toBe('Bob');
  expect(await failure(app.getByLabel('People').selectOption({ index: 1 }))).toContain('several columns');
  expect(await failure(app.getByLabel('Twins').selectOption({ index: 1 }, SOON))).toContain('is not selected');
  expect(await failure(app.getByRole('combobox').selectOption('Bob', SOON))).toContain("'Bob' was clicked, but");
});

test('should expand an item without ticking its check box', async ({ desktop, events }) => {
  const app = await launchSketch(
    desktop,
    'gtk3',
    `store = Gtk.TreeStore(str); store.append(store.append(None, ['Docs']), ['Notes'])
tick, text, first = Gtk.CellRendererToggle(), Gtk.CellRendererText(), Gtk.TreeViewColumn('Name')
first.pack_start(tick, True); first.pack_start(text, False); first.add_attribute(text, 'text', 0)
tree = add(Gtk.TreeView(model=store)); tree.append_column(first)
tick.connect('toggled', lambda *_: log('toggled')); tree.connect('row-expanded', lambda *_: log('expanded'))`,
  );
  await app.getByRole('treeitem', { expanded: false }).first().expand();
  expect(events()).toEqual(['expanded']);
});

test('should refuse an argument that would be ignored', async ({ desktop }) => {
  const app = await launchSketch(desktop, 'gtk3', `add(Gtk.ListBox()).add(Gtk.Label(label='Ann', visible=True))`);
  for (const [call, cause] of [
    [() => app.windows({ title: 'Other' }), 'app.windows has no option "title"'],
    [() => desktop.windows({ title: 'Other' }), 'desktop.windows has no option "title"'],
    [() => desktop.notifications({ title: 'Other' }), 'desktop.notifications has no option "title"'],
    [() => desktop.clipboard.writeText('a', { secret: true }), 'has no option "secret"'],
    [() => desktop.keyboard.down('a', { delay: 1 }), 'has no option "delay"'],
    [() => app.menu('File', undefined), 'part 2 of the path must be a string'],
    [() => app.getByRole('listbox').selectOption(undefined), 'A choice is a label'],
    [() => app.getByRole('listbox').selectOption({ label: 'Ann', value: 'Bob' }), 'give only one'],
    [() => app.screenshot({ path: test.info().outputPath('a.jpg') }), 'A screenshot is a PNG'],
    [() => app.getByRole('textbox').fill(80_417_396), /must be a string, not of the type number\./],
  ])
    expect(await failure(Promise.resolve().then(call)), `${call}`).toMatch(cause);
});

test('should fill a spin button whose unit has digits, or shows only later', async ({ desktop, events }) => {
  const app = await launchSketch(
    desktop,
    'qt6',
    `add(QSpinBox(prefix='Page ', suffix=' / 20', valueChanged=log), 'Page')
add(QSpinBox(specialValueText='Auto', suffix=' px', valueChanged=log), 'Width')`,
  );
  await app.getByLabel('Page').fill('7');
  await app.getByLabel('Width').setValue(8);
  expect(events()).toEqual(['7', '8']);
  expect(await failure(app.getByLabel('Page').fill('200', SOON))).toContain("holds 'Page 20 / 20'");
});

test('should not call a window of a fixed size maximized', async ({ desktop }) => {
  const app = await launchSketch(desktop, 'qt6', 'window.setFixedSize(300, 200)');
  expect(await failure(app.window().maximize(SOON))).toContain('was not maximized by its app, and is 300x200');
});

test('should give no selection that it cannot place', async ({ desktop }) => {
  const app = await openPage(desktop, '<div contenteditable role="textbox"><p>one two</p><p>three</p></div>');
  await app.getByRole('textbox').press('Control+Shift+ArrowRight');
  expect(await failure(app.getByRole('textbox').selection())).toContain('has its text in elements of its own');
});

test('should reach a command in a Qt Quick menu that has a hidden one', async ({ desktop, events }) => {
  const app = await launchSketch(
    desktop,
    'quick',
    `MenuBar { Menu { title: "File"
      MenuItem { text: "Save"; onTriggered: logger.log(text) }
      MenuItem { text: "Debug"; visible: false; height: 0 } } }`,
  );
  await app.menu('File', 'Save').click();
  await expect.poll(events).toEqual(['Save']);
});

test('should count the choices of a page in their own order', async ({ desktop, events }) => {
  const app = await openPage(
    desktop,
    '<select onchange="log(value)"><option>None</option><optgroup label="Fruit"><option>Fig</option><option selected>Plum</option></optgroup></select>',
  );
  await app.getByRole('combobox').selectOption({ index: 0 });
  await expect.poll(events).toEqual(['None']);
});
