// Text that is on the screen is never taken for absent, whatever the tree leaves out.
import { openInChromium, openInFirefox, openPage } from '../support/browsers.js';
import { launchSketch } from '../support/fixture-app.js';
import { BRIEFLY, expect, failure, test } from '../support/test.js';

const notes = (type) => test.info().annotations.flatMap((each) => (each.type === type ? each.description : []));

const CANVAS = `
def draw(_, context):
    context.set_font_size(15)
    for row, text in enumerate(lines):
        context.move_to(20, 30 + 40 * row)
        context.show_text(text)
lines = ['Payment failed', 'Pay', 'Order 2048']
canvas = add(Gtk.DrawingArea(vexpand=True, events=Gdk.EventMask.BUTTON_PRESS_MASK), 'Chart')
canvas.connect('draw', draw)
canvas.connect('button-press-event', lambda _, event: log('press', lines[int(event.y // 40)]))
button('Pay', lambda: (lines.__setitem__(0, 'Thank you'), canvas.queue_draw()))`;

test('should find and click painted text, and see it go', async ({ desktop, events }) => {
  const app = await launchSketch(desktop, 'gtk3', CANVAS);
  await expect(app.getByText('Pay', { exact: true })).toHaveRole('button');
  expect(notes('read by OCR')).toEqual([]);
  await expect(app.getByText('Pay', { exact: true }).nth(1)).toHaveRole('text');
  await expect(app.getByText('Pay', { exact: true }).nth(2)).toBeHidden();

  await app.getByText('Order 2048').click();
  await expect.poll(events).toEqual(['press Order 2048']);
  await expect(app.window()).toContainText('Payment failed');
  await expect(app.getByRole('button').getByText('Payment failed')).toBeHidden();
  for (const [absence, cause] of [
    [() => expect(app.getByText('Payment failed')).toBeHidden(BRIEFLY), 'shows beyond its tree'],
    [() => expect(app.getByText(/failed/)).toHaveCount(0, BRIEFLY), 'Received: 1'],
    [() => app.getByText('failed').waitFor({ state: 'hidden', ...BRIEFLY }), 'resolved to visible text'],
    [() => expect(app.window()).not.toContainText('failed', BRIEFLY), 'Payment failed'],
    [() => expect(app.window().filter({ hasText: 'failed' })).toBeHidden(BRIEFLY), 'Received: visible'],
    [() => expect(app.window().filter({ hasNotText: 'failed' })).toBeVisible(BRIEFLY), 'not found'],
    [() => expect(app.window().filter({ hasNot: app.getByText('failed') })).toBeVisible(BRIEFLY), 'not found'],
    [() => expect(app.getByRole('link', { name: 'Order' })).toBeHidden(BRIEFLY), 'its role is not known'],
  ])
    expect(await failure(absence()), `${absence}`).toContain(cause);
  expect(await app.getByText('Payment failed').isVisible()).toBe(true);

  await app.getByRole('button', { name: 'Pay' }).click();
  await expect(app.getByText('Payment failed')).toBeHidden();
  await expect(app.window()).not.toContainText('Order 2049');
  await expect(app.getByText('Thank you')).toBeVisible();
});

for (const [toolkit, code, texts] of [
  [
    'qt6',
    `add(QLabel('Overdrawn'), 'Status'); add(QPushButton('Erase'), 'Remove item'); field('Find', placeholderText='Keywords')
add(QTableWidget(1, 1)).setCellWidget(0, 0, QLabel('Embedded')); add(QProgressBar(value=3, format='Stalled'))`,
    ['Overdrawn', 'Erase', 'Keywords', 'Embedded', 'Stalled'],
  ],
  [
    'gtk3',
    `add(Gtk.ListBox()).set_placeholder(Gtk.Label(label='Nothing here', visible=True)); add(Gtk.Button(label='Erase'), 'Remove item')
add(Gtk.ProgressBar(text='Stalled', show_text=True))`,
    ['Nothing here', 'Erase', 'Stalled'],
  ],
  [
    'gtk4',
    `store = Gtk.ListStore(str); store.append(['Overdrawn'])
add(Gtk.TreeView(model=store)).append_column(Gtk.TreeViewColumn('State', Gtk.CellRendererText(), text=0))`,
    ['Overdrawn'],
  ],
]) {
  test(`should see the text that ${toolkit} leaves out of its tree`, async ({ desktop }) => {
    const app = await launchSketch(desktop, toolkit, `${code}\nbutton('Close')`);
    for (const text of texts) await expect(app.getByText(text)).toHaveCount(1);
    await expect(app.getByText('Missing')).toBeHidden();
    await expect(app.getByText('Close')).toHaveCount(1);
  });
}

