// Prints what a seat and the runner cost beside the app and Playwright.
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startDesktop } from 'hands';
import { processesOf } from '../tests/support/processes.js';
import { expect, ROOT, test } from '../tests/support/project.js';
import { median } from './report.js';

test('seat', async () => {
  const desktop = await startDesktop();
  const app = await desktop.launch('galculator');
  await app.getByRole('button', { name: '7', exact: true }).click();
  await app.screenshot();
  const parts = processesOf(dirname(desktop.home)).filter(({ pid }) => pid !== app.pid);
  const total = (file, pattern) =>
    parts.reduce((sum, { pid }) => sum + Number(pattern.exec(readFileSync(`/proc/${pid}/${file}`, 'utf8'))[1]), 0);
  await sleep(1000);
  const before = total('schedstat', /(\d+)/);
  await sleep(5000);
  console.log(`${parts.length} processes: ${(total('smaps_rollup', /Rss:\s+(\d+)/) / 1024).toFixed()} MB resident`);
  console.log(`and ${((total('schedstat', /(\d+)/) - before) / 1e6).toFixed(2)} ms of CPU in 5 idle seconds`);
  await desktop.close();
});

test('runner', async ({ project }) => {
  test.slow();
  const empty = (from) => `import { test } from '${from}';\ntest('nothing', () => {});`;
  project.write({
    'own.spec.ts': empty('hands'),
    'bare.spec.ts': empty(`${ROOT}node_modules/@playwright/test/index.mjs`),
  });
  const time = async (...args) => {
    const start = performance.now();
    expect(await project.start([process.execPath, ...args, '--reporter=dot']).finished).toMatchObject({ code: 0 });
    return performance.now() - start;
  };
  const [own, bare] = [[], []];
  while (own.length < 11) {
    own.push(await time('node_modules/hands/bin/hands.js', 'test', 'own'));
    bare.push(await time(`${ROOT}node_modules/@playwright/test/cli.js`, 'test', 'bare'));
  }
  console.log(`hands test: ${median(own).toFixed()} ms, playwright test: ${median(bare).toFixed()} ms`);
});
