import { lstatSync, mkdirSync, readdirSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { EVERYTHING } from '../stress/calculator.js';
import { fixtureApp } from '../support/fixture-app.js';
import { expect, spec, test } from '../support/project.js';

/** It leaves a daemon in another session, a temporary file, and a folder that cannot be written to. */
const UNTIDY_APP = {
  command: 'sh',
  args: ['-c', 'setsid sleep 600 & mktemp; mkdir -p ~/a/b; chmod 0 ~/a; exec galculator'],
};

test('should leave nothing after a pass, a failure and a timeout, and run the next test', async ({ project }) => {
  project.write({
    'a.spec.ts': spec(
      UNTIDY_APP,
      `test('fails', async ({ app }) => { await expect(app.getByRole('textbox')).toHaveText('1', { timeout: 1 }); });
      test('times out', async ({ app }) => { test.setTimeout(1); await app.getByText('never').click(); });
      test('stops', async ({ app }) => { process.kill(app.pid, 'SIGSTOP'); await app.getByText('7').click(); });
      test('passes', async ({ app }) => { await expect(app.getByRole('textbox')).toHaveText('0'); });`,
    ),
  });
  const { code, output } = await project.hands(['test']);
  expect(output).toMatch(/toHaveText\(expected\) failed[\s\S]*Test timeout of 1ms exceeded[\s\S]*stopped by a signal/);
  expect(output).toMatch(/3 failed[\s\S]*1 passed/);
  expect(code).toBe(1);
  await expect.poll(() => project.leftovers()).toEqual([]);
});

/** How each is brought about, and the runner's exit code and output then. */
const ENDINGS = {
  'Ctrl-C': [({ runner }) => process.kill(-runner, 'SIGINT'), 130, /Test was interrupted/],
  'SIGTERM to the runner': [({ runner }) => process.kill(runner, 'SIGTERM'), 130, /Test was interrupted/],
  // A worker ignores this signal, so its test goes on until its time is up.
  'SIGTERM to the worker': [({ worker }) => process.kill(worker, 'SIGTERM'), 1, /Test timeout of 8000ms exceeded/],
  'SIGKILL to the worker': [({ worker }) => process.kill(worker, 'SIGKILL'), 1, /exited unexpectedly.*SIGKILL/],
  'SIGKILL to the whole group': [({ runner }) => process.kill(-runner, 'SIGKILL'), null, /worker \d+\n$/],
};

for (const [name, [end, code, output]] of Object.entries(ENDINGS)) {
  test(`should leave nothing after ${name}`, async ({ project }) => {
    const body = `console.log('worker', process.pid); await app.getByText('never').click();`;
    project.write({ 'a.spec.ts': spec(UNTIDY_APP, `test('waits', async ({ app }) => { ${body} });`) });
    const run = project.startHands(['test', '--timeout=8000']);
    await expect.poll(run.output, { timeout: 30_000 }).toMatch(/worker \d+/);
    expect(project.leftovers().join()).toContain('galculator');
    end({ runner: run.pid, worker: Number(/worker (\d+)/.exec(run.output())[1]) });
    expect(await run.finished).toEqual({ code, output: expect.stringMatching(output) });
    await expect.poll(() => project.leftovers()).toEqual([]);
  });
}

test('should leave nothing of a shared desktop with every service on, after SIGKILL to the worker', async ({
  project,
}) => {
  const body = `await desktop.clock.setSystemTime(0);
    await desktop.run('dconf', { args: ['write', '/org/example/a', '1'] });
    console.log('ready', JSON.stringify([process.pid, desktop.env.DISPLAY, desktop.env.FAKETIME_SHARED]));
    await app.getByText('never').click();`;
  const options = JSON.stringify({ ...EVERYTHING, desktopScope: 'worker' });
  project.write({
    'a.spec.ts': spec(UNTIDY_APP, `test.use(${options}); test('waits', async ({ app, desktop }) => { ${body} });`),
  });
  const run = project.startHands(['test']);
  await expect.poll(run.output, { timeout: 30_000 }).toMatch(/ready .*\n/);
  const [worker, display, shared] = JSON.parse(/ready (.*)/.exec(run.output())[1]);
  const isInProject = (path) =>
    lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() && readlinkSync(path).startsWith(project.temporary);
  const outside = () => [
    ...[`/tmp/.X11-unix/X${display.slice(1)}`].filter(isInProject),
    ...readdirSync('/dev/shm').filter((name) => shared?.includes(name.replace('sem.', '/'))),
  ];
  expect(project.leftovers().join()).toMatch(/(?=.*dconf-service)(?=.*gnome-keyring)/);
  // Newer releases of libfaketime need no files.
  expect(outside()).toHaveLength(shared ? 3 : 1);
  process.kill(worker, 'SIGKILL');
  await run.finished;
  await expect.poll(() => [...project.leftovers(), ...outside()]).toEqual([]);
});

test('should fail a test whose app crashes after its last assertion, unless it asked for the exit', async ({
  project,
}) => {
  project.write({
    'a.spec.ts': spec(
      fixtureApp('gtk3'),
      `test('crashes', async ({ app }) => { await app.getByText('Crash').click(); });
      test('is killed', async ({ app }) => { process.kill(app.pid, 'SIGKILL'); });
      test('crashes before close', async ({ app }) => { await app.getByText('Crash').click(); await app.close(); });
      test('fails on its way out', async ({ desktop }) => {
        await (await desktop.launch('sh', { args: ['-c', 'galculator; sleep 0.2; exit 7'] })).window().close();
      });
      test('waits', async ({ app }) => { await app.getByText('Crash').click(); await app.waitForExit(); });
      test('closes', async ({ app }) => { await app.close(); });
      test('quits', async ({ app }) => { await app.window().close(); });`,
    ),
  });
  const { output } = await project.hands(['test']);
  expect(output).toMatch(/4 failed[\s\S]*3 passed/);
  expect(output).toContain('was killed by SIGSEGV.\n    Its last output:\n      about to crash');
  expect(output).toContain('was killed by SIGKILL');
  expect(output).toContain('exited with code 7');
});

test("should keep apps from the user's display, buses and home", async ({ project }) => {
  const home = join(project.root, 'home');
  mkdirSync(home);
  const variables = [
    'HOME',
    'XDG_CONFIG_HOME',
    'XDG_DATA_HOME',
    'XDG_CACHE_HOME',
    'XDG_RUNTIME_DIR',
    'XAUTHORITY',
    'CHROME_CONFIG_HOME',
    'HISTFILE',
    'DISPLAY',
  ];
  const sockets = ['WAYLAND_DISPLAY', 'DBUS_SESSION_BUS_ADDRESS', 'DBUS_SYSTEM_BUS_ADDRESS', 'AT_SPI_BUS_ADDRESS'];
  project.write({
    'a.spec.ts': spec(
      { command: 'galculator' },
      `test('saves its settings', async ({ app, desktop }) => {
        await app.window().close();
        await app.waitForExit();
        const { stdout } = await (await desktop.launch('env', { waitFor: 'process' })).waitForExit();
        expect(stdout).toContain('KEPT=yes');
        expect(stdout).not.toContain(process.env.HOME);
      });`,
    ),
  });
  const env = Object.fromEntries([...variables, ...sockets].map((name) => [name, home]));
  const { output } = await project.hands(['test'], { ...env, KEPT: 'yes', NO_AT_BRIDGE: '1', GDK_SCALE: '2' });
  expect(output).toContain('1 passed');
  expect(readdirSync(home)).toEqual([]);
});
