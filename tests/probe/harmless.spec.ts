// The probe never harms the app that it is loaded into.
import { execFileSync } from 'node:child_process';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fixtureApp, launchFixture, launchSketch, pythonApp, TOOLKITS } from '../support/fixture-app.js';
import { expect, failure, test } from '../support/test.js';
import { socketsOf, variableOf } from './client.js';

const press = (app, name = 'Pay') => app.getByRole('button', { name }).click();

function compile(desktop, name, source, ...flags) {
  const path = join(desktop.home, name);
  writeFileSync(`${path}.c`, source);
  execFileSync('cc', [`${path}.c`, '-o', path, ...flags]);
  return path;
}

for (const toolkit of TOOLKITS) {
  test(`${toolkit}: should look the same with the probe and without`, async ({ desktop }) => {
    const { command, args } = fixtureApp(toolkit);
    const prepare = async (probe) => {
      const app = await desktop.launch(command, { args, probe });
      await app.ariaSnapshot();
      await app.getByRole('checkbox', { name: 'Subscribe' }).check();
      await desktop.mouse.move(0, 0);
      return app;
    };
    const plain = await prepare(false);
    let picture = Buffer.alloc(0);
    const isStill = async () => {
      const before = picture;
      picture = await plain.screenshot();
      return picture.equals(before);
    };
    await expect.poll(isStill).toBe(true);
    await plain.close();
    const probed = await prepare(true);
    await expect.poll(async () => picture.equals(await probed.screenshot())).toBe(true);
  });
}

test('should keep its socket to the user, and have no thread', async ({ desktop }) => {
  const app = await launchFixture(desktop);
  const [socket] = socketsOf(app.pid);
  expect([socket, dirname(socket)].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o700]);
  const library = variableOf(app.pid, 'LD_PRELOAD').split(' ').at(-1);
  expect(execFileSync('nm', ['--dynamic', library], { encoding: 'utf8' })).not.toContain('pthread_create');
});

test('should load nothing with probe: false, and keep what the app preloads itself', async ({ desktop }) => {
  const without = await launchSketch(desktop, 'gtk3', "button('Pay')", { probe: false });
  expect(readFileSync(`/proc/${without.pid}/maps`, 'utf8')).not.toContain('hands-probe');
  const own = compile(desktop, 'own.so', 'int own;', '-shared', '-fPIC');
  const preload = [process.env.LD_PRELOAD, own].filter(Boolean).join(' ');
  const app = await launchSketch(desktop, 'gtk3', "button('Pay')", { env: { LD_PRELOAD: preload } });
  expect(readFileSync(`/proc/${app.pid}/maps`, 'utf8')).toMatch(/own\.so[\s\S]*hands-probe|hands-probe[\s\S]*own\.so/);
});

test.describe('with the option probe: false', () => {
  test.use({ probe: false });

  test('should load the probe only into an app that asks for it', async ({ desktop }) => {
    expect(variableOf((await launchFixture(desktop)).pid, 'HANDS_PROBE')).toBeUndefined();
    expect(socketsOf((await launchSketch(desktop, 'gtk3', '', { probe: true })).pid)).toHaveLength(1);
  });
});

test('should do nothing in a process without a toolkit', async ({ desktop }) => {
  const script = `import os, socket, time
socket.socket(socket.AF_UNIX).connect(os.path.expandvars('$XDG_RUNTIME_DIR/$WAYLAND_DISPLAY'))
print(os.listdir(os.environ['HANDS_PROBE']), len(os.listdir('/proc/self/task')))`;
  const app = await desktop.launch('/usr/bin/python3', { args: ['-c', script], waitFor: 'process' });
  expect(await app.waitForExit()).toMatchObject({ code: 0, stdout: "['hands-probe.so'] 1\n", stderr: '' });
});

/** A program that has a library of the toolkit's name, with a version from the future and all else as it really is. */
for (const [toolkit, library, source] of [
  ['gtk4', 'libgtk-4.so', 'unsigned gtk_get_minor_version(void) { return 98; }'],
  ['qt6', 'libQt6Gui.so', 'const char *qVersion(void) { return "6.98.0"; }'],
]) {
  test(`${toolkit}: should do nothing with a version that it does not know`, async ({ desktop, events }) => {
    const real = `-l:${library}.${toolkit === 'gtk4' ? 1 : 6}`;
    const future = compile(desktop, `${library}.future`, source, '-shared', '-fPIC', '-Wl,--no-as-needed', real);
    const code = "button('Pay')";
    const { command, args } = pythonApp('sketch.py', toolkit, code);
    const load = `import ctypes, runpy, sys; ctypes.CDLL(${JSON.stringify(future)}); sys.argv.pop(0)
sys.path.insert(0, ${JSON.stringify(dirname(args[1]))}); runpy.run_path(sys.argv[0])`;
    const app = await desktop.launch(command, { args: ['-B', '-c', load, ...args.slice(1)] });
    await press(app);
    expect([socketsOf(app.pid), events()]).toEqual([[], ['click Pay']]);
  });
}

