import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'hands';

// The same lines drive a GTK editor and a Qt one.
for (const editor of ['mousepad', 'featherpad']) {
  test(`${editor} saves a note`, async ({ desktop }) => {
    const file = join(desktop.home, 'note.txt');
    const app = await desktop.launch(editor);
    await app.getByRole('textbox').first().fill('Grüße, 世界 😀');

    await app.menu('File', /^Save As/).click();
    const dialog = app.getByRole('dialog');
    await dialog.getByRole('textbox').first().fill(file);
    await desktop.keyboard.press('Enter');

    await expect(dialog).toBeHidden();
    await expect(app.window()).toHaveTitle(/note\.txt/);
    await expect.poll(() => readFile(file, 'utf8')).toContain('Grüße, 世界 😀');
  });
}
