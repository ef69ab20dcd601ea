// Chromium and Electron.

import { gtk3 } from '../gtk3/quirks.js';
import type { ToolkitModule } from '../module.js';
import { web } from '../web/quirks.js';
import { findGtkWindow } from './gtk-dialogs.js';
import { chromiumLauncher } from './launcher.js';
import { chromium } from './quirks.js';

export const chromiumModule: ToolkitModule = {
  detect: ({ name }, base) =>
    name === 'chromium'
      ? {
          ...chromium(web(base)),
          strayFrames: { find: findGtkWindow, toolkit: { ...gtk3(base), name: 'GTK 3', probe: undefined } },
        }
      : undefined,
  environment: {
    // The first two would put its profile outside the seat's home folder. An editor's terminal sets the last.
    withheld: /^(CHROME_CONFIG_HOME|CHROME_USER_DATA_DIR|ELECTRON_RUN_AS_NODE)$/,
    variables: () => ({
      ACCESSIBILITY_ENABLED: '1',
      // The seat claims to be KDE, for which Electron would run kioclient5.
      ELECTRON_TRASH: 'gio',
    }),
  },
  launcher: chromiumLauncher,
  // It has no library of its own. Firefox and QtWebEngine load this one too, so their modules come first.
  treeSwitch: { libraries: ['libnss3'], needs: 'ACCESSIBILITY_ENABLED=1 and --force-renderer-accessibility' },
  adviseOnFailedStart(stderr) {
    if (stderr.includes('without --no-sandbox'))
      return 'It was not recognised as Chromium or Electron. Pass { chromium: true }.';
    return /The SUID sandbox helper|No usable sandbox/.test(stderr)
      ? "This system lets it have no sandbox of its own. Make its chrome-sandbox belong to root, with mode 4755, or add '--no-sandbox' to args."
      : undefined;
  },
  // The renderers of QtWebEngine match too.
  renderer: / --type=renderer\b/,
};
