// GTK 4, with libadwaita.

import { gtkSettingsFiles } from '../gtk/settings.js';
import type { ToolkitModule } from '../module.js';
import { gtk4 } from './quirks.js';

export const gtk4Module: ToolkitModule = {
  detect: ({ name, version, major, minor }, base) =>
    name === 'gtk' && major !== 3 ? gtk4({ ...base, name: `GTK ${version}` }, minor) : undefined,
  environment: {
    withheld: /^ADW_.*$/,
    variables: ({ portals }) => ({ GSK_RENDERER: 'cairo', ADW_DISABLE_PORTAL: portals ? undefined : '1' }),
  },
  homeFiles: (settings) => gtkSettingsFiles('.config/gtk-4.0', settings),
  bridge: { libraries: ['libgtk-4'], switchedOffBy: ['GTK_A11Y', 'none'] },
};
