import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'hands';

const SOURCE = fileURLToPath(new URL('counter/counter.c', import.meta.url));

let build: string;
const run = (command: string, ...args: string[]) => execFileSync(command, args, { cwd: build, encoding: 'utf8' });

// The last test reads what the others have covered.
test.describe.configure({ mode: 'serial' });

test.beforeAll(() => {
  build = mkdtempSync(join(tmpdir(), 'counter-'));
  const flags = run('pkg-config', '--cflags', '--libs', 'gtk+-3.0').trim().split(' ');
  run('cc', '--coverage', SOURCE, '-o', 'counter', ...flags);
});

test.afterAll(() => rmSync(build, { recursive: true }));

// At the end of a test hands asks the window to close, so the app exits normally, and writes its counts.
for (const [buttons, shown] of [
  [['More'], 'Count: 1'],
  [['More', 'Less'], 'Count: 0'],
] as const) {
  test(`a counter shows "${shown}" after ${buttons.join(' and ')}`, async ({ desktop }) => {
    const app = await desktop.launch(join(build, 'counter'));
    for (const name of buttons) await app.getByRole('button', { name }).click();
    await expect(app.getByText('Count:')).toHaveText(shown);
  });
}

test('gcov shows the lines that no test has run', async () => {
  const listing = run('gcov', '--stdout', 'counter.gcda');
  await test.info().attach('counter.c.gcov', { body: listing });
  console.log(/Lines executed.*/.exec(run('gcov', '--no-output', 'counter.gcda'))?.[0]);
  const missed = [...listing.matchAll(/#####: *\d+:\s*(.*)/g)].map(([, line]) => line);
  expect(missed).toEqual(['count = 0;', 'gtk_widget_error_bell(display);']);
});
