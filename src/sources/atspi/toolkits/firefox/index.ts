// Firefox and Thunderbird.

import type { ToolkitModule } from '../module.js';
import { web } from '../web/quirks.js';
import { firefoxLauncher } from './launcher.js';
import { firefox } from './quirks.js';

export const firefoxModule: ToolkitModule = {
  detect: ({ name }, base) => (name === 'gecko' ? firefox(web(base)) : undefined),
  environment: {
    variables: () => ({ MOZ_ENABLE_WAYLAND: '1', GNOME_ACCESSIBILITY: '1' }),
    x11: { MOZ_ENABLE_WAYLAND: '0' },
  },
  launcher: firefoxLauncher,
  treeSwitch: { libraries: ['libxul'], needs: 'GNOME_ACCESSIBILITY=1' },
  renderer: / -contentproc .* tab *$/,
};
