import { execFileSync } from 'node:child_process';
import { chmodSync, copyFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DISPLAYS, withDesktop } from '../support/desktops.js';
import { launchSketch, pythonApp } from '../support/fixture-app.js';
import { test as projectTest, ROOT, spec } from '../support/project.js';
import { expect, failure, test } from '../support/test.js';
import { readTrace } from '../support/traces.js';

function buildFaulty(...flags) {
  const program = test.info().outputPath('faulty');
  execFileSync('cc', ['-g', '-pthread', ...flags, join(ROOT, 'tests/apps/faulty.c'), '-o', program]);
  return program;
}

/** What the app has logged by the time that its desktop has closed. Its log lies outside the home. */
async function logAfterClose(toolkit, code, options, meanwhile) {
  const path = test.info().outputPath('log');
  const own = `import time, atexit
def log(*words): print(*words, file=open(${JSON.stringify(path)}, 'a'))
atexit.register(log, 'exit')
${code}`;
  await withDesktop({}, async (desktop) => {
    const app = await launchSketch(desktop, toolkit, own, options);
    await meanwhile?.(app);
  });
  return readFileSync(path, { encoding: 'utf8', flag: 'a+' }).split('\n').slice(0, -1);
}

const ON_TERM = "GLib.unix_signal_add(0, signal.SIGTERM, lambda: (log('SIGTERM'), loop.quit()))";

for (const [display, options] of DISPLAYS) {
  test(`should close a dialog, then its window, and wait for a slow exit, on ${display}`, async () => {
    const code = `${ON_TERM}
dialog = Gtk.Dialog(transient_for=window, modal=True, title='Options'); later(0, dialog.show)
dialog.connect('destroy', lambda _: log('dialog'))
window.connect('destroy', lambda _: (log('window'), later(20, lambda: (time.sleep(0.6), loop.quit()))))`;
    const lines = await logAfterClose('gtk3', code, options, (app) => app.getByRole('dialog').waitFor());
    expect(lines).toEqual(['dialog', 'window', 'exit']);
  });
}

test('should answer no question about saving, and send SIGTERM', async () => {
  const code = `${ON_TERM}
def ask(*_):
    log('asked')
    log('answered', Gtk.MessageDialog(transient_for=window, text='Save changes?', buttons=Gtk.ButtonsType.YES_NO).run())
GLib.unix_signal_add(-1, signal.SIGTERM, lambda: (log('SIGTERM'), os._exit(0)))
window.connect('delete-event', ask)`;
  expect(await logAfterClose('gtk3', code)).toEqual(['asked', 'SIGTERM']);
});

test('should send SIGTERM to an app that outlives its window, and kill one that ignores that', async () => {
  expect(await logAfterClose('gtk4', ON_TERM)).toEqual(['SIGTERM', 'exit']);
  const stubborn = `signal.signal(signal.SIGTERM, signal.SIG_IGN)
window.closeEvent = lambda event: (log('asked'), event.ignore(), QMessageBox.question(window, 'Quit', 'Save?'))`;
  expect((await logAfterClose('qt6', stubborn)).slice(2)).toEqual(['asked']);
});

test('should ask an app to close that is slow but working', async () => {
  const code = `def work():
    start = time.time()
    while time.time() - start < 3: pass
button('Work', lambda: later(300, lambda: (log('busy'), work())))
window.connect('destroy', lambda _: loop.quit())`;
  const lines = await logAfterClose('gtk3', code, {}, async (app) => {
    await app.getByText('Work').click();
    await expect.poll(() => existsSync(test.info().outputPath('log'))).toBe(true);
  });
  expect(lines).toEqual(['busy', 'exit']);
});

