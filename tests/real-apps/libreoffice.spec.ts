import { expect, test } from '../support/test.js';

test.use({ homeTemplate: 'examples/libreoffice-home' });

test('Calc: should paste into many cells, and read and reach any of them', async ({ desktop }) => {
  test.slow();
  const app = await desktop.launch('localc');
  const sheet = app.getByRole('table', { name: 'Sheet1' });
  await sheet.cell(1, 1).paste('é <b>\t2\nthree\t4\n');
  for (const [row, column, text] of [
    [1, 1, 'é <b>'],
    [1, 2, '2'],
    [2, 1, 'three'],
    [2, 2, '4'],
    [1_048_575, 1023, ''],
  ]) {
    await expect(sheet.cell(row, column)).toHaveText(text);
  }

  await sheet.cell(700, 40).click();
  await desktop.keyboard.type('far away\n');
  await expect(sheet.cell(700, 40)).toHaveText('far away');
  await sheet.getByRole('cell', { name: 'far away' }).click();
  await app.getByRole('button', { name: 'Bold', exact: true }).check();
  await app.menu('Edit', 'Select All').click();
  await desktop.keyboard.press('Delete');
  await expect(sheet.cell(2, 1)).toHaveText('');
});
