// toHaveValues holds only for the whole selection of a list.
import { openInChromium, openInFirefox, openPage } from '../support/browsers.js';
import { launchSketch } from '../support/fixture-app.js';
import { BRIEFLY, expect, failure, test } from '../support/test.js';

const GTK = `for name in ['Fruit', 'Filtered']:
    rows = Gtk.ListBox(selection_mode=Gtk.SelectionMode.MULTIPLE, activate_on_single_click=False)
    for text in ['Apple', 'Pear', 'Plum']: rows.insert(Gtk.Label(label=text), -1)
    add(rows, name)
for index in [0, 1]: rows.select_row(rows.get_row_at_index(index))
rows.set_filter_func(lambda row: row.get_index() > 0)
add(Gtk.Entry(), 'Name')`;

const QT = `for name in ['Fruit', 'Filtered']:
    rows = add(QListWidget(selectionMode=QAbstractItemView.SelectionMode.ExtendedSelection), name)
    rows.addItems(['Apple', 'Pear', 'Plum'])
for index in [0, 1]: rows.item(index).setSelected(True)
rows.item(0).setHidden(True)
add(QLineEdit(), 'Name')`;

const PAGE = `<select multiple aria-label="Fruit"><option>Apple<option>Pear<option>Plum</select>
<select multiple aria-label="Filtered"><option hidden selected>Apple<option selected>Pear<option>Plum</select>
<input aria-label="Name">`;

const APPS = {
  gtk3: (desktop) => launchSketch(desktop, 'gtk3', GTK),
  gtk4: (desktop) => launchSketch(desktop, 'gtk4', GTK),
  qt6: (desktop) => launchSketch(desktop, 'qt6', QT),
  Chromium: (desktop) => openPage(desktop, PAGE, openInChromium),
  Firefox: (desktop) => openPage(desktop, PAGE, openInFirefox),
};

for (const [toolkit, launch] of Object.entries(APPS)) {
  test(`should compare the whole selection of a list in ${toolkit}`, async ({ desktop }) => {
    const app = await launch(desktop);
    const [fruit, filtered] = [app.getByLabel('Fruit'), app.getByLabel('Filtered')];
    await fruit.selectOption(['Plum', 'Apple']);
    await expect(fruit).toHaveValues(['Apple', /^Pl/]);
    for (const other of [[], ['Apple'], ['Plum', 'Apple'], ['Apple', 'Pear', 'Plum'], ['App', 'Plum']])
      await expect(fruit).not.toHaveValues(other);
    expect(await failure(expect(fruit).toHaveValues(['Apple'], BRIEFLY))).toContain('Received: ["Apple", "Plum"]');
    await fruit.selectOption([]);
    await expect(fruit).toHaveValues([]);

    for (const assertion of [expect(filtered), expect(filtered).not])
      expect(await failure(assertion.toHaveValues(['Pear'], BRIEFLY))).toContain('that the list does not show');
    expect(await failure(expect(app.getByLabel('Name')).not.toHaveValues(['Pear']))).toContain('Not a list');
  });
}

test('should find a selected item inside another item of a tree', async ({ desktop }) => {
  const app = await openPage(
    desktop,
    `<ul role="tree" aria-label="Food" aria-multiselectable="true">
    <li role="treeitem" aria-label="Fruit" aria-expanded="true" aria-selected="false">Fruit<ul role="group">
    <li role="treeitem" aria-selected="true">Pear</ul><li role="treeitem" aria-selected="true">Bread</ul>`,
  );
  await expect(app.getByRole('tree')).toHaveValues(['Pear', 'Bread']);
});
