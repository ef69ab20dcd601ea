// fill ends with the field holding the text, or says what it holds.
import { openInChromium, openInFirefox, openPage } from '../support/browsers.js';
import { launchSketch } from '../support/fixture-app.js';
import { expect, failure, test } from '../support/test.js';

const SOON = { timeout: 1000 };
const LONG_TEXT = 'Ten chars é'.repeat(7).concat('\tand the line ends\n').repeat(1100);

test('should say what a field holds that has lost or added content', async ({ desktop, events }) => {
  const app = await launchSketch(
    desktop,
    'gtk3',
    `field('Short', max_length=4); field('Pin', max_length=3, visibility=False)
field('Deaf', text='old').connect('key-press-event', lambda _, event: not event.state & Gdk.ModifierType.CONTROL_MASK)
signed = field('Signed'); signed.connect('changed', lambda _: signed.get_text() == 'ab' and later(0, lambda: signed.set_text('ab, Ann')))`,
  );
  const attempt = (name, text) => failure(app.getByLabel(name).fill(text, SOON));
  expect(await attempt('Short', '123456')).toMatch(/holds '1234' in place of '123456'.*pressSequentially/);
  expect(await attempt('Pin', '98765')).toContain('holds 3 characters in place of 5 characters');
  expect(await attempt('Deaf', 'new')).toContain("did not take the input, and still holds 'old'");
  expect(await attempt('Signed', 'ab')).toContain("holds 'ab, Ann'");
  expect(events().at(-1)).toBe('Signed ab, Ann');
});

test('should accept separators, another case and the same number', async ({ desktop, events }) => {
  const app = await launchSketch(
    desktop,
    'qt6',
    `field('Phone', inputMask='(999) 999-9999'); field('Code', inputMask='>AAA')
add(QSpinBox(prefix='about ', suffix=' px', maximum=999, valueChanged=lambda value: log('Width', value)), 'Width')`,
  );
  await app.getByLabel('Phone').fill('5551234567');
  await app.getByLabel('Code').fill('abc');
  await app.getByLabel('Width').fill('250');
  expect(events()).toEqual(expect.arrayContaining(['Phone (555) 123-4567', 'Code ABC', 'Width 250']));
  await app.getByLabel('Phone').clear();
  await expect(app.getByLabel('Phone')).toHaveValue('() -');
});

test('should wait for a slow field for as long as the timeout allows', async ({ desktop }) => {
  const app = await launchSketch(
    desktop,
    'gtk3',
    `slow = field('Slow'); slow.connect('key-press-event', lambda *_: later(2300, lambda: slow.set_text('x')) or True)`,
  );
  await app.getByLabel('Slow').fill('x', { timeout: 20_000 });
  expect(await app.getByLabel('Slow').inputValue()).toBe('x');
});

for (const [toolkit, code] of [
  [
    'gtk3',
    `thief = field('Other'); own = field('Own'); own.connect('changed', lambda _: own.get_text() == 'abc' and thief.grab_focus())
store = Gtk.ListStore(str); store.append(['Parisville']); completion = Gtk.EntryCompletion(model=store, inline_completion=True)
completion.set_text_column(0); field('City').set_completion(completion); notes = Gtk.TextView(accepts_tab=False)
add(Gtk.ScrolledWindow(child=notes, vexpand=True)); notes.get_accessible().set_name('Notes')`,
  ],
  [
    'qt6',
    `thief = field('Other'); field('Own').textChanged.connect(lambda text: text == 'abc' and thief.setFocus())
field('City').setCompleter(QCompleter(['Parisville'], window, completionMode=QCompleter.CompletionMode.InlineCompletion))
add(QPlainTextEdit(tabChangesFocus=True), 'Notes')`,
  ],
]) {
  test(`should send no key to another widget in ${toolkit}`, async ({ desktop, events }) => {
    const app = await launchSketch(desktop, toolkit, `${code}\nbutton('Delete all')`);
    await app.getByLabel('Own').fill('abcdef');
    expect(events().at(-1)).toBe('Own abcdef');
    expect(await desktop.clipboard.types()).toEqual([]);
    await app.getByLabel('City').fill('Paris');
    expect(events().at(-1)).toBe('City Paris');

    await desktop.clipboard.write('image/png', Buffer.from([1, 2, 3]));
    for (const text of ['one\ttwo three\n', LONG_TEXT]) {
      await app.getByLabel('Notes').fill(text);
      expect(await app.getByLabel('Notes').inputValue()).toBe(text);
    }
    expect([...(await desktop.clipboard.read('image/png'))]).toEqual([1, 2, 3]);
    expect(events().filter((line) => /^(Other|click)/.test(line))).toEqual([]);
  });
}

