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
  await expect.poll(() => files.run('sqlite3', '-cmd', '.timeout 2000', 'a.db', 'select * from drinks')).toBe('Coffee\n');
});
