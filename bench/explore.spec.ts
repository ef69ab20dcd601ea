// Prints the figures of docs/explore.md: how soon the explorer meets planted faults, beside random clicking.

import { expect, test } from '@playwright/test';
import { seededRandom } from '../dist/base/random.js';
import { Explorer } from '../dist/explore/explorer.js';
import { Planner } from '../dist/explore/planner.js';
import { openDesktop } from '../dist/start.js';
import { FAULTY_APP, PLANTED_FAULTS } from '../tests/support/faulty-app.js';
import { randomClicking } from '../tests/unit/fakes/explorable.js';

const TIME = 120_000;

/** By the name of each fault that it has met: after how many seconds. */
async function explore(toolkit, strategy, planted) {
  const subject = {
    open: () =>
      openDesktop({ confine: true, env: { QT_MESSAGE_PATTERN: '%{if-critical}Qt-CRITICAL: %{endif}%{message}' } }),
    launch: { command: '/usr/bin/python3', args: [FAULTY_APP, toolkit, ...planted] },
  };
  const explorer = new Explorer(subject, strategy);
  const met = new Map();
  explorer.on('finding', ({ fault, foundAfter }) => {
    const name = /.*planted fault (\w+)/s.exec(fault.details)?.[1];
    if (name && !met.has(name)) met.set(name, Math.round(foundAfter / 1000));
  });
  await explorer.run({ time: TIME, steps: Number.POSITIVE_INFINITY, isStopped: () => met.size === planted.length });
  return { met, steps: explorer.steps };
}

for (const toolkit of ['gtk', 'qt'])
  test(`planted faults in ${toolkit}`, async () => {
    test.setTimeout(0);
    const seed = Number(process.env.SEED ?? 1);
    const counts = {};
    for (const [name, strategy] of Object.entries({
      explorer: new Planner(seededRandom(seed)),
      random: randomClicking(seededRandom(seed)),
    })) {
      const { met, steps } = await explore(toolkit, strategy, PLANTED_FAULTS);
      counts[name] = met.size;
      const times = PLANTED_FAULTS.map((fault) => `${fault} ${met.get(fault) ?? '-'}`).join(', ');
      console.log(`${toolkit}, ${name}: ${met.size} of ${PLANTED_FAULTS.length} in ${steps} steps (${times})`);
    }
    expect(counts.explorer).toBeGreaterThan(counts.random);
  });
