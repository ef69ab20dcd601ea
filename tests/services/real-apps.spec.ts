import { join } from 'node:path';
import { CHROMIUM_OFFLINE, openInChromium, openInFirefox, servePage } from '../support/browsers.js';
import { expect, failure, test } from '../support/test.js';

const EXPORTED = { via: 'exported' };

for (const globalMenu of [false, true]) {
  test.describe(`globalMenu: ${globalMenu}`, () => {
    test.use({ globalMenu, homeTemplate: 'examples/libreoffice-home' });

    test('mousepad', async ({ desktop }) => {
      const app = await desktop.launch('mousepad');
      await app.menu('Document', 'Word Wrap', EXPORTED).check();
      // In the window it draws its ticks itself.
      expect(await failure(expect(app.menu('Document', 'Word Wrap')).not.toBeChecked())).toContain(
        "{ via: 'exported' }",
      );
      await app.getByRole('textbox').fill('tea');
      await expect(app.menu('Edit', 'Copy', EXPORTED)).toBeDisabled();
      await app.menu('Edit', 'Select All', EXPORTED).click();
      await app.menu('Edit', 'Convert', 'To Uppercase', EXPORTED).click();
      await expect(app.getByRole('textbox')).toHaveText('TEA');
    });

    test('featherpad', async ({ desktop }) => {
      const app = await desktop.launch('featherpad');
      await app.menu('File', 'New').click();
      await expect(app.getByRole('tab')).toHaveCount(2);
    });

    test('kcalc', async ({ desktop }) => {
      const app = await desktop.launch('kcalc');
      await app.menu('Settings', 'Science Mode').check();
      await expect(app.getByRole('button', { name: /^(sin|Sine)$/ })).toBeVisible();
    });

    test('LibreOffice', async ({ desktop }) => {
      const app = await desktop.launch('localc');
      await app.menu('View', 'Formula Bar', globalMenu ? {} : EXPORTED).uncheck();
      await app.menu('Sheet', 'Rename Sheet...', globalMenu ? {} : EXPORTED).click();
      await expect(app.getByRole('dialog', { name: 'Rename Sheet' })).toBeVisible();
    });
  });
}

test.describe('with a global menu', () => {
  test.use({ globalMenu: true });

  test('Chromium', async ({ desktop }) => {
    const app = await desktop.launch('chromium', { args: [...CHROMIUM_OFFLINE, 'about:blank'] });
    await app.menu('File', 'New tab').click();
    await expect(app.getByRole('tab')).toHaveCount(2);
  });
});

test.describe('with portals', () => {
  test.use({ portals: true });

  for (const open of [openInChromium, openInFirefox]) {
    test(`${open.name}: should upload a file`, async ({ desktop }) => {
      const page = `<input id="f" type="file" hidden onchange="document.title = this.files[0].name"><button onclick="f.click()">Attach</button>`;
      const app = await open(desktop, (await servePage(desktop.home, page)).url);
      const chooser = desktop.waitForEvent('filechooser');
      await app.getByRole('button', { name: 'Attach' }).click();
      await (await chooser).setFiles(join(desktop.home, '.Xdefaults'));
      await expect(app.window()).toHaveTitle(/^\.Xdefaults/);
    });
  }

  test('Chromium should follow the colour scheme', async ({ desktop }) => {
    const page = `<script>const dark = matchMedia('(prefers-color-scheme: dark)');
      (dark.onchange = () => { document.title = dark.matches ? 'dark' : 'light'; })()</script>`;
    const app = await openInChromium(desktop, (await servePage(desktop.home, page)).url);
    await expect(app.window()).toHaveTitle('light');
    await desktop.emulateMedia({ colorScheme: 'dark' });
    await expect(app.window()).toHaveTitle('dark');
  });
});
