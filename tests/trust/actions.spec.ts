// An action does what it says, or fails.
import { launchSketch } from '../support/fixture-app.js';
import { BRIEFLY, expect, failure, test } from '../support/test.js';

for (const [toolkit, code] of [
  [
    'qt6',
    `combo = add(QComboBox()); combo.addItems(choices); combo.activated.connect(lambda index: combo.setCurrentIndex(2))`,
  ],
  [
    'gtk3',
    `combo = add(Gtk.ComboBoxText()); [combo.append_text(each) for each in choices]; combo.set_active(0)
combo.connect('changed', lambda _: combo.set_active(2))`,
  ],
  [
    'gtk4',
    `combo = add(Gtk.DropDown.new_from_strings(choices)); combo.connect('notify::selected', lambda *_: combo.set_selected(2))`,
  ],
]) {
  test(`should confirm the whole label of a choice in ${toolkit}`, async ({ desktop }) => {
    const app = await launchSketch(desktop, toolkit, `choices = ['None', 'No. 8', 'No. 87']\n${code}`);
    expect(await failure(app.getByRole('combobox').selectOption('No. 8', { timeout: 2000 }))).toContain(
      "shows 'No. 87'",
    );
  });
}

for (const toolkit of ['gtk3', 'qt6']) {
  test(`should refuse to check a push button of ${toolkit}, and not press it`, async ({ desktop, events }) => {
    const button = (await launchSketch(desktop, toolkit, `button('Delete all')`)).getByRole('button');
    for (const call of [
      () => button.check(),
      () => button.uncheck(),
      () => button.isChecked(),
      () => expect(button).not.toBeChecked(),
    ])
      expect(await failure(call())).toContain('Not a checkbox, radio button or toggle');
    expect(events()).toEqual([]);
  });
}

test('should take no button of GTK 4 for a toggle until it has been down', async ({ desktop }) => {
  const app = await launchSketch(
    desktop,
    'gtk4',
    `add(Gtk.ToggleButton(label='Bold')); gone = button('Delete', lambda: column.remove(gone))`,
  );
  const [bold, push] = ['Bold', 'Delete'].map((name) => app.getByRole('button', { name }));
  // From 4.10 the toolkit tells them apart.
  expect(await failure(expect(push).not.toBeChecked({ timeout: 200 }))).toMatch(
    /has not been seen down|Not a checkbox/,
  );
  expect(await failure(push.check())).toMatch(/never seen to be checked|Not a checkbox/);
  await bold.check();
  await bold.uncheck();
  await expect(bold).not.toBeChecked();
});

for (const toolkit of ['gtk3', 'gtk4']) {
  for (const direction of ['LTR', 'RTL']) {
    test(`should aim at the part that reacts in ${toolkit}, ${direction}`, async ({ desktop, events }) => {
      const app = await launchSketch(
        desktop,
        toolkit,
        `Gtk.Widget.set_default_direction(Gtk.TextDirection.${direction}); field('First')
spin = add(Gtk.SpinButton(adjustment=Gtk.Adjustment(value=5, upper=9, step_increment=1), halign=Gtk.Align.START))
spin.connect('value-changed', lambda _: log('spin'))
add(Gtk.Expander(label='More', child=Gtk.Label(label='Inside', height_request=120)), 'More')`,
      );
      await app.getByRole('spinbutton').click();
      await expect(app.getByRole('spinbutton')).toBeFocused();
      await app.getByRole('button', { name: 'More' }).expand();
      await expect(app.getByText('Inside')).toBeVisible();
      await app.getByRole('button', { name: 'More' }).click();
      await expect(app.getByText('Inside')).toBeHidden();
      expect(events()).toEqual([]);
    });
  }
}

