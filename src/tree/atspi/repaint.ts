// GTK 3 sends no event when a widget moves or scrolls, so what has been repainted is read again.
import { area, intersect } from '../../base/geometry.js';
import type { Damage } from '../../seat/protocol.js';
import type { UiNode } from '../node.js';
import type { Accessible } from './accessible.js';
import { flattenRaw } from './walk.js';
import { AtspiWidget } from './widget.js';

/** A widget that moves, and a view that scrolls, is repainted whole. Less than half is a child's or a neighbour's doing. */
export function findRepainted(node: UiNode, damage: Damage, into: Set<Accessible>): void {
  const { widget } = node;
  const seen = node.box && node.surface === damage.surface ? intersect(node.box, node.clip) : undefined;
  const repainted = seen ? damage.boxes.reduce((sum, box) => sum + area(intersect(seen, box)), 0) : 0;
  if (seen && repainted * 2 > area(seen) && widget instanceof AtspiWidget) {
    for (const { object } of flattenRaw(widget.original)) into.add(object);
  } else {
    for (const child of node.children) findRepainted(child, damage, into);
  }
}