test("should count an exit code after SIGTERM only with a sanitizer's report", async () => {
  const restart = (report) =>
    withDesktop({}, async (desktop) => {
      const code = `GLib.unix_signal_add(0, signal.SIGTERM, lambda: (print('${report}', file=sys.stderr, flush=True), os._exit(23)))`;
      await (await launchSketch(desktop, 'gtk4', code)).restart();
    });
  await restart('SUMMARY: UndefinedBehaviorSanitizer: undefined-behavior');
  expect(await failure(restart('SUMMARY: AddressSanitizer: 8 byte(s) leaked'))).toContain('exited with code 23');
});

for (const [fault, signal, frames] of [
  ['null', 'SIGSEGV', /Main thread "faulty":\s+#0 write_through_null at \S+faulty.c:13\s+#1 main at/],
  ['thread', 'SIGSEGV', /\n\s+Thread "faulty":\s+#0 write_through_null at \S+faulty.c:13/],
  ['race', 'SIGSEGV', /#0 write_through_null at/],
  ['overflow', 'SIGSEGV', /#63 recurse_for_ever .*\s+\(further frames are left out\)/],
  ['abort', 'SIGABRT', /abort\b.*\s+#\d main at/],
  ['handler', 'SIGSEGV', /write_through_null at \S+faulty.c:13/],
]) {
  test(`should give the backtrace of a crash before any window: ${fault}`, async ({ desktop }) => {
    const message = await failure(desktop.launch(buildFaulty(), { args: [fault], probe: false }));
    expect(message).toContain(`was killed by ${signal} before it showed a window`);
    expect(message).toMatch(frames);
  });
}

test('should leave a fault that the app handles to the app, and trace nothing if told not to', async ({ desktop }) => {
  const app = await desktop.launch(buildFaulty(), { args: ['survives'], waitFor: 'process' });
  expect(await app.waitForExit()).toEqual({ code: 0, signal: null, stdout: '', stderr: '' });
  const untraced = await desktop.launch('galculator', { backtraces: false });
  expect(readFileSync(`/proc/${untraced.pid}/status`, 'utf8')).toContain('TracerPid:\t0\n');
});

test('should give the backtrace of an app behind a wrapper that hides its status', async ({ desktop }) => {
  const { command, args } = pythonApp('sketch.py', 'qt6', "import ctypes; button('Go', lambda: ctypes.string_at(0))");
  const app = await desktop.launch('sh', { args: ['-c', '"$@"; sleep 0.1', '-', command, ...args] });
  const message = await failure(
    app
      .getByRole('button')
      .click()
      .then(() => app.getByText('never').waitFor()),
  );
  expect(message).toMatch(
    /killed by SIGSEGV[\s\S]*Its backtrace:[\s\S]*QAbstractButton::mouseReleaseEvent\(QMouseEvent\*\) in libQt6Widgets/,
  );
  await app.waitForExit();
});

for (const flags of ['-fsanitize=address', '-fsanitize=leak', '-fsanitize=address -static-libasan']) {
  test(`should let LeakSanitizer trace its own process, with ${flags}`, async ({ desktop }) => {
    const args = ['-c', 'exec "$0" leak', buildFaulty(...flags.split(' '), '-fno-builtin')];
    const { stderr } = await (await desktop.launch('sh', { args, waitFor: 'process' })).waitForExit();
    expect(stderr).toContain('detected memory leaks');
  });
}

test('should let go of a program that is to get privileges, with its arguments and variables', async ({ desktop }) => {
  const program = join(desktop.home, 'grep');
  copyFileSync('/usr/bin/grep', program);
  const traces = async () => {
    const args = [
      '-c',
      'exec "$0" -aoh -e "TracerPid:.*" -e "MARK=[a-z]*" /proc/self/status /proc/self/environ',
      program,
    ];
    const app = await desktop.launch('sh', { args, env: { MARK: 'kept' }, waitFor: 'process' });
    return (await app.waitForExit()).stdout;
  };
  expect(await traces()).toMatch(/^TracerPid:\t[1-9]/);
  chmodSync(program, 0o2755);
  expect(await traces()).toBe('TracerPid:\t0\nMARK=kept\n');
});

for (const backtraces of [true, false]) {
  test(`should give the stacks of a hung app, which then goes on, with backtraces: ${backtraces}`, async ({
    desktop,
    events,
  }) => {
    const code = `import threading, time
for _ in range(3): threading.Thread(target=time.sleep, args=[600], daemon=True).start()
os.mkfifo('gate'); button('Hang', lambda: open('gate').read()); button('Other')`;
    const app = await launchSketch(desktop, 'gtk3', code, { backtraces });
    const message = await failure(app.getByText('Hang').click({ timeout: 1000 }));
    expect(message).toMatch(
      /is not responding[\s\S]*The stacks of its threads:\n {2}Main thread "python3":\n[\s\S]*g_signal_emit/,
    );
    expect(message).toMatch(/Thread "python3", and 2 more with the same stack:\n( +#.*\n)*.*nanosleep/);
    await desktop.run('sh', { args: ['-c', 'echo >gate'] });
    await app.getByText('Other').click();
    expect(events()).toEqual(['click Hang', 'click Other']);
    expect(/TracerPid:\t0\n/.test(readFileSync(`/proc/${app.pid}/status`, 'utf8'))).toBe(!backtraces);
  });
}

test('should give the stacks of an app that shows no window, or does not exit', async ({ desktop }) => {
  const args = ['-c', 'sleep 600; true'];
  const stacks = /The stacks of its threads:\n {2}Main thread "sleep":\n( +#.*\n)*.*nanosleep/;
  expect(await failure(desktop.launch('sh', { args, timeout: 500 }))).toMatch(stacks);
  const app = await desktop.launch('sh', { args, waitFor: 'process' });
  expect(await failure(app.waitForExit({ timeout: 500 }))).toMatch(stacks);
});

const FAULTY = pythonApp(
  'sketch.py',
  'gtk3',
  `import ctypes, time
button('Crash', lambda: ctypes.string_at(0)); button('Hang', lambda: later(50, lambda: time.sleep(600)))
window.connect('destroy', lambda _: ctypes.string_at(0))`,
);

projectTest('should have a backtrace in the error, the report and the trace', async ({ project }) => {
  project.write({ 'a.spec.ts': spec(FAULTY, `test('a', ({ app }) => app.getByText('Crash').click());`) });
  const { errors, attachments } = await project.resultOf(['--trace=on']);
  const attached = (wanted) => attachments.find(({ name }) => name === wanted).path;
  const { ofType } = await readTrace(attached('trace'));
  const inTrace = ofType('console').map(({ text }) => text);
  for (const text of [errors[0].message, readFileSync(attached('python3 output'), 'utf8'), inTrace.join()])
    expect(text).toMatch(/SIGSEGV[\s\S]*Its backtrace:[\s\S]*g_signal_emit/);
  expect(errors).toHaveLength(1);
});

projectTest(
  'should report a crash in teardown without failing, and add stacks to any failure of a hung app',
  async ({ project }) => {
    project.write({
      'a.spec.ts': spec(
        FAULTY,
        `test('ends badly', ({ app }) => expect(app.getByText('Crash')).toBeVisible());
      test('hangs', async ({ app, desktop }) => {
        await app.getByText('Hang').click();
        await desktop.run('secret-tool', { args: ['lookup', 'a', 'b'] });
        await expect.poll(() => app.stdout(), { timeout: 300 }).toBe('done');
      });`,
      ),
    });
    const { output } = await project.hands(['test']);
    expect(output).toMatch(/1 failed[\s\S]*1 passed/);
    expect(output).toMatch(
      /asked to end, which fails no test:\n.*python3 was killed by SIGSEGV\. .*ends badly\)\n\n?(?! {4})/,
    );
    expect(output).toMatch(/Expected: "done"[\s\S]*keyring: true[\s\S]*python3 is not responding[\s\S]*nanosleep/);
  },
);
