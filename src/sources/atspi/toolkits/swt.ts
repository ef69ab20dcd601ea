// SWT draws with GTK 3, and gives its own controls no roles.

import { flattenRaw, type RawNode } from '../raw-node.js';
import { isThin } from '../splitters.js';
import { gtk3Module } from './gtk3/index.js';
import type { ToolkitModule } from './module.js';

/** Nothing else is so thin, and takes the focus. */
function isSash({ role, states, extents, children, presence }: RawNode): boolean {
  return (
    role === 'panel' && presence === 'shown' && children.length === 0 && states.has('focusable') && isThin(extents)
  );
}

export const swtModule: ToolkitModule = {
  detect(app, base) {
    const gtk = app.process.usesLibrary('libswt-*') ? gtk3Module.detect(app, base) : undefined;
    return (
      gtk && {
        ...gtk,
        hasDateSections: true,
        repair(root, window) {
          for (const sash of flattenRaw(root).filter(isSash)) sash.role = 'separator';
          return gtk.repair(root, window);
        },
      }
    );
  },
};
