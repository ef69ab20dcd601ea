import { PNG } from 'pngjs';
import { expect, task } from './task.js';

const picture = (width, height) =>
  PNG.sync.write(Object.assign(new PNG({ width, height }), { data: Buffer.alloc(width * height * 4, 255) }));

/** From the header of a PNG file, which may still be empty. */
function sizeOf(files, name) {
  const bytes = files.read(name, null);
  return bytes?.length > 24 ? [bytes.readUInt32BE(16), bytes.readUInt32BE(20)] : undefined;
}

task('kolourpaint', 'Qt 5, 6', 'Rotate a picture', async ({ desktop, files }) => {
  const app = await desktop.launch('kolourpaint', { args: [files.write('a.png', picture(60, 40))] });
  await app.menu('Image', 'Rotate...').click();
  await app.getByRole('dialog').getByRole('radio', { name: '270 degrees' }).check();
  await app.getByRole('dialog').getByRole('button', { name: 'OK' }).click();
  await app.getByRole('button', { name: 'Save', exact: true }).click();
  await expect.poll(() => sizeOf(files, 'a.png')).toEqual([40, 60]);
});

task('eom', 'GTK 3', 'Rotate a picture', async ({ desktop, files }) => {
  const app = await desktop.launch('eom', { args: [files.write('a.png', picture(60, 40))] });
  await app.getByText('60 × 40 pixels', { exact: true }).waitFor();
  await app.menu('Edit', 'Rotate Clockwise').click();
  await app.menu('Image', 'Save').click();
  await expect.poll(() => sizeOf(files, 'a.png')).toEqual([40, 60]);
});

task('drawing', 'GTK 3', 'Draw a thick line', async ({ desktop, files }) => {
  const app = await desktop.launch('drawing', { args: [files.write('a.png', picture(300, 200))] });
  await app.getByRole('dialog').getByRole('button', { name: 'No' }).click();
  await app.getByRole('spinbutton').setValue(30);
  const canvas = app.getByRole('tabpanel');
  await canvas.dragTo(canvas, { sourcePosition: { x: 20, y: 50 }, targetPosition: { x: 200, y: 50 } });
  await app.getByRole('button', { name: 'Save' }).click();
  const green = () => sizeOf(files, 'a.png') && PNG.sync.read(files.read('a.png', null)).data[(58 * 300 + 100) * 4 + 1];
  await expect.poll(green).toBeLessThan(128);
});

task('tiled', 'Qt 5, 6', 'Resize a map', async ({ desktop, files }) => {
  const map = '<map version="1.8" orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16"/>';
  const app = await desktop.launch('tiled', { args: [files.write('a.tmx', map)] });
  await app.menu('Map', 'Resize Map').click();
  await app.getByRole('dialog').getByLabel('Width').setValue(12);
  await app.getByRole('dialog').getByRole('button', { name: 'OK' }).click();
  await app.menu('File', 'Save').click();
  await files.expect('a.tmx').toContain('width="12" height="4"');
});

task('lximage-qt', 'Qt 5, 6', 'Rotate a picture, and save it under a new name', async ({ desktop, files }) => {
  const app = await desktop.launch('lximage-qt', { args: [files.write('a.png', picture(60, 40))] });
  await app.getByText('60×40').waitFor();
  await app.menu('Edit', 'Rotate Clockwise').click();
  await app.menu('File', 'Save As').click();
  await app.getByRole('dialog').getByLabel('Name:').fill('b.png');
  await app.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  await expect.poll(() => sizeOf(files, 'b.png')).toEqual([40, 60]);
});

task('kcolorchooser', 'Qt 5, 6', 'Mix a colour', async ({ desktop }) => {
  const app = await desktop.launch('kcolorchooser', { args: ['--print'] });
  await app.getByLabel('Red:').setValue(16);
  await app.getByLabel('Blue:').fill('32');
  await app.getByRole('button', { name: 'OK' }).click();
  expect((await app.waitForExit()).stdout.trim()).toBe('#10ff20');
});

task('ristretto', 'GTK 3', 'Save a copy', async ({ desktop, files }) => {
  const app = await desktop.launch('ristretto', { args: [files.write('a.png', picture(60, 40))] });
  // It warns of the missing thumbnailer once or twice.
  await app.getByRole('dialog').first().waitFor();
  await expect(async () => {
    // Either warning may block the other.
    const buttons = app.getByRole('button', { name: 'OK' });
    await buttons
      .last()
      .click({ timeout: 1000 })
      .catch(() => buttons.first().click({ timeout: 1000 }));
    await app.getByRole('button', { name: 'Save copy' }).click({ timeout: 2000 });
  }).toPass();
  await app.getByRole('textbox', { name: 'Name' }).fill(files.path('b.png'));
  await app.getByRole('dialog').getByRole('button', { name: 'Save', exact: true }).click();
  await expect.poll(() => sizeOf(files, 'b.png')).toEqual([60, 40]);
});

task('xournalpp', 'GTK 3', 'Add a page, and save', async ({ desktop, files }) => {
  const app = await desktop.launch('xournalpp');
  await app.getByRole('button', { name: 'Insert page' }).click();
  await app.getByRole('button', { name: 'Save', exact: true }).click();
  await app.getByRole('textbox', { name: 'Name' }).fill(files.path('a.xopp'));
  await app.getByRole('dialog').getByRole('button', { name: 'Save', exact: true }).click();
  await files.expectOutput('zgrep', '-c', '<page', 'a.xopp').toBe('2\n');
});