test('should see a page behind its modal dialog, and the lines of a rich text field', async ({ desktop }) => {
  const app = await openPage(
    desktop,
    `<p>Overdrawn</p><button>Retry</button><dialog><div contenteditable role="textbox">one<div>two <b>bold</b></div></div></dialog>
    <script>document.querySelector('dialog').showModal()</script>`,
  );
  await expect(app.getByRole('textbox')).toHaveValue('one\ntwo bold');
  await expect(app.getByText('Overdrawn')).toBeVisible();
  expect(await failure(expect(app.getByRole('button', { name: 'Retry' })).toBeHidden(BRIEFLY))).toContain(
    'its role is not known',
  );
  await expect(app.getByText('Missing')).toBeHidden();
});

for (const [browser, open] of Object.entries({ Chromium: openInChromium, Firefox: openInFirefox })) {
  test(`should not call an element hidden that has the id as its data-testid in ${browser}`, async ({ desktop }) => {
    const app = await openPage(
      desktop,
      '<p data-testid="error">Overdrawn</p><p data-testid="done" hidden>Paid</p><button id="pay">Pay</button>',
      open,
    );
    await expect(app.getByTestId('pay')).toBeVisible();
    for (const id of ['done', 'missing']) await expect(app.getByTestId(id)).toBeHidden();
    expect(await failure(expect(app.getByTestId('error')).toBeHidden(BRIEFLY))).toContain('Received: visible');
    await expect(app.getByRole('button', { name: 'Pay', expanded: false })).toHaveCount(0);
  });
}

test('should not call a canvas with text on it empty', async ({ desktop }) => {
  const app = await launchSketch(
    desktop,
    'qt6',
    `class Sign(QFrame):
    def paintEvent(self, _): QPainter(self).drawText(20, 40, 'Overdrawn')
add(Sign()); window.setWindowTitle('')`,
  );
  const sign = app.getByRole('generic').last();
  expect(await failure(expect(sign).toBeEmpty(BRIEFLY))).toContain('not empty');
  await expect(sign).toHaveText('Overdrawn');
  expect([await sign.textContent(), await app.window().allTextContents()]).toEqual(['Overdrawn', ['Overdrawn']]);
});

test('should read only the text that a widget tells, and find what it paints beside that', async ({ desktop }) => {
  const app = await desktop.launch('kcalc');
  await app.getByRole('button', { name: '7', exact: true }).click();
  const display = app.getByRole('text').first();
  await expect(display.getByText('Deg')).toBeVisible();
  expect(await display.textContent()).toBe('7');
});

test('should give a negated matcher all that getByText sees', async ({ desktop }) => {
  const app = await launchSketch(
    desktop,
    'gtk4',
    `label('cafe\\u0301'); view = add(Gtk.TextView(vexpand=True)); text = view.get_buffer()
view.add_child_at_anchor(Gtk.Label(label='Embedded'), text.create_child_anchor(text.get_end_iter()))
popover = Gtk.Popover(child=Gtk.Label(label='Popped')); popover.set_parent(button('Open', popover.popup))`,
  );
  await app.getByRole('button', { name: 'Open' }).click();
  for (const text of ['Popped', 'Embedded', 'caf\u00e9', /caf\u00e9/]) {
    await expect(app.getByText(text)).toBeVisible();
    const message = await failure(expect(app.window()).not.toContainText(text, BRIEFLY));
    expect(/Received: .*/.exec(message.normalize())?.[0]).toMatch(text);
    await expect(app.window().filter({ hasNotText: text })).toHaveCount(0);
  }
  for (const matcher of ['toHaveText', 'toContainText'])
    expect(await failure(expect(app.getByText('Missing')).not[matcher](['x'], BRIEFLY))).toContain('not found');
  await expect(app.getByText('Missing')).toHaveText([]);
});

