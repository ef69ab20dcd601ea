import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startDesktop } from 'hands';
import { PNG } from 'pngjs';
import { launchPython } from '../support/fixture-app.js';
import { paint, writePng } from '../support/png.js';
import { BRIEFLY, expect, failure, test } from '../support/test.js';

// Newer releases of kcalc name their keys in words.
const LOOKALIKES = [/^(3|Three)$/, /^(6|Six)$/, /^(8|Eight)$/, /^(9|Nine)$/];

async function keysOf(app) {
  const shots = [];
  for (const name of LOOKALIKES) shots.push(await app.getByRole('button', { name }).screenshot());
  return shots;
}

for (const command of ['galculator', 'kcalc']) {
  test(`${command}: should tell keys apart, under the pointer too, and where the right one is out of scope`, async ({
    desktop,
  }) => {
    const app = await desktop.launch(command);
    const shots = await keysOf(app);
    for (const [index, name] of LOOKALIKES.entries()) {
      const key = app.getByRole('button', { name });
      await key.hover();
      expect(await app.getByImage(shots[index]).boundingBox()).toEqual(await key.boundingBox());
      for (const other of shots.toSpliced(index, 1)) expect(await key.getByImage(other).count()).toBe(0);
    }
  });
}

for (const [takenAt, scale] of [
  [1, 2],
  [2, 1],
  [1, 1.5],
]) {
  test.describe(`at scale ${scale}`, () => {
    test.use({ screen: { scale } });

    test(`should find keys that were taken at scale ${takenAt}`, async ({ desktop }) => {
      const other = await startDesktop({ screen: { scale: takenAt } });
      const shots = await other
        .launch('galculator')
        .then(keysOf)
        .finally(() => other.close());
      const app = await desktop.launch('galculator');
      for (const shot of shots) await app.getByImage(shot).click({ timeout: 5000 });
      await expect(app.getByRole('textbox')).toHaveText('3689');
      await expect(app.getByRole('button', { name: '8' }).getByImage(shots[0])).toHaveCount(0);
    });
  });
}

test('should use the alpha channel as a mask, give every match, and see colours', async ({ desktop, events }) => {
  const app = await launchPython(desktop, 'treeless.py', 'shapes');
  const cut = async (x, y) => PNG.sync.read(await app.screenshot({ clip: { x, y, width: 50, height: 50 } }));
  const recolour = (image, change) =>
    writePng(paint(50, 50, (x, y) => change([...image.data.subarray((y * 50 + x) * 4, (y * 50 + x) * 4 + 3)])));
  const [arrow, lamp] = [await cut(25, 5), await cut(125, 65)];
  const isWhite = (colour) => colour.every((level) => level === 255);

  await expect(app.getByImage(writePng(arrow))).toHaveCount(1);
  const masked = app.getByImage(recolour(arrow, (colour) => (isWhite(colour) ? [1, 200, 3, 0] : colour)));
  await expect(masked).toHaveCount(3);
  await masked.last().click();
  await app.getByImage(writePng(lamp)).click();
  await app.getByImage(recolour(lamp, (colour) => (isWhite(colour) ? [0, 0, 0, 0] : colour))).click();
  await expect.poll(events).toEqual(['click 2 0', 'click 1 1', 'click 1 1']);
});

test('should attach the best candidate of a miss, with its score', async ({ desktop }, { attachments }) => {
  const app = await desktop.launch('galculator');
  const [three] = await keysOf(app);
  const message = await failure(app.getByRole('button', { name: '8' }).getByImage(three).click(BRIEFLY));
  const [, score] = /the best candidate, at \d+,\d+, has a score of (0[.\d]*), and the threshold is 0.8/.exec(message);
  expect(attachments.map(({ name }) => name)).toEqual(['template', `best candidate (score ${score})`]);
  await expect(
    app.getByRole('button', { name: '8' }).getByImage(three, { threshold: Number(score) || 0.001 }),
  ).toHaveCount(1);
});

test('should name a bad template, and not take it for one that is absent', async ({ desktop }) => {
  const app = await desktop.launch('galculator');
  const [good] = await keysOf(app);
  const huge = Buffer.from(good);
  huge.writeUInt32BE(100_000, 16);
  const files = {
    'does not exist': undefined,
    'is empty': '',
    'is truncated': good.subarray(0, good.length >> 1),
    'is a damaged PNG': Buffer.from(good).fill(7, 60, 70),
    'is not a PNG': 'GIF89a, and so on',
    'is a Git LFS pointer': 'version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n',
    'is blank: it has only one colour': writePng(paint(20, 20, () => [9, 9, 9])),
    'is blank: it is transparent': writePng(paint(20, 20, (x) => [x * 9, 0, 0, 0])),
    'is 1700x4, which is larger than the screen': writePng(paint(1700, 4, (x) => [x % 256, 0, 0])),
    'is 100000x': huge,
  };
  for (const [index, [cause, content]] of Object.entries(files).entries()) {
    const path = join(desktop.home, `${index}.png`);
    if (content !== undefined) writeFileSync(path, content);
    expect(await failure(expect(app.getByRole('dialog').getByImage(path)).toBeHidden())).toContain(
      `The template ${path} ${cause}`,
    );
  }
  expect(() => app.getByImage(good, { threshold: 80 })).toThrow('threshold must be above 0 and at most 1');
});

test('should not take a letter for a small icon at a guessed scale', async ({ desktop }) => {
  const app = await desktop.launch('galculator');
  const folder = '/usr/share/icons/hicolor/16x16/mimetypes';
  const icons = readdirSync(folder).filter((name) => name.startsWith('libreoffice'));
  expect(icons.length).toBeGreaterThan(5);
  for (const icon of icons) expect(await app.getByImage(join(folder, icon)).count(), icon).toBe(0);
});
