// A state is either read as it is, or refused both ways.
import { openInChromium, openInFirefox, openPage } from '../support/browsers.js';
import { launchSketch } from '../support/fixture-app.js';
import { BRIEFLY, expect, failure, test } from '../support/test.js';

/** tests/probe has what the probe makes of the same widgets. */
const WITHOUT_PROBE = { probe: false };

async function expectUnknown(locator, matcher, options = {}) {
  for (const subject of [expect(locator), expect(locator).not])
    expect(await failure(subject[matcher]({ ...options, ...BRIEFLY }))).toContain('does not tell whether');
}

for (const toolkit of ['qt5', 'qt6']) {
  test(`should not guess at the states that ${toolkit} keeps to itself without the probe`, async ({ desktop }) => {
    const app = await launchSketch(
      desktop,
      toolkit,
      `tabs = add(QTabBar(), 'Steps'); tabs.addTab('Cart'); tabs.addTab('Pay'); tabs.setTabEnabled(1, False)
QTreeWidgetItem(add(QTreeWidget()), ['Bread']).setCheckState(0, Qt.CheckState.PartiallyChecked)
add(QSpinBox(readOnly=True), 'Count'); label('See the <a href="terms">terms</a>')
button('Lock', lambda: later(300, lambda: tabs.setEnabled(False)))`,
      WITHOUT_PROBE,
    );
    const pay = app.getByRole('tab', { name: 'Pay' });
    await expectUnknown(pay, 'toBeEnabled');
    await expectUnknown(app.getByText('Bread'), 'toBeEnabled');
    await expectUnknown(app.getByText('Bread'), 'toBeChecked', { indeterminate: true });
    await expectUnknown(app.getByLabel('Count'), 'toBeEditable');
    for (const [check, cause] of [
      [() => pay.isDisabled(), 'does not tell whether the tab "Pay" is enabled'],
      [() => expect(app.getByRole('tab', { disabled: true })).toHaveCount(0, BRIEFLY), 'is enabled'],
      [() => expect(app).toMatchAriaSnapshot('- tab "Pay" [disabled=false]', BRIEFLY), 'is enabled'],
      [() => expect(app.getByRole('row').filter({ hasText: 'Bread' })).toBeHidden(BRIEFLY), 'no elements for the rows'],
      [() => expect(app.getByRole('link', { name: 'terms' })).toBeHidden(BRIEFLY), 'may hold a link'],
    ])
      expect(await failure(check()), `${check}`).toContain(cause);
    await expect(app.getByRole('link', { name: 'Privacy' })).toBeHidden();
    await expect(app.getByRole('tab', { selected: true })).toHaveText('Cart');
    await app.getByRole('button', { name: 'Lock' }).click();
    await expect(pay).toBeDisabled();
  });

  test(`should not take the current item of ${toolkit} for the focus`, async ({ desktop, events }) => {
    const app = await launchSketch(
      desktop,
      toolkit,
      `class Items(QListWidget):
    def keyPressEvent(self, event): log(self.accessibleName(), 'key', event.text())
field('Note')
for name, item in [('Left', 'Bread'), ('Right', 'Cheese')]:
    view = add(Items(), name); view.addItem(item); view.setCurrentRow(0)
add(QTabBar()).addTab('Cart')`,
    );
    const [note, bread, cheese] = [app.getByLabel('Note'), app.getByText('Bread'), app.getByText('Cheese')];
    await expect(note).toBeFocused();
    for (const other of [bread, app.getByLabel('Left'), app.getByRole('tab')]) await expect(other).not.toBeFocused();
    await bread.press('a');
    await expect(bread).toBeFocused();
    await expect(cheese).not.toBeFocused();
    await app.getByLabel('Right').press('b');
    await expect(app.getByLabel('Right')).toBeFocused();
    await expect(bread).not.toBeFocused();
    await app.getByRole('tab').focus();
    await expect(app.getByRole('tab')).toBeFocused();
    expect(events()).toEqual(['Left key a', 'Right key b']);
  });
}

test('should type into the editor of a Qt cell', async ({ desktop, events }) => {
  const app = await launchSketch(
    desktop,
    'qt6',
    `field('Note'); add(QListWidget()); table = add(QTableWidget(1, 1)); table.setItem(0, 0, QTableWidgetItem('Bread'))
table.itemChanged.connect(lambda item: log('cell', item.text()))`,
  );
  await app.getByRole('cell').dblclick();
  await app.getByRole('cell').pressSequentially('Rye');
  await app.getByRole('cell').press('Enter');
  await expect.poll(events).toEqual(['cell Rye']);
});

test('should tell a disabled control of Qt Quick, or say that it cannot', async ({ desktop }) => {
  const app = await launchSketch(
    desktop,
    'quick',
    `Button { text: "Pay"; enabled: false }
    SpinBox { Accessible.name: "Count" }
    CheckBox { text: "All"; tristate: true; checkState: Qt.PartiallyChecked }`,
    WITHOUT_PROBE,
  );
  expect(await failure(expect(app.getByText('Pay')).toBeEnabled(BRIEFLY))).toMatch(/Received: (disabled|unknown)/);
  await expect(app.getByLabel('Count')).not.toBeEditable();
  await expectUnknown(app.getByLabel('All'), 'toBeChecked', { indeterminate: true });
});

