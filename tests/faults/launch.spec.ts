import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchPython } from '../support/fixture-app.js';
import { expect, failure, test } from '../support/test.js';

const shell = (desktop, script, options = {}) => desktop.launch('sh', { args: ['-c', script], ...options });

test('should name a program that is missing or cannot be run', async ({ desktop }) => {
  expect(await failure(desktop.launch('no-such-program'))).toBe(
    'desktop.launch: Cannot launch "no-such-program": it is not installed, or not on PATH.',
  );
  expect(await failure(desktop.launch('galculator --help'))).toContain('Arguments go in "args"');
  writeFileSync(join(desktop.home, 'data'), '');
  expect(await failure(desktop.launch(join(desktop.home, 'data')))).toContain('data": Permission denied');
  expect(await failure(desktop.launch('galculator', { cwd: '/no/such' }))).toContain(
    'The folder /no/such does not exist',
  );
  expect(await failure(desktop.launch('galculator', { arguments: [] }))).toContain('has no option "arguments"');
});

test('should show the status and output of a program that ends at start', async ({ desktop }) => {
  expect(await failure(shell(desktop, 'echo bad settings >&2; exit 3'))).toContain(
    'The app sh exited with code 3 before it showed a window.\nIts last output:\n  bad settings',
  );
  expect(await failure(desktop.launch('true'))).toMatch(
    /exited with code 0 before it showed a window.*waitFor: 'process'/s,
  );
  expect(await failure(shell(desktop, 'sleep 600 & exit 4'))).toContain('exited with code 4');
  expect(await failure(shell(desktop, "sh -c 'sleep 0.1; kill -ABRT $$' &"))).toContain('was killed by SIGABRT');
});

test('should say how an app ended while the launch was asking for its tree', async ({ desktop }) => {
  expect(await failure(launchPython(desktop, 'ends_when_asked.py', '3'))).toContain('python3 exited with code 3');
  const app = await launchPython(desktop, 'ends_when_asked.py', '0');
  expect(await app.waitForExit()).toMatchObject({ code: 0 });
});

test('should name the package that a Qt app lacks', async ({ desktop }) => {
  const noPlugins = join(desktop.home, 'qt.conf');
  writeFileSync(noPlugins, `[Paths]\nPlugins=${desktop.home}\n`);
  writeFileSync(join(desktop.home, 'kcalc'), readFileSync('/usr/bin/kcalc'), { mode: 0o755 });
  expect(await failure(desktop.launch(join(desktop.home, 'kcalc')))).toContain('Qt needs its Wayland plugin');
});

test('should give up on a program that shows no window', async ({ desktop }) => {
  const message = await failure(shell(desktop, 'echo loading; exec sleep 600', { timeout: 1000 }));
  expect(message).toContain('Timeout 1000ms exceeded. sh showed no window.\nIts last output:\n  loading');
});

for (const [script, outcome] of [
  ['galculator &', { signal: 'SIGSEGV' }],
  ['setsid galculator >/dev/null 2>&1 &', { signal: 'SIGSEGV' }],
  ['galculator; exit $?', { code: 139 }],
  ['galculator; status=$?; sleep 0.3; exit $status', { code: 139 }],
]) {
  test(`should follow the launcher "${script}"`, async ({ desktop }) => {
    const app = await shell(desktop, script);
    await app.getByRole('button', { name: '7', exact: true }).click();
    await expect(app.getByRole('textbox')).toHaveText('7');
    expect(readFileSync(`/proc/${app.pid}/comm`, 'utf8')).toBe('galculator\n');
    process.kill(app.pid, 'SIGSEGV');
    expect(await failure(expect(app.getByRole('textbox')).toBeHidden())).toContain('was killed by SIGSEGV');
    expect(await app.waitForExit()).toMatchObject(outcome);
  });
}

test('should follow a single-instance app to the window that it opens', async ({ desktop }) => {
  const first = await desktop.launch('mousepad');
  writeFileSync(join(desktop.home, 'second.txt'), 'two');
  const second = await desktop.launch('mousepad', { args: ['--opening-mode=window', 'second.txt'] });
  expect(second.pid).toBe(first.pid);
  await expect(second.getByRole('textbox')).toHaveText('two');
});

test('should pass arguments, variables and the folder as they are', async ({ desktop }) => {
  const cwd = join(desktop.home, 'a b');
  mkdirSync(cwd);
  const args = ['-c', 'printf "%s|" "$1" "$GREETING" "$(pwd)" "$LANG"; exit 5', 'sh', '$(reboot) *'];
  const app = await desktop.launch('sh', { args, cwd, env: { GREETING: 'é', LANG: undefined }, waitFor: 'process' });
  expect(await app.waitForExit()).toEqual({ code: 5, signal: null, stdout: `$(reboot) *|é|${cwd}||`, stderr: '' });
});

test('should close an app, even a stopped one or one that ignores SIGTERM', async ({ desktop }) => {
  const stopped = await desktop.launch('galculator');
  process.kill(stopped.pid, 'SIGSTOP');
  await stopped.close();
  expect((await stopped.waitForExit()).signal).toBe('SIGTERM');
  const stubborn = await shell(desktop, "trap '' TERM; exec galculator");
  await stubborn.close();
  await expect(stubborn.window()).toBeHidden();
});

test('should prove nothing about a window that has no tree', async ({ desktop }) => {
  const app = await desktop.launch('galculator', { env: { NO_AT_BRIDGE: '1' } });
  await expect(app.window()).toHaveTitle('galculator');
  const message = await failure(expect(app.getByRole('button')).toHaveCount(0, { timeout: 200 }));
  expect(message).toContain('the window "galculator" has no accessibility tree');
});

for (const action of ['press', 'pressSequentially', 'fill']) {
  test(`should finish ${action} if that ends the app while it is being asked something`, async ({ desktop }) => {
    const app = await launchPython(desktop, 'slow_exit.py');
    await app.getByRole('textbox')[action]('q');
    expect(await app.waitForExit()).toMatchObject({ code: 0 });
  });
}