test('should aim at the text of a right-to-left spin button, and the title of a group box, in Qt', async ({
  desktop,
  events,
}) => {
  const app = await launchSketch(
    desktop,
    'qt6',
    `add(QSpinBox(value=5, layoutDirection=Qt.LayoutDirection.RightToLeft, valueChanged=lambda _: log('spin')))
group = add(QGroupBox('Proxy', checkable=True, toggled=lambda on: log('proxy', on)))
QVBoxLayout(group).addWidget(QPushButton('Test', clicked=lambda: log('test')))`,
  );
  await app.getByRole('spinbutton').click();
  await app.getByText('Proxy').uncheck();
  expect(events()).toEqual(['proxy False']);
});

test('should go by a label only where a person would, and say so', async ({ desktop, events }) => {
  const app = await launchSketch(
    desktop,
    'qt6',
    `window.resize(800, 300)
def place(text, x, y): QLabel(text, window).setGeometry(x, y, 60, 24)
def box(name, x, y): QLineEdit(window, textChanged=lambda _: log(name)).setGeometry(x, y, 150, 24)
place('Email', 10, 40); place('Phone', 600, 10); box('phone', 600, 40)
for y, name in ((120, 'Street'), (160, 'Town')): place(name, 10, y); box(name.lower(), 400, y)`,
  );
  expect(await failure(app.getByLabel('Email').fill('a', BRIEFLY))).toContain('element(s) not found');
  expect(await failure(app.getByRole('textbox', { name: 'Town' }).fill('a', BRIEFLY))).toContain(
    "did you mean getByLabel('Town'",
  );
  for (const name of ['Phone', 'Street', 'Town']) await app.getByLabel(name).fill('a');
  expect(events()).toEqual(['phone', 'street', 'town']);
  expect(await failure(expect(app.getByLabel('Phone')).toBeEmpty(BRIEFLY))).toContain(
    "found by layout: 'Phone' lies above it",
  );
  expect(await failure(expect(app.getByLabel('Street')).toPassAccessibilityAudit(BRIEFLY))).toContain(
    'unlabelled-field',
  );
});

test('should name an unknown option or a wrong type, and do nothing', async ({ desktop, events }) => {
  const app = await launchSketch(desktop, 'gtk3', `button('Go'); field('Name')`);
  const [go, name, window] = [app.getByRole('button'), app.getByLabel('Name'), app.window()];
  const { keyboard, mouse } = desktop;
  const typo = { tiemout: 5 };
  const methods =
    `click dblclick hover check uncheck expand collapse clear focus selectText selection scrollIntoViewIfNeeded waitFor
    count allTextContents isVisible isHidden textContent inputValue boundingBox isEnabled isDisabled isEditable isChecked shortcut
    screenshot ariaSnapshot title close activate maximize`.split(/\s+/);
  for (const call of [
    ...methods.map((method) => () => window[method](typo)),
    ...['fill', 'press', 'pressSequentially', 'paste', 'selectOption', 'performAction'].map(
      (method) => () => name[method]('a', typo),
    ),
    ...['actions', 'page', 'pages', 'keybindings', 'waitForExit', 'close', 'screenshot', 'ariaSnapshot', 'window'].map(
      (method) => () => app[method](typo),
    ),
    ...['attach', 'emulateMedia', 'screenshot'].map((method) => () => desktop[method](typo)),
    ...['move', 'click', 'dblclick'].map((method) => () => mouse[method](1, 1, typo)),
    ...['press', 'type'].map((method) => () => keyboard[method]('a', typo)),
    () => mouse.down(typo),
    () => go.dragTo(name, typo),
    () => go.near(name, typo),
    () => name.setValue(1, typo),
    () => desktop.launch('true', typo),
    () => desktop.waitForEvent('window', typo),
  ])
    expect(await failure((async () => call())()), `${call}`).toContain('has no option "tiemout"');
  for (const [call, cause] of [
    [() => go.waitFor('hidden'), "takes an object of options, not 'hidden'"],
    [() => go.click({ button: 'secondary' }), `"button" must be one of 'left', 'right', 'middle', not 'secondary'`],
    [() => go.click({ force: 'false' }), `"force" must be true or false, not 'false'`],
    [() => go.click({ timeout: '5s' }), `"timeout" must be 0 or more milliseconds, not '5s'`],
    [() => go.click({ position: [1, 2] }), '"position" must be { x, y }'],
    [() => go.click({ modifiers: 'Shift' }), '"modifiers" must be a list'],
    [() => go.setChecked('false'), '"checked" must be true or false'],
    [() => name.press(13), '"key" must be a string, not 13'],
    [() => name.fill(13), 'must be a string, not of the type number'],
    [() => mouse.click('1', 1), `"x" must be a number, not '1'`],
    [() => app.getByRole('button', 'Go'), "getByRole takes an object of options, not 'Go'"],
    [() => app.getByText('Go', { exact: 'no' }), '"exact" must be true or false'],
    [() => expect(go).not.toBeVisible({ visible: 'true' }), '"visible" must be true or false'],
    [() => expect(go).toHaveJSProperty('a', 'b'), 'hands has no matcher toHaveJSProperty'],
    [() => expect(go).not.toHaveClass('a'), 'hands has no matcher toHaveClass'],
  ])
    expect(await failure((async () => call())()), `${call}`).toContain(cause);
  expect(events()).toEqual([]);
});

