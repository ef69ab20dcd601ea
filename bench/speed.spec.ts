// Prints the figures of docs/speed.md. It asserts what the app shows, and never a time.

import { expect, startDesktop, test } from 'hands';
import { openInChromium, servePage } from '../tests/support/browsers.js';
import { pythonApp } from '../tests/support/fixture-app.js';
import { report } from './report.js';
import { timeClicks } from './workloads.js';

test('seat', async () => {
  const times = [];
  while (times.length < 21) {
    const start = performance.now();
    const desktop = await startDesktop();
    times.push(performance.now() - start);
    await desktop.close();
  }
  report('seat ready', times);
});

test.describe('clicks', () => {
  const times = [];
  test.use({ launch: { command: 'galculator' } });
  test.afterAll(() => report('find, click and verify', times));

  for (let run = 1; run <= 5; run++) {
    test(`run ${run}`, async ({ app }) => {
      times.push(await timeClicks(app, 100));
    });
  }
});

for (const [kind, locate] of [
  ['rows', (app, last) => app.getByRole('cell', { name: `Line ${last}` })],
  ['labels', (app, last) => app.getByText(`Label ${last}`)],
]) {
  for (const count of [5000, 20_000]) {
    test(`${count} ${kind}`, async ({ desktop }) => {
      const { command, args } = pythonApp('large.py', kind, `${count}`);
      const app = await desktop.launch(command, { args });
      const [start, before] = [performance.now(), process.memoryUsage().rss];
      await expect(locate(app, count - 1)).toBeVisible();
      report(`search ${count} ${kind}`, [performance.now() - start]);
      console.log(`and ${Math.round((process.memoryUsage().rss - before) / 2 ** 20)} MB more`);
    });
  }
}

for (const count of [5000, 20_000]) {
  test(`${count} buttons in Chromium`, async ({ desktop }) => {
    const hundred = (group) => Array.from({ length: 100 }, (_, index) => `<button>B${group * 100 + index}</button>`);
    const groups = Array.from(
      { length: count / 100 },
      (_, group) => `<div role="group">${hundred(group).join('')}</div>`,
    );
    const app = await openInChromium(desktop, (await servePage(desktop.home, groups.join(''))).url);
    const start = performance.now();
    await expect(app.getByRole('button', { name: `B${count - 1}`, exact: true })).toBeVisible();
    report(`search ${count} buttons in Chromium`, [performance.now() - start]);
  });
}
