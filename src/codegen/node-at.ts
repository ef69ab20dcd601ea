// What lies at a point of the screen.

import { overlayObstacle } from '../engine/actionability.js';
import type { Scope } from '../engine/target.js';
import { containsPoint, type Point } from '../model/geometry.js';
import type { UiNode } from '../model/node.js';
import { visiblePart } from '../model/placement.js';
import { flatten } from '../model/traversal.js';
import type { AppView } from './view.js';

/** A click anywhere on it does the same. */
export function isWhole({ role }: UiNode): boolean {
  return /^(button|checkbox|radio|switch|link|tab|option|cell|menuitem.*)$/.test(role);
}

/** The topmost of the scope's. */
export function surfaceAt(scope: Scope, point: Point): number | undefined {
  const own = scope.windows().map(({ id }) => id);
  const surfaces = scope.ports.seat.windows.filter(({ id }) => own.includes(id)).flatMap((window) => window.surfaces);
  return surfaces.findLast(({ kind, geometry }) => kind !== 'subsurface' && containsPoint(geometry, point))?.id;
}

/** The control there, or else the innermost element, or else the window. */
export function nodeAt(scope: Scope, view: AppView, point: Point): UiNode | undefined {
  const surface = surfaceAt(scope, point);
  const root = view.children.find(({ window }) => window.surfaces.some(({ id }) => id === surface));
  if (!root) return undefined;
  const isPopover = (node: UiNode): boolean =>
    node.window.surfaces.some(({ id, kind }) => id === node.surface && kind === 'subsurface');
  const under = flatten([root]).filter((node) => {
    const part =
      node.visible && node.role !== 'generic' && (node.surface === surface || isPopover(node)) && visiblePart(node);
    return part && containsPoint(part, point);
  });
  const uncovered = under.filter((node) => node.parent && !overlayObstacle(node, point));
  const candidates = uncovered.length > 0 ? uncovered : under;
  return candidates.findLast(isWhole) ?? candidates.at(-1) ?? root;
}
