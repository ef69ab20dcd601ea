// ATK gives an item that opens a submenu the role `menu`, and lists the submenu's items as its own children.

import { enclose } from '../../../model/geometry.js';
import { type RawNode, synthesizeNode } from '../raw-node.js';

/** Gives the submenu a node, which has the box around the items that show. */
export function wrapSubmenu(item: RawNode): void {
  const [first] = item.children;
  if (!first) return;
  const shown = item.children.filter(({ presence }) => presence === 'shown').map(({ extents }) => extents);
  const extents = shown.length > 0 ? enclose(shown) : first.extents;
  item.children = [synthesizeNode(item, 'popup_menu', item.children, { parent: item, isPopup: true, extents })];
}
