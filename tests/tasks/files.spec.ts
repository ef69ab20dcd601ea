import { expect, task } from './task.js';

task('engrampa', 'GTK 3', 'Rename a file in an archive', async ({ desktop, files }) => {
  files.write('a.txt', 'one');
  files.run('zip', 'a.zip', 'a.txt');
  const app = await desktop.launch('engrampa', { args: ['a.zip'] });
  await app.getByText('a.txt', { exact: true }).click();
  await app.menu('Edit', 'Rename').click();
  await app.getByRole('dialog').getByRole('textbox').fill('b.txt');
  await app.getByRole('dialog').getByRole('button', { name: 'Rename' }).click();
  await expect.poll(() => files.run('unzip', '-Z1', 'a.zip')).toBe('b.txt\n');
});

task('thunar', 'GTK 3', 'Rename a file from its context menu', async ({ desktop, files }) => {
  files.write('draft.txt', 'one');
  const app = await desktop.launch('thunar');
  await app.getByText('draft.txt').click({ button: 'right' });
  await app.getByRole('menuitem', { name: 'Rename' }).click();
  await app.getByRole('dialog').getByRole('textbox').fill('final.txt');
  await app.getByRole('dialog').getByRole('button', { name: 'Rename' }).click();
  await files.expect('final.txt').toBe('one');
});

task('xarchiver', 'GTK 3', 'Extract an archive', async ({ desktop, files }) => {
  files.write('a.txt', 'one');
  files.run('zip', '--move', 'a.zip', 'a.txt');
  const app = await desktop.launch('xarchiver', { args: [files.path('a.zip')] });
  await app.getByRole('button', { name: 'Extract' }).click();
  const dialog = app.getByRole('dialog');
  await dialog.getByRole('textbox').first().fill(files.path('out'));
  await dialog.getByRole('checkbox', { name: 'containing directory' }).uncheck();
  await dialog.getByRole('button', { name: 'Extract' }).click();
  await files.expect('out/a.txt').toBe('one');
});

task('pcmanfm-qt', 'Qt 5, 6', 'Rename a file in place', async ({ desktop, files }) => {
  files.write('draft.txt', 'one');
  const app = await desktop.launch('pcmanfm-qt');
  await app.getByRole('listitem', { name: 'draft.txt' }).click({ button: 'right' });
  await app.getByRole('menuitem', { name: 'Rename' }).click();
  await app.getByRole('textbox').fill('final.txt');
  await desktop.keyboard.press('Enter');
  await files.expect('final.txt').toBe('one');
});

task('gtkhash', 'GTK 3', 'Copy the checksum of a chosen file', async ({ desktop, files }) => {
  files.write('a.txt', 'one');
  const app = await desktop.launch('gtkhash');
  await app.getByRole('button', { name: '(None)' }).click();
  await app.getByRole('dialog').getByText('Home', { exact: true }).first().click();
  await app.getByRole('cell', { name: 'a.txt' }).dblclick();
  await app.getByRole('button', { name: 'Hash' }).click();
  const sum = app.getByRole('textbox').nth(1);
  await expect(sum).not.toBeEmpty();
  await sum.selectText();
  await sum.press('Control+C');
  await expect.poll(() => desktop.clipboard.readText()).toBe(files.run('md5sum', 'a.txt').slice(0, 32));
});
