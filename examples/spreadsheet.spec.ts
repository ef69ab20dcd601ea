import { fileURLToPath } from 'node:url';
import { expect, test } from 'hands';

test.use({
  launch: { command: 'localc' },
  // A profile in which the first-run dialogs are switched off.
  homeTemplate: fileURLToPath(new URL('libreoffice-home', import.meta.url)),
});

test('LibreOffice sums a pasted column', async ({ app, desktop }) => {
  const sheet = app.getByRole('table', { name: 'Sheet1' });
  await sheet.cell(0, 0).paste('Tea\t19\nCake\t23');
  await sheet.cell(2, 1).click();
  await desktop.keyboard.type('=SUM(B1:B2)\n');
  await expect(sheet.cell(2, 1)).toHaveText('42');

  await app.menu('Sheet', 'Rename Sheet...').click();
  await app.getByRole('dialog').getByRole('textbox').fill('Bill');
  await app.getByRole('button', { name: 'OK', exact: true }).click();
  await expect(app.getByRole('tab', { name: 'Bill' })).toBeVisible();
});
