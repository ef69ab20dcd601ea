import { task } from './task.js';

const COMMAND = 'echo "Grüße $((6 * 7))" >out.txt';

task('lxterminal', 'GTK 3', 'Paste a command into a new tab', async ({ desktop, files }) => {
  const app = await desktop.launch('lxterminal');
  await app.menu('File', 'New Tab').click();
  await app.getByRole('textbox').paste(COMMAND);
  await desktop.keyboard.press('Enter');
  await files.expect('out.txt').toBe('Grüße 42\n');
});

task('mate-terminal', 'GTK 3', 'Choose a size from a menu', async ({ desktop, files }) => {
  const app = await desktop.launch('mate-terminal');
  await app.menu('Terminal', /132.43/).click();
  await app.getByRole('textbox').pressSequentially('sleep 1; stty size >out.txt\n');
  await files.expect('out.txt').toBe('43 132\n');
});

task('gnome-console', 'GTK 4', 'Paste a command into a new tab', async ({ desktop, files }) => {
  const app = await desktop.launch('kgx');
  await app.getByRole('button', { name: 'New Tab' }).click();
  // On GTK 4.8 the terminal has no node.
  await app.window().paste(COMMAND);
  await desktop.keyboard.press('Enter');
  await files.expect('out.txt').toBe('Grüße 42\n');
});

task('sakura', 'GTK 3', 'Paste from the context menu', async ({ desktop, files }) => {
  const app = await desktop.launch('sakura', { env: { SHELL: '/bin/sh' } });
  await desktop.clipboard.writeText(COMMAND);
  await app.getByRole('textbox').click({ button: 'right' });
  await app.getByRole('menuitem', { name: 'Paste' }).click();
  await app.getByText('out.txt').waitFor();
  await desktop.keyboard.press('Enter');
  await files.expect('out.txt').toBe('Grüße 42\n');
});

task('tilix', 'GTK 3', 'Run a command in a second session', async ({ desktop, files }) => {
  const app = await desktop.launch('tilix');
  await app.getByRole('button', { name: 'Add', exact: true }).click();
  await app.getByRole('button', { name: '2 / 2' }).waitFor();
  await app.getByRole('textbox', { name: 'Terminal' }).pressSequentially(`${COMMAND}\n`);
  await files.expect('out.txt').toBe('Grüße 42\n');
});
