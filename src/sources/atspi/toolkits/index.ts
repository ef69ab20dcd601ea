import { usesLibrary } from '../../../base/processes.js';
import { chromium } from './chromium/quirks.js';
import { firefox } from './firefox/quirks.js';
import { gtk3 } from './gtk3/quirks.js';
import { gtk4 } from './gtk4/quirks.js';
import { libreOffice } from './libreoffice/quirks.js';
import { qtQuick } from './qt/quick.js';
import { qt } from './qt/widgets.js';
import { plainToolkit, type Toolkit } from './toolkit.js';
import { web } from './web/quirks.js';

function isQtQuick(pid: number, major: number): boolean {
  const uses = (name: string): boolean => usesLibrary(pid, `libQt${major}${name}`);
  return uses('QuickTemplates2') || (uses('Quick') && !uses('Widgets'));
}

/** From the ToolkitName and Version that an app gives, and from its libraries where one name covers two toolkits. */
export function toolkitFor(name: string, version: string, pid: number): Toolkit {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  const base = plainToolkit(`${/^gtk$/i.test(name) ? 'GTK' : name} ${version}`);
  switch (name.toLowerCase()) {
    case 'gtk':
      if (major !== 3) return gtk4(base, minor);
      return usesLibrary(pid, 'libvclplug_gtk3lo') ? libreOffice(gtk3(base)) : gtk3(base);
    case 'qt':
      return isQtQuick(pid, major) ? qtQuick(qt(base, major), major, minor) : qt(base, major);
    case 'chromium':
      return chromium(web(base));
    case 'gecko':
      return firefox(web(base));
    default:
      return base;
  }
}
