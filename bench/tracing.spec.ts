// Prints what tracing costs. The option `trace` holds for a whole worker, so each case is a run of its own.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, spec, test } from '../tests/support/project.js';
import { addWorkloads, resultOf } from './own-run.js';
import { median } from './report.js';

const CLICKS = "import { timeClicks } from './workloads.js';";

test.setTimeout(600_000);

test.beforeEach(({ project }) => addWorkloads(project));

test('time', async ({ project }) => {
  project.write({
    'a.spec.ts': spec(
      { command: 'galculator' },
      `${CLICKS} test('a', async ({ app }) => console.log('result', await timeClicks(app, 100)));`,
    ),
  });
  const times = { off: [], on: [] };
  for (let run = 0; run < 5; run++)
    for (const mode of ['off', 'on']) times[mode].push(await resultOf(project, [`--trace=${mode}`]));
  const [off, on] = [median(times.off), median(times.on)];
  console.log(`clicks: ${off.toFixed(1)} ms, and ${on.toFixed(1)} ms traced: ${(on / off).toFixed(2)} times as long`);
});

for (const [name, launch, action] of [
  [
    'galculator',
    { command: 'galculator' },
    "app.getByRole('button', { name: index % 10 ? String((index * index) % 7) : 'AC', exact: true }).click()",
  ],
  ['gtk3-widget-factory', { command: 'gtk3-widget-factory' }, "app.getByRole('textbox').nth(2).fill(String(index))"],
]) {
  test(`size in ${name}`, async ({ project }) => {
    project.write({
      'a.spec.ts': spec(
        launch,
        `test('a', async ({ app }) => { for (let index = 0; index < 100; index++) await ${action}; });`,
      ),
    });
    await resultOf(project, ['--trace=on', '--timeout=0']);
    const { size } = statSync(join(project.folder, 'reports/results/a-a/trace.zip'));
    console.log(`a trace of 100 actions in ${name}: ${(size / 1e6).toFixed(2)} MB`);
  });
}

test('memory', async ({ project }) => {
  project.write({
    'run.mts': `${CLICKS} import { startDesktop } from 'hands';
      const desktop = await startDesktop();
      const app = await desktop.launch('galculator');
      await desktop.tracing.start();
      for (let thousands = 1; thousands <= 5; thousands++) {
        await timeClicks(app, 1000);
        gc();
        const { heapUsed, rss } = process.memoryUsage();
        console.log(\`after \${thousands},000 traced clicks: heap \${(heapUsed / 1e6).toFixed(1)} MB, in all \${(rss / 1e6).toFixed()} MB\`);
      }
      await desktop.tracing.stop({ path: 'trace.zip' });
      await desktop.close();`,
  });
  const { code, output } = await project.hands(['run', 'run.mts'], { NODE_OPTIONS: '--expose-gc' });
  expect(code, output).toBe(0);
  console.log(output);
});
