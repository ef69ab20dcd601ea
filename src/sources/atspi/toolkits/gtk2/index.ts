// GTK 2. Its tree comes from the module GAIL, which GTK 3 has taken over, so it has the shape of GTK 3's.

import { FONT } from '../../../../session/appearance.js';
import { fileOfLines } from '../../../../session/toolkit-setup.js';
import { libraryFiles, needs } from '../../../../setup/requirements.js';
import { COORDINATES } from '../../constants.js';
import { gtk3 } from '../gtk3/quirks.js';
import type { ToolkitModule } from '../module.js';
import type { Toolkit } from '../toolkit.js';

function hasModules(): boolean {
  const modules = libraryFiles('gtk-2.0/modules');
  return modules.includes('libgail.so') && modules.includes('libatk-bridge.so');
}

const MODULES = needs(
  'Accessibility modules, if GTK 2 is installed',
  hasModules,
  'libgail-common libatk-adaptor',
  'gtk2 at-spi2-atk',
  'gtk2 at-spi2-core',
);

function gtk2(base: Toolkit): Toolkit {
  const later = gtk3(base);
  return {
    ...later,
    probe: undefined,
    // Its events have not been checked to name all that changes.
    announcesChanges: false,
    exposesIds: false,
    // It runs only on X11, where it knows its place.
    coordinates: COORDINATES.screen,
    placePopup(raw, free) {
      const surface = later.placePopup(raw, free)?.surface;
      return surface && { surface, offset: { x: 0, y: 0 } };
    },
  };
}

export const gtk2Module: ToolkitModule = {
  detect: ({ name, version }, base) => (name === 'gail' ? gtk2({ ...base, name: `GTK ${version}` }) : undefined),
  environment: {
    // GTK 3 would complain of these in GTK_MODULES.
    variables: () => ({ GTK2_MODULES: hasModules() ? 'gail:atk-bridge' : undefined }),
  },
  homeFiles: () => ({
    '.gtkrc-2.0': fileOfLines('gtk-cursor-blink = 0', 'gtk-enable-animations = 0', `gtk-font-name = "${FONT} 10"`),
  }),
  requirements: [{ ...MODULES, isMet: () => hasModules() || !libraryFiles('').includes('libgtk-x11-2.0.so.0') }],
  treeNeeds: { libraries: ['libgtk-x11-2.0'], requirement: MODULES },
};
