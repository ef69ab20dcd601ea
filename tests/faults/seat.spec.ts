import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { startDesktop } from 'hands';
import { fixtureApp, launchFixture, loggedEvents } from '../support/fixture-app.js';
import { processesOf } from '../support/processes.js';
import { expect, failure, test } from '../support/test.js';

const PARTS = {
  compositor: ([program]) => basename(program) === 'hands-seat',
  'accessibility bus': (argv) => basename(argv[0]) === 'dbus-daemon' && argv.some((each) => each.endsWith('/a11y-bus')),
  'session bus': (argv) => basename(argv[0]) === 'dbus-daemon' && argv.some((each) => each.endsWith('/bus')),
  'accessibility registry': ([program]) => basename(program) === 'at-spi2-registryd',
};

function partOf(desktop, name) {
  return processesOf(dirname(desktop.home)).find(({ argv }) => PARTS[name](argv)).pid;
}

for (const name of Object.keys(PARTS)) {
  test(`should name a dead ${name}, and still clean up`, async () => {
    const desktop = await startDesktop({ actionTimeout: 0 });
    const app = await desktop.launch('galculator');
    const waiting = failure(app.getByRole('button', { name: 'never' }).click());
    process.kill(partOf(desktop, name), 'SIGKILL');
    expect(await waiting).toContain(`The seat's ${name} was killed by SIGKILL.`);
    expect(await failure(expect(app.getByRole('textbox')).toBeHidden())).toContain(`The seat's ${name} was killed`);
    await desktop.close();
    expect(processesOf(dirname(desktop.home))).toEqual([]);
    expect(existsSync(dirname(desktop.home))).toBe(false);
  });
}

test('should name a dead XWayland, and keep no X11 app waiting for it', async () => {
  const desktop = await startDesktop({ actionTimeout: 0 });
  const root = dirname(desktop.home);
  const app = await desktop.launch('galculator');
  await (await desktop.launch('galculator', { x11: true })).close();
  const waiting = failure(app.getByRole('button', { name: 'never' }).click());
  process.kill(processesOf(root).find(({ argv }) => basename(argv[0]) === 'Xwayland').pid, 'SIGKILL');
  expect(await waiting).toContain('XWayland has ended');
  expect(await failure(desktop.launch('galculator', { x11: true }))).toContain('XWayland has ended');
  await desktop.close();
  expect(processesOf(root)).toEqual([]);
});

test('should clean up after keepers that were killed', async () => {
  const desktop = await startDesktop();
  const root = dirname(desktop.home);
  const app = await desktop.launch('sh', { args: ['-c', 'sleep 600 & exec galculator'] });
  const keeperOf = (word) =>
    processesOf(root).find(({ argv }) => basename(argv[0]) === 'hands-keeper' && argv.includes(word)).pid;
  process.kill(keeperOf('sh'), 'SIGKILL');
  expect(await failure(app.getByText('never').click())).toContain('The app sh was killed by SIGKILL');
  process.kill(keeperOf('folder'), 'SIGKILL');
  await expect.poll(() => failure(desktop.launch('never'))).toContain("The seat's folder keeper was killed");
  await desktop.close();
  await expect.poll(() => processesOf(root)).toEqual([]);
  expect(existsSync(root)).toBe(false);
});

test('should report at the end a death that no call has met', async () => {
  const [first, second] = [await startDesktop(), await startDesktop()];
  process.kill((await first.launch('galculator')).pid, 'SIGABRT');
  expect(await failure(first.close())).toContain('The app galculator was killed by SIGABRT');
  await second.launch('galculator');
  process.kill(partOf(second, 'compositor'), 'SIGKILL');
  expect(await failure(second.close())).toContain("The seat's compositor was killed");
  expect(await failure(first.launch('galculator'))).toContain('The desktop has been closed');
});

test('should give up on a stopped app whatever the timeout, and send it nothing later', async ({ desktop }) => {
  const app = await launchFixture(desktop);
  process.kill(app.pid, 'SIGSTOP');
  const messages = await Promise.all([
    failure(app.getByRole('button', { name: 'Press me' }).click({ timeout: 0 })),
    failure(expect(app.getByText('Nothing')).toBeHidden({ timeout: 0 })),
  ]);
  for (const message of messages) expect(message).toMatch(/"Fixture" \(pid \d+\) is not responding.*SIGSTOP/);
  process.kill(app.pid, 'SIGCONT');
  await app.getByRole('button', { name: 'Rename' }).click();
  expect(loggedEvents(desktop.home)).toEqual(['click Rename']);
});

test('should say that an app hangs', async ({ desktop }) => {
  const app = await launchFixture(desktop);
  expect(await failure(app.getByRole('button', { name: 'Hang' }).click({ timeout: 2000 }))).toMatch(
    /not responding.*hung/,
  );
  expect(await failure(expect(app.getByText('Nothing')).toBeHidden({ timeout: 200 }))).toContain('not responding');
});

test("should mask a password in a crashed app's output", async ({ desktop }) => {
  const { command, args } = fixtureApp('gtk3');
  const app = await desktop.launch('sh', {
    args: ['-c', '"$@"; tail -n 1 events.log; exit 9', 'sh', command, ...args],
  });
  await app.getByLabel('Password').fill('hunter2');
  await app.window().close();
  expect((await app.waitForExit()).stdout).toContain('hunter2');
  const message = await failure(app.getByRole('textbox').count());
  expect(message).toMatch(/exited with code 9[\s\S]*Password •••/);
  expect(message).not.toContain('hunter2');
});

test('should refuse a screen that it cannot make', async () => {
  expect(await failure(startDesktop({ screen: { width: 1e6, height: 10 } }))).toContain('from 1 to 8192');
  expect(await failure(startDesktop({ screen: { scale: 0.5 } }))).toContain('scale must be a number from 1 to 4');
});
