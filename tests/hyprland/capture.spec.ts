import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { connectDesktop } from 'hands';
import { PNG } from 'pngjs';
import { client, expect, run, test } from './person.js';

/** The share of pixels that differ visibly. */
function difference(...pictures) {
  const [a, b] = pictures.map((picture) => PNG.sync.read(picture));
  expect([a.width, a.height]).toEqual([b.width, b.height]);
  return a.data.filter((value, at) => Math.abs(value - b.data[at]) > 32).length / a.data.length;
}

for (const [scale, transform] of [
  [2, 0],
  [1.25, 1],
]) {
  test(`should aim and capture at scale ${scale}, turned ${transform} times`, async ({ person }) => {
    await person.configure(
      `hl.monitor({ output = "", mode = "1280x800@60", scale = ${scale}, transform = ${transform} })`,
    );
    await using desktop = await connectDesktop({ headless: false });
    const app = await desktop.launch('python3', {
      args: [join(import.meta.dirname, 'notes.py'), 'Task'],
      timeout: 90_000,
    });
    await app.getByRole('textbox').fill('sharp text');
    await app.getByRole('button', { name: 'Row 1', exact: true }).click();
    await expect(app.getByScreenText('sharp text')).toBeVisible();
    const { width } = PNG.sync.read(await app.screenshot({ path: test.info().outputPath('window.png') }));
    expect(Math.abs(width - (await client('Task')).size[0] * scale)).toBeLessThanOrEqual(1);

    const theirs = test.info().outputPath('grim.png');
    await expect(async () => {
      await run('grim', [theirs]);
      const ours = await desktop.screenshot({ path: test.info().outputPath('monitor.png') });
      expect(difference(ours, readFileSync(theirs))).toBeLessThan(0.005);
    }).toPass({ timeout: 60_000 });
    await expect(desktop.screenshot({ monitor: 'DP-9' })).rejects.toThrow('there are: Virtual-1');
  });
}
