// Slint has no node for a scroll bar, but in each of its styles a view paints a thumb for as long as it can scroll.

import { type Box, containsBox, enclose, grow, intersect, overlaps } from '../../../../model/geometry.js';
import { findBars, type Orientation } from '../../../../model/image/bars.js';
import { boundsOf, crop, type Image, isOneColour } from '../../../../model/image/image.js';
import { flattenRaw, type RawNode } from '../../raw-node.js';

/** In pixels. A thumb that lies over a widget ends this near to the widget's right or lower edge. */
const MAX_INSET = 7;
/** A widget has at least this much of itself on the other side of a thumb. */
const MIN_ROOM = 16;
const STRIP_WIDTH = 36;
const MAX_BORDER = 4;
/** A stroke of a letter or of a check box is shorter than this. */
const MAX_DETAIL = 24;

export const CONTAINER_ROLE = /^(panel|list|list_box|table|tree|scroll_pane|page_tab_list)$/;

export interface Thumb {
  box: Box;
  orientation: Orientation;
}

const barsByPicture = new WeakMap<Image, Thumb[]>();

/** Its edges as those of a vertical bar, so that one set of rules serves both orientations. */
function edgesOf(
  { x, y, width, height }: Box,
  orientation: Orientation,
): Record<'near' | 'far' | 'start' | 'end', number> {
  return orientation === 'vertical'
    ? { near: x, far: x + width, start: y, end: y + height }
    : { near: y, far: y + height, start: x, end: x + width };
}

function isPartOf({ box, orientation }: Thumb, { extents }: RawNode): boolean {
  // A shadow lies just outside its widget.
  if (!overlaps(box, grow(extents, 1))) return false;
  const [bar, widget] = [edgesOf(box, orientation), edgesOf(extents, orientation)];
  const isBorder = bar.near <= widget.far && bar.far >= widget.far - 1 && bar.far - bar.near <= MAX_BORDER;
  const isDetail = containsBox(grow(extents, 1), box) && bar.end - bar.start < MAX_DETAIL;
  return isBorder || isDetail || widget.far - bar.far > MAX_INSET || bar.near - widget.near < MIN_ROOM;
}

/** A layout makes a rule as long as the widgets beside it. A thumb is always shorter than its view. */
function isRule({ box, orientation }: Thumb, nodes: RawNode[]): boolean {
  const bar = edgesOf(box, orientation);
  const others = nodes.map(({ extents }) => edgesOf(extents, orientation));
  return (['start', 'end'] as const).every((edge) => others.some((other) => other[edge] === bar[edge]));
}

/** Whether the node lies on the side of the thumb where its view's content is. */
export function isBeside({ box, orientation }: Thumb, { extents }: RawNode): boolean {
  return edgesOf(extents, orientation).near < edgesOf(box, orientation).near;
}

/** A part of the view whose middle is clear of the scroll bar, which changes its looks under the pointer. */
export function stripBeside({ box, orientation }: Thumb): Box {
  const axis = orientation === 'vertical' ? 'x' : 'y';
  return enclose([box, { ...box, [axis]: box[axis] - STRIP_WIDTH }]);
}

/**
 * Whether the view may end before the middle of this row. The rest of the row's box is then blank, or holds what follows
 * the view. `rows` are in the order of the tree.
 */
export function mayBeCutOff({ box, orientation }: Thumb, row: RawNode, rows: RawNode[], picture: Image): boolean {
  const shown = intersect(row.extents, boundsOf(picture));
  const [bar, { start, end }] = [edgesOf(box, orientation), edgesOf(shown, orientation)];
  const middle = (start + end) >> 1;
  if (middle >= bar.start && middle < bar.end) return false;
  const isAfter = middle >= bar.end;
  const beyond = isAfter ? rows.slice(rows.indexOf(row) + 1) : rows.slice(0, rows.indexOf(row));
  if (beyond.some(({ extents }) => overlaps(extents, shown))) return true;
  const [from, length] = isAfter ? [middle, end - middle] : [start, middle - start];
  const half =
    orientation === 'vertical' ? { ...shown, y: from, height: length } : { ...shown, x: from, width: length };
  return isOneColour(crop(picture, half));
}

export function findThumbs(root: RawNode, picture: Image): Thumb[] {
  const nodes = flattenRaw(root).filter(({ presence }) => presence === 'shown');
  const widgets = nodes.filter((raw) => raw !== root && !CONTAINER_ROLE.test(raw.role));
  const bars =
    barsByPicture.get(picture) ??
    (['vertical', 'horizontal'] as const).flatMap((orientation) =>
      findBars(picture, orientation).map((box) => ({ box, orientation })),
    );
  barsByPicture.set(picture, bars);
  return bars.filter((thumb) => !isRule(thumb, nodes) && !widgets.some((widget) => isPartOf(thumb, widget)));
}
