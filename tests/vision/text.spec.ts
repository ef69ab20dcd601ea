import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openInChromium, servePage } from '../support/browsers.js';
import { launchPython, launchSketch } from '../support/fixture-app.js';
import { PAGE_OPENERS } from '../support/pages.js';
import { BRIEFLY, expect, failure, test } from '../support/test.js';

const open = (desktop, page) => launchPython(desktop, 'treeless.py', page);
const absences = () =>
  test
    .info()
    .annotations.filter(({ type }) => /absence/.test(type))
    .map(({ description }) => description);

for (const scale of [1, 1.5, 2]) {
  test.describe(`at scale ${scale}`, () => {
    test.use({ screen: { scale } });

    test('should click text on bordered buttons, in menus and in dialogs', async ({ desktop, events }) => {
      const app = await open(desktop, 'form');
      await app.getByText('Save', { exact: true }).click();
      await app.getByText('save as').click();
      await app.getByText('Edit').rightOf(app.getByText('Bob')).click();
      await app.getByText('File').click();
      await app.getByText('Print').click();
      await app.getByText('Ask').click();
      await expect(app.getByRole('dialog')).toBeVisible();
      expect(await failure(app.getByText('Later').click(BRIEFLY))).toContain('the modal dialog "Question" blocks');
      await app
        .getByRole('dialog')
        .getByText(/^Yes, \w+$/)
        .click();
      await expect
        .poll(events)
        .toEqual(['click Save', 'click Save As', 'click Edit Bob', 'menu Print', 'click Ask', 'click Yes, please']);
    });
  });
}

test('should read any colours, sizes and languages', async ({ desktop, events }) => {
  const app = await open(desktop, 'styles');
  const labels = [
    ...[
      'Light on dark',
      'Red on green',
      'Very small print',
      'Big Heading',
      'Quit Total',
      'Warning',
      'Slanted serif words',
    ].map((text) => [text]),
    ...['Underlined link', 'Tight border', 'A sentence that wraps over several short lines'].map((text) => [text]),
    ['Größe ändern', 'deu'],
    ['Сохранить файл', 'eng+rus'],
  ];
  for (const [text, language] of labels)
    await app.getByText(text, { exact: true, language }).click({ timeout: 10_000 });
  await expect.poll(events).toEqual(labels.map(([text]) => `click ${text}`));
  expect(await failure(app.getByText('x', { language: 'eng+xyz' }).isVisible())).toContain('tesseract-ocr-xyz');
  expect(() => app.getByScreenText('x', { language: '../eng' })).toThrow("one of Tesseract's codes");
});

test.describe('with the option ocrLanguage', () => {
  test.use({ ocrLanguage: 'rus' });

  test('should read in that language', async ({ desktop }) => {
    await expect((await open(desktop, 'styles')).window()).toContainText('Сохранить файл');
  });
});

test('should wait for text, tell digits apart, and mark only an absence that it has no other sign of', async ({
  desktop,
}) => {
  const app = await open(desktop, 'form');
  await expect(app.getByText('Total')).toHaveText('Total: 18 items');
  const message = await failure(expect(app.getByText('Total: 19 items')).toBeVisible(BRIEFLY));
  expect(message).toContain('reading the window "Painted" by OCR');
  expect(message).toContain("the nearest that OCR read: 'Total: 18 items'");
  await app.getByText('Later').click();
  await expect(app.getByText('18 items')).toBeHidden();
  await expect(app.getByText('Total: 19 items')).toBeVisible();
  expect(absences()).toEqual([]);

  await expect(app.getByText('Error')).toBeHidden();
  await expect(app.window().filter({ hasNot: app.getByText('Warning') })).toBeVisible();
  expect(absences()).toEqual(["getByText('Error')", "window().filter({ hasNot: getByText('Warning') })"]);
});

test('should not take text for gone while its strokes are there', async ({ desktop, events }) => {
  const app = await open(desktop, 'form');
  await app.getByText('Fading').click();
  await expect.poll(events).toEqual(['click Fading']);
  expect(await failure(expect(app.getByText('Fading')).toBeHidden({ timeout: 500 }))).toContain('Received: visible');
});

