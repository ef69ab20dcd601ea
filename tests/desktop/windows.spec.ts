import { existsSync } from 'node:fs';
import { loggedEvents, pythonApp } from '../support/fixture-app.js';
import { PAGE_OPENERS } from '../support/pages.js';
import { BRIEFLY, expect, failure, test } from '../support/test.js';

for (const toolkit of ['GTK 4', 'Qt 5 on X11']) {
  test(`should keep twins apart, resize them, and give the next window, in ${toolkit}`, async ({ desktop }) => {
    const twins = [await PAGE_OPENERS[toolkit](desktop, 'form'), await PAGE_OPENERS[toolkit](desktop, 'form')];
    for (const [index, app] of twins.entries()) await app.getByLabel('Name').fill(`twin ${index}`);
    for (const [index, app] of twins.entries()) await expect(app.getByLabel('Name')).toHaveValue(`twin ${index}`);
    await twins[0].window().resize(700, 600);
    await twins[1].window().maximize();
    await expect.poll(() => twins[1].window().boundingBox()).toEqual({ x: 0, y: 0, width: 1600, height: 1000 });

    expect(await failure(desktop.waitForEvent('window', BRIEFLY))).toContain('waiting for a window to open');
    const opened = desktop.waitForEvent('window', async (window) => (await window.title()) === 'Question');
    await twins[0].getByRole('button', { name: 'Open dialog' }).click();
    expect((await desktop.attach({ title: 'Question' })).pid).toBe(twins[0].pid);
    expect(await failure(desktop.attach({ title: 'Widgets' }))).toContain('several apps match');
    await (await opened).getByRole('button', { name: 'OK' }).click();
    expect(loggedEvents(desktop.home).at(-1)).toBe('click OK');
  });
}

for (const toolkit of ['gtk', 'qt']) {
  for (const x11 of [false, true]) {
    test(`should wait past the splash screen of ${toolkit}${x11 ? ' on X11' : ''}`, async ({ desktop }) => {
      const { command, args } = pythonApp('splash.py', toolkit);
      const app = await desktop.launch(command, { args, x11 });
      expect(await Promise.all(app.windows().map((window) => window.title()))).toEqual(['Main']);
      await desktop.keyboard.type('early');
      await expect(app.getByRole('textbox')).toHaveValue('early');
    });
  }
}

test('should run an app of GTK that allows only X11', async ({ desktop }) => {
  const code = `import ctypes, gi; gi.require_version('Gtk', '3.0')
ctypes.CDLL('libgdk-3.so.0').gdk_set_allowed_backends(b'x11')
from gi.repository import Gtk; Gtk.Window(child=Gtk.Label(label=type(Gtk.Window().get_display()).__name__)).show_all(); Gtk.main()`;
  const app = await desktop.launch('/usr/bin/python3', { args: ['-c', code] });
  await expect(app.getByText('X11Display')).toBeVisible();
});

test('should run an app that knows only X11, where it asks to be, and leave no socket behind', async ({ desktop }) => {
  const args = ['-geometry', '40x10+70+90', '-e', 'sh', '-c', 'read line; echo "$DISPLAY $line" >events.log'];
  const app = await desktop.launch('xterm', { args });
  expect(await app.window().boundingBox()).toMatchObject({ x: 70, y: 90 });
  await desktop.keyboard.type('Hello\n');
  await app.waitForExit();
  const [display, line] = loggedEvents(desktop.home)[0].slice(1).split(' ');
  expect(line).toBe('Hello');
  expect([`/tmp/.X11-unix/X${display}`, `/tmp/.X${display}-lock`].filter(existsSync)).toEqual([]);
});

test('should paste into xterm, which takes only the primary selection', async ({ desktop }) => {
  const app = await desktop.launch('xterm', { args: ['-e', 'sh', '-c', 'read line; echo "$line" >events.log'] });
  await app.window().paste('Grüße');
  await desktop.keyboard.press('Enter');
  await app.waitForExit();
  expect(loggedEvents(desktop.home)).toEqual(['Grüße']);
});

test('should wait past a splash screen for as long as it makes progress', async ({ desktop }) => {
  const { command, args } = pythonApp('splash.py', 'slow');
  expect(await (await desktop.launch(command, { args })).window().title()).toBe('Main');
});