test('should fill the date and time fields of Qt', async ({ desktop, events }) => {
  const app = await launchSketch(
    desktop,
    'qt6',
    `add(QDateEdit(QDate(2020, 6, 15), displayFormat='yyyy-MM-dd', dateChanged=lambda date: log(date.toString('yyyy-MM-dd'))), 'Day')
add(QDateEdit(QDate(2020, 6, 15), displayFormat='d MMM yyyy', dateChanged=lambda date: log(date.toString('yyyy-MM-dd'))), 'Due')
add(QTimeEdit(QTime(9, 15), displayFormat='HH:mm', timeChanged=lambda time: log(time.toString())), 'Time')`,
  );
  await app.getByLabel('Day').fill('2010-04-23');
  await app.getByLabel('Due').fill('3 Feb 2001');
  await app.getByLabel('Time').fill('17:45');
  expect(events()).toEqual(['2010-04-23', '2001-02-03', '17:45:00']);
  expect(await failure(app.getByLabel('Time').fill('25:61', { timeout: 2000 }))).toContain("in place of '25:61'");
});

for (const [browser, open] of Object.entries({ Chromium: openInChromium, Firefox: openInFirefox })) {
  test(`should fill the fields of a page in ${browser}`, async ({ desktop, events }) => {
    const app = await openPage(
      desktop,
      `<body oninput="log(event.target.id, event.target.value?.slice(0, 20))">
      <label>Day <input type="date" id="day"></label> <label>Start <input type="datetime-local" id="start"></label>
      <label>Hour <input type="time" id="hour"></label>
      <input aria-label="Own" id="own" oninput="if (value === 'abc') other.focus()"><input id="other">
      <input aria-label="Typed" id="typed" onpaste="return false">
      <div contenteditable role="textbox" aria-multiline="true" aria-label="Rich" id="rich">old</div>
      <textarea aria-label="Notes" id="notes"></textarea><button onclick="log('other')">Delete all</button>`,
      open,
    );
    const field = (name) => app.getByRole('document').getByLabel(name);
    expect(await failure(field('Day').fill('2021-02-30'))).toContain("no such day as '2021-02-30'");
    await desktop.clipboard.writeText('mine');
    for (const [name, text] of [
      ['Day', '2010-04-23'],
      ['Start', '2024-12-01T00:05'],
      ['Hour', '17:45'],
      ['Own', 'abcdef'],
      ['Rich', 'one\ntwo'],
      ['Notes', 'one\ttwo three'],
      ['Notes', LONG_TEXT],
      ['Typed', 'x'.repeat(70)],
    ]) {
      await field(name).fill(text);
      expect(await field(name).inputValue(), name).toBe(text);
    }
    await expect
      .poll(events)
      .toEqual(expect.arrayContaining(['day 2010-04-23', 'start 2024-12-01T00:05', 'hour 17:45', 'own abcdef']));
    expect(events().filter((line) => line.startsWith('other'))).toEqual([]);
    expect(await desktop.clipboard.readText()).toBe('mine');
    expect(await failure(field('Day').fill('23/04/2010'))).toContain('written as in HTML');
  });
}

test('should notice that a field keeps an old password of the same length', async ({ desktop, events }) => {
  const app = await launchSketch(
    desktop,
    'qt6',
    `field('Open', text='qzvoldx', echoMode=QLineEdit.EchoMode.Password)
locked = field('Locked', text='qzvoldx', echoMode=QLineEdit.EchoMode.Password)
locked.setValidator(QRegularExpressionValidator(QRegularExpression('(?=before$).*'), locked)); locked.textEdited.connect(lambda _: locked.setText('qzvoldx'))`,
  );
  await app.getByLabel('Open').fill('qzvnewx');
  expect(events().at(-1)).toBe('Open qzvnewx');
  expect(await failure(app.getByLabel('Locked').fill('qzvnewx', SOON))).toContain('did not take the input');
});

for (const [browser, open] of Object.entries({ Chromium: openInChromium, Firefox: openInFirefox })) {
  test(`should notice a password that a page rewrites in ${browser}`, async ({ desktop }) => {
    const html = `<input type="password" aria-label="Plain"> <input type="password" aria-label="Strict" oninput="value = value.replace(/\\W/g, '_')">
      <input type="password" aria-label="Digit" oninput="value = '¤'; nextElementSibling.focus()"><button>Go</button>`;
    const page = (await openPage(desktop, html, open)).getByRole('document');
    await page.getByLabel('Plain').fill('wren&finch');
    const message = await failure(page.getByLabel('Strict').fill('wren&finch', { timeout: 2000 }));
    expect(message).toContain('holds another password of the same length');
    expect(message).not.toMatch(/wren|finch/);
    expect(await failure(page.getByLabel('Digit').fill('§', SOON))).toContain('holds another password');
  });
}
