// hands beside its peers, in turn within one run. Each workload verifies its result, and a run that fails has no time.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'hands';
import { timeClicks } from './clicks.js';
import { median } from './report.js';

const ROUNDS = Number(process.env.ROUNDS ?? 5);
const FOLDER = join(import.meta.dirname, 'peers');
const DATA = JSON.parse(readFileSync(join(FOLDER, 'workloads.json'), 'utf8'));
const PEERS = {
  dogtail: ['/usr/bin/python3', '-B', 'tuned_dogtail.py'],
  xa11y: [process.execPath, 'xa11y.js'],
  floor: ['/usr/bin/python3', '-B', 'floor.py'],
};

async function timePeer(argv, workload) {
  const home = mkdtempSync('/tmp/hands-peer-');
  const env = { PATH: process.env.PATH, HOME: home };
  const session = spawn('./session', [...argv, workload], {
    cwd: FOLDER,
    env,
    detached: true,
    stdio: 'ignore',
    timeout: 60_000,
  });
  await once(session, 'exit');
  process.kill(-session.pid, 'SIGTERM');
  const time = existsSync(join(home, 'result')) ? [Number(readFileSync(join(home, 'result'), 'utf8'))] : [];
  // Its X server and its app are still ending.
  await sleep(300);
  rmSync(home, { recursive: true, force: true });
  return time;
}

async function timed(body) {
  const start = performance.now();
  await body();
  return performance.now() - start;
}

/** The peers, too, let the app rest before they start the clock. */
async function rested(desktop, command, time) {
  const app = await desktop.launch(command);
  await sleep(time);
  return app;
}

const WORKLOADS = {
  clicks: async (desktop) => 100 * (await timeClicks(await rested(desktop, 'galculator', 1000), 100)),
  calc: (desktop) =>
    timed(async () => {
      const app = await desktop.launch('galculator');
      for (const name of DATA.calc) await app.getByRole('button', { name, exact: true }).click();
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

for (const [workload, timeHands] of Object.entries(WORKLOADS)) {
  test.describe(workload, () => {
    const times = { hands: [], dogtail: [], xa11y: [], floor: [] };
    for (let round = 1; round <= ROUNDS; round++) {
      test(`round ${round}`, async ({ desktop }) => {
        test.setTimeout(240_000);
        times.hands.push(await timeHands(desktop));
        await desktop.close();
        for (const [peer, argv] of Object.entries(PEERS)) times[peer].push(...(await timePeer(argv, workload)));
      });
    }

    test.afterAll(() => {
      const describe = ([name, all]) =>
        `${name} ${all.length > 0 ? `${median(all).toFixed(0)} ms` : 'failed'} (${all.length} of ${ROUNDS})`;
      const best = Math.min(...[times.dogtail, times.xa11y].map((all) => median(all) ?? Number.POSITIVE_INFINITY));
      const [ofBest, ofFloor] = [best, median(times.floor)].map((time) => (median(times.hands) / time).toFixed(2));
      console.log(
        `${workload}: ${ofBest} of the best peer, ${ofFloor} of the floor; ${Object.entries(times).map(describe).join(', ')}`,
      );
    });
  });
}
