import { PNG } from 'pngjs';
import { openInChromium, servePage } from '../support/browsers.js';
import { loggedEvents, UNICODE } from '../support/fixture-app.js';
import { PAGE_OPENERS } from '../support/pages.js';
import { expect, failure, test } from '../support/test.js';

for (const [from, to] of [
  ['GTK 3 on X11', 'Qt 6'],
  ['GTK 4', 'Qt 5 on X11'],
]) {
  test(`should copy in ${from} and paste in ${to}`, async ({ desktop }) => {
    const source = (await PAGE_OPENERS[from](desktop, 'form')).getByLabel('Name');
    const target = (await PAGE_OPENERS[to](desktop, 'form')).getByLabel('Name');
    await source.fill(UNICODE);
    await source.selectText();
    await source.press('Control+C');
    await expect.poll(() => desktop.clipboard.readText()).toBe(UNICODE);
    await target.press('Control+V');
    await expect(target).toHaveValue(UNICODE);
  });
}

for (const [from, to] of [
  ['GTK 3', 'Qt 6'],
  ['Qt 5', 'GTK 4'],
  ['GTK 3', 'GTK 3 on X11'],
  ['GTK 3 on X11', 'Qt 5 on X11'],
]) {
  test(`should drag from ${from} to ${to}, whose window it covers`, async ({ desktop }) => {
    const target = await PAGE_OPENERS[to](desktop, 'drag');
    const source = await PAGE_OPENERS[from](desktop, 'drag');
    await source.getByText('Parcel').dragTo(target.getByText('Basket'));
    await expect.poll(() => loggedEvents(desktop.home)).toEqual(['dropped parcel']);
  });
}

test('should say when a drag cannot be dropped, and drop nothing', async ({ desktop }) => {
  const form = await PAGE_OPENERS['Qt 6'](desktop, 'form');
  const x11 = await PAGE_OPENERS['GTK 3 on X11'](desktop, 'drag');
  const app = await PAGE_OPENERS['GTK 3'](desktop, 'drag');
  expect(await failure(app.getByText('Parcel').dragTo(form.getByText('City'), { timeout: 2500 }))).toContain(
    'does not accept the drop',
  );
  expect(await failure(x11.getByText('Parcel').dragTo(app.getByText('Basket')))).toContain('cannot drag from an X11');
  await app.getByText('Parcel').dragTo(app.getByText('Basket'));
  await expect.poll(() => loggedEvents(desktop.home)).toEqual(['dropped parcel']);
});

test('should hold any bytes, with no app running', async ({ desktop: { clipboard } }) => {
  expect(await clipboard.readText()).toBe('');
  const bytes = Buffer.from(Array.from({ length: 3_000_000 }, (_, index) => index % 251));
  await clipboard.write('application/octet-stream', bytes);
  const copies = await Promise.all([1, 2].map(() => clipboard.read('application/octet-stream')));
  expect(copies.map((copy) => copy.equals(bytes))).toEqual([true, true]);
  expect(await failure(clipboard.read('text/html'))).toContain('It has: application/octet-stream.');
  expect(await failure(clipboard.writeText(5))).toContain('a string or a Buffer');
  expect(await clipboard.types()).toEqual(['application/octet-stream']);
});

test('should exchange HTML, an image and a list of files with an app', async ({ desktop }) => {
  const { clipboard, keyboard } = desktop;
  const script = `document.onpaste = ({ clipboardData: data }) => {
    document.title = [...data.files].map((file) => file.name + ' ' + file.size).join() || data.getData('text/html');
  }`;
  const app = await openInChromium(
    desktop,
    (await servePage(desktop.home, `<p><b>Bold</b></p><textarea></textarea><script>${script}</script>`)).url,
  );
  await app.getByText('Bold').selectText();
  await keyboard.press('Control+C');
  await expect.poll(() => clipboard.types()).toContain('text/html');
  expect(String(await clipboard.read('text/html'))).toMatch(/<b[^>]*>Bold<\/b>/);

  for (const [type, data, title] of [
    ['text/html', '<i>Hi</i>', /<i>Hi<\/i>/],
    ['image/png', PNG.sync.write(new PNG({ width: 3, height: 2 })), /^image.png \d\d/],
    ['text/uri-list', 'file:///dev/null\r\n', 'null 0'],
  ]) {
    await clipboard.write(type, data);
    await app.getByRole('textbox').press('Control+V');
    await expect(app.window()).toHaveTitle(title);
  }
});
