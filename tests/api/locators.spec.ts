import { expect, test } from '../support/test.js';

test("should match names by Playwright's rules", async ({ app }) => {
  await expect(app.getByRole('button', { name: ' PRESS   m' })).toHaveText('Press me');
  await expect(app.getByRole('button', { name: 'press me', exact: true })).toHaveCount(0);
  await expect(app.getByRole('button', { name: /^Open/g })).toHaveText(['Open dialog', 'Open window', 'Open popover']);
});

test('should filter and combine', async ({ app, button }) => {
  const buttons = app.getByRole('button');
  await expect(buttons.filter({ hasText: 'open' }).filter({ hasNotText: /window/ })).toHaveText([
    'Open dialog',
    'Open popover',
  ]);
  await expect(buttons.and(app.getByText('Cr'))).toHaveText('Crash');
  await expect(button('Hang').or(button('Crash'))).toHaveText(['Crash', 'Hang']);
  await expect(buttons.nth(1)).toHaveText('Disabled');
  expect((await app.getByRole('tab').all()).map(String)).toEqual([
    "getByRole('tab').nth(0)",
    "getByRole('tab').nth(1)",
  ]);
});
