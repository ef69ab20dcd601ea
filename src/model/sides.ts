import type { Box } from './geometry.js';

export type Side = 'leftOf' | 'rightOf' | 'above' | 'below';

/** Neighbours may overlap by this much, through rounding or a shared border. */
const SLACK = 2;

/** The room between `box` and `anchor`, if `box` lies on that side of it and in line with it. */
export function gapTowards(side: Side, box: Box, anchor: Box): number | undefined {
  const [first, second] = side === 'leftOf' || side === 'above' ? [box, anchor] : [anchor, box];
  const isHorizontal = side === 'leftOf' || side === 'rightOf';
  const gap = isHorizontal ? second.x - first.x - first.width : second.y - first.y - first.height;
  const [start, length] = isHorizontal ? (['y', 'height'] as const) : (['x', 'width'] as const);
  const shared =
    Math.min(box[start] + box[length], anchor[start] + anchor[length]) - Math.max(box[start], anchor[start]);
  return gap >= -SLACK && shared > SLACK ? Math.max(0, gap) : undefined;
}

export function gapBetween(a: Box, b: Box): number {
  const x = Math.max(0, a.x - b.x - b.width, b.x - a.x - a.width);
  const y = Math.max(0, a.y - b.y - b.height, b.y - a.y - a.height);
  return Math.hypot(x, y);
}
