// The audit finds each control that the keyboard cannot come to.
import { openInChromium, openInFirefox, openPage } from '../support/browsers.js';
import { launchSketch } from '../support/fixture-app.js';
import { expect, failure, test } from '../support/test.js';

const allow = ['low-contrast'];

async function faultsOf(subject) {
  const message = await failure(expect(subject).toPassAccessibilityAudit({ allow }));
  return message.split('\n').filter((line) => /by Tab|keeps Tab/.test(line));
}

for (const [toolkit, code] of Object.entries({
  gtk3: `for name in ['Open', 'Closed']:
    store = Gtk.ListStore(str); store.append(['Row'])
    add(Gtk.TreeView(model=store, headers_visible=False, can_focus=name == 'Open'), name).append_column(Gtk.TreeViewColumn('', Gtk.CellRendererText(), text=0))
first = None
for name in ['Small', 'Large', 'Red', 'Blue']:
    first = None if name == 'Red' else first
    radio = add(Gtk.RadioButton(label=name, group=first)); first = first or radio
    if name in ['Red', 'Blue']: radio.connect('focus', lambda radio, _: radio.stop_emission_by_name('focus'))`,
  qt6: `add(QListWidget(), 'Open').addItem('Row'); add(QListWidget(focusPolicy=Qt.FocusPolicy.ClickFocus), 'Closed').addItem('Row')
for names, policy in [(['Small', 'Large'], Qt.FocusPolicy.StrongFocus), (['Red', 'Blue'], Qt.FocusPolicy.ClickFocus)]:
    group = QButtonGroup(window); radios = [add(QRadioButton(name)) for name in names]
    for radio in radios: group.addButton(radio)
    radios[0].setChecked(True)
    for radio in radios: radio.setFocusPolicy(policy)`,
})) {
  test(`${toolkit}: should report a list and a second group of radio buttons that Tab passes over`, async ({
    desktop,
  }) => {
    const faults = (await faultsOf(await launchSketch(desktop, toolkit, `button('Go')\n${code}`))).join('\n');
    expect(faults).toMatch(/'Closed'.*\n.*'Red'/);
    expect(faults).not.toMatch(/Go|Open|Small|Large/);
  });
}

for (const [browser, open] of Object.entries({ Chromium: openInChromium, Firefox: openInFirefox })) {
  test(`should report a list and a second group of radio buttons in ${browser}`, async ({ desktop }) => {
    const radio = (group, name, more = '') => `<label><input type="radio" name="${group}" ${more}>${name}</label>`;
    const app = await openPage(
      desktop,
      `${radio('size', 'Small')}${radio('size', 'Large')}${radio('hue', 'Red', 'tabindex="-1"')}${radio('hue', 'Blue', 'tabindex="-1"')}
    <div role="listbox" aria-label="Closed"><div role="option" aria-selected="false">Row</div></div>
    <select size="2" aria-label="Open"><option>Row</select><ul><li>Plain</ul>`,
      open,
    );
    expect(await faultsOf(app.getByRole('document'))).toEqual(
      ['Red', 'Blue', 'Closed'].map((name) => expect.stringContaining(name)),
    );
  });
}

test('should report a last control that Tab does not leave', async ({ desktop }) => {
  const app = await openPage(desktop, '<button>First</button><button onkeydown="return false">Last</button>');
  expect(await faultsOf(app.getByRole('document'))).toEqual([
    expect.stringMatching(/'Last'.*keeps Tab from the other/),
  ]);
});

test('should put the caret back in a spin button, and keep its value', async ({ desktop }) => {
  const code = `add(Gtk.SpinButton.new_with_range(0, 999, 1), 'Count').set_value(123); button('Save')`;
  const app = await launchSketch(desktop, 'gtk3', code);
  const spin = app.getByRole('spinbutton');
  await spin.press('End');
  await spin.press('ArrowLeft');
  await expect(app).toPassAccessibilityAudit({ allow });
  expect(await spin.inputValue()).toBe('123');
  expect(await spin.selection()).toMatchObject({ start: 2, end: 2 });
});
