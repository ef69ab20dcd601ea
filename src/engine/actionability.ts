// What can keep input from reaching an element. Each check returns the obstacle, for the call log.

import { describeNode } from '../model/describe-node.js';
import { add, type Box, centre, containsPoint, intersect, type Point } from '../model/geometry.js';
import { ANIMATION_GAP } from '../model/input.js';
import { isPixelMatch, type UiNode } from '../model/node.js';
import { visiblePart } from '../model/placement.js';
import { isMenuItem } from '../model/roles.js';
import { ancestry, flatten } from '../model/traversal.js';
import type { Container } from '../selectors/selector.js';
import type { Ports } from './ports.js';

/** Even the narrowest spin button has this many pixels of text before its buttons. */
const SPIN_TEXT_WIDTH = 20;

const SHORT_TAB_WIDTH = 80;

const LETTER_SIZE = 12;

/** The part of an element that does what a click on it is meant to. */
function clickableAreaOf(node: UiNode, part: Box, attempts: number): Box {
  const start = (width: number): Box => ({
    ...part,
    x: node.isRightToLeft ? part.x + part.width - width : part.x,
    width,
  });
  // The middle of a narrow spin button is its minus sign.
  if (node.role === 'spinbutton') return start(Math.min(part.width, SPIN_TEXT_WIDTH));
  // That of a short tab may be its close button.
  if (node.role === 'tab' && !node.isInPage && part.width > part.height && part.width < SHORT_TAB_WIDTH)
    return start(part.width >> 1);
  // That of an open item of a tree is one of its children.
  const branch =
    node.role === 'treeitem'
      ? flatten(node.children).find(({ role, box }) => box && role === 'treeitem')?.box
      : undefined;
  if (branch && branch.y > part.y) return { ...part, height: branch.y - part.y };
  // That of text which wraps may lie between its lines, so the start of its last line is tried in turn.
  const mayWrap = node.isInline || (node.isInPage && /^(button|checkbox|radio|switch|tab)$/.test(node.role));
  if (!mayWrap || attempts % 2 === 0) return part;
  return intersect(part, { x: part.x, y: part.y + part.height - LETTER_SIZE, width: LETTER_SIZE, height: LETTER_SIZE });
}

export function aimPoint(node: UiNode, position?: Point, attempts = 0): Point | undefined {
  const part = visiblePart(node);
  if (!part || !node.box) return undefined;
  if (!position) return centre(clickableAreaOf(node, part, attempts));
  const point = add(node.box, position);
  return containsPoint(node.clip, point) ? point : undefined;
}

/** Stable is: in the same place for a while, or never seen elsewhere and not being repainted. */
export function instability(node: UiNode, { activity, clock }: Pick<Ports, 'activity' | 'clock'>): string | undefined {
  const {
    driver: { placement, probe },
    box,
    window,
  } = node;
  if (!placement) return undefined;
  const age = clock.now() - placement.since;
  if (age < node.clickDelay) return 'element is too new to take a click';
  if (!box || age >= ANIMATION_GAP) return undefined;
  // The paints that every window starts with are no sign of movement, and the probe drops a press that misses.
  const isRepainted = activity.wasJustRepainted(window.id, box, { ignoresOpening: probe !== undefined });
  return placement.hasMoved || isRepainted ? 'element is not stable' : undefined;
}

export function contentHint(popup: UiNode | undefined): string {
  const named = popup && flatten([popup]).find((each) => each.visible && each.name);
  return named ? ` (with ${describeNode(named)})` : '';
}

/** While a popup has a grab, a click elsewhere only closes it. Menu items are the exception: they work as a chain. */
export function popupObstacle(node: UiNode, top: Container, { isForKeys = false } = {}): string | undefined {
  for (const root of top.children) {
    // Such a popup closes by itself when the focus moves on.
    const own = isForKeys ? undefined : root.children.find(({ grabsInput, visible }) => grabsInput && visible);
    const grab = root.window.surfaces.findLast((surface) => surface.grab || surface.id === own?.surface);
    if (!grab || grab.id === node.surface) continue;
    const popup = flatten(root.children).find((each) => each.surface === grab.id);
    // Pixels do not tell a menu from another popup.
    if (isPixelMatch(node) && root.window === node.window && node.surface !== root.surface) continue;
    if (isMenuItem(node) && root.window === node.window && popup && ancestry(popup).some(isMenuItem)) continue;
    return `an open popup${contentHint(popup)} intercepts input`;
  }
  return undefined;
}

/** Looks for a widget of the same surface that is painted over the point. */
export function overlayObstacle(node: UiNode, point: Point): string | undefined {
  if (isPixelMatch(node)) return undefined;
  // A page is asked itself, once the pointer is there.
  for (const level of ancestry(node).filter(({ parent }) => !parent?.isInPage)) {
    const later = level.parent?.children.filter((sibling) => sibling.paintOrder > level.paintOrder) ?? [];
    const covering = flatten(later).filter((each) => {
      const part = each.surface === node.surface && !each.inferred.box ? visiblePart(each) : undefined;
      return part && containsPoint(part, point);
    });
    const cover = covering.findLast((each) => each.name) ?? covering[0];
    if (cover) return `${describeNode(cover)} lies over it and intercepts pointer events`;
  }
  return undefined;
}
