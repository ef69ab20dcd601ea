import { expect, test } from 'hands';

test.use({ launch: { command: 'galculator' } });

test('adds', async ({ app }) => {
  for (const name of ['1', '+', '2', '=']) await app.getByRole('button', { name, exact: true }).click();
  await expect(app.getByRole('textbox')).toHaveText('3');
});

test('recalls a number only once one is stored', async ({ app }) => {
  await expect(app.getByRole('button', { name: 'MR', exact: true })).toBeDisabled();
  await app.getByRole('button', { name: '8', exact: true }).click();
  await app.getByRole('button', { name: 'MS', exact: true }).click();
  await app.getByRole('menuitem', { name: 'save here' }).click();
  await expect(app.getByRole('button', { name: 'MR', exact: true })).toBeEnabled();
});
