// Without the probe. From 4.10, GTK adds up the positions of a widget's accessible ancestors, and gets two things wrong.

import { add, type Box, type Point, sameSize, subtract, translate } from '../../../../model/geometry.js';
import { flattenRaw, type RawNode } from '../../raw-node.js';

/** Stands for a padding that nothing limits. It is finite so that drifts can be subtracted. */
const ANY_PADDING = 10_000;

/** Themes pull some children out over their parent's border by up to this many pixels. */
const MAX_NEGATIVE_MARGIN = 4;

function childrenInside({ children }: RawNode): RawNode[] {
  return children.filter(({ presence, isPopup }) => presence === 'shown' && !isPopup);
}

/** A page of a stack has its child's position, and the child's is then added to that. */
export function undoRepeatedOffsets(raw: RawNode): void {
  const [child] = raw.isStackPage ? raw.children : [];
  if (child && sameSize(child.extents, raw.extents)) {
    const back = subtract(raw.extents, child.extents);
    for (const each of flattenRaw(child)) each.extents = translate(each.extents, back);
  }
  raw.children.forEach(undoRepeatedOffsets);
}

/** The children lie within their parent, so they can be short by no more than the room that they leave after them. */
export function mostPadding(parent: Box, children: Box[]): Point {
  const room = (start: 'x' | 'y', length: 'width' | 'height'): number => {
    const end = Math.max(...children.map((child) => child[start] + child[length]));
    const left = parent[start] + parent[length] - end;
    const isScrolled = children.some((child) => child[start] < parent[start] - MAX_NEGATIVE_MARGIN);
    return left < -MAX_NEGATIVE_MARGIN || isScrolled ? ANY_PADDING : Math.max(0, left);
  };
  return { x: room('x', 'width'), y: room('y', 'height') };
}

/** A position is relative to the parent's content box, so it is short by the padding and border of every ancestor. */
export function markDrift(raw: RawNode, drift: Point = { x: 0, y: 0 }): void {
  if (drift.x > 0 || drift.y > 0) raw.drift = drift;
  const inside = childrenInside(raw).map(({ extents }) => extents);
  const padding = inside.length > 0 ? mostPadding(raw.extents, inside) : { x: 0, y: 0 };
  for (const child of raw.children) markDrift(child, add(drift, padding));
}
