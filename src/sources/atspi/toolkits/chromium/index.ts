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
    // These would put its profile outside the seat's home folder.
    withheld: /^CHROME_(CONFIG_HOME|USER_DATA_DIR)$/,
    variables: () => ({ ACCESSIBILITY_ENABLED: '1' }),
  },
  launcher: chromiumLauncher,
  // It has no library of its own. Firefox and QtWebEngine load this one too, so their modules come first.
  treeSwitch: { libraries: ['libnss3'], needs: 'ACCESSIBILITY_ENABLED=1 and --force-renderer-accessibility' },
  adviseOnFailedStart: (stderr) =>
    stderr.includes('without --no-sandbox')
      ? 'It was not recognised as Chromium or Electron. Pass { chromium: true }.'
      : undefined,
  // The renderers of QtWebEngine match too.
  renderer: / --type=renderer\b/,
};