test('should work in a child that is an app too, and leave a forked one alone', async ({ desktop, events }) => {
  const app = await launchSketch(
    desktop,
    'gtk3',
    `import subprocess, time
def fork():
    if os.fork() == 0: time.sleep(30); os._exit(0)
button('Fork', fork); button('Shell', lambda: log(subprocess.getoutput('echo fine')))
button('Child', lambda: subprocess.Popen([sys.executable, '-B', sys.argv[0], 'qt6', "button('Pay').setObjectName('pay')"]))`,
  );
  for (const name of ['Fork', 'Shell', 'Child']) await press(app, name);
  await app.getByTestId('pay').click();
  expect(events()).toEqual(['click Fork', 'click Shell', 'fine', 'click Child', 'click Pay']);
});

const C_APP = `#include <stdio.h>
#include <stdlib.h>
void gtk_init(void *, void *), gtk_main(void), gtk_container_add(void *, void *), gtk_widget_show_all(void *);
void *gtk_window_new(int), *gtk_button_new_with_label(const char *);
void g_signal_connect_data(void *, const char *, void (*)(void), void *, void *, int);
#ifdef OWN_OPTIONS
const char *__asan_default_options(void) { return "detect_leaks=0"; }
#endif
static void overflow(void) { volatile char *bytes = malloc(4); bytes[4] = 1; }
int main(void) {
  gtk_init(NULL, NULL);
  void *window = gtk_window_new(0), *button = gtk_button_new_with_label("Pay");
  g_signal_connect_data(button, "clicked", overflow, NULL, NULL, 0);
  gtk_container_add(window, button);
  gtk_widget_show_all(window);
  gtk_main();
}`;

for (const [title, flag, wrapper] of [
  ['that has its own default options', '-DOWN_OPTIONS', 'exec "$0"'],
  ['behind a wrapper that sets its options', '-DNOTHING', 'ASAN_OPTIONS=detect_leaks=0 exec "$0"'],
]) {
  test(`should work in an app built with AddressSanitizer ${title}`, async ({ desktop }) => {
    const path = compile(
      desktop,
      'app',
      C_APP,
      flag,
      '-fsanitize=address',
      '-l:libgtk-3.so.0',
      '-l:libgobject-2.0.so.0',
    );
    const app = await desktop.launch('sh', { args: ['-c', wrapper, path] });
    await expect(app.getByRole('button')).toHaveAttribute('label', 'Pay');
    const exit = app.waitForExit();
    await press(app);
    expect((await exit).stderr).toContain('AddressSanitizer: heap-buffer-overflow');
  });
}

test("should work without GLib's main loop in Qt, and in a second QApplication", async ({ desktop, events }) => {
  const app = await launchSketch(desktop, 'qt6', "button('Pay').setObjectName('pay')", { env: { QT_NO_GLIB: '1' } });
  await app.getByTestId('pay').click();
  const script = `from PyQt6.QtWidgets import *
first = QApplication([]); first.processEvents(); del first
second = QApplication([]); button = QPushButton('Again', objectName='again'); button.show(); second.exec()`;
  await expect((await desktop.launch('/usr/bin/python3', { args: ['-c', script] })).getByTestId('again')).toBeVisible();
  expect(events()).toEqual(['click Pay']);
});

test('should still click in a GTK 3 app that takes its events past the probe', async ({ desktop, events }) => {
  const code = "Gdk.event_handler_set(lambda event: Gtk.main_do_event(event)); button('Pay')";
  await press(await launchSketch(desktop, 'gtk3', code));
  expect(events()).toEqual(['click Pay']);
});

for (const toolkit of ['gtk4', 'qt6']) {
  test(`${toolkit}: should time out while the main loop hangs, and go on afterwards`, async ({ desktop, events }) => {
    const app = await launchSketch(desktop, toolkit, "button('Pay')");
    await press(app);
    process.kill(app.pid, 'SIGSTOP');
    const message = await failure(app.getByRole('button').click({ timeout: 500 })).finally(() =>
      process.kill(app.pid, 'SIGCONT'),
    );
    expect(message).toMatch(/not responding/);
    await press(app);
    expect(events()).toEqual(['click Pay', 'click Pay']);
  });
}
