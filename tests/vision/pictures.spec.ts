import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { launchPython } from '../support/fixture-app.js';
import { PAGE_OPENERS } from '../support/pages.js';
import { expect, failure, test } from '../support/test.js';

const pixelOf = ({ data, width }, x, y) => [...data.subarray((y * width + x) * 4, (y * width + x) * 4 + 3)];
const pageOf = (app, toolkit) => (/Chromium|Firefox/.test(toolkit) ? app.getByRole('document') : app.window());

for (const toolkit of ['GTK 3', 'GTK 4', 'Qt 6', 'Chromium']) {
  test(`${toolkit}: should leave the caret out, wherever it is`, async ({ desktop }) => {
    const app = await PAGE_OPENERS[toolkit](desktop, 'form');
    for (const field of [app.getByLabel('Name'), app.getByLabel('Notes')]) {
      await field.fill('all  l  ');
      await desktop.mouse.move(0, 0);
      const atEnd = await field.screenshot();
      await expect.poll(async () => (await field.screenshot({ caret: 'initial' })).equals(atEnd)).toBe(false);
      await field.press('ArrowLeft');
      expect((await field.screenshot()).equals(atEnd)).toBe(true);
    }
  });
}

// Each band of the page "bands" is 50 pixels high, and has its number in its red channel.
for (const toolkit of ['GTK 3', 'GTK 4', 'Qt 6', 'Chromium', 'Firefox']) {
  test(`${toolkit}: should join all of a scrolled view, and put it back`, async ({ desktop }) => {
    const app = await PAGE_OPENERS[toolkit](desktop, 'bands');
    const [page, middle] = [pageOf(app, toolkit), app.getByText('Band 12')];
    await middle.scrollIntoViewIfNeeded();
    const before = await middle.boundingBox();
    const image = PNG.sync.read(await page.screenshot({ fullPage: true, mask: [app.getByText('Band 20')] }));
    expect(await middle.boundingBox()).toEqual(before);
    const reds = Array.from({ length: image.height }, (_, y) => pixelOf(image, image.width - 40, y))
      .filter(([, green, blue]) => green === 200 && blue === 100)
      .map(([red]) => red);
    // The shadows that some toolkits draw at a view's ends are not the bands' colours.
    const heights = Array.from({ length: 24 }, (_, band) => reds.filter((red) => red === band * 10).length);
    expect(heights.slice(1, 20)).toEqual(Array(19).fill(50));
    expect(reds).toEqual(reds.toSorted((a, b) => a - b));
    expect(reds.at(-1)).toBe(230);
    expect(image.data.includes(Buffer.from([255, 0, 255, 255, 255, 0, 255, 255]))).toBe(true);
  });
}

for (const toolkit of ['GTK 3', 'Qt 6']) {
  test(`${toolkit}: should join the rows of a table under one header`, async ({ desktop }) => {
    const app = await PAGE_OPENERS[toolkit](desktop, 'table');
    const [first, second] = [await app.getByText('R0C0').boundingBox(), await app.getByText('R1C0').boundingBox()];
    const { height } = PNG.sync.read(await app.screenshot({ fullPage: true }));
    expect(Math.floor(height / (second.y - first.y))).toBeGreaterThanOrEqual(60);
    expect(Math.floor(height / (second.y - first.y))).toBeLessThanOrEqual(62);
    expect(await app.getByText('R0C0').boundingBox()).toEqual(first);
  });
}

test('should mask, clip, and take a covered window whole', async ({ desktop }) => {
  const app = await PAGE_OPENERS['Qt 6'](desktop, 'form');
  await desktop.launch('galculator');
  const covered = await app.screenshot();
  const window = await app.window().boundingBox();
  const onScreen = await desktop.screenshot({ clip: window });
  expect(PNG.sync.read(covered)).toMatchObject({ width: window.width, height: window.height });
  expect(covered.equals(onScreen)).toBe(false);
  await expect(app.getByScreenText('Subscribe')).toBeVisible();

  const edits = app.getByRole('button', { name: 'Edit' });
  const image = PNG.sync.read(await app.screenshot({ mask: [edits], maskColor: 'rgb(1, 2, 3)' }));
  for (const edit of await edits.all()) {
    const { x, y } = await edit.boundingBox();
    expect(pixelOf(image, x - window.x, y - window.y)).toEqual([1, 2, 3]);
    expect(pixelOf(image, x - window.x - 1, y - window.y)).not.toEqual([1, 2, 3]);
  }
  expect(await failure(app.screenshot({ maskColor: 'pinkish' }))).toContain('must be a CSS colour');
  expect(await failure(app.screenshot({ clip: { x: 9000, y: 0, width: 5, height: 5 } }))).toContain('clip must be');
  expect(await failure(app.screenshot({ type: 'jpeg' }))).toContain('has no option "type"');
});

for (const toolkit of ['GTK 3', 'GTK 4', 'Qt 6']) {
  test(`${toolkit}: should look the same under other font settings of the machine`, async ({ desktop }) => {
    const shoot = async () => {
      const app = await PAGE_OPENERS[toolkit](desktop, 'ranges');
      return app.screenshot().finally(() => app.close());
    };
    const plain = await shoot();
    // The machine's own configuration takes this file in.
    mkdirSync(join(desktop.home, '.config/fontconfig'));
    writeFileSync(
      join(desktop.home, '.config/fontconfig/fonts.conf'),
      `<fontconfig><alias><family>sans-serif</family><prefer><family>DejaVu Serif</family></prefer></alias>
      <match target="font"><edit name="rgba"><const>rgb</const></edit><edit name="hintstyle"><const>hintfull</const></edit>
      <edit name="antialias"><bool>false</bool></edit></match></fontconfig>`,
    );
    expect((await shoot()).equals(plain)).toBe(true);
  });
}

for (const [kind, text] of [
  ['blank', `top${'\n'.repeat(69)}end`],
  ['repeated', `${'same\n'.repeat(69)}end`],
]) {
  test(`should join each of many ${kind} lines once`, async ({ desktop }) => {
    const heightOf = async (content) => {
      writeFileSync(join(desktop.home, 'notes.txt'), content);
      const app = await desktop.launch('mousepad', { args: ['notes.txt'] });
      await expect(app.getByRole('textbox')).toContainText('end');
      return PNG.sync.read(await app.screenshot({ fullPage: true }).finally(() => app.close())).height;
    };
    const distinct = `${Array.from({ length: 69 }, (_, line) => `line ${line}\n`).join('')}end`;
    expect(await heightOf(text)).toBe(await heightOf(distinct));
  });
}

test('should refuse to join repeated lines where nothing tells how far they went', async ({ desktop }) => {
  const app = await launchPython(desktop, 'treeless.py', 'repeats');
  expect(await failure(app.screenshot({ fullPage: true }))).toContain('repeats itself and nothing tells');
});

test('should leave a selection as it is drawn', async ({ desktop }) => {
  const field = (await PAGE_OPENERS['GTK 3'](desktop, 'form')).getByLabel('Name');
  await field.fill('Hill lil');
  await field.press('Shift+ArrowLeft');
  expect((await field.screenshot()).equals(await field.screenshot({ caret: 'initial' }))).toBe(true);
});