/** The baseline that the first format version wrote, which lists both docks. */
const asFirstWritten = (shown, hidden) => `
- window "Sketch":
  - button "Float"
  - button "Close"
  - button "Clear ${hidden}"
  - textbox
  - button "Float"
  - button "Close"
  - button "Clear ${shown}"
  - tablist "${shown}":
    - tab "Files"${shown === 'Files' ? ' [selected]' : ''}
    - tab "Tasks"${shown === 'Tasks' ? ' [selected]' : ''}`;

test('should take a dock behind another tab for hidden', async ({ desktop }) => {
  const app = await launchSketch(
    desktop,
    'qt5',
    `main = add(QMainWindow()); main.setCentralWidget(QTextEdit()); docks = [QDockWidget(name) for name in ('Files', 'Tasks')]
for dock in docks: dock.setWidget(QPushButton('Clear ' + dock.windowTitle())); main.addDockWidget(Qt.RightDockWidgetArea, dock)
main.tabifyDockWidget(*docks)`,
  );
  for (const [shown, hidden] of [
    ['Tasks', 'Files'],
    ['Files', 'Tasks'],
  ]) {
    await app.getByRole('tab', { name: shown }).click();
    await expect(app.getByRole('button', { name: `Clear ${shown}` })).toBeVisible();
    await expect(app.getByRole('button', { name: `Clear ${hidden}` })).toBeHidden();
    await expect(app).not.toMatchAriaSnapshot(`- button "Clear ${hidden}"`);
    await expect(app.window()).toMatchAriaSnapshot(asFirstWritten(shown, hidden));
    await expect(app.window()).not.toMatchAriaSnapshot(asFirstWritten(hidden, shown));
  }
});

test('should neither keep a number that has changed, nor match one that is misread', async ({ desktop }) => {
  const app = await launchSketch(
    desktop,
    'gtk3',
    `total = label('Total 1.50'); label('<span font="Monospace 8">Count 150</span>'); button('Change', lambda: total.set_text('Total 1,50'))`,
  );
  const exactly = (text) => app.getByScreenText(text, { exact: true });
  await expect(exactly('Total 1.50')).toBeVisible();
  await app.getByRole('button').click();
  await expect(exactly('Total 1,50')).toBeVisible();
  await expect(exactly('Total 1.50')).toBeHidden();
  expect(await failure(expect(exactly('Count 158')).toBeVisible(BRIEFLY))).toContain('not found');
  expect(await failure(expect(exactly('Count 150')).toBeHidden(BRIEFLY))).toMatch(/Received: visible|OCR is not sure/);
});

test('should read lines that are set so closely that they touch', async ({ desktop }) => {
  const app = await launchSketch(
    desktop,
    'gtk3',
    `def draw(_, context):
    context.set_font_size(13)
    for row, text in enumerate(['Quarterly paying report', 'Fulfilled by the highest bidder']):
        context.move_to(20, 30 + 13 * row)
        context.show_text(text)
add(Gtk.DrawingArea(vexpand=True)).connect('draw', draw)`,
  );
  await expect(app.getByText('Quarterly')).toBeVisible();
  await expect(app.getByText('highest bidder')).toBeVisible();
});

test('should see the text of a Qt Quick label that has markup', async ({ desktop }) => {
  const app = await launchSketch(
    desktop,
    'quick',
    `Label { text: "Could not save <b>notes</b>" } Label { text: "**Disk** is full"; textFormat: Text.MarkdownText }`,
  );
  for (const text of ['Could not save notes', 'Disk is full']) await expect(app.getByText(text)).toHaveCount(1);
});

