import { join } from 'node:path';
import { startDesktop } from 'hands';
import { shell, writeWithFolders } from '../support/desktops.js';
import { fixtureApp, launchSketch } from '../support/fixture-app.js';
import { processesOf } from '../support/processes.js';
import { BRIEFLY, expect, failure, mayFailWith, test } from '../support/test.js';

const commandsOf = ({ home }) => processesOf(home).map(({ argv }) => argv[0]);

test('should run a command with its input, and give its status and output', async ({ desktop }) => {
  const script = 'wc -c; pwd; echo "$1" >&2; exit 3';
  expect(await desktop.run('sh', { args: ['-c', script, '-', '$é *'], input: Buffer.alloc(3e6), cwd: '/usr' })).toEqual(
    {
      code: 3,
      signal: null,
      stdout: '3000000\n/usr\n',
      stderr: '$é *\n',
    },
  );
  expect(await desktop.run('true', { input: 'x'.repeat(3e6) })).toMatchObject({ code: 0 });
  expect(await desktop.run('cat')).toMatchObject({ code: 0, stdout: '' });
  expect(await desktop.run('sh', { args: ['-c', 'kill -SEGV $$'] })).toMatchObject({ code: null, signal: 'SIGSEGV' });
  expect(await failure(desktop.run('ls -l'))).toMatch(
    /Cannot run "ls -l": it is not installed.*Arguments go in "args"/,
  );
  expect(await failure(desktop.run('ls', { cwd: '/nowhere' }))).toContain('/nowhere does not exist');
  expect(await failure(desktop.run('cat', { input: 5 }))).toContain('"input" must be a string or a Buffer');
});

test('should let a command open its streams by their names', async ({ desktop }) => {
  const args = ['-c', 'cat /dev/stdin >/dev/stdout; echo oh >/dev/stderr'];
  expect(await desktop.run('sh', { args, input: 'in' })).toEqual({
    code: 0,
    signal: null,
    stdout: 'in',
    stderr: 'oh\n',
  });
});

test('should give all the output of a command, or else refuse it', async ({ desktop }) => {
  expect((await shell(desktop, 'echo first; yes | head -c 7999994')).slice(0, 7)).toBe('first\ny');
  for (const script of ['yes | head -c 8000001', 'yes'])
    expect(await failure(shell(desktop, script))).toContain('has printed more than 8 million characters');
  expect(commandsOf(desktop)).not.toContain('yes');
});

test('should kill a command whose time is up, and show what it has printed', async ({ desktop }) => {
  const message = await failure(shell(desktop, 'echo waiting; sleep 600', { timeout: 500 }));
  expect(message).toMatch(/Timeout 500ms exceeded. sh was killed.\nIts last output:\n {2}waiting/);
  expect(commandsOf(desktop)).not.toContain('sleep');
});

test('should count a command that leaves a daemon as exited, and keep the daemon', async ({ desktop }) => {
  const args = ['-c', 'setsid sleep 600 & seq 20000; exit 4'];
  const app = await desktop.launch('sh', { args, waitFor: 'process' });
  for (const result of [await desktop.run('sh', { args }), await app.waitForExit()])
    expect(result).toMatchObject({ code: 4, stdout: expect.stringMatching(/\n20000\n$/) });
  expect(commandsOf(desktop).filter((name) => name === 'sleep')).toHaveLength(2);
});

test('should still tell the crash of an app that an exited launcher has left', async () => {
  const desktop = await startDesktop();
  const script = '(while [ ! -e go ]; do sleep 0.05; done; exec galculator) &';
  const app = await desktop.launch('sh', { args: ['-c', script], waitFor: 'process' });
  expect((await app.waitForExit()).code).toBe(0);
  await shell(desktop, 'touch go');
  await expect(app.getByRole('textbox')).toBeVisible();
  process.kill(app.pid, 'SIGABRT');
  expect(await failure(desktop.close())).toContain('was killed by SIGABRT');
});

for (const toolkit of ['gtk4', 'qt6']) {
  test(`${toolkit}: should give the output so far, and go on with the same locators after a restart`, async ({
    desktop,
    events,
  }) => {
    const code = `import atexit; atexit.register(log, 'exit'); print('ready', file=sys.stderr, flush=True)
button('Say', lambda: print('said é', end='', flush=True))
${toolkit === 'gtk4' ? "window.connect('close-request', lambda _: loop.quit())" : ''}`;
    const app = await launchSketch(desktop, toolkit, code);
    const [button, { pid }] = [app.window().getByRole('button', { name: 'Say' }), app];
    await button.click();
    await expect.poll(() => [app.stdout(), app.stderr()]).toEqual(['said é', expect.stringContaining('ready\n')]);
    await app.restart();
    expect([app.stdout(), app.pid === pid]).toEqual(['', false]);
    await button.click();
    await app.window().close();
    await app.waitForExit();
    await app.restart();
    await expect(button).toBeVisible();
    expect(events()).toEqual(['click Say', 'exit', 'click Say', 'exit']);
  });
}

