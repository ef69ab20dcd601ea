import type { ProcessFacts } from '../app-link.js';
import { chromium } from './chromium/quirks.js';
import { firefox } from './firefox/quirks.js';
import { gtk3 } from './gtk3/quirks.js';
import { gtk4 } from './gtk4/quirks.js';
import { libreOffice } from './libreoffice/quirks.js';
import { plainToolkit } from './plain.js';
import { qtQuick } from './qt/quick.js';
import { qt } from './qt/widgets.js';
import type { Toolkit } from './toolkit.js';
import { web } from './web/quirks.js';

function isQtQuick(process: ProcessFacts, major: number): boolean {
  const uses = (name: string): boolean => process.usesLibrary(`libQt${major}${name}`);
  return uses('QuickTemplates2') || (uses('Quick') && !uses('Widgets'));
}

/** From the ToolkitName and Version that an app gives, and from its libraries where one name covers two toolkits. */
export function toolkitFor(name: string, version: string, process: ProcessFacts): Toolkit {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  const base = plainToolkit(`${/^gtk$/i.test(name) ? 'GTK' : name} ${version}`);
  switch (name.toLowerCase()) {
    case 'gtk':
      if (major !== 3) return gtk4(base, minor);
      return process.usesLibrary('libvclplug_gtk3lo') ? libreOffice(gtk3(base)) : gtk3(base);
    case 'qt':
      return isQtQuick(process, major) ? qtQuick(qt(base, major), major, minor) : qt(base, major);
    case 'chromium':
      return chromium(web(base));
    case 'gecko':
      return firefox(web(base));
    default:
      return base;
  }
}
