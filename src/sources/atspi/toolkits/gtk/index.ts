// What all releases of GTK share, with GLib and ATK below them. gtk3/ and gtk4/ detect their own apps.

import { gnomeSettings } from '../../../../session/appearance.js';
import { GSETTINGS_FILE } from '../../../../session/services/gsettings.js';
import { fileOfLines } from '../../../../session/toolkit-setup.js';
import type { ToolkitModule } from '../module.js';

/** GLib's own format, in which it names a function that was called wrongly. */
const CRITICAL = /^(?:\(.*:\d+\): |\*\* \(.*:\d+\): )?((?:[\w-]*-)?(?:CRITICAL|ERROR)) \*\*: (?:[\d:.]+: )?(.*)$/;

/** Outside a sandbox, GTK uses the portal only if it is told to. */
const PORTAL_VARIABLES = {
  GTK_USE_PORTAL: '1',
  GDK_DEBUG: 'portals',
  // GLib would ask the portal for these too.
  GIO_USE_NETWORK_MONITOR: 'netlink',
  GIO_USE_PROXY_RESOLVER: 'dummy',
};

export const gtkModule: ToolkitModule = {
  environment: {
    withheld: /^(NO_AT_BRIDGE|GTK[23]?_(A11Y|CSD|IM_MODULE|MODULES|THEME|RC_FILES)|GDK_(DPI_)?SCALE)$/,
    variables: ({ portals, useRealHome }) => ({
      // An app may allow only the second.
      GDK_BACKEND: 'wayland,x11',
      GSETTINGS_BACKEND: useRealHome ? process.env.GSETTINGS_BACKEND : 'keyfile',
      GIO_USE_VFS: 'local',
      GTK_USE_PORTAL: '0',
      GTK_OVERLAY_SCROLLING: '0',
      ...(portals && PORTAL_VARIABLES),
    }),
    x11: { GDK_BACKEND: 'x11' },
  },
  homeFiles: ({ colorScheme }) => ({
    [GSETTINGS_FILE]: fileOfLines(
      '[org/gnome/desktop/interface]',
      ...Object.entries(gnomeSettings(colorScheme === 'dark')).map(
        ([name, value]) => `${name}=${JSON.stringify(value)}`,
      ),
    ),
  }),
  bridge: { libraries: ['libatk-bridge-2.0'], switchedOffBy: ['NO_AT_BRIDGE', '1'] },
  parseCritical(line) {
    const [, level, message] = CRITICAL.exec(line) ?? [];
    return level && `${level}: ${message}`;
  },
};
