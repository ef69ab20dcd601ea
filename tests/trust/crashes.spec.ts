// A crash fails the test, whichever of the app's processes it is in, and whoever gets its status.
import { expect, startDesktop } from 'hands';
import { commandLineOf, descendantsOf } from '../../dist/base/processes.js';
import { openInChromium, openInFirefox, openPage } from '../support/browsers.js';
import { launchSketch, pythonApp } from '../support/fixture-app.js';
import { test } from '../support/project.js';
import { failure, mayFailWith } from '../support/test.js';

const commandOf = (code) => {
  const { command, args } = pythonApp('sketch.py', 'gtk3', code);
  return [command, ...args];
};

const runInShell = (desktop, script, code) => desktop.launch('sh', { args: ['-c', script, 'sh', ...commandOf(code)] });

for (const [ending, status] of [
  ['crash', 'was killed by SIGSEGV'],
  ['lambda: os._exit(3)', 'exited with code 3'],
]) {
  test(`should see through a wrapper that an app ${status}`, async () => {
    const desktop = await startDesktop();
    const app = await runInShell(desktop, '"$@" | cat', `label('Error'); button('Export', ${ending})`);
    await mayFailWith(app.getByRole('button').click(), status);
    expect((await desktop.end()).map(({ message }) => message).join()).toContain(status);
  });
}

for (const [title, script, ending, status] of [
  ['a failure that its wrapper outlives', '"$@"; sleep 30', 'os._exit(1)', 'exited with code 1'],
  ['a failure that no restart follows', '"$@"; sleep 30', 'os._exit(3)', 'exited with code 3'],
  ['a broken pipe', '"$@"; true', '(signal.signal(13, signal.SIG_DFL), signal.raise_signal(13))', 'killed by SIGPIPE'],
]) {
  test(`should tell ${title} behind a wrapper`, async () => {
    const desktop = await startDesktop();
    const app = await runInShell(desktop, script, `button('Go', lambda: ${ending})`);
    await mayFailWith(app.getByRole('button').click(), status);
    await mayFailWith(app.close(), status);
    expect((await desktop.end()).map(({ message }) => message)).toEqual([expect.stringContaining(status)]);
  });
}

test('should let a test expect the failure of an app whose wrapper goes on', async () => {
  const desktop = await startDesktop();
  const app = await runInShell(desktop, '"$@"; sleep 60', `button('Go', lambda: os._exit(3))`);
  await app.getByRole('button').click();
  expect(await app.waitForExit()).toMatchObject({ code: 3 });
  expect(await desktop.end()).toEqual([]);
});

const RESTARTING = `label('Run ' + os.environ['RUN']); button('Restart', lambda: os._exit(81)); button('Quit', lambda: os._exit(0))`;

test('should take no exit that a restart follows for a failure', async () => {
  const desktop = await startDesktop();
  const app = await runInShell(desktop, 'RUN=1 "$@"; RUN=2 "$@"', RESTARTING);
  await app.getByRole('button', { name: 'Restart' }).click();
  await expect(app.getByText('Run 2')).toBeVisible();
  await app.getByRole('button', { name: 'Quit' }).click();
  expect(await app.waitForExit()).toMatchObject({ code: 0 });
  expect(await desktop.end()).toEqual([]);
});

test('should wait for a slow restart at the end of a test', async () => {
  const desktop = await startDesktop();
  const app = await runInShell(desktop, 'RUN=1 "$@"; sleep 1.5; RUN=2 "$@"', RESTARTING);
  await app.getByRole('button', { name: 'Restart' }).click();
  expect(await desktop.end()).toEqual([]);
});

test('should give the crash of a page as the outcome of its app', async () => {
  await using desktop = await startDesktop();
  const app = await openPage(desktop, '<p>Error</p>');
  await expect(app.getByText('Error')).toBeVisible();
  for (const pid of descendantsOf(app.pid).filter((each) => commandLineOf(each).includes('--type=renderer')))
    process.kill(pid, 'SIGSEGV');
  await expect(() =>
    expect(app.getByText('Error').isHidden()).rejects.toThrow('its renderer was killed by SIGSEGV'),
  ).toPass();
  process.kill(app.pid, 'SIGTERM');
  expect(await app.waitForExit()).toMatchObject({ code: null, signal: 'SIGSEGV' });
});

test('should not take an element that went with a child process for hidden', async () => {
  await using desktop = await startDesktop();
  const child = JSON.stringify(commandOf(`label('Error'); button('Export', crash)`));
  const app = await launchSketch(
    desktop,
    'gtk3',
    `import subprocess, threading; threading.Thread(target=subprocess.run, args=[${child}]).start(); label('Main')`,
  );
  await mayFailWith(app.getByRole('button', { name: 'Export' }).click(), 'was killed by SIGSEGV');
  expect(await failure(expect(app.getByText('Error')).toBeHidden())).toContain('was killed by SIGSEGV');
});

