// What is painted beside or over the text of a field or a label is seen, and told from that text.
import { flatten } from '../../dist/model/traversal.js';
import { openPage } from '../support/browsers.js';
import { launchSketch } from '../support/fixture-app.js';
import { BRIEFLY, expect, failure, test } from '../support/test.js';

/** What these boxes leave out is read by OCR, which gives the same result and takes seconds. */
async function textBoxesOf(view) {
  const { scope } = view.constructor.targetOf(view);
  const { windows } = await scope.ports.tree.read(scope.windows(), new Set(['text']), 'fresh');
  const node = flatten(windows).find(({ role }) => role === 'textbox');
  return { node, boxes: await node.driver.readTextBoxes(scope.ports.pixels.pixelsOf(node)) };
}

test('should see a notice that is painted over a long text', async ({ desktop }) => {
  const code = `class Editor(QPlainTextEdit):
    def paintEvent(self, event):
        super().paintEvent(event); painter = QPainter(self.viewport()); box = QRect(90, 40, 140, 30)
        painter.fillRect(box, QColor('#fd8')); painter.drawText(box, Qt.AlignmentFlag.AlignCenter, 'File changed')
add(Editor('Nobody has changed a line of this file. ' * 500))`;
  const app = await launchSketch(desktop, 'qt6', code);
  await expect(app.getByText('File changed')).toBeVisible();
  await expect(app.getByText('File deleted')).toBeHidden();
});

test('should see what a field paints beside its text', async ({ desktop }) => {
  const app = await launchSketch(
    desktop,
    'qt6',
    `
def warning(base, text):
    class Field(base):
        def paintEvent(self, event):
            base.paintEvent(self, event)
            QPainter(self.viewport() if base is QPlainTextEdit else self).drawText(150, 15, text)
    return Field
window.resize(400, 300)
add(warning(QLineEdit, 'Invalid address')('ann@'), 'Mail'); add(warning(QPlainTextEdit, 'Syntax error')('total = 1\\nerror = syntax'), 'Code')`,
  );
  for (const text of ['Invalid address', 'Syntax error']) await expect(app.getByText(text)).toBeVisible();
  await expect(app.getByLabel('Code')).toHaveValue('total = 1\nerror = syntax');
  await expect(app.getByText('Type error')).toBeHidden();
  const mail = app.getByLabel('Mail');
  expect(await failure(expect(mail).not.toContainText('Invalid', BRIEFLY))).toContain('"ann@ Invalid address"');
  expect(await failure(expect(mail).toContainText('Invalid', BRIEFLY))).toContain('"ann@"');
  await expect(mail).not.toContainText('bob@');
});

const LOG = "''.join(f'Entry {number} of the log 😀\\n' for number in range(300))";
const DRAW_HINT = `lambda _, context: (context.set_source_rgb(0.7, 0, 0), context.set_font_size(14), context.move_to(260, 20), context.show_text('Read only'))`;

for (const [toolkit, code] of Object.entries({
  gtk3: `view = Gtk.TextView(); view.get_buffer().set_text(${LOG}); view.connect_after('draw', ${DRAW_HINT})
add(Gtk.ScrolledWindow(child=view, vexpand=True))`,
  gtk4: `class View(Gtk.TextView):
    def do_snapshot(self, snapshot):
        Gtk.TextView.do_snapshot(self, snapshot)
        snapshot.render_layout(self.get_style_context(), 260, 10, self.create_pango_layout('Read only'))
view = View(); view.get_buffer().set_text(${LOG}); add(Gtk.ScrolledWindow(child=view, vexpand=True))`,
  qt6: `class View(QTextEdit):
    def paintEvent(self, event): super().paintEvent(event); QPainter(self.viewport()).drawText(260, 20, 'Read only')
    def scrollContentsBy(self, x, y): super().scrollContentsBy(x, y); self.viewport().update()
add(View()).setPlainText(${LOG})`,
})) {
  test(`should see a hint beside a long text in ${toolkit}`, async ({ desktop }) => {
    const app = await launchSketch(desktop, toolkit, `label('Log')\n${code}`);
    const view = app.getByRole('textbox');
    for (const key of ['Control+Home', 'Control+End']) {
      await view.press(key);
      await expect(view.getByText('Read only')).toHaveCount(1);
      // The message cuts the text off before the hint, but would go on after the quote if it were in doubt.
      expect(await failure(expect(view).not.toContainText('Read only', BRIEFLY))).toMatch(/Received: "Entry 0 .*"\n/);
      await expect(app.getByText('Writable')).toBeHidden();
    }
  });
}

