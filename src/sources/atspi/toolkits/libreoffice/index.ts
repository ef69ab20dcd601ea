import { gtk3Module } from '../gtk3/index.js';
import type { ToolkitModule } from '../module.js';
import { libreOffice } from './quirks.js';

export const libreOfficeModule: ToolkitModule = {
  detect(app, base) {
    const gtk = gtk3Module.detect(app, base);
    return gtk && app.process.usesLibrary('libvclplug_gtk3lo') ? libreOffice(gtk) : undefined;
  },
  environment: {
    variables: () => ({
      SAL_USE_VCLPLUGIN: 'gtk3',
      // Told that it is on KDE, LibreOffice picks white icons unless Breeze is installed.
      OOO_FORCE_DESKTOP: 'none',
    }),
  },
};
