// The list of toolkit modules, and what generic code derives from it.

import { expect, test } from '@playwright/test';
import { seatSettings } from '../../../src/session/settings.js';
import { chromiumLauncher } from '../../../src/sources/atspi/toolkits/chromium/launcher.js';
import { firefoxLauncher } from '../../../src/sources/atspi/toolkits/firefox/launcher.js';
import { askModules, TOOLKIT_MODULES, toolkitFor } from '../../../src/sources/atspi/toolkits/index.js';
import type { LaunchRequest } from '../../../src/sources/atspi/toolkits/launcher.js';

const REQUEST: LaunchRequest = {
  path: 'app',
  args: [],
  env: {},
  options: {},
  inheritsFiles: true,
  needsDarkFlag: false,
  scratch: '/scratch',
};

test('should let no two modules set the same variable or write the same file', () => {
  const settings = seatSettings({ portals: true, globalMenu: true }, '/');
  const names = TOOLKIT_MODULES.flatMap(({ environment, homeFiles }) =>
    Object.keys({
      ...environment?.variables?.(settings, { home: '/home', temporary: '/tmp' }),
      ...environment?.x11,
      ...homeFiles?.(settings),
    }),
  );
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});

test('should give an app of an unknown toolkit the defaults', () => {
  const process = { pid: 1, language: () => 'C', usesLibrary: () => false, isBusy: () => false };
  expect(toolkitFor('Clutter', '1.0', process)).toMatchObject({
    name: 'Clutter 1.0',
    announcesChanges: false,
    isBrowser: false,
  });
});

test("should find GLib's criticals and Qt's failed assertions, but no warnings", () => {
  const parse = (line: string): string | undefined => askModules((module) => module.parseCritical?.(line));
  expect(parse('(app:12): Gtk-CRITICAL **: 12:00:01.234: gtk_widget_show: failed')).toBe(
    'Gtk-CRITICAL: gtk_widget_show: failed',
  );
  expect(parse('ASSERT: "index >= 0" in file list.h')).toBe('ASSERT: "index >= 0" in file list.h');
  expect(parse('(app:12): Gtk-WARNING **: 12:00:01.234: no theme')).toBeUndefined();
});

test('should open a way into the pages of a browser only where that is safe and wanted', () => {
  expect(chromiumLauncher.prepare(REQUEST)?.devtoolsPipe).toMatch(/^\/scratch\/devtools-/);
  for (const changes of [{ inheritsFiles: false }, { args: ['--remote-debugging-port=0'] }]) {
    const command = chromiumLauncher.prepare({ ...REQUEST, ...changes });
    expect(command?.argv).toContain('--force-renderer-accessibility');
    expect(command?.devtoolsPipe).toBeUndefined();
  }
  expect(chromiumLauncher.prepare({ ...REQUEST, options: { chromium: false } })).toBeUndefined();
  expect(firefoxLauncher.prepare(REQUEST)?.argv[1]).toBe('--start-debugger-server');
  expect(firefoxLauncher.prepare({ ...REQUEST, args: ['-start-debugger-server', '6000'] })).toBeUndefined();
});
