import { PNG } from 'pngjs';
import { expect, failure, test } from '../support/test.js';

test('should list windows oldest first, and follow their titles', async ({ app, button, desktop }) => {
  await button('Open window').click();
  await expect(app.window({ title: 'seco' })).toBeVisible();
  const [, second] = app.windows();
  await button('Retitle').click();
  await expect(second).toHaveTitle('Retitled');
  await expect(app.window()).toHaveTitle(/^Fix/);
  await expect(app.window().getByRole('button', { name: 'Retitle' })).toBeHidden();
  expect(await Promise.all(desktop.windows().map((window) => window.title()))).toEqual(['Fixture', 'Retitled']);
  await app.window().activate();
  await expect(app.window()).toBeFocused();
  await second.close();
  await expect(second).toBeHidden();
});

test('should make one dialog of a dialog, over its parent', async ({ app, button }) => {
  await button('Open dialog').click();
  await expect(app.getByRole('dialog')).toHaveAccessibleName('Question');
  const [dialog, parent] = [await app.getByRole('dialog').boundingBox(), await app.window().boundingBox()];
  expect(Math.abs(dialog.x + dialog.width / 2 - (parent.x + parent.width / 2))).toBeLessThanOrEqual(1);
});

test('should resize and maximize, and still hit', async ({ app, button, events }) => {
  await app.window().resize(1300, 800);
  expect(await app.window().boundingBox()).toMatchObject({ width: 1300, height: 800 });
  await button('Rename').click();
  await app.window().maximize();
  expect(await app.window().boundingBox()).toEqual({ x: 0, y: 0, width: 1600, height: 1000 });
  await button('Cover').click();
  expect(events()).toEqual(['click Rename', 'click Cover']);
});

test('should capture a window without what covers it', async ({ app, button }) => {
  await button('Open window').click();
  await expect(app.window({ title: 'Second' })).toBeFocused();
  const box = await app.getByText('Pad').boundingBox();
  const picture = PNG.sync.read(await app.getByText('Pad').screenshot());
  expect(picture).toMatchObject({ width: box.width, height: box.height });
  // The second window is blank there, so only the label's own text gives many shades.
  expect(new Set(picture.data).size).toBeGreaterThan(20);
});

test('should exit cleanly through its menu, and then have nothing visible', async ({ app, button, menuItem }) => {
  await menuItem('File').click();
  await menuItem('Quit').click();
  expect(await app.waitForExit()).toMatchObject({ code: 0, signal: null });
  await expect(button('Press me')).toBeHidden();
  expect(await failure(button('Press me').click())).toContain('exited with code 0');
});

test('should name a crash, and prove nothing after it', async ({ app, button }) => {
  await button('Crash').click();
  expect(await failure(expect(button('Crash')).toBeHidden())).toMatch(/killed by SIGSEGV[\s\S]*about to crash/);
  expect(await failure(button('Crash').count())).toContain('SIGSEGV');
  expect(await app.waitForExit()).toMatchObject({ code: null, signal: 'SIGSEGV', stdout: 'about to crash\n' });
});
