// GTK 4.10 to 4.18 add up each widget's position within its parent's *content* box, so a widget's extents are short
// by the padding and border of all its ancestors. No call gives those, but the room that children leave does.
import { type Box, type Point, translate } from '../../../../model/geometry.js';
import type { RawNode } from '../../raw-node.js';

/** More room than this on each side is taken to be unused, not padding. */
const MAX_PADDING = 24;

/** Along a row or a column, unused room is as likely as padding, so less is believed. */
const MAX_DOUBTFUL_PADDING = 12;

/** Themes pull some children out over their parent's border. */
const MAX_NEGATIVE_MARGIN = 4;

type Axis = { start: 'x' | 'y'; length: 'width' | 'height' };
const HORIZONTAL: Axis = { start: 'x', length: 'width' };
const VERTICAL: Axis = { start: 'y', length: 'height' };

/** Padding on both sides shows up wholly after the children, while margins and centring show up equally. */
function paddingAlong({ start, length }: Axis, parent: Box, children: Box[]): number {
  const before = Math.min(...children.map((child) => child[start])) - parent[start];
  const after = parent[start] + parent[length] - Math.max(...children.map((child) => child[start] + child[length]));
  const padding = Math.floor((after - before) / 2);
  return before >= -MAX_NEGATIVE_MARGIN && padding > 0 && padding <= MAX_PADDING ? padding : 0;
}

function areLinedUp({ start, length }: Axis, children: Box[]): boolean {
  const firstEnd = Math.min(...children.map((child) => child[start] + child[length]));
  return children.some((child) => child[start] >= firstEnd);
}

export function estimatePadding(parent: Box, children: Box[]): Point {
  if (children.length === 0) return { x: 0, y: 0 };
  const [x = 0, y = 0] = [HORIZONTAL, VERTICAL].map((axis) => paddingAlong(axis, parent, children));
  // Half of a doubtful padding is wrong by 6 pixels at the most, whichever it was.
  const hedge = (axis: Axis, padding: number): number => {
    if (x === y || !areLinedUp(axis, children)) return padding;
    return padding <= MAX_DOUBTFUL_PADDING ? Math.floor(padding / 2) : 0;
  };
  return { x: hedge(HORIZONTAL, x), y: hedge(VERTICAL, y) };
}

export function restorePadding(raw: RawNode, shift: Point = { x: 0, y: 0 }): RawNode {
  const inside = raw.children.filter(({ presence, isPopup }) => presence === 'shown' && !isPopup);
  const padding = estimatePadding(
    raw.extents,
    inside.map((child) => child.extents),
  );
  raw.extents = translate(raw.extents, shift);
  for (const child of raw.children) restorePadding(child, { x: shift.x + padding.x, y: shift.y + padding.y });
  return raw;
}
