// Keys go to the widget that their locator names.
import { launchSketch } from '../support/fixture-app.js';
import { expect, test } from '../support/test.js';

test('should know the focus of an entry row, which its app has moved', async ({ desktop, events }) => {
  const app = await launchSketch(
    desktop,
    'gtk4',
    `gi.require_version('Adw', '1'); from gi.repository import Adw; Adw.init()
rows = [Adw.EntryRow(title=title) for title in ('First', 'Second')]; box = add(Gtk.ListBox())
for row in rows: box.append(row); row.connect('changed', lambda row: log(row.get_title(), row.get_text()))
rows[0].connect('changed', lambda row: len(row.get_text()) == 2 and rows[1].grab_focus())`,
  );
  const [first, second] = ['First', 'Second'].map((name) => app.getByRole('textbox', { name }));
  await first.pressSequentially('ab');
  await expect(second).toBeFocused();
  await expect(first).not.toBeFocused();
  await first.pressSequentially('cd');
  expect(events().at(-1)).toBe('First abcd');
  expect(events().join()).not.toContain('Second');
});

for (const toolkit of ['qt5', 'qt6']) {
  test(`${toolkit}: should run a shortcut once, although it moves the focus`, async ({ desktop, events }) => {
    const code = `field('First'); second = field('Second')
QShortcut(QKeySequence('Ctrl+N'), window, lambda: (log('next'), second.setFocus()))`;
    const app = await launchSketch(desktop, toolkit, code);
    await app.getByLabel('First').press('Control+N');
    await expect(app.getByLabel('Second')).toBeFocused();
    expect(events()).toEqual(['next']);
  });
}

test('should offer the focus again for as long as the app takes it away', async ({ desktop, events }) => {
  const code = `thief = field('Thief'); target = field('Target'); thefts = list(range(8))
loop.focusChanged.connect(lambda _, new: new is target and thefts and (thefts.pop(), thief.setFocus()))`;
  await (await launchSketch(desktop, 'qt6', code)).getByLabel('Target').press('x');
  expect(events()).toEqual(['Target x']);
});

const THIEVES = {
  gtk3: "field('Target'); thief = field('Thief'); every(150, thief.grab_focus)",
  gtk4: "field('Target'); thief = field('Thief'); every(600, lambda: thief.grab_focus() and None)",
  qt5: "field('Target'); thief = field('Thief'); every(150, thief.setFocus)",
  qt6: "field('Target'); thief = field('Thief'); every(150, thief.setFocus)",
  quick: `TextField { Accessible.name: 'Target'; onTextChanged: logger.log('Target ' + text) }
TextField { id: thief; onTextChanged: logger.log('Thief ' + text) } Timer { interval: 150; running: true; repeat: true; onTriggered: thief.forceActiveFocus() }`,
};

for (const [toolkit, code] of Object.entries(THIEVES)) {
  test(`${toolkit}: should give no key to a field that keeps taking the focus`, async ({ desktop, events }) => {
    const target = (await launchSketch(desktop, toolkit, code)).getByRole('textbox', { name: 'Target' });
    const count = Number(process.env.KEYS ?? 20);
    test.setTimeout(60_000 + count * 1000);
    for (let index = 0; index < count; index++) await target.press('x');
    await expect(target).toHaveValue('x'.repeat(count));
    expect(events().join()).not.toContain('Thief');
  });
}
