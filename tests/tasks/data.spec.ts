import { expect, task } from './task.js';

task('qalculate-gtk', 'GTK 3', 'Copy a result in hexadecimal', async ({ desktop }) => {
  const app = await desktop.launch('qalculate-gtk');
  await app.getByRole('combobox', { name: 'Decimal' }).selectOption('Hexadecimal');
  await app.getByRole('textbox').first().fill('0x10 × 0x10');
  await desktop.keyboard.press('Enter');
  await app.menu('Edit', 'Copy Result').click();
  await expect.poll(() => desktop.clipboard.readText()).toBe('100');
});

task('sqlitebrowser', 'Qt 5', 'Edit a cell of a table', async ({ desktop, files }) => {
  files.run('sqlite3', 'a.db', "create table drinks (name text); insert into drinks values ('Tea')");
  const app = await desktop.launch('sqlitebrowser', { args: ['a.db'] });
  await app.getByRole('tab', { name: 'Browse Data' }).click();
  await app.getByRole('cell', { name: 'Tea' }).press('F2');
  await app.getByRole('cell').getByRole('textbox').fill('Coffee');
  await desktop.keyboard.press('Enter');
  await app.getByRole('button', { name: 'Write Changes' }).click();
  await files.expectOutput('sqlite3', 'a.db', 'select * from drinks').toBe('Coffee\n');
});

task('yad', 'GTK 3', 'Fill in a form', async ({ desktop }) => {
  const fields = ['Name', 'Cups:NUM', 'Milk:CHK', 'Size:CB'].map((field) => `--field=${field}`);
  const app = await desktop.launch('yad', { args: ['--form', ...fields, '', '1', 'FALSE', 'S!M!L'] });
  await app.getByLabel('Name').fill('Zoë');
  await app.getByLabel('Cups').setValue(4);
  await app.getByLabel('Milk').check();
  await app.getByLabel('Size').selectOption('L');
  await app.getByRole('button', { name: 'OK' }).click();
  expect((await app.waitForExit()).stdout).toMatch(/^Zoë\|4(\.0+)?\|TRUE\|L\|/);
});

task('mate-calc', 'GTK 3', 'Copy a product', async ({ desktop }) => {
  const app = await desktop.launch('mate-calc');
  for (const name of ['6', 'multiply', '7', 'result']) await app.getByRole('button', { name, exact: true }).click();
  await app.getByRole('textbox').filter({ hasText: '42' }).selectText();
  await app.menu('Calculator', 'Copy').click();
  await expect.poll(() => desktop.clipboard.readText()).toBe('42');
});

task('gucharmap', 'GTK 3', 'Copy the first letter of a script', async ({ desktop }) => {
  const app = await desktop.launch('gucharmap');
  await app.getByRole('cell', { name: 'Thai', exact: true }).click();
  // The grid of characters is a drawing.
  await app.getByRole('tabpanel').dblclick({ position: { x: 30, y: 30 } });
  await app.getByRole('button', { name: 'Copy' }).click();
  await expect.poll(() => desktop.clipboard.readText()).toBe('ก');
});

task('homebank', 'GTK 3', 'Add a payee', async ({ desktop, files }) => {
  const book = '<?xml version="1.0"?>\n<homebank v="1.4" d="050600">\n<properties title="Me"/>\n</homebank>\n';
  const app = await desktop.launch('homebank', { args: [files.write('a.xhb', book)] });
  await app.getByRole('button', { name: 'Payee', exact: true }).click();
  const dialog = app.window({ title: 'Payees' });
  await dialog.getByRole('button', { name: 'Add' }).click();
  await dialog.getByPlaceholder('new payee').fill('Tea shop');
  await desktop.keyboard.press('Enter');
  await dialog.getByRole('button', { name: 'Close' }).click();
  await app.getByRole('button', { name: 'Save' }).click();
  await files.expect('a.xhb').toContain('name="Tea shop"');
});

task('kdialog', 'Qt 5, 6', 'Pick from a list', async ({ desktop }) => {
  const choices = ['a', 'Tea', 'off', 'b', 'Coffee', 'on', 'c', 'Milk', 'off'];
  const app = await desktop.launch('kdialog', { args: ['--checklist', 'Pick', ...choices] });
  await app.getByRole('list').selectOption(['Tea', 'Milk']);
  await app.getByRole('button', { name: 'OK' }).click();
  expect((await app.waitForExit()).stdout.trim()).toBe('"a" "c"');
});

task('kcharselect', 'Qt 5, 6', 'Copy a character of another block', async ({ desktop }) => {
  const app = await desktop.launch('kcharselect');
  await app.getByRole('combobox', { name: 'Basic Latin' }).selectOption('Cyrillic');
  await app.getByRole('cell', { name: 'Ж', exact: true }).dblclick();
  await app.getByRole('button', { name: 'Clipboard' }).click();
  await expect.poll(() => desktop.clipboard.readText()).toBe('Ж');
});

task('gaupol', 'GTK 3', 'Edit a subtitle in its cell', async ({ desktop, files }) => {
  const app = await desktop.launch('gaupol', {
    args: [files.write('a.srt', '1\n00:00:01,000 --> 00:00:02,000\nHello\n')],
  });
  await app.getByRole('cell', { name: 'Hello' }).click();
  await app.getByRole('textbox').fill('Goodbye');
  await desktop.keyboard.press('Enter');
  await app.getByRole('button', { name: 'Save' }).click();
  await files.expect('a.srt').toContain('\nGoodbye');
});
