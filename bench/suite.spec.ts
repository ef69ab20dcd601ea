// Prints what a suite pays for besides its actions: the desktop of each test, and its home folder.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startDesktop } from 'hands';
import { spec, test } from '../tests/support/project.js';
import { resultOf } from './own-run.js';
import { inTurn, median, reportRatio, spread, timed } from './report.js';

const ROUNDS = Number(process.env.ROUNDS ?? 5);
const TESTS = 200;

test.setTimeout(1_200_000);

test('tests per minute', async ({ project }) => {
  const body = `test.describe.configure({ mode: 'parallel' });
    for (let number = 0; number < ${TESTS}; number++)
      test(\`digit \${number}\`, async ({ app }) => {
        await app.getByRole('button', { name: '7', exact: true }).click();
        await expect(app.getByRole('textbox')).toHaveText('7');
      });`;
  project.write({ 'a.spec.ts': spec({ command: 'galculator' }, body) });
  const rates = [];
  while (rates.length < ROUNDS) rates.push((60_000 * TESTS) / (await timed(() => resultOf(project, ['--workers=2']))));
  console.log(`tests per minute on two workers: ${median(rates).toFixed(0)} (${spread(rates, 0)})`);
});

test('a large homeTemplate', async ({ emptyProject: { root } }) => {
  const [homeTemplate, copy] = [join(root, 'template'), join(root, 'copy')];
  for (let folder = 0; folder < 200; folder++) {
    mkdirSync(join(homeTemplate, `${folder}`), { recursive: true });
    for (let file = 0; file < 100; file++) writeFileSync(join(homeTemplate, `${folder}/${file}`), 'x'.repeat(2000));
  }
  const [withTemplate, without, plain] = await inTurn(ROUNDS, [
    async () => (await startDesktop({ homeTemplate })).close(),
    async () => (await startDesktop()).close(),
    () => execFileSync('sh', ['-c', 'cp -r "$0" "$1" && rm -rf "$1"', homeTemplate, copy]),
  ]);
  const costs = withTemplate.map((time) => time - median(without));
  reportRatio('a homeTemplate of 20,000 files, against cp -r and rm -rf', costs, plain);
});