test('should not take what Qt Quick calls otherwise for absent', async ({ desktop }) => {
  const app = await launchSketch(
    desktop,
    'quick',
    `SpinBox { value: 15; textFromValue: (value) => (value / 10).toFixed(1) } ProgressBar { value: 0.5 }
    Switch { text: "Wifi" } Button { text: "Bold"; checkable: true }`,
  );
  for (const absent of [
    app.getByText('1.5'),
    app.getByRole('switch', { name: 'Wifi' }),
    app.getByRole('button', { name: 'Bold' }),
  ])
    expect(await failure(expect(absent).toBeHidden(BRIEFLY)), `${absent}`).toMatch(/may be one|Received: visible/);
  await expect(app.getByRole('button', { name: 'Italic' })).toBeHidden();
  expect(await failure(expect(app.getByRole('progressbar')).not.toHaveValue('0.5', BRIEFLY))).toMatch(
    /does not tell the value|Received: "0.5"/,
  );
});

test("should not take libadwaita's tabs for absent", async ({ desktop }) => {
  const app = await launchSketch(
    desktop,
    'gtk4',
    `import gi; gi.require_version('Adw', '1'); from gi.repository import Adw; Adw.init()
view = Adw.TabView(); add(Adw.TabBar(view=view)); add(view)
for title in ['Notes', 'Draft']: view.append(Gtk.Box()).set_title(title)`,
  );
  expect(await failure(expect(app.getByRole('tab', { name: 'Draft' })).toBeHidden(BRIEFLY))).toMatch(
    /'Draft' may be one|Received: visible/,
  );
  await expect(app.getByRole('tab', { name: 'Letter' })).toBeHidden();
});

const GTK = `add(Gtk.SpinButton(editable=False), 'Count'); label('See the <a href="terms">terms</a>'); label('Privacy')
add(Gtk.ProgressBar(fraction=0.25), 'Upload'); add(Gtk.Switch(), 'Wifi')`;

for (const toolkit of ['gtk3', 'gtk4']) {
  test(`should read or refuse a read-only spin button, a link and a progress bar in ${toolkit}`, async ({
    desktop,
  }) => {
    const app = await launchSketch(desktop, toolkit, GTK, WITHOUT_PROBE);
    if (toolkit === 'gtk3') await expect(app.getByLabel('Count')).not.toBeEditable();
    else await expectUnknown(app.getByLabel('Count'), 'toBeEditable');
    expect(await failure(expect(app.getByRole('link')).toHaveCount(0, BRIEFLY))).toContain('may hold a link');
    await expect(app.getByRole('link', { name: 'Privacy' })).toBeHidden();
    expect(await failure(expect(app.getByRole('switch', { name: 'Wifi' })).toBeHidden(BRIEFLY))).toMatch(
      /may be one|Received: visible/,
    );
    expect(await failure(expect(app.getByLabel('Wifi')).not.toHaveRole('switch', BRIEFLY))).toMatch(
      /its toolkit calls a switch|Received: "switch"/,
    );
    expect(await app.getByRole('progressbar').ariaSnapshot()).toBe('- progressbar "Upload": 0.25');
    await expect(app).not.toMatchAriaSnapshot('- progressbar "Upload": 0.5');
    // As the first format version wrote it.
    await expect(app).toMatchAriaSnapshot('- progressbar "Upload": Upload');
  });
}

const PAGE = `<input aria-label="Serial" readonly onclick="log('click')"><input aria-label="Locked" readonly disabled>
  <input type="date" aria-label="Born" readonly><input type="date" aria-label="Due">
  <button aria-pressed="mixed">Bold</button><input type="range" aria-label="Share" max="1" step="0.1" value="0.1">
  <p>Sum <span aria-hidden="true">Overdrawn</span> left</p><p>Town <span aria-hidden="true">Required</span></p>
  <p id="abbreviation">In <abbr title="Portable">PDF</abbr> only</p>
  <div aria-hidden="true"><label>Coupon <input></label></div>
  <div style="max-height: 0; overflow: hidden"><button>Folded</button></div>`;

const AREAS = `<textarea aria-label="Stored">a\n</textarea><div contenteditable role="textbox" aria-label="Rich"><br></div>
  <textarea aria-label="Typed" oninput="document.title = JSON.stringify(value)"></textarea>`;

