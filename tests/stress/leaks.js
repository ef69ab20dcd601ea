// Prints what a process and its seats hold, early and late in a workload. Playwright would keep each step of a test.
import { readdirSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { startDesktop } from 'hands';
import { processesOf } from '../support/processes.js';
import { clearByKeyboard, EVERYTHING, enter, useEverything } from './calculator.js';

const residentMb = (pid) => Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;
const descriptors = (pid) => readdirSync(`/proc/${pid}/fd`).length;
const sum = (pids, measure) => pids.reduce((total, pid) => total + measure(pid), 0);

async function holdings(app) {
  // Frames are freed by finalizers, which run after a collection.
  for (let round = 0; round < 3; round++) await globalThis.gc({ execution: 'async' });
  const seat = processesOf(`${tmpdir()}/hands-`)
    .map(({ pid }) => pid)
    .filter((pid) => pid !== app?.pid);
  const { heapUsed, external } = process.memoryUsage();
  return {
    heapMb: (heapUsed + external) / 2 ** 20,
    residentMb: residentMb('self'),
    seatMb: sum(seat, residentMb),
    processes: seat.length,
    descriptors: sum(['self', ...seat], descriptors),
    files: readdirSync(tmpdir(), { recursive: true }).length,
  };
}

async function repeat(count, step, app) {
  const measures = [];
  for (let done = 1; done <= count; done++) {
    await step(done);
    if (done === count / 5 || done === count) measures.push(await holdings(app));
  }
  console.log(JSON.stringify(measures));
}

const WORKLOADS = {
  async actions() {
    const desktop = await startDesktop(EVERYTHING);
    await useEverything(desktop);
    const app = await desktop.launch('galculator');
    const tenActions = async (round) => {
      await enter(app, '1234567');
      await clearByKeyboard(desktop, app);
      await desktop.clipboard.writeText(`${round}`);
      await desktop.run('true');
      await app.getByRole('textbox').tap();
      await app.window().moveTo(round % 100, 0);
      await (round % 20 === 0 ? desktop.screenshot() : app.getByRole('textbox').hover());
    };
    await repeat(1000, tenActions, app);
    await desktop.close();
  },
  seats: () =>
    repeat(500, async (round) => {
      const desktop = await startDesktop(round % 2 === 0 ? EVERYTHING : {});
      if (round % 2 === 0) await useEverything(desktop);
      await enter(await desktop.launch('galculator', { x11: round % 10 === 0 }), '7');
      await desktop.close();
    }),
};

await WORKLOADS[process.argv[2]]();
