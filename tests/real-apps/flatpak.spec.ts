import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FLATPAK_ID, installFlatpak } from '../support/flatpak.js';
import { expect, test } from '../support/test.js';

test('should drive a Flatpak that is installed for the user, on Wayland and on X11', async ({ desktop }) => {
  test.slow();
  const [own, dataHome] = [process.env.XDG_DATA_HOME, mkdtempSync(join(tmpdir(), 'hands-flatpak-'))];
  process.env.XDG_DATA_HOME = dataHome;
  try {
    installFlatpak(dataHome);
    const exported = join(dataHome, 'flatpak/exports/bin', FLATPAK_ID);
    for (const [command, options] of [
      [exported, {}],
      ['flatpak', { args: ['run', FLATPAK_ID], x11: true }],
    ]) {
      const app = await desktop.launch(command, options);
      for (const name of ['6', '*', '7', '=']) await app.getByRole('button', { name, exact: true }).click();
      await expect(app.getByRole('textbox')).toHaveText('42');
      await app.close();
    }
  } finally {
    if (own === undefined) delete process.env.XDG_DATA_HOME;
    else process.env.XDG_DATA_HOME = own;
    rmSync(dataHome, { recursive: true });
  }
});
