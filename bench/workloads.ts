// What hands does in the workloads that its peers do too. Each verifies its result, and gives the time of its timed part.
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'hands';
import { timed } from './report.js';

const DATA = JSON.parse(readFileSync(new URL('peers/workloads.json', import.meta.url), 'utf8'));

const key = (app, name) => app.getByRole('button', { name, exact: true });

/** The peers, too, let the app rest before they start the clock. */
async function rested(desktop, command, time) {
  const app = await desktop.launch(command);
  await sleep(time);
  return app;
}

/** In galculator: finds a key, clicks it and asserts the display. Gives the mean time of that. */
export async function timeClicks(app, count) {
  const display = app.getByRole('textbox');
  await expect(display).toHaveText('0');
  const time = await timed(async () => {
    for (let index = 0; index < count; index++) {
      const [name, shown] = DATA.cycle[index % DATA.cycle.length];
      await key(app, name).click();
      await expect(display).toHaveText(shown);
    }
  });
  return time / count;
}

/** Ten times three digits and Escape. */
async function timeDigits(desktop, app, display) {
  await expect(display).toBeVisible();
  return timed(async () => {
    for (let round = 0; round < 10; round++) {
      for (const [name, shown] of DATA.cycle.slice(0, 3)) {
        await key(app, name).click();
        await expect(display).toHaveText(shown);
      }
      await desktop.keyboard.press('Escape');
      await expect(display).toHaveText(/^0?$/);
    }
  });
}

export const WORKLOADS = {
  clicks: async (desktop) => 100 * (await timeClicks(await rested(desktop, 'galculator', 1000), 100)),
  async qt(desktop) {
    const app = await rested(desktop, 'kcalc', 1000);
    return timeDigits(desktop, app, app.getByRole('text', { description: 'Result Display' }));
  },
  async gtk4(desktop) {
    // Otherwise it downloads currency rates.
    const settings = '\n[org/gnome/calculator]\nrefresh-interval=0\n';
    appendFileSync(join(desktop.home, '.config/glib-2.0/settings/keyfile'), settings);
    const app = await rested(desktop, 'gnome-calculator', 1000);
    return timeDigits(desktop, app, app.getByRole('textbox').first());
  },
  calc: (desktop) =>
    timed(async () => {
      const app = await desktop.launch('galculator');
      for (const name of DATA.calc) await key(app, name).click();
      await expect(app.getByRole('textbox')).toHaveText('579');
      await desktop.keyboard.press('Control+Q');
      expect((await app.waitForExit()).code).toBe(0);
    }),
  editor: (desktop) =>
    timed(async () => {
      const [app, file] = [await desktop.launch('mousepad'), join(desktop.home, 'out.txt')];
      await app.getByRole('textbox').pressSequentially(DATA.text);
      await app.menu('File', 'Save As...').click();
      await app.getByRole('dialog').getByRole('textbox').first().fill(file);
      await app.getByRole('dialog').getByRole('button', { name: 'Save', exact: true }).click();
      await expect.poll(() => existsSync(file) && readFileSync(file, 'utf8'), { intervals: [2] }).toBe(DATA.text);
    }),
  async tree(desktop) {
    const app = await rested(desktop, 'gtk3-widget-factory', 2000);
    return timed(async () => expect(await app.ariaSnapshot()).toContain('checkbutton'));
  },
};
