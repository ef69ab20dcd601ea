// wxWidgets draws with GTK 3, and gives the controls that it paints itself no roles.

import { enclose, sameBox } from '../../../model/geometry.js';
import { flattenRaw, type RawNode } from '../raw-node.js';
import { gtk3Module } from './gtk3/index.js';
import type { ToolkitModule } from './module.js';

/** Its two panes reach all of its edges, which the borders of a sizer keep other children from. */
function isSplitter({ role, extents, children }: RawNode): boolean {
  const panes = children.filter(({ presence }) => presence === 'shown').map((child) => child.extents);
  const fillAcross = (['width', 'height'] as const).some((side) => panes.every((pane) => pane[side] === extents[side]));
  return role === 'panel' && panes.length === 2 && fillAcross && sameBox(enclose(panes), extents);
}

export const wxModule: ToolkitModule = {
  detect(app, base) {
    const gtk = app.process.usesLibrary('libwx_gtk3*') ? gtk3Module.detect(app, base) : undefined;
    return (
      gtk && {
        ...gtk,
        hasDateSections: true,
        repair(root, window) {
          for (const splitter of flattenRaw(root).filter(isSplitter)) splitter.role = 'split_pane';
          return gtk.repair(root, window);
        },
      }
    );
  },
};