test('should refuse to select the text of a control, and not click it', async ({ desktop, events }) => {
  const app = await launchSketch(desktop, 'qt6', `button('Delete'); add(QCheckBox('Share', toggled=log))`);
  for (const text of ['Delete', 'Share'])
    expect(await failure(app.getByText(text).selectText())).toContain('a triple click would operate');
  expect(events()).toEqual([]);
});

test('should select the text of a label inside an expander', async ({ desktop }) => {
  const code = `add(Gtk.Expander(label='More', expanded=True, child=Gtk.Label(label='Serial number', selectable=True)))`;
  const label = (await launchSketch(desktop, 'gtk3', code)).getByText('Serial number');
  await label.selectText();
  expect(await label.selection()).toMatchObject({ text: 'Serial number' });
});

test('should not click through a window that has come to the top of an MDI area', async ({ desktop, events }) => {
  const app = await launchSketch(
    desktop,
    'qt6',
    `area = add(QMdiArea()); windows = {}
for name in 'ABC':
    windows[name] = area.addSubWindow(QPushButton('Save ' + name, clicked=lambda _, name=name: log(name))); windows[name].setGeometry(10, 10, 200, 100)
for name in 'AB': add(QPushButton('Raise ' + name, focusPolicy=Qt.FocusPolicy.NoFocus, clicked=lambda _, name=name: area.setActiveSubWindow(windows[name])))
field('Find')`,
  );
  const button = (name) => app.getByRole('button', { name });
  await button('Raise A').click();
  expect(await failure(button('Save C').click(BRIEFLY))).toContain('lies over it');
  await button('Save A').click();
  await button('Raise B').click();
  await app.getByLabel('Find').focus();
  expect(await failure(button('Save C').click(BRIEFLY))).toContain('lies over it');
  await button('Save B').click();
  expect(events()).toEqual(['A', 'B']);
});

test('should click a button above a ListView that has no role', async ({ desktop, events }) => {
  const code = `Button { text: "Go"; onClicked: logger.log("go") }
ListView { width: 200; height: 100; clip: true; model: 2; delegate: ItemDelegate { text: "Row " + index } }`;
  await (await launchSketch(desktop, 'quick', code)).getByRole('button').click();
  await expect.poll(events).toEqual(['go']);
});

test('should not take a text for the label of a control that has the same words', async ({ desktop }) => {
  const app = await launchSketch(desktop, 'gtk3', `label('Done'); add(Gtk.CheckButton(label='Done'))`);
  expect(await failure(app.getByText('Done').first().check())).toContain('Not a checkbox');
  await expect(app.getByRole('checkbox')).not.toBeChecked();
});
