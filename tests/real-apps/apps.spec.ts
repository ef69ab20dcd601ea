import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { pythonApp } from '../support/fixture-app.js';
import { BRIEFLY, expect, failure, test } from '../support/test.js';

async function pressKeys(app, ...names) {
  for (const name of names) await app.getByRole('button', { name, exact: true }).click();
}

test('should take quick presses of one key in galculator', async ({ desktop }) => {
  const app = await desktop.launch('galculator');
  await pressKeys(app, ...'7777');
  await expect(app.getByRole('textbox')).toHaveText('7777');
});

test('should multiply in kcalc', async ({ desktop }) => {
  const app = await desktop.launch('kcalc');
  // Newer releases name their keys in words.
  await pressKeys(app, /^(7|Seven)$/, /^(×|Multiply)$/, /^(6|Six)$/, /^(=|Equals)$/);
  await expect(app.getByText('42', { exact: true }).last()).toBeVisible();
});

test('should multiply and change mode in gnome-calculator', async ({ desktop }) => {
  // Otherwise it downloads currency rates.
  appendFileSync(
    join(desktop.home, '.config/glib-2.0/settings/keyfile'),
    '\n[org/gnome/calculator]\nrefresh-interval=0\n',
  );
  const app = await desktop.launch('gnome-calculator');
  await pressKeys(app, '7', '×', '6', '=');
  await expect(app.getByRole('textbox').first()).toHaveText('42');
  await pressKeys(app, 'Basic');
  await app.getByRole('menuitemradio', { name: 'Advanced' }).click();
  await expect(app.getByRole('button', { name: 'sin', exact: true })).toBeVisible();
  await app.activateAction('win.mode', 'basic');
  await expect(app.getByRole('button', { name: 'sin', exact: true })).toBeHidden();
});

test("should be blocked by mousepad's question, and see it exit", async ({ desktop }) => {
  const app = await desktop.launch('mousepad');
  await app.getByRole('textbox').fill('unsaved');
  await app.window().close();
  await expect(app.window({ title: 'Save Changes' })).toHaveRole('dialog');
  expect(await failure(app.getByRole('menuitem', { name: 'File', exact: true }).click(BRIEFLY))).toContain(
    '"Save Changes"',
  );
  await pressKeys(app, "Don't Save");
  expect((await app.waitForExit()).code).toBe(0);
});

for (const editor of ['mousepad', 'featherpad']) {
  test(`should use ${editor}'s context menu`, async ({ desktop }) => {
    const app = await desktop.launch(editor);
    const text = app.getByRole('textbox').first();
    await text.fill('old');
    await text.click({ button: 'right' });
    await app.getByRole('menuitem', { name: 'Select All' }).click();
    await text.pressSequentially('new');
    await expect(text).toHaveText('new');
  });
}

test('should keep two apps apart', async ({ desktop }) => {
  const [left, right] = [await desktop.launch('galculator'), await desktop.launch('galculator')];
  await pressKeys(left, '1');
  await pressKeys(right, '2');
  await pressKeys(left, '3');
  await expect(left.getByRole('textbox')).toHaveText('13');
  await expect(right.getByRole('textbox')).toHaveText('2');
});

test('should take screenshots of the screen and of an app', async ({ desktop }, testInfo) => {
  const app = await desktop.launch('galculator');
  const { x, y, width, height } = await app.window().boundingBox();
  const screen = PNG.sync.read(await desktop.screenshot({ path: testInfo.outputPath('new/screen.png') }));
  const window = PNG.sync.read(await app.screenshot());
  expect([screen.width, screen.height, window.width, window.height]).toEqual([1600, 1000, width, height]);
  const pixel = (image, left, top) => image.data.readUInt32BE((top * image.width + left) * 4);
  expect(pixel(screen, 0, 0)).toBe(0x303030ff);
  expect(pixel(window, 1, height - 2)).toBe(pixel(screen, x + 1, y + height - 2));
  expect(pixel(window, 1, height - 2)).not.toBe(0x303030ff);
});

for (const toolkit of ['3', '4']) {
  test(`should not lose an Enter that follows a name in GTK ${toolkit}'s file chooser`, async ({ desktop }) => {
    const { command, args } = pythonApp('chooser.py', toolkit);
    const app = await desktop.launch(command, { args });
    await desktop.keyboard.type(`${desktop.home}/note.txt\n`);
    expect((await app.waitForExit({ timeout: 10_000 })).stdout).toBe(`${desktop.home}/note.txt\n`);
  });
}
