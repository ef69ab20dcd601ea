import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'hands';

test.use({ globalMenu: true, portals: true });

test('featherpad saves through the global menu and the portal', async ({ desktop }) => {
  const file = join(desktop.home, 'note.txt');
  const app = await desktop.launch('featherpad');
  await app.getByRole('textbox').first().fill('Hello');

  const chooser = desktop.waitForEvent('filechooser');
  await app.menu('File', /^Save As/).click();
  await (await chooser).setFiles(file);

  await expect.poll(() => readFile(file, 'utf8').catch(() => '')).toContain('Hello');
});

test('a timer in the tray rings', async ({ desktop }) => {
  await desktop.launch('/usr/bin/python3', { args: [join(import.meta.dirname, 'timer.py')], waitFor: 'tray' });
  const icon = desktop.tray.item('Tea timer');

  const rung = desktop.waitForEvent('notification');
  await icon.menu('Brew').click();
  expect(await rung).toMatchObject({ title: 'Tea is ready' });
  await (await rung).click();

  await expect.poll(() => icon.tooltip()).toBe('Enjoy');
});
