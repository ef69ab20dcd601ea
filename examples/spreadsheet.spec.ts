import { fileURLToPath } from 'node:url';
import { expect, test } from 'hands';

test.use({
  // LibreOffice takes seconds to start, so the tests of this file share it.
  desktopScope: 'file',
  launch: { command: 'localc' },
  // A profile in which the first-run dialogs are switched off.
  homeTemplate: fileURLToPath(new URL('libreoffice-home', import.meta.url)),
});

// With fullyParallel, each worker would otherwise take some of the tests, and start a LibreOffice for them.
test.describe.configure({ mode: 'default' });

test.beforeAll(async ({ app }) => {
  await app.menu('Sheet', 'Rename Sheet...').click();
  await app.getByRole('dialog').getByRole('textbox').fill('Bill');
  await app.getByRole('button', { name: 'OK', exact: true }).click();
  await expect(app.getByRole('tab', { name: 'Bill' })).toBeVisible();
});

// Each test starts from the same cells, so that any of them can run alone.
test.beforeEach(async ({ app, desktop }) => {
  const sheet = app.getByRole('table');
  await sheet.cell(0, 0).click();
  await desktop.keyboard.press('Control+A');
  await desktop.keyboard.press('Delete');
  await expect(sheet.cell(0, 0)).toHaveText('');
  await sheet.cell(0, 0).paste('Tea\t19\nCake\t23');
});

test('LibreOffice sums a pasted column', async ({ app, desktop }) => {
  const total = app.getByRole('table').cell(2, 1);
  await total.click();
  await desktop.keyboard.type('=SUM(B1:B2)\n');
  await expect(total).toHaveText('42');
});

test('LibreOffice undoes an edit', async ({ app, desktop }) => {
  const price = app.getByRole('table').cell(0, 1);
  await price.click();
  await desktop.keyboard.type('5\n');
  await expect(price).toHaveText('5');
  await desktop.keyboard.press('Control+Z');
  await expect(price).toHaveText('19');
});

test('LibreOffice sorts rows', async ({ app }) => {
  const sheet = app.getByRole('table');
  await sheet.cell(0, 0).click();
  await app.menu('Data', 'Sort Ascending').click();
  await expect(sheet.cell(0, 0)).toHaveText('Cake');
  await expect(sheet.cell(0, 1)).toHaveText('23');
});
