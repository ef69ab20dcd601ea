// Prints the time to find, click and verify in each toolkit, and how it grows with the size of the window.
import { readFileSync } from 'node:fs';
import { expect as playwrightExpect } from '@playwright/test';
import { startDesktop, test } from 'hands';
import { homeTemplate, LARGE_APPS } from './large-apps.js';
import { choose, open } from './large-windows.js';
import { inTurn, report, reportRatio, timed } from './report.js';

const ROUNDS = Number(process.env.ROUNDS ?? 101);

test.setTimeout(1_200_000);

/** In milliseconds, of its main thread. */
const processorTimeOf = ({ pid }) => Number.parseInt(readFileSync(`/proc/${pid}/schedstat`, 'utf8'), 10) / 1e6;

for (const toolkit of ['gtk3', 'gtk4', 'qt5', 'qt6', 'Chromium']) {
  for (const filler of ['labels', 'buttons']) {
    test(`${filler} in ${toolkit}`, async () => {
      await using large = await startDesktop();
      await using small = await startDesktop();
      const apps = [await open(large, toolkit, 5000, filler), await open(small, toolkit, 50, filler)];
      const variants = apps.map((app) => (round) => choose(app, round));
      // The first look reads the whole tree.
      await inTurn(10, variants);
      const before = apps.map(processorTimeOf);
      reportRatio(`a click in ${toolkit} among 5,000 ${filler}, against 50`, ...(await inTurn(ROUNDS, variants)));
      const own = apps.map((app, index) => ((processorTimeOf(app) - before[index]) / ROUNDS).toFixed(1));
      console.log(`  of which the app has worked for ${own.join(' ms against ')} ms`);
    });
  }
}

test("Playwright's Page", async ({ desktop }) => {
  await using other = await startDesktop();
  const app = await open(desktop, 'Chromium', 0);
  const page = await (await open(other, 'Chromium', 0)).page();
  const variants = [(round) => choose(app, round), (round) => choose(page, round, playwrightExpect)];
  await inTurn(10, variants);
  reportRatio("a click in Chromium, against Playwright's Page", ...(await inTurn(ROUNDS, variants)));
  // A page with a frame does not verify its clicks.
  for (const each of [await app.page(), page])
    await each.evaluate(() => document.body.append(document.createElement('iframe')));
  await inTurn(10, variants);
  reportRatio('the same in a page with a frame', ...(await inTurn(ROUNDS, variants)));
});

for (const [name, launch] of Object.entries(LARGE_APPS)) {
  test(name, async () => {
    await using desktop = await startDesktop({ homeTemplate });
    const { app, click } = await launch(desktop);
    report(`the first click in ${name}`, [await timed(() => click(0))]);
    const before = [app, process].map(processorTimeOf);
    const times = [];
    while (times.length < ROUNDS) times.push(await timed(() => click(times.length + 1)));
    report(`a click in ${name}`, times);
    const [own, ours] = [app, process].map((each, index) => (processorTimeOf(each) - before[index]) / ROUNDS);
    console.log(`  of which the app has worked for ${own.toFixed(1)} ms, and hands for ${ours.toFixed(1)} ms`);
  });
}
