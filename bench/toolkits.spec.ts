// Prints the time to find, click and verify in each toolkit, and how it grows with the size of the window.
import { expect as playwrightExpect } from '@playwright/test';
import { startDesktop, test } from 'hands';
import { choose, open } from './large-windows.js';
import { inTurn, reportRatio } from './report.js';

const ROUNDS = Number(process.env.ROUNDS ?? 51);

test.setTimeout(1_200_000);

for (const toolkit of ['gtk3', 'gtk4', 'qt5', 'qt6', 'Chromium']) {
  test(`size in ${toolkit}`, async () => {
    await using small = await startDesktop();
    await using large = await startDesktop();
    const apps = [await open(large, toolkit, 5000), await open(small, toolkit, 50)];
    const variants = apps.map((app) => (round) => choose(app, round));
    // The first look reads the whole tree.
    await inTurn(2, variants);
    reportRatio(`a click in ${toolkit} among 5,000 widgets, against 50`, ...(await inTurn(ROUNDS, variants)));
  });
}

test("Playwright's Page", async ({ desktop }) => {
  await using other = await startDesktop();
  const app = await open(desktop, 'Chromium', 0);
  const page = await (await open(other, 'Chromium', 0)).page();
  const variants = [(round) => choose(app, round), (round) => choose(page, round, playwrightExpect)];
  await inTurn(2, variants);
  reportRatio("a click in Chromium, against Playwright's Page", ...(await inTurn(ROUNDS, variants)));
});
