import { PNG } from 'pngjs';
import { expect, task } from './task.js';

const picture = (width, height) => PNG.sync.write(Object.assign(new PNG({ width, height }), { data: Buffer.alloc(width * height * 4, 255) }));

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
