// Real apps with thousands of widgets. Each gives its app, and a click that it verifies, for any round.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'hands';

export const homeTemplate = join(import.meta.dirname, '../examples/libreoffice-home');

export const LARGE_APPS = {
  async 'LibreOffice Calc'(desktop) {
    const app = await desktop.launch('localc', { args: ['--norestore', '--nologo'] });
    const click = async (round) => {
      // Two in turn, since a second click on one would first wait out the time of a double click.
      const style = app.getByRole('button', { name: round % 2 === 0 ? 'Bold' : 'Italic', exact: true });
      await style.click();
      await expect(style).toBeChecked({ checked: round % 4 < 2 });
    };
    return { app, click };
  },
  async Inkscape(desktop) {
    // With a file it shows no welcome dialog.
    const file = join(desktop.home, 'drawing.svg');
    writeFileSync(file, '<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100"/>');
    const app = await desktop.launch('inkscape', { args: [file], timeout: 120_000 });
    const click = async (round) => {
      // Its tools have no names. These two draw rectangles and ellipses.
      const tool = app
        .getByRole('listitem')
        .getByRole('radio')
        .nth(2 + (round % 2));
      await tool.click();
      await expect(tool).toBeChecked();
    };
    return { app, click };
  },
};