for (const [browser, open] of Object.entries({ Chromium: openInChromium, Firefox: openInFirefox })) {
  test(`should read the states and the text of a page in ${browser}`, async ({ desktop, events }) => {
    const page = (await openPage(desktop, PAGE, open)).getByRole('document');
    await page.getByLabel('Serial').click();
    await expect.poll(events).toEqual(['click']);
    await expect(page.getByLabel('Serial')).toBeEnabled();
    await expect(page.getByLabel('Serial')).not.toBeEditable();
    await expect(page.getByLabel('Locked')).toBeDisabled();
    await expect(page.getByLabel('Due')).toBeEditable();
    if (browser === 'Firefox') await expect(page.getByLabel('Born')).not.toBeEditable();
    else await expectUnknown(page.getByLabel('Born'), 'toBeEditable');
    expect(await page.getByText('Bold').ariaSnapshot()).toBe('- button "Bold" [pressed=mixed]');
    await expect(page.getByRole('button', { name: 'Bold', pressed: false })).toHaveCount(0);
    await expect(page.getByLabel('Share')).toHaveValue('0.1');
    // As the first format version wrote it in Chromium.
    await expect(page).toMatchAriaSnapshot('- slider "Share": 0.10000000149011612');

    for (const text of ['Overdrawn', 'Required']) await expect(page.getByText(text)).toHaveCount(1);
    await expect(page.getByTestId('abbreviation')).toHaveText('In PDF only');
    await expect(page.getByText('Portable')).toBeHidden();
    expect(await failure(expect(page.getByLabel('Coupon')).toBeHidden(BRIEFLY))).toContain('may belong to a field');
    await expect(page.getByLabel('Voucher')).toBeHidden();
    await expect(page.getByRole('button', { name: 'Folded' })).not.toBeInViewport();
    await expect(page.getByText('Bold')).toBeInViewport({ ratio: 1 });
  });

  test(`should count the line breaks at the end of a field in ${browser}`, async ({ desktop }) => {
    const app = await openPage(desktop, AREAS, open);
    const [stored, rich, typed] = ['Stored', 'Rich', 'Typed'].map((name) => app.getByRole('document').getByLabel(name));
    await expect(stored).toHaveValue('a\n');
    await expect(rich).toBeEmpty();
    for (const [field, text] of [
      [stored, 'b\n\n'],
      [stored, ''],
      [rich, 'b\nc'],
      [rich, ''],
      [typed, 'b\n'],
    ]) {
      await field.fill(text);
      await expect(field).toHaveValue(text);
    }
    for (const [key, value] of [
      ['ArrowLeft', 'b\n'],
      ['Delete', 'b'],
      ['Enter', 'b\n'],
      ['Backspace', 'b'],
    ]) {
      await typed.press(key);
      await expect(app.window()).toHaveTitle(new RegExp(`^${JSON.stringify(value).replaceAll('\\', '\\\\')}`));
      expect(await typed.inputValue()).toBe(value);
    }
  });
}

test('should hide an info bar of GTK 3 that is not revealed', async ({ desktop }) => {
  const code = `bar = add(Gtk.InfoBar(revealed=False)); bar.get_content_area().add(Gtk.Label(label='Failed', visible=True))
button('Save', lambda: bar.set_revealed(True))`;
  const app = await launchSketch(desktop, 'gtk3', code);
  await expect(app.getByRole('alert')).toBeHidden();
  await app.getByRole('button').click();
  await expect(app.getByRole('alert')).toContainText('Failed');
});

test('should give no value for a busy progress bar of Qt', async ({ desktop }) => {
  const app = await launchSketch(desktop, 'qt6', 'add(QProgressBar(maximum=0, value=0)); add(QProgressBar(value=0))');
  const bars = app.getByRole('progressbar');
  expect(await failure(expect(bars.first()).toHaveValue('0', BRIEFLY))).toContain('indeterminate');
  await expect(bars.last()).toHaveValue('0');
});

test('should not count the check box of a Qt group box or item as absent', async ({ desktop }) => {
  const app = await launchSketch(
    desktop,
    'qt6',
    `QVBoxLayout(add(QGroupBox('Proxy', checkable=True))).addWidget(QPushButton('Test'))
QListWidgetItem('Milk', add(QListWidget())).setCheckState(Qt.CheckState.Checked)`,
  );
  await expect(app.getByRole('checkbox', { name: 'Proxy' })).toBeVisible();
  await expect(app.getByRole('checkbox', { name: 'Milk' })).toBeChecked();
});

test('should not count a placeholder that Qt keeps to itself as absent', async ({ desktop }) => {
  const app = await launchSketch(
    desktop,
    'qt6',
    `add(QTextEdit(placeholderText='Write here')); button('Send now')`,
    WITHOUT_PROBE,
  );
  expect(await failure(expect(app.getByPlaceholder('Write here')).toBeHidden({ timeout: 2000 }))).toContain(
    'may be its placeholder',
  );
  await app.getByRole('textbox').fill('Typed words');
  for (const text of ['Typed words', 'Send now']) await expect(app.getByPlaceholder(text)).toBeHidden();
});

test('should find a switch of GTK 3 by its name, as in GTK 4', async ({ desktop }) => {
  const app = await launchSketch(desktop, 'gtk3', `add(Gtk.Switch(), 'Wireless'); add(Gtk.ToggleButton(label='Bold'))`);
  await expect(app.getByLabel('Wireless')).not.toBeChecked();
  await expect(app.getByLabel('Bold')).toBeHidden();
});
