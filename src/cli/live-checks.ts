// Why the windows of a live desktop may have no tree.

import { messageOf } from '../base/errors.js';
import type { Bus } from '../session/dbus/bus.js';
import { registeredApps } from '../session/dbus/buses.js';
import type { Hyprland } from '../session/hyprland.js';
import {
  ACCESSIBILITY_SERVICE,
  connectAccessibilityBus,
  connectPlugin,
  withDesktopBus,
} from '../session/live-session.js';
import { adviseOnMissingTree } from '../sources/atspi/absence.js';

export type Finding = [name: string, problem: string | false, cure: string];

const SWITCH_ON = 'gsettings set org.gnome.desktop.interface toolkit-accessibility true';

async function isSwitchedOn(): Promise<boolean> {
  const question = { interface: 'org.freedesktop.DBus.Properties', member: 'Get', signature: 'ss' };
  const [{ value }] = await withDesktopBus((bus) =>
    bus.call<[{ value: boolean }]>({ ...ACCESSIBILITY_SERVICE, ...question, body: ['org.a11y.Status', 'IsEnabled'] }),
  );
  return value;
}

async function processesWithTrees(bus: Bus): Promise<number[]> {
  const pids = (await registeredApps(bus)).map((name) => bus.pidOf(name).catch(() => []));
  return (await Promise.all(pids)).flat();
}

async function inspect(hyprland: Hyprland): Promise<Finding[]> {
  const done = new Error('It has been closed.');
  const plugin = await connectPlugin(hyprland);
  plugin.close(done);
  const bus = await connectAccessibilityBus();
  const pids = await processesWithTrees(bus).finally(() => bus.close(done));
  const treeless = new Map(
    plugin.foreign.filter(({ pid }) => !pids.includes(pid)).map((window) => [window.pid, window]),
  );
  return [
    [
      'accessibility is on in the live desktop',
      !(await isSwitchedOn()) && 'Qt, Chromium and Firefox give no tree',
      SWITCH_ON,
    ],
    ...[...treeless.values()].flatMap((window): Finding[] => {
      const [name, fix] = [JSON.stringify(window.appId || window.title), adviseOnMissingTree(window.pid)];
      return fix ? [[`${name} has a tree`, 'it is not on the accessibility bus', `restart it ${fix}`]] : [];
    }),
  ];
}

export function checkLiveDesktop(hyprland: Hyprland): Promise<Finding[]> {
  return inspect(hyprland).catch((error) => [['the live desktop', messageOf(error), 'see docs/hyprland.md']]);
}
