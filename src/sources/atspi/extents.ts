// Compares the extents that toolkits report, and converts them to places on the screen.

import { type Box, isEmpty, type Point, type Size, sameSize, subtract } from '../../model/geometry.js';
import type { SeatSurface } from '../../model/window.js';
import type { Mapping, RawNode } from './raw-node.js';

/** Larger extents are not real: toolkits report uninitialised memory for some hidden widgets. */
const MAX_SIDE = 10_000_000;

export const NOWHERE: Box = { x: 0, y: 0, width: 0, height: 0 };

/** A surface, and what to add to a node's extents there to get its place on the screen. */
export interface Placement {
  surface: SeatSurface;
  offset: Point;
}

export function hasSize(extents: Box): boolean {
  return !isEmpty(extents) && extents.width < MAX_SIDE && extents.height < MAX_SIDE;
}

/** For sizes that were rounded apart from each other. */
export function isAboutSameSize(a: Size, b: Size): boolean {
  return Math.abs(a.width - b.width) <= 2 && Math.abs(a.height - b.height) <= 2;
}

/** Whether a frame or a popup has the size of that part of a surface. */
export function fills({ object, extents }: RawNode, box: Size): boolean {
  return object.app.zoom === 1 ? sameSize(extents, box) : isAboutSameSize(extents, box);
}

/** Puts the corner of `extents` on that of `box`. */
export function anchor(surface: SeatSurface, box: Point, extents: Point): Placement {
  return { surface, offset: subtract(box, extents) };
}

export function mapBox(box: Box, mapping: Mapping | undefined): Box {
  if (!mapping) return box;
  const edge = (at: number, axis: 'x' | 'y'): number => Math.round(at / mapping.scale + mapping[axis]);
  const [x, y] = [edge(box.x, 'x'), edge(box.y, 'y')];
  return { x, y, width: edge(box.x + box.width, 'x') - x, height: edge(box.y + box.height, 'y') - y };
}
