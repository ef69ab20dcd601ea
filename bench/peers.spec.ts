// hands beside its peers, in turn within one run. Each workload verifies its result, and a run that fails has no time.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { mergeTests } from '@playwright/test';
import { test as handsTest } from 'hands';
import { test as projectTest } from '../tests/support/project.js';
import { addWorkloads, resultOf } from './own-run.js';
import { median, spread } from './report.js';
import { WORKLOADS } from './workloads.js';

const ROUNDS = Number(process.env.ROUNDS ?? 5);
const FOLDER = join(import.meta.dirname, 'peers');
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
  const time = existsSync(join(home, 'result')) ? Number(readFileSync(join(home, 'result'), 'utf8')) : undefined;
  // Its X server and its app are still ending.
  await sleep(300);
  rmSync(home, { recursive: true, force: true });
  return time;
}

/** The calculators of Qt and GTK 4 have been written for dogtail alone. */
const peersOf = (workload) => (['qt', 'gtk4'].includes(workload) ? ['dogtail'] : Object.keys(PEERS));

async function timeHands({ desktop, project }, workload) {
  if (workload !== 'calc') {
    const time = await WORKLOADS[workload](desktop);
    await desktop.close();
    return time;
  }
  // A launch is timed as the first test of a worker, in which none of the code has run yet.
  await desktop.close();
  project.addHands();
  addWorkloads(project);
  project.write({
    'a.spec.ts': `import { test } from 'hands'; import { WORKLOADS } from './workloads.js';
      test('a', async ({ desktop }) => console.log('result', await WORKLOADS.calc(desktop)));`,
  });
  return resultOf(project);
}

const test = mergeTests(handsTest, projectTest);

for (const workload of Object.keys(WORKLOADS)) {
  test.describe(workload, () => {
    const rounds = [];
    for (let round = 1; round <= ROUNDS; round++) {
      test(`round ${round}`, async ({ desktop, emptyProject: project }) => {
        test.setTimeout(240_000);
        const times = { hands: await timeHands({ desktop, project }, workload) };
        for (const peer of peersOf(workload)) times[peer] = await timePeer(PEERS[peer], workload);
        rounds.push(times);
      });
    }

    test.afterAll(() => {
      const timesOf = (name) => rounds.flatMap((times) => times[name] ?? []);
      const middle = (name) => median(timesOf(name)) ?? Number.POSITIVE_INFINITY;
      const best = middle('dogtail') < middle('xa11y') ? 'dogtail' : 'xa11y';
      const shares = rounds.flatMap((times) => (times[best] ? times.hands / times[best] : []));
      const describe = (name) => `${name} ${middle(name).toFixed(0)} ms (${timesOf(name).length} of ${ROUNDS})`;
      console.log(
        `${workload}: ${(middle('hands') / middle(best)).toFixed(2)} of ${best} (rounds ${spread(shares, 2)});`,
        ['hands', ...peersOf(workload)].map(describe).join(', '),
      );
    });
  });
}
