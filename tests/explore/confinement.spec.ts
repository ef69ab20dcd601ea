import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, startDesktop, test } from 'hands';
import { pythonApp } from '../support/fixture-app.js';

const app = (toolkit, code) => pythonApp('sketch.py', toolkit, code);

/** Resolves to those of the commands that succeed when an app runs them. */
async function succeeding(options, commands) {
  const desktop = await startDesktop(options);
  const { command, ...launch } = app(
    'gtk3',
    `import os\nfor name, command in ${JSON.stringify(Object.entries(commands))}:\n  if os.system(command) == 0: print(name, flush=True)\nlabel('Done')`,
  );
  try {
    return (await desktop.launch(command, launch))
      .stdout()
      .split('\n')
      .filter((line) => line in commands);
  } finally {
    await desktop.close();
  }
}

test('should let a confined app write in its own home folder, and reach nothing of the user', async () => {
  const folders = [homedir(), '/tmp', '/var/tmp'].map((parent) => mkdtempSync(join(parent, 'hands-test-')));
  const [home, temporary, lasting] = folders;
  for (const folder of folders) writeFileSync(join(folder, 'secret'), '');
  const servers = [createServer().listen(0, '127.0.0.1'), createServer().listen(join(temporary, 'socket'))];
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const connecting = (family, address) =>
    `/usr/bin/python3 -c "import socket; socket.socket(socket.${family}).connect(${address})"`;
  const commands = {
    'write at home': 'touch ~/own',
    "read the user's home": `cat ${home}/secret`,
    'read /tmp': `cat ${temporary}/secret`,
    'read /var/tmp': `cat ${lasting}/secret`,
    "write in the user's home": `touch ${home}/new`,
    'write beside the app': `test -w ${import.meta.dirname}`,
    'use the network': connecting('AF_INET', `('127.0.0.1', ${servers[0].address().port})`),
    'use a socket': connecting('AF_UNIX', `'${temporary}/socket'`),
    'see the test': `test -e /proc/${process.pid}/root${home}/secret`,
  };
  try {
    expect(await succeeding({ confine: true }, commands)).toEqual(['write at home']);
    expect(await succeeding({ confine: { readable: [home] } }, commands)).toEqual([
      'write at home',
      "read the user's home",
    ]);
    expect(existsSync(join(home, 'new'))).toBe(false);
    expect(await succeeding({}, commands)).toEqual(Object.keys(commands));
  } finally {
    for (const server of servers) server.close();
    for (const folder of folders) rmSync(folder, { recursive: true });
  }
});

test('should refuse to confine an app in the real home folder', () =>
  expect(startDesktop({ confine: true, useRealHome: true })).rejects.toThrow('A confined app can use neither'));

test.describe(() => {
  test.use({ confine: true });

  test('should say that a program is missing, and not that it has failed', async ({ desktop }) => {
    await expect(desktop.launch('no-such-app')).rejects.toThrow('"no-such-app": it is not installed, or not on PATH');
    await expect(desktop.run('/usr/bin/no-such-app')).rejects.toThrow('there is no executable file of that name');
  });

  for (const x11 of [false, true])
    test(`should drive a confined app ${x11 ? 'on X11' : 'on Wayland'} with the probe, and tell how it has crashed`, async ({
      desktop,
    }) => {
      const { command, ...launch } = app(
        'gtk3',
        "import os\ncombo = Gtk.ComboBoxText(); combo.get_accessible().set_name('Unit'); add(combo)\nfor unit in 'ab': combo.append_text(unit)\ncombo.set_active(0); button('Crash', os.abort)",
      );
      const confined = await desktop.launch(command, { ...launch, x11 });
      // Only the probe tells a name that the app has given from one that GTK has taken from the choice.
      await confined.getByRole('combobox', { name: 'Unit' }).selectOption('b');
      await expect(confined.getByRole('combobox', { name: 'Unit' })).toHaveValue('b');
      await expect(confined.getByRole('combobox')).toPassAccessibilityAudit();
      const exit = confined.waitForExit();
      await confined
        .getByRole('button', { name: 'Crash' })
        .click()
        .catch(() => {});
      expect(await exit).toMatchObject({ signal: 'SIGABRT' });
    });
});
