// The boxes of characters and lines, which some toolkits give in other coordinates than those of widgets.

import type { Box } from '../../model/geometry.js';
import { mapBox } from './extents.js';
import type { RawNode } from './raw-node.js';
import type { TextQuirks } from './toolkits/toolkit.js';

export type TextMapper = Pick<TextQuirks, 'textMapping'>;

/** From the extents of characters in that node to the coordinates of its own extents. */
export async function mapTextBox(toolkit: TextMapper, raw: RawNode, extents: Promise<Box>): Promise<Box> {
  return mapBox(...(await Promise.all([extents, toolkit.textMapping(raw)])));
}

/** The box of each line between two offsets. Empty if the toolkit does not tell where lines end. */
export async function boxesOfLines(
  toolkit: TextMapper,
  raw: RawNode,
  start: number,
  end: number,
  measure = (from: number, to: number): Promise<Box> => mapTextBox(toolkit, raw, raw.object.rangeExtents(from, to)),
): Promise<Box[]> {
  const lines: { from: number; to: number }[] = [];
  for (let from = start; from < end; ) {
    const to = Math.min(end, await raw.object.lineEnd(from));
    if (to > from) lines.push({ from, to });
    else if (lines.at(-1)?.to !== from) break;
    // GTK 4.8 ends a line before the space at which it wraps, and counts that space to neither line.
    from = Math.max(to, from + 1);
  }
  return Promise.all(lines.map(({ from, to }) => measure(from, to)));
}