test('should take neither the answer of a dialog nor the dismissal of a helper for a crash', async () => {
  const desktop = await startDesktop();
  const [question, helper] = [`button('No', lambda: os._exit(1))`, `label('Working')`].map((code) =>
    JSON.stringify(commandOf(code)),
  );
  const app = await launchSketch(
    desktop,
    'gtk3',
    `import subprocess; helper = subprocess.Popen(${helper}); button('Stop', lambda: (helper.terminate(), helper.wait(), subprocess.Popen(${question})))`,
  );
  await expect(app.getByText('Working')).toBeVisible();
  await app.getByRole('button', { name: 'Stop' }).click();
  await app.getByRole('button', { name: 'No' }).click();
  await expect(app.getByRole('button')).toHaveCount(1);
  expect(await desktop.end()).toEqual([]);
});

test('should not take the answer of a dialog for a crash when the app ends without having collected it', async () => {
  const desktop = await startDesktop();
  const question = JSON.stringify(commandOf(`button('No', lambda: os._exit(1))`));
  const app = await launchSketch(
    desktop,
    'gtk3',
    `import subprocess; asked = []
button('Ask', lambda: asked.append(subprocess.Popen(${question}))); button('Quit', lambda: os._exit(0))`,
  );
  await app.getByRole('button', { name: 'Ask' }).click();
  await app.getByRole('button', { name: 'No' }).click();
  await expect(app.getByRole('button')).toHaveCount(2);
  await app.getByRole('button', { name: 'Quit' }).click();
  expect(await app.waitForExit()).toMatchObject({ code: 0 });
  expect(await desktop.end()).toEqual([]);
});

test('should wait for a slow shutdown to crash', async () => {
  const desktop = await startDesktop();
  const app = await launchSketch(desktop, 'gtk3', `button('Quit', lambda: (window.destroy(), later(2500, crash)))`);
  await app.getByRole('button').click();
  await expect(app.window()).toBeHidden();
  expect(await failure(desktop.close())).toContain('was killed by SIGSEGV');
});

for (const [browser, open, signal, isRenderer] of [
  ['Chromium', openInChromium, 'SIGSEGV', /--type=renderer/],
  ['Chromium', openInChromium, 'SIGKILL', /--type=renderer/],
  ['Firefox', openInFirefox, 'SIGSEGV', /-contentproc.* tab$/],
]) {
  test(`should fail when a renderer of ${browser} gets ${signal}`, async () => {
    const desktop = await startDesktop();
    const app = await openPage(desktop, '<p>Error</p>', open);
    await expect(app.getByText('Error')).toBeVisible();
    for (const pid of descendantsOf(app.pid).filter((each) => isRenderer.test(commandLineOf(each).trim())))
      process.kill(pid, signal);
    await expect(async () =>
      expect(await failure(app.getByText('Error').isHidden())).toContain(`its renderer was killed by ${signal}`),
    ).toPass();
    expect(await desktop.end()).toHaveLength(1);
  });
}

test('should take no renderer that a browser has ended itself for a crash', async () => {
  const desktop = await startDesktop();
  const app = await openPage(desktop, '<p>First</p>');
  const page = await app.page();
  for (const address of ['chrome://version', 'data:text/html,Second']) {
    const tab = await page.context().newPage();
    await tab.goto(address);
    await tab.close();
  }
  await page.goto('data:text/html,Third');
  await expect(app.getByText('Third', { exact: true }).first()).toBeVisible();
  expect(await desktop.end()).toEqual([]);
});

test('should learn a hidden status by tracing, on a kernel that keeps none', async ({ project }) => {
  const [crashing, stopped] = [`button('Export', crash)`, `label('Still')`].map((code) =>
    JSON.stringify(['-c', '"$@" | cat', 'sh', ...commandOf(code)]),
  );
  project.write({
    'trace.js': `import { readFileSync } from 'node:fs';
      import { expect, startDesktop } from 'hands';
      const desktop = await startDesktop();
      const still = await desktop.launch('sh', { args: ${stopped} });
      console.log(/TracerPid:\\s+[1-9]/.test(readFileSync('/proc/' + still.pid + '/status', 'utf8')) ? 'traced' : 'free');
      process.kill(still.pid, 'SIGSTOP');
      await still.getByText('Still').hover().catch(({ message }) => console.log(message));
      process.kill(still.pid, 'SIGCONT');
      await expect(still.getByText('Still')).toBeVisible();
      await still.close();
      const app = await desktop.launch('sh', { args: ${crashing} });
      await app.getByRole('button').click().catch(({ message }) => expect(message).toContain('SIGSEGV'));
      console.log(JSON.stringify(await app.waitForExit()));
      await desktop.close();`,
  });
  const { code, output } = await project.start(['setarch', '--uname-2.6', process.execPath, 'trace.js']).finished;
  expect(output).toMatch(/^traced\n.*stopped by a signal.*"signal":"SIGSEGV"/s);
  expect([code, project.leftovers()]).toEqual([0, []]);
});