test('should not let a restart hide a crash, before it or in the ending', async ({ desktop }) => {
  const app = await launchSketch(
    desktop,
    'gtk3',
    "button('Crash', crash); window.connect('destroy', lambda _: crash())",
  );
  await mayFailWith(app.getByRole('button').click(), 'SIGSEGV');
  for (let round = 0; round < 2; round++) {
    expect(await failure(app.restart())).toContain('was killed by SIGSEGV');
    await app.waitForExit();
    await app.restart();
    await expect(app.getByRole('button')).toBeVisible();
  }
  await app.close();
});

test('should not let a restart hide a crash in a slow shutdown', async ({ desktop }) => {
  const code = "window.connect('destroy', lambda _: later(2500, crash))";
  const app = await launchSketch(desktop, 'gtk3', code);
  await app.window().close();
  expect(await failure(app.restart())).toContain('was killed by SIGSEGV');
  await app.waitForExit();
});

test('should restart each App of a single-instance program with its own arguments', async ({ desktop }) => {
  for (const name of ['one', 'two']) writeWithFolders(join(desktop.home, name), name);
  await desktop.launch('mousepad', { args: ['one'] });
  const second = await desktop.launch('mousepad', { args: ['--opening-mode=window', 'two'] });
  await second.restart();
  await expect(second.window()).toHaveTitle(/two/);
});

test('should launch a desktop entry by its id or its path, and the object of the option', async ({ desktop }) => {
  const entry = (lines) => `\ufeff[Desktop Entry]\r\nType=Application\r\nName=My Echo\r\n${lines.join('\r\n')}\r\n`;
  const folder = join(desktop.home, '.local/share/applications');
  const exec = String.raw`Exec=sh -c "pwd; printf '<%%s>' \\"\\$@\\"" - %i %c %F last`;
  writeWithFolders(
    join(folder, 'my/org.example.Echo.desktop'),
    entry([exec, 'Icon=pen', 'Path=/usr', 'NoDisplay=true']),
  );
  writeWithFolders(join(folder, 'top.desktop'), entry(['Exec=top', 'Terminal=true']));
  for (const id of [
    'my-org.example.Echo',
    'my-org.example.Echo.desktop',
    join(folder, 'my/org.example.Echo.desktop'),
  ]) {
    const app = await desktop.launch(id, { args: ['a b', '%c'], waitFor: 'process' });
    expect((await app.waitForExit()).stdout).toBe('/usr\n<--icon><pen><My Echo><a b><%c><last>');
  }
  expect(await failure(desktop.launch('top.desktop'))).toContain('needs a terminal');
  expect(await failure(desktop.launch('none.desktop'))).toContain('There is no desktop entry none.desktop');
  expect(await failure(desktop.launch({ args: [] }))).toContain('The command must name a program');
  await expect((await desktop.launch('galculator.desktop')).window()).toHaveTitle('galculator');
  await expect((await desktop.launch(fixtureApp('gtk3'))).window()).toHaveTitle('Fixture');
});

test.describe('a locator handler', () => {
  const TIPS = `
def tip():
    dialog = Gtk.MessageDialog(transient_for=window, modal=True, title='Tip', text='Did you know?', buttons=Gtk.ButtonsType.OK)
    dialog.connect('response', lambda *_: (log('dismissed'), later(100, dialog.destroy)))
    dialog.show()
button('Work'); button('Show tip', tip); field('Name'); later(0, tip)`;

  async function launchWithTip(desktop) {
    const app = await launchSketch(desktop, 'gtk3', TIPS);
    const tip = app.getByRole('dialog');
    await tip.waitFor();
    return { app, tip, press: (name, options) => app.getByRole('button', { name, exact: true }).click(options) };
  }

  test('should run before an action and an assertion, also after a restart, until it is removed', async ({
    desktop,
    events,
  }) => {
    const { app, tip, press } = await launchWithTip(desktop);
    await app.addLocatorHandler(tip, (dialog) => dialog.getByRole('button').click());
    await press('Work');
    await press('Show tip');
    await expect(tip).toBeHidden();
    await app.restart();
    await expect.poll(() => tip.isVisible()).toBe(true);
    await app.getByLabel('Name').fill('a');
    expect(events()).toEqual(['dismissed', 'click Work', 'click Show tip', 'dismissed', 'dismissed', 'Name a']);
    await app.removeLocatorHandler(app.getByRole('dialog'));
    await press('Show tip');
    expect(await failure(press('Work', { timeout: 500 }))).toContain('the modal dialog "Tip" blocks');
  });

  test('should keep to times and noWaitAfter, and pass on its failure', async ({ desktop }) => {
    const { app, tip, press } = await launchWithTip(desktop);
    let runs = 0;
    await app.addLocatorHandler(tip, async () => runs++, { times: 1 });
    expect(await failure(press('Work', { timeout: 800 }))).toContain("waiting for getByRole('dialog') to be hidden");
    await app.addLocatorHandler(tip, async () => runs++, { times: 1, noWaitAfter: true });
    await expect(tip).toBeVisible();
    await expect(tip).toBeVisible();
    expect(runs).toBe(2);
    await app.addLocatorHandler(tip, () => Promise.reject(new Error('It broke.')));
    expect(await failure(press('Work'))).toContain('It broke.');
    expect(await failure(expect(tip).toBeVisible(BRIEFLY))).toContain('It broke.');
    expect(await failure(app.addLocatorHandler('Tip', async () => {}))).toContain('needs a locator');
    expect(await failure(app.addLocatorHandler(tip))).toContain('"handler" must be a function');
  });
});
