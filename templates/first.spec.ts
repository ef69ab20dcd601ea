import { expect, test } from 'hands';

// To see what your app's widgets are called: console.log(await app.ariaSnapshot());
test('adds', async ({ app }) => {
  for (const name of ['1', '+', '2', '=']) await app.getByRole('button', { name, exact: true }).click();
  await expect(app.getByRole('textbox')).toHaveText('3');
});
