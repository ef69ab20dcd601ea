// Without the probe, a position that is known to be unreliable is borne out by the screen, or the action fails.
import { launchSketch } from '../support/fixture-app.js';
import { expect, expectRefusal, failure, test } from '../support/test.js';
import { STACKED_SUBWINDOWS } from './scenes.js';

test.use({ probe: false });

const named = (app, name) => app.getByRole('button', { name, exact: true });

test('should click a row of Qt Quick that shows, and none that a view has cut off', async ({ desktop, events }) => {
  const app = await launchSketch(
    desktop,
    'quick',
    `ListView { width: 300; height: 100; clip: true; model: ['Apples', 'Bread', 'Cheese', 'Dates', 'Eggs']
  delegate: Button { text: modelData; width: 300; height: 40; onClicked: logger.log(text) } }
Button { text: 'Delete all'; width: 300; height: 280; onClicked: logger.log(text) }`,
  );
  await named(app, 'Bread').click();
  await expectRefusal((options) => named(app, 'Dates').click(options), /its text is not seen there|lies over it/);
  expect(events()).toEqual(['Bread']);
});

test('should not click a row of Qt Quick that is cut off over nothing', async ({ desktop, events }) => {
  const app = await launchSketch(
    desktop,
    'quick',
    `ListView { width: 300; height: 100; clip: true; model: ['Apples', 'Bread', 'Cheese', 'Dates', 'Eggs']
  delegate: Button { text: modelData; width: 300; height: 40; onClicked: logger.log(text) } }`,
  );
  await expectRefusal(
    (options) => named(app, 'Eggs').click(options),
    /its text is not seen there.*The probe would tell/,
  );
  expect(events()).toEqual([]);
});

test('should not call a row absent that a view of Qt Quick has not made', async ({ desktop }) => {
  const app = await launchSketch(
    desktop,
    'quick',
    `ListView { width: 300; height: 100; clip: true; model: 100
  delegate: Button { text: 'Row ' + index; width: 300; height: 40 } }`,
  );
  for (const row of [named(app, 'Row 90'), app.getByText('Row 90')]) {
    await expectRefusal((options) => expect(row).toBeHidden(options), /all the rows of a view/);
    await expect(row).not.toBeInViewport();
  }
  await expect(app.getByRole('checkbox')).toBeHidden();
});

test('should mask a password that is given to press in a form of Qt Quick', async ({ desktop }) => {
  const app = await launchSketch(
    desktop,
    'quick',
    `TextField { Accessible.name: 'Host' } TextField { Accessible.name: 'User' } TextField { Accessible.name: 'Port' }
TextField { echoMode: TextInput.Password }`,
  );
  const field = app.getByRole('textbox').below(app.getByRole('textbox', { name: 'Port' }));
  const message = await failure(field.press('hunter22'));
  expect(message).toContain('key');
  expect(message).not.toContain('hunter22');
});

test('should not click a lone item of Qt Quick that is cut off over nothing', async ({ desktop, events }) => {
  const app = await launchSketch(
    desktop,
    'quick',
    `Flickable { width: 300; height: 100; clip: true; contentHeight: 300
  Button { text: '+'; Accessible.name: 'Add'; flat: true; onClicked: logger.log('Add') }
  Button { text: 'Send'; y: 150; onClicked: logger.log(text) } }`,
  );
  await named(app, 'Add').click();
  await expectRefusal((options) => named(app, 'Send').click(options), /nothing is painted in its box/);
  expect(events()).toEqual(['Add']);
});

test('should not report a click on a blank field of Qt Quick that is cut off', async ({ desktop }) => {
  const app = await launchSketch(
    desktop,
    'quick',
    `Flickable { width: 300; height: 100; clip: true; contentHeight: 300
  TextField { Accessible.name: 'Near'; width: 200; background: null }
  TextField { Accessible.name: 'Far'; width: 200; background: null; y: 150 } }`,
  );
  const [near, far] = ['Near', 'Far'].map((name) => app.getByRole('textbox', { name }));
  await near.click();
  await expect(near).toBeFocused();
  await expectRefusal((options) => far.click(options), /did not take the focus from the click/);
});

