import type { Box } from './geometry.js';

function sharesRow(a: Box, b: Box): boolean {
  const overlap = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return overlap > Math.min(a.height, b.height) / 2;
}

/** Sorts siblings as they are read: rows from the top, each in the direction of writing. Those without a box keep their places. */
export function inReadingOrder<T>(siblings: T[], boxOf: (sibling: T) => Box | undefined, isRightToLeft = false): T[] {
  if (siblings.length < 2) return siblings;
  const placed = siblings.flatMap((sibling) => {
    const box = boxOf(sibling);
    return box ? [{ sibling, box }] : [];
  });
  const rows: (typeof placed)[] = [];
  for (const item of placed.toSorted((a, b) => a.box.y - b.box.y)) {
    const row = rows.at(-1);
    if (row?.every((other) => sharesRow(other.box, item.box))) row.push(item);
    else rows.push([item]);
  }
  const sorted = rows.flatMap((row) => row.toSorted((a, b) => (isRightToLeft ? b.box.x - a.box.x : a.box.x - b.box.x)));
  let next = 0;
  return siblings.map((sibling) => (boxOf(sibling) ? (sorted[next++]?.sibling ?? sibling) : sibling));
}