const plainEditor = (text) => `class View(QPlainTextEdit):
    def paintEvent(self, event): super().paintEvent(event); QPainter(self.viewport()).drawText(300, self.viewport().height() - 3, 'Read only')
    def scrollContentsBy(self, x, y): super().scrollContentsBy(x, y); self.viewport().update()
view = add(View(${text})); later(0, lambda: view.moveCursor(QTextCursor.MoveOperation.End))`;

const ONE_PARAGRAPH = "'Nobody has changed a line of this file. ' * 200 + 'x' * 60 + ' end'";

for (const [view, toolkit, code, isMeasured] of [
  ['a QPlainTextEdit of Qt 5', 'qt5', plainEditor(LOG.replace(' 😀', '')), true],
  [
    'a QPlainTextEdit that wraps',
    'qt6',
    plainEditor("''.join('Nobody has changed a line. ' * (1 + number % 5) + '\\n' for number in range(400)) + 'end'"),
    true,
  ],
  [
    'a QPlainTextEdit whose lines are cut off',
    'qt6',
    `${plainEditor("''.join('mm' * (number % 3) + ' Someone has changed a line.' * 9 + '\\n' for number in range(99)) + '\\nend'")}; view.setLineWrapMode(View.LineWrapMode.NoWrap)`,
    true,
  ],
  ['a QPlainTextEdit with one paragraph', 'qt6', plainEditor(ONE_PARAGRAPH), false],
  [
    'a QTextEdit with one paragraph',
    'qt6',
    plainEditor(ONE_PARAGRAPH.replace("'x' * 60", "'address_' * 5 + ' ' + 'x' * 30")).replace(
      'QPlainTextEdit',
      'QTextEdit',
    ),
    true,
  ],
  [
    'a terminal',
    'gtk3',
    `import gi; gi.require_version('Vte', '2.91'); from gi.repository import Vte
view = add(Vte.Terminal()); view.set_color_background(Gdk.RGBA(1, 1, 1)); view.set_color_foreground(Gdk.RGBA(0, 0, 0))
view.connect_after('draw', ${DRAW_HINT.replace('260', '540')})
view.set_vexpand(True); window.resize(700, 500); later(100, lambda: view.feed(b'Nobody has changed a line of this file since the morning\\r\\n' * 100))`,
    true,
  ],
]) {
  test(`should see a hint beside the long text of ${view}`, async ({ desktop }) => {
    const app = await launchSketch(desktop, toolkit, `label('Log')\n${code}`);
    await expect(app.getByRole('textbox')).toHaveText(/^.{1001}/s);
    await expect(app.getByText('Read only')).toHaveCount(1);
    await expect(app.getByText('Writable')).toBeHidden();
    await expect.poll(async () => (await textBoxesOf(app.getByRole('textbox'))).boxes.length > 8).toBe(isMeasured);
  });
}

for (const base of ['QPlainTextEdit', 'QTextEdit']) {
  test(`should see a hint in a wide gap of a line in a ${base}`, async ({ desktop }) => {
    const code = `class View(${base}):
    def paintEvent(self, event): super().paintEvent(event); QPainter(self.viewport()).drawText(150, 16, 'Read only')
add(View()).setPlainText(''.join(f'Entry {number}' + '\\t' * 4 + 'done\\n' for number in range(300)))`;
    const app = await launchSketch(desktop, 'qt6', code);
    await expect(app.getByText('Read only')).toHaveCount(1);
    expect((await textBoxesOf(app.getByRole('textbox'))).boxes.length).toBeGreaterThan(20);
  });
}

