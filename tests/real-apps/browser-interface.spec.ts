// The parts of a browser around its page.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CHROMIUM_OFFLINE, openPage, servePage } from '../support/browsers.js';
import { expect, test } from '../support/test.js';

test("should choose in a combo box of Chromium's own", async ({ desktop }) => {
  const { url } = await servePage(desktop.home, '');
  const app = await desktop.launch('chromium', { args: [...CHROMIUM_OFFLINE, url] });
  await app.getByRole('button', { name: 'Bookmark this tab' }).click();
  await app.getByRole('combobox', { name: 'Folder' }).selectOption('Bookmarks bar');
  await expect(app.getByRole('combobox', { name: 'Folder' })).toHaveValue('Bookmarks bar');
});

test('should use the file chooser that Chromium has from GTK', async ({ desktop, events }) => {
  writeFileSync(join(desktop.home, 'letter.txt'), 'Dear');
  const app = await openPage(desktop, '<input type=file aria-label=Letter onchange="log(this.files[0].name)">');
  await app.getByRole('button', { name: 'Letter' }).click();
  const chooser = app.window({ title: 'Open File' });
  await chooser.getByText('Home', { exact: true }).first().click();
  await chooser.getByRole('cell', { name: 'letter.txt' }).click();
  await chooser.getByRole('button', { name: 'Open', exact: true }).click();
  await expect.poll(events).toEqual(['letter.txt']);
});