test('should wait until text has stopped moving', async ({ desktop, events }) => {
  const app = await open(desktop, 'sliding');
  await app.getByText('Start').click();
  await app.getByText('Runner').click();
  await expect.poll(events).toEqual(['click Start', 'click Runner']);
});

test('should type into a window with no tree, and refuse what pixels cannot tell', async ({ desktop, events }) => {
  const app = await open(desktop, 'form');
  await app.window().pressSequentially('hello there');
  await expect(app.getByText('hello there', { exact: true })).toBeVisible();
  await app.window().press('Enter');
  await expect.poll(events).toEqual(['entry hello there']);

  const later = app.getByText('Later');
  expect(await failure(app.getByRole('button').click(BRIEFLY))).toContain(
    'has no accessibility tree, so only getByText',
  );
  expect(await failure(expect(app.getByRole('button')).toBeHidden(BRIEFLY))).toContain('has no accessibility tree');
  expect(await failure(app.getByLabel('Name').count())).toContain('has no accessibility tree');
  expect(await failure(expect(later).toBeEnabled())).toContain('do not tell whether it is enabled');
  expect(await failure(expect(later).not.toBeFocused())).toContain('do not tell whether it is focused');
  expect(await failure(later.fill('x'))).toContain('Click it, and then use press');
  expect(await failure(app.getByText('Edit').click())).toContain("aka getByText('Edit').nth(1)");
  expect(await failure(expect(app.window()).not.toContainText('Error', BRIEFLY))).toContain('not all of it');
  expect(await failure(expect(app.window()).not.toContainText(['Error'], BRIEFLY))).toContain('not all of it');
  const picture = app.getByImage(await later.screenshot());
  expect(await failure(expect(picture).not.toContainText('Later', BRIEFLY))).toContain('an image is not read');
  expect(await failure(app.ariaSnapshot())).toContain('Use toHaveScreenshot or getByText');
  expect(await failure(expect(app).toPassAccessibilityAudit())).toContain('has no accessibility tree');
});

test('should give up on a role in a window with no tree, also without a timeout', async ({ desktop }) => {
  const app = await open(desktop, 'form');
  expect(await failure(app.getByRole('button').click({ timeout: 0 }))).toContain('Nothing can match');
});

test('should read a terminal', async ({ desktop }) => {
  const app = await desktop.launch('xterm', { args: ['-fa', 'DejaVu Sans Mono', '-fs', '11', '-rv', '-e', 'sh'] });
  await app.window().pressSequentially('echo The my_sum is $((1200 + 34)), all told\n');
  await expect(app.getByText('The my_sum is 1234, all told')).toBeVisible();
});

test('should wait for a tree that is late, and not read the screen for it', async ({ desktop }) => {
  const app = await launchPython(desktop, 'late.py');
  const message = await failure(expect(app.getByText('Patience')).toBeVisible({ timeout: 500 }));
  expect(message).toContain('has no accessibility tree yet');
  await expect(app.getByScreenText('Patience')).toBeVisible();
  writeFileSync(join(desktop.home, 'go'), '');
  await expect(app.getByText('Patience')).toHaveRole('button');
});

test('should scope pixels by the tree, and relate the two', async ({ desktop, events }) => {
  const app = await PAGE_OPENERS['GTK 3'](desktop, 'form');
  const edit = app.getByRole('button', { name: 'Edit' });
  await expect(app.getByScreenText('Edit')).toHaveCount(2);
  await edit.first().getByScreenText('Edit').click();
  await edit.rightOf(app.getByScreenText('Bob')).click();
  await app.getByScreenText('Edit').rightOf(app.getByText('Ann')).click();
  await app
    .getByRole('button')
    .filter({ has: app.getByScreenText('Press') })
    .click();
  await expect(app.getByRole('button').and(app.getByScreenText('Open'))).toHaveAccessibleName('Open dialog');
  await expect(app.getByScreenText('City').or(edit)).toHaveCount(3);
  expect(events()).toEqual(['click Edit Ann', 'click Edit Bob', 'click Edit Ann', 'click Press me']);
});

