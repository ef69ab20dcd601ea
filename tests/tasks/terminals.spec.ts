import { task } from './task.js';

const COMMAND = 'echo "Grüße $((6 * 7))" >out.txt';

task('lxterminal', 'GTK 3', 'Paste a command into a new tab', async ({ desktop, files }) => {
  const app = await desktop.launch('lxterminal');
  await app.menu('File', 'New Tab').click();
  await app.getByRole('textbox').paste(COMMAND);
  await desktop.keyboard.press('Enter');
  await files.expect('out.txt').toBe('Grüße 42\n');
});
