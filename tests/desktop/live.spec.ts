// A live desktop, as far as that needs no Hyprland. tests/hyprland has the rest.

import { connectDesktop, defineConfig, expect, startDesktop, test } from 'hands';
import { Bus } from '../../dist/session/dbus/bus.js';
import { REGISTRY, registerEvent } from '../../dist/session/dbus/buses.js';
import { startPrivateSession } from '../../dist/session/private-session.js';
import { seatSettings } from '../../dist/session/settings.js';
import { leaveListenerOn } from '../../dist/session/standing-listener.js';
import { TOOLKIT_MODULES } from '../../dist/sources/atspi/toolkits/index.js';
import { tap } from '../protocol/harness.js';
import { pythonApp } from '../support/fixture-app.js';

test('should name an option that a live desktop cannot honour', async () => {
  for (const [name, value] of Object.entries({
    screen: { width: 800 },
    portals: true,
    globalMenu: true,
    keyboardLayout: 'de',
  }))
    await expect(connectDesktop({ [name]: value })).rejects.toThrow(`cannot honour the option ${name}`);
  await expect(connectDesktop({ workspace: '3; exec x' })).rejects.toThrow('workspace must be such as');
  await expect(startDesktop({ seat: 'sway' })).rejects.toThrow("seat must be 'private' or 'hyprland'");
});

test('should give a live desktop one worker', () => {
  const use = { seat: 'hyprland' };
  expect(defineConfig({ workers: 4, use }).workers).toBe(1);
  expect(defineConfig({ workers: 4, projects: [{ use }, {}] })).toMatchObject({
    workers: 4,
    projects: [{ workers: 1 }, {}],
  });
});

test('should not crash a GTK 3 app by leaving its bus while it handles a key', async () => {
  const seat = await startPrivateSession(seatSettings({}), TOOLKIT_MODULES);
  const { accessibilityBus: bus, client } = seat;
  try {
    const leaver = await Bus.connect(bus.socketPath, async () => new Error('lost'));
    await leaveListenerOn(leaver);
    await leaver.call(registerEvent('focus:'));
    const { command, args } = pythonApp('probe.py', 'Diary', '#fff', '200', '200');
    // As GLib does from 2.76 on, so that freed memory is overwritten.
    const app = seat.run([command, ...args], { cwd: '/', env: { G_SLICE: 'always-malloc' } });
    await expect.poll(() => client.windows).toHaveLength(1);
    const type = (key) => client.input(tap(key));
    await type('a');
    await expect.poll(() => app.output.all).toContain('up a');

    // The app waits half a second for the registry's answer to each key.
    process.kill(await bus.pidOf(REGISTRY), 'SIGSTOP');
    await type('b');
    await expect.poll(() => app.output.all, { intervals: [10] }).toContain('down b');
    leaver.close(new Error('left'));
    await expect.poll(() => app.isGone || app.output.all.includes('up b')).toBe(true);
    expect([...app.exits.values()]).toEqual([]);
  } finally {
    await seat.close();
  }
});
