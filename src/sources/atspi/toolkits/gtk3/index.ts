import { gtkSettingsFiles } from '../gtk/settings.js';
import type { ToolkitModule } from '../module.js';
import type { Toolkit } from '../toolkit.js';
import { findLostPlugs } from './lost-plugs.js';
import { gtk3 } from './quirks.js';

export const gtk3Module = {
  detect: ({ name, version, major }, base): Toolkit | undefined =>
    name === 'gtk' && major === 3 ? gtk3({ ...base, name: `GTK ${version}` }) : undefined,
  findLostPlugs,
  homeFiles: (settings) => gtkSettingsFiles('.config/gtk-3.0', settings),
} satisfies ToolkitModule;
