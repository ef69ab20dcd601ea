// What an Electron app has around its page. The table of actions has a column for the page itself.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'hands';
import { loggedEvents } from '../support/fixture-app.js';

const logged = ({ home }, line) => expect.poll(() => loggedEvents(home).at(-1)).toBe(line);

test("should query the page of an app that npm's command starts", async ({ app }) => {
  await app.getByLabel('Note').fill('Tea\n');
  await expect(app.getByLabel('Note')).toHaveValue('Tea\n');
  await expect(app.getByTestId('clear')).toHaveText('Clear');
  await expect((await app.page()).locator('textarea')).toHaveValue('Tea\n');
});

for (const x11 of [false, true])
  test.describe(x11 ? 'on X11' : 'on Wayland', () => {
    test.use({ launch: ({ launch }, use) => use({ ...launch, x11 }) });

    test('should use its menu bar', async ({ app, desktop }) => {
      await app.menu('File', 'Recent', 'Second').click();
      await logged(desktop, 'menu Second false');
      await app.menu('View', 'Wrap').check();
      await logged(desktop, 'menu Wrap true');
      await expect(app.menu('View', 'Wrap')).toBeChecked();
      await expect(app.menu('View', 'Zoom')).toBeDisabled();
      await app.menu('File', 'Quit').click();
      expect(await app.waitForExit()).toMatchObject({ code: 0 });
    });

    test('should use a context menu and its submenu', async ({ app, desktop }) => {
      await app.getByRole('heading').click({ button: 'right' });
      await app.getByRole('menuitem', { name: 'Sort' }).click();
      await app.getByRole('menuitem', { name: 'By name' }).click();
      await logged(desktop, 'menu By name false');
    });

    test('should answer a message box, and move a file to the trash', async ({ app, desktop }) => {
      writeFileSync(join(desktop.home, 'old.txt'), 'Milk');
      await app.menu('File', 'Move to Trash').click();
      await expect(app.getByText('Remove it?')).toBeVisible();
      await app.getByRole('button', { name: 'Remove' }).click();
      await expect.poll(() => existsSync(join(desktop.home, '.local/share/Trash/files/old.txt'))).toBe(true);
    });

    test("should answer a page's confirm()", async ({ app, desktop }) => {
      await app.getByRole('button', { name: 'Clear' }).click();
      await app.getByRole('button', { name: 'OK' }).click();
      await logged(desktop, 'confirmed true');
    });

    test('should save a file with the chooser of GTK', async ({ app, desktop }) => {
      const path = join(desktop.home, 'note.txt');
      await app.getByLabel('Note').fill('Grüße');
      await app.getByLabel('Note').press('Control+S');
      await app.getByRole('dialog').getByLabel('Name').fill(path);
      await app.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
      await expect.poll(() => existsSync(path) && readFileSync(path, 'utf8')).toBe('Grüße');
    });

    test('should use a second window, and the buttons that lie over its page', async ({ app }) => {
      const about = app.window({ title: 'About Notes' });
      for (const name of ['Done', 'Close']) {
        await app.menu('View', 'About').click();
        await about.getByRole('button', { name }).click();
        await expect(about).toBeHidden();
      }
    });

    test('should see its notification and use its tray icon', async ({ app, desktop }) => {
      const notifying = desktop.waitForEvent('notification');
      await app.menu('View', 'Remind Me').click();
      expect((await notifying).body).toBe('Buy tea');
      await desktop.tray.item().menu('Sync').click();
      await logged(desktop, 'menu Sync false');
    });
  });

test.describe('with the portal', () => {
  test.use({ portals: true });

  test('should open the file that the test chooses', async ({ app, desktop }) => {
    writeFileSync(join(desktop.home, 'old.txt'), 'Milk');
    const choosing = desktop.waitForEvent('filechooser');
    await app.menu('File', 'Open').click();
    await (await choosing).setFiles(join(desktop.home, 'old.txt'));
    await logged(desktop, 'opened Milk');
  });
});