test('should look once more if its time has run out during OCR', async ({ desktop }) => {
  const app = await launchSketch(
    desktop,
    'qt6',
    `class Canvas(QWidget):
    def paintEvent(self, _):
        painter = QPainter(self)
        for row in range(1, 21): painter.drawText(5, 20 * row, f'Entry {chr(65 + row)} of the log of this process. ' * 4)
add(Canvas(minimumWidth=900, minimumHeight=420))
status = label('Saving'); button('Save', lambda: later(450, lambda: status.setText('Finished')))`,
  );
  await app.getByRole('button', { name: 'Save' }).click();
  await expect(app.getByText('Finished')).toBeVisible({ timeout: 1000 });
});

test('should find the box of each wrapped line in GTK 4', async ({ desktop }) => {
  const app = await launchSketch(
    desktop,
    'gtk4',
    `view = Gtk.TextView(wrap_mode=Gtk.WrapMode.WORD); view.get_buffer().set_text(' '.join(['m' * 25] * 4))
add(Gtk.ScrolledWindow(child=view, vexpand=True))`,
  );
  const view = app.getByRole('textbox');
  await expect(view).toBeVisible();
  const { node, boxes } = await textBoxesOf(view);
  expect(new Set(boxes.map(({ y }) => y)).size).toBe(4);
  for (const { x, width } of boxes) {
    expect(x).toBe(boxes[0].x);
    expect(width).toBeGreaterThan(node.box.width / 2);
  }
});

test('should see a hint in the empty space of a label, or over a long text area in a page', async ({ desktop }) => {
  const app = await launchSketch(
    desktop,
    'gtk3',
    `add(Gtk.Label(label='Notes', xalign=0, height_request=30)).connect_after('draw', ${DRAW_HINT})`,
  );
  await expect(app.getByText('Read only')).toBeVisible();
  const page = await openPage(
    desktop,
    `<textarea rows="9" cols="70">${'An entry\n'.repeat(300)}</textarea>
    <span aria-hidden="true" style="position: absolute; left: 260px; top: 60px">Over the limit</span>`,
  );
  await expect(page.getByText('Over the limit')).toBeVisible();
});

const textView = (
  text,
) => `widget = Gtk.TextView(wrap_mode=Gtk.WrapMode.WORD); text = widget.get_buffer(); text.set_text(${text})
add(Gtk.ScrolledWindow(child=widget, vexpand=True))`;

for (const [place, code, change] of [
  ['that a label has left', "widget = add(Gtk.Label(label='Notes of the meeting', xalign=1))", 'widget.set_xalign(0)'],
  [
    'beside the short line of a label',
    "widget = add(Gtk.Label(label='Draft\\n' + 'Notes of the meeting ' * 3, xalign=0))",
    'None',
  ],
  ['beside a line that wraps early', textView("('See ' + 'address_' * 7 + '\\n') * 30"), 'None'],
  ['beside a line with Hebrew letters', textView("'Hello שלום\\n' * 200"), 'None'],
  [
    'of lines that were folded away',
    textView("'Nobody has changed a line of this file since the morning\\n' * 20 + 'end\\n' * 200"),
    'text.apply_tag(text.create_tag(None, invisible=True), text.get_start_iter(), text.get_iter_at_line(20))',
  ],
]) {
  test(`should see a hint in the space ${place}`, async ({ desktop }) => {
    const app = await launchSketch(
      desktop,
      'gtk3',
      `${code}
def draw(_, context): context.set_source_rgb(0.7, 0, 0); context.set_font_size(14); context.move_to(370, 13); context.show_text('Read only')
button('Lock', lambda: (${change}, widget.connect_after('draw', draw), widget.queue_draw()))`,
    );
    await expect(app.getByText('Read only')).toBeHidden();
    await app.getByRole('button', { name: 'Lock' }).click();
    await expect(app.getByText('Read only')).toBeVisible();
  });
}

test('should not take the icons of a search field for its text', async ({ desktop }) => {
  const entry = (await launchSketch(desktop, 'gtk3', "add(Gtk.SearchEntry(text='apples'))")).getByRole('textbox');
  await expect(entry).not.toContainText('edit');
  const search = (await openPage(desktop, '<input type="search">')).getByRole('document').getByRole('textbox');
  await search.fill('apples');
  await expect(search).not.toContainText('x');
});
