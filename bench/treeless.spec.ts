// Prints how long the first click by text takes in a large window that has no tree, with a reader that knows nothing yet.
import { pythonApp } from '../tests/support/fixture-app.js';
import { spec, test } from '../tests/support/project.js';
import { resultOf } from './own-run.js';
import { report } from './report.js';

const ROUNDS = Number(process.env.ROUNDS ?? 5);

test('a click by text', async ({ project }) => {
  test.setTimeout(600_000);
  const body = `import { readFileSync } from 'node:fs';
    test('a', async ({ app, desktop }) => {
      const start = performance.now();
      await app.getByText('Close report', { exact: true }).click();
      console.log('result', performance.now() - start);
      await expect.poll(() => readFileSync(desktop.home + '/events.log', { encoding: 'utf8', flag: 'a+' })).toBe('click Close report\\n');
    });`;
  project.write({ 'a.spec.ts': spec(pythonApp('treeless.py', 'crowded'), body) });
  const times = [];
  while (times.length < ROUNDS) times.push(await resultOf(project));
  report('a click by text among 200 labels', times);
});