test('should give each window of an app its own source', async ({ desktop }) => {
  const app = await openInChromium(desktop, (await servePage(desktop.home, '<button>On the page</button>')).url);
  await app.getByRole('button', { name: 'On the page' }).press('Control+S');
  await expect(app.getByText('Cancel')).toBeVisible({ timeout: 20_000 });
  await expect(app.getByText('On the page')).toHaveCount(1);
  await expect(app.getByRole('button', { name: 'On the page' })).toBeEnabled();
  await app.getByText('Cancel').click();
  await expect.poll(() => app.windows().length).toBe(1);
});

test('should click beside a dialog that turns out not to be modal', async ({ desktop, events }) => {
  const app = await open(desktop, 'palette');
  await expect(app.getByRole('dialog').getByText('Brush')).toBeVisible();
  // hands has to end this hover before it can see another begin.
  await app.getByText('Paint').hover({ force: true });
  await app.getByText('Paint').click();
  await expect.poll(events).toEqual(['click Paint']);
});

test('should hover an X11 widget only while the pointer is on it', async ({ desktop, events }) => {
  const app = await open(desktop, 'hover');
  await expect(app.getByText('Middle')).toBeVisible();
  expect(events()).toEqual([]);
  await app.getByText('Middle').hover();
  await expect.poll(events).toEqual(['Enter']);
  await desktop.mouse.move(10, 10);
  await expect.poll(events).toEqual(['Enter', 'Leave']);
});

test('should part a label from an icon that is as close as a letter, and no letter from its word', async ({
  desktop,
}) => {
  const icons = {
    Trash: 'user-trash',
    Search: 'edit-find',
  };
  const words = ['Queue', 'Qt Help', 'Quick Find', '@Anna', '(2) Files', 'Jobs Done', '$40 Billed'];
  const app = await launchSketch(
    desktop,
    'gtk4',
    `store, column = Gtk.ListStore(str, str), Gtk.TreeViewColumn()
for name, icon in ${JSON.stringify(icons)}.items(): store.append([f'{icon}-symbolic', name])
for name in ${JSON.stringify(words)}: store.append([None, name])
for place, (cell, key) in enumerate([(Gtk.CellRendererPixbuf(), 'icon-name'), (Gtk.CellRendererText(), 'text')]):
    column.pack_start(cell, False); column.add_attribute(cell, key, place)
view = Gtk.TreeView(model=store); view.append_column(column)
add(Gtk.ScrolledWindow(child=view, min_content_height=400))`,
  );
  for (const name of [...Object.keys(icons), ...words])
    await expect(app.getByText(name, { exact: true })).toBeVisible();
});

test('should read a placeholder whose first letter touches the caret', async ({ desktop }) => {
  const words = ['Write here', 'Quick find', 'Mail', 'Only kind', 'Type a label', 'Search'];
  const code = `for text in ${JSON.stringify(words)}: add(QTextEdit(placeholderText=text, maximumHeight=50))`;
  const app = await launchSketch(desktop, 'qt6', code);
  for (const text of words) {
    await app.getByPlaceholder(text).click();
    expect(await app.getByScreenText(text).count(), text).toBe(1);
  }
});

test('should confirm a number that a search for words has passed over, once it is asked for', async ({
  desktop,
  events,
}) => {
  const app = await open(desktop, 'crowded');
  await app.getByText('Close report', { exact: true }).click({ timeout: 20_000 });
  await expect(app.getByText('Export table')).toHaveText('Export table 111', { timeout: 20_000 });
  expect(await failure(app.getByText('Close').click({ timeout: 20_000 }))).toContain('resolved to 13 elements');
  await app.getByText('Merge folder 222').click({ timeout: 20_000 });
  await expect.poll(events).toEqual(['click Close report', 'click Merge folder 222']);
});
