import { expect, task } from './task.js';

task('engrampa', 'GTK 3', 'Rename a file in an archive', async ({ desktop, files }) => {
  files.write('a.txt', 'one');
  files.run('zip', 'a.zip', 'a.txt');
  const app = await desktop.launch('engrampa', { args: ['a.zip'] });
  await app.getByText('a.txt', { exact: true }).click();
  await app.menu('Edit', 'Rename').click();
  await app.getByRole('dialog').getByRole('textbox').fill('b.txt');
  await app.getByRole('dialog').getByRole('button', { name: 'Rename' }).click();
  await files.expectOutput('unzip', '-Z1', 'a.zip').toBe('b.txt\n');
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

task('lxqt-archiver', 'Qt 5, 6', 'Delete a file from an archive', async ({ desktop, files }) => {
  for (const name of ['a.txt', 'b.txt']) files.write(name, 'one');
  files.run('zip', 'a.zip', 'a.txt', 'b.txt');
  const app = await desktop.launch('lxqt-archiver', { args: [files.path('a.zip')] });
  await app.getByRole('cell', { name: 'a.txt' }).click();
  await app.menu('Edit', 'Delete').click();
  await app.getByRole('dialog').getByRole('button', { name: 'Yes' }).click();
  await files.expectOutput('unzip', '-Z1', 'a.zip').toBe('b.txt\n');
});

task('pcmanfm', 'GTK 2, 3', 'Make a folder', async ({ desktop, files }) => {
  const app = await desktop.launch('pcmanfm');
  await app.menu('File', 'Create New', 'Folder').click();
  await app.getByRole('dialog').getByRole('textbox').fill('Recipes');
  await app.getByRole('dialog').getByRole('button', { name: 'OK' }).click();
  await expect.poll(() => files.exists('Recipes')).toBe(true);
});

task('file-roller', 'GTK 3, 4', 'Rename a file in an archive', async ({ desktop, files }) => {
  files.write('a.txt', 'one');
  files.run('zip', 'a.zip', 'a.txt');
  const app = await desktop.launch('file-roller', { args: ['a.zip'] });
  await app.getByText('a.txt').click({ button: 'right' });
  await app.getByRole('menuitem', { name: 'Rename' }).click();
  await app.getByRole('dialog').getByRole('textbox').fill('b.txt');
  await app.getByRole('dialog').getByRole('button', { name: 'Rename' }).click();
  await files.expectOutput('unzip', '-Z1', 'a.zip').toBe('b.txt\n');
});

task('nemo', 'GTK 3', 'Duplicate a file', async ({ desktop, files }) => {
  files.write('draft.txt', 'one');
  const app = await desktop.launch('nemo');
  await app.getByText('draft.txt').click();
  await app.menu('Edit', 'Duplicate').click();
  await files.expect('draft (copy).txt').toBe('one');
});

task('kfind', 'Qt 5, 6', 'Save the results of a search', async ({ desktop, files }) => {
  for (const name of ['a.md', 'b.txt']) files.write(`notes/${name}`, 'one');
  const app = await desktop.launch('kfind');
  await app.getByLabel('Named:').fill('*.md');
  await app.getByRole('button', { name: 'Find' }).click();
  await app.getByRole('cell', { name: 'a.md' }).waitFor();
  await app.getByRole('button', { name: 'Save As' }).click();
  const chooser = app.window({ title: 'Save Results' });
  await chooser.getByLabel(/name:/i).fill('found.html');
  await chooser.getByRole('button', { name: 'Save' }).click();
  await files.expect('found.html').toContain('notes/a.md');
});

task('ark', 'Qt 5, 6', 'Remove a file from an archive', async ({ desktop, files }) => {
  for (const name of ['a.txt', 'b.txt']) files.write(name, 'one');
  files.run('zip', 'a.zip', 'a.txt', 'b.txt');
  const app = await desktop.launch('ark', { args: [files.path('a.zip')] });
  await app.getByRole('cell', { name: 'a.txt' }).click();
  await app.getByRole('button', { name: 'Remove from Archive' }).click();
  await app.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await files.expectOutput('unzip', '-Z1', 'a.zip').toBe('b.txt\n');
});

task('caja', 'GTK 3', 'Duplicate a file', async ({ desktop, files }) => {
  files.write('draft.txt', 'one');
  const app = await desktop.launch('caja', { args: ['--no-desktop', files.path('')] });
  await app.getByText('draft.txt').click();
  await app.menu('Edit', 'Duplicate').click();
  await files.expect('draft (copy).txt').toBe('one');
});