test('should not take an item of Qt Quick for visible that shows nothing', async ({ desktop }) => {
  const app = await launchSketch(
    desktop,
    'quick',
    `SwipeView { clip: true; width: 200; height: 40; Label { width: 200; text: 'First page' } Label { width: 200; text: 'Second page' } }
Button { text: 'Shrunk'; scale: 0 }`,
  );
  await expect(app.getByText('First page')).toBeVisible();
  for (const text of ['Second page', 'Shrunk'])
    await expectRefusal(
      (options) => expect(app.getByText(text)).toBeVisible(options),
      /not seen on the screen|is hidden:/,
    );
});

test('should not take a password for visible that GTK 4 gives out', async ({ desktop }) => {
  const code = "field('Password', visibility=False, text='hunter22'); field('Name', text='Ada')";
  const app = await launchSketch(desktop, 'gtk4', code);
  await expect(app.getByText('Ada')).toBeVisible();
  // From 4.22, GTK gives only the bullets.
  await expectRefusal((options) => expect(app.getByText('hunter22')).toBeVisible(options), /shows bullets|not found/);
});

test('should hide the rows that a list box of GTK 4 has filtered out', async ({ desktop, events }) => {
  const app = await launchSketch(
    desktop,
    'gtk4',
    `rows = Gtk.ListBox(vexpand=True); button('Filter', lambda: rows.set_filter_func(lambda row: row.get_index() == 1)); add(rows)
for name in ('Apples', 'Bread', 'Cheese'): rows.append(Gtk.Label(label=name))
rows.connect('row-activated', lambda _, row: log(row.get_child().get_label()))`,
  );
  await named(app, 'Filter').click();
  await expect(app.getByRole('listitem')).toHaveText(['Bread']);
  await app.getByRole('listitem').click();
  expect(events()).toEqual(['click Filter', 'Bread']);
});

test('should take a dialog of Qt for modal, however its parent repaints', async ({ desktop, events }) => {
  const app = await launchSketch(
    desktop,
    'qt6',
    `window.resize(900, 600); button('Pay'); column.addStretch(); every(100, window.update)
dialog = QDialog(window, windowTitle='Tools'); QPushButton('Close', dialog); later(0, dialog.show)`,
  );
  await expect(named(app, 'Close')).toBeVisible();
  await expectRefusal((options) => named(app, 'Pay').click(options), /"Tools" blocks .* as far as can be told/);
  await named(app, 'Pay').click({ force: true });
  expect(events()).toEqual(['click Pay']);
});

test('should not guess which window of a QMdiArea is on top', async ({ desktop, events }) => {
  const app = await launchSketch(desktop, 'qt6', STACKED_SUBWINDOWS);
  await named(app, 'Swap').click();
  await expectRefusal((options) => named(app, 'Front').click(options), /its text is not seen there/);
  await named(app, 'Back').click();
  expect(events()).toEqual(['click Swap', 'click Back']);
});

test('should say what only the probe could tell', async ({ desktop }) => {
  const app = await launchSketch(desktop, 'qt5', "add(QPushButton('Bold', checkable=True, objectName='bold'))");
  await app.getByRole('checkbox', { name: 'Bold' }).check();
  await expectRefusal((options) => expect(named(app, 'Bold')).toHaveCount(0, options), /not all matches are known/);
  expect(await failure(app.getByTestId('bold').click())).toContain('exposes no test ids');
  expect(await failure(app.getByRole('checkbox').getAttribute('checkable'))).toContain('only the probe can read');
});

test('should not turn the wheel on the scroll bar of a sidebar', async ({ desktop, events }) => {
  const app = await launchSketch(
    desktop,
    'gtk4',
    `row = Gtk.Box(); add(row)
for name in ('Topic', 'Setting'):
    items = Gtk.Box(orientation=1)
    if name == 'Setting': items.append(Gtk.SpinButton.new_with_range(0, 9, 1))
    for index in range(20):
        item = Gtk.Button(label=f'{name} {index}'); item.connect('clicked', lambda item: log(item.get_label())); items.append(item)
    view = Gtk.ScrolledWindow(child=items, min_content_height=200, min_content_width=200); row.append(view)
    if name == 'Topic': view.get_vadjustment().connect('value-changed', lambda _: log('sidebar scrolled'))`,
  );
  await named(app, 'Setting 18').click();
  expect(events()).toEqual(['Setting 18']);
});
