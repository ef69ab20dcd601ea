// wxWidgets draws with GTK 3, and gives the controls that it paints itself no roles.

import { enclose, sameBox } from '../../../model/geometry.js';
import { gapTowards, type Side } from '../../../model/sides.js';
import type { Accessible } from '../accessible.js';
import { flattenRaw, type RawNode } from '../raw-node.js';
import { gtk3Module } from './gtk3/index.js';
import type { ToolkitModule } from './module.js';

/** Its two panes reach all of its edges, which the borders of a sizer keep other children from. */
function isSplitter({ role, extents, children }: RawNode): boolean {
  const panes = children.filter(({ presence }) => presence === 'shown').map((child) => child.extents);
  const fillAcross = (['width', 'height'] as const).some((side) => panes.every((pane) => pane[side] === extents[side]));
  return role === 'panel' && panes.length === 2 && fillAcross && sameBox(enclose(panes), extents);
}

/** The picker is filled by a combo control, which has the field and paints a button beside it. */
function mayBeDatePicker({ role, extents, parent: combo }: RawNode): boolean {
  const picker = combo?.parent;
  const isWrapped = picker?.children.length === 1 && combo?.children.length === 1;
  return role === 'text' && isWrapped && sameBox(combo.extents, picker.extents) && extents.width < combo.extents.width;
}

/** wxWidgets relates a label to the next control that was created, wherever that lies. */
function dropDistantLabels(nodes: RawNode[]): void {
  for (const raw of nodes.filter(({ labels, presence }) => labels.length > 0 && presence !== 'hidden')) {
    const siblings = raw.parent?.children.filter((each) => each !== raw && each.presence !== 'hidden') ?? [];
    const placed = raw.presence === 'shown' ? siblings.filter(({ presence }) => presence === 'shown') : [];
    const nearestOn = (side: Side): RawNode | undefined => {
      const gapTo = ({ extents }: RawNode): number => gapTowards(side, extents, raw.extents) ?? Number.NaN;
      return placed.filter((each) => gapTo(each) >= 0).sort((a, b) => gapTo(a) - gapTo(b))[0];
    };
    const nearest = [nearestOn(raw.object.app.isRightToLeft ? 'rightOf' : 'leftOf'), nearestOn('above')];
    const isSibling = (label: Accessible): boolean => siblings.some(({ object }) => object === label);
    raw.labels = raw.labels.filter(
      ({ object }) => !isSibling(object) || nearest.some((each) => each?.object === object),
    );
  }
}

export const wxModule: ToolkitModule = {
  detect(app, base) {
    const gtk = app.process.usesLibrary('libwx_gtk3*') ? gtk3Module.detect(app, base) : undefined;
    return (
      gtk && {
        ...gtk,
        hasDateSections: true,
        repair(root, window) {
          const nodes = flattenRaw(root);
          dropDistantLabels(nodes);
          for (const splitter of nodes.filter(isSplitter)) splitter.role = 'split_pane';
          for (const field of nodes.filter(mayBeDatePicker)) field.mayBeDatePicker = true;
          return gtk.repair(root, window);
        },
      }
    );
  },
};
