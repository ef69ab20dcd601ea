// A window inside another is raised as a person raises it: by a click on its frame.

import { type Box, containsPoint, type Point } from '../../model/geometry.js';
import type { UiNode } from '../../model/node.js';
import { visiblePart } from '../../model/placement.js';
import { ancestry } from '../../model/traversal.js';

/** In logical pixels. The icon at one end of a title bar and the buttons at the other do more than raise it. */
const TITLE_INSETS = { start: 26, end: 80 };

/** In logical pixels: below the border, which resizes the window. */
const TITLE_DEPTH = 10;

const STEP = 4;

/** Those on the title bar, and then those on the borders, where a click without a move resizes nothing. */
function pointsOnFrame({ x, y, width, height }: Box, isReversed: boolean): Point[] {
  const { start, end } = TITLE_INSETS;
  const steps = (length: number): number[] =>
    Array.from({ length: Math.max(0, length / STEP) }, (_, index) => index * STEP);
  return [
    ...steps(width - start - end).map((offset) => ({ x: x + (isReversed ? end : start) + offset, y: y + TITLE_DEPTH })),
    ...steps(width).map((offset) => ({ x: x + offset + 1, y: y + height - 2 })),
    ...steps(height).flatMap((offset) => [x + 1, x + width - 2].map((edge) => ({ x: edge, y: y + offset + 1 }))),
  ];
}

/** Where to click, if another subwindow covers the element at that point, and leaves some of its frame free. */
export function pointThatRaises(node: UiNode, point: Point | undefined): Point | undefined {
  const own = ancestry(node).find(({ isSubwindow }) => isSubwindow);
  if (!own?.box || !point || own.surface !== node.surface) return undefined;
  const covers = (own.parent?.children ?? [])
    .filter(({ isSubwindow, paintOrder }) => isSubwindow && paintOrder > own.paintOrder)
    .flatMap((each): Box | [] => visiblePart(each) ?? []);
  const isCovered = (each: Point): boolean => covers.some((box) => containsPoint(box, each));
  if (!isCovered(point)) return undefined;
  return pointsOnFrame(own.box, node.isRightToLeft).find((each) => !isCovered(each) && containsPoint(own.clip, each));
}
