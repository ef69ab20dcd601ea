// GTK 3 sends no event when a widget moves or scrolls, so what has been repainted is read again.
import { area, type Box, intersect, overlaps } from '../../base/geometry.js';
import type { UiNode } from '../node.js';
import { forgetNode, forgetSubtree } from './walk.js';
import { AtspiWidget } from './widget.js';

/** Forgets the nodes that one repainted box may have changed. */
export function forgetRepainted(node: UiNode, surface: number, damage: Box): void {
  const { widget } = node;
  const seen = node.box && node.surface === surface ? intersect(node.box, node.clip) : undefined;
  if (seen && widget instanceof AtspiWidget && overlaps(seen, damage)) {
    if (area(intersect(seen, damage)) * 2 >= area(seen) || node.children.length === 0) {
      forgetSubtree(widget.original);
      return;
    }
    // The repaint lies in a gap between its children, which is where a new or moved one would show.
    if (!node.children.some((child) => child.box && overlaps(child.box, damage))) forgetNode(widget.original);
  }
  for (const child of node.children) forgetRepainted(child, surface, damage);
}