test('should open the submenu that is searched in', async ({ desktop, events }) => {
  const app = await launchSketch(
    desktop,
    'qt6',
    `bar = QMenuBar(); column.setMenuBar(bar); recent = bar.addMenu('File').addMenu('Recent')
for name in ['a.txt', 'b.txt']: recent.addAction(name, lambda name=name: log(name))`,
  );
  const entries = app.menu('File', 'Recent').getByRole('menuitem');
  await expect(entries).toHaveText(['a.txt', 'b.txt']);
  await expect(app.getByRole('menu')).toHaveCount(0);
  const recent = app.menu('File', 'Recent');
  expect(await failure(expect(recent).not.toContainText('a.txt', { timeout: 1000 }))).toMatch(/Received.*a\.txt/);
  await expect(recent).not.toContainText('c.txt');
  await expect(recent.filter({ has: app.getByText('a.txt') })).toHaveCount(1);
  await expect(app.menu('File').getByText('Recent')).toBeVisible();
  await expect(app.getByRole('menu')).toHaveCount(0);
  await entries.last().click();
  await expect.poll(events).toEqual(['b.txt']);
});

const FALLBACK = `<canvas width="400" height="120" onclick="if (event.target === this) log('canvas', event.offsetY < 50)">
  Your browser is too old <p>Sales rose</p><p>Sales fell</p><div><button onclick="log('replay')">Replay</button></div></canvas>
  <script>const context = document.querySelector('canvas').getContext('2d');
  context.font = '18px sans-serif'; context.fillText('Sales fell', 20, 40); context.fillText('Second quarter', 20, 90);</script>`;

for (const [browser, open] of Object.entries({ Chromium: openInChromium, Firefox: openInFirefox })) {
  test(`should go by what a canvas paints, and not by its fallback, in ${browser}`, async ({ desktop, events }) => {
    const page = (await openPage(desktop, FALLBACK, open)).getByRole('document');
    await expect(page.getByText('Second quarter')).toBeVisible();
    for (const text of ['too old', 'Sales rose']) await expect(page.getByText(text)).toBeHidden();
    await expect(page).not.toContainText('too old');
    await page.getByText('Sales fell').click();
    await expect.poll(events).toEqual(['canvas true']);
    await page.getByRole('button', { name: 'Replay' }).press('Enter');
    await expect.poll(events).toEqual(['canvas true', 'replay']);
  });
}

test('should see what a widget shows in place of a longer or a plainer name', async ({ desktop }) => {
  const app = await launchSketch(
    desktop,
    'qt6',
    `
window.resize(560, 400)
shown = {'25': '-25', '40': '40%', 'unpaid': 'Paid', '1250': '125'}
class Delegate(QStyledItemDelegate):
    def displayText(self, value, _): return shown[value]
table = add(QTableWidget(1, 4), 'Money'); delegate = Delegate(); table.setItemDelegate(delegate)
for column, value in enumerate(shown): table.setItem(0, column, QTableWidgetItem(value))
class Chart(QWidget):
    def paintEvent(self, _): QPainter(self).drawText(2, 22, 'Errors')
label('Errors and warnings'); add(Chart(minimumHeight=60), 'Chart')
button('Connect').setAccessibleName('Disconnect')
label('Saved\\nwith remarks')`,
  );
  await expect(app.getByText('-25')).toBeVisible();
  await expect(app.getByText('40%')).toBeVisible();
  for (const text of ['Paid', '125', 'Connect'])
    expect(await failure(expect(app.getByText(text, { exact: true })).toBeHidden(BRIEFLY))).toContain(
      `read as '${text}'`,
    );
  const chart = app.getByRole('generic', { name: 'Chart' });
  expect(await failure(expect(chart).not.toContainText('Errors', BRIEFLY))).toMatch(/Received.*Errors/);
  await expect(app.getByText('Saved', { exact: true })).toBeHidden();
});
