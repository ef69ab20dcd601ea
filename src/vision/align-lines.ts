// Finds where lines of text are drawn, for a widget that tells only how far each one reaches to the left and the right.

import { type Box, enclose, intersect } from '../base/geometry.js';

export interface Span extends Pick<Box, 'x' | 'width'> {
  /** It has a tab or several spaces in a row. */
  hasGaps?: boolean;
  /** It goes on beyond the edge of its widget. */
  isCutOff?: boolean;
}

/** How many lines in a row may go without a match, as one that is only punctuation or has a hint against it does. */
const MAX_SKIPPED = 3;

/** The ink of a line ends before its last character does by up to this share of its height, as after a full stop. */
const MAX_BEARING = 0.5;

/** In heights of a line. A word that touches the edge of its widget may be taken for a part of the frame. */
const MAX_WORD = 6;

/** In heights of a line: two spaces of a monospaced font around a sign that was not taken for text. */
const MAX_SPACE = 2.5;

/** In pixels, for a caret or a slanted letter. */
const MAX_OVERHANG = 2;

function groupInRows(ink: Box[]): Box[][] {
  const rows: Box[][] = [];
  for (const box of ink.toSorted((a, b) => a.y + a.height / 2 - b.y - b.height / 2)) {
    const row = rows.at(-1);
    const middle = box.y + box.height / 2;
    if (row?.some(({ y, height }) => middle < y + height)) row.push(box);
    else rows.push([box]);
  }
  return rows;
}

/** The part of the row that is that line, if its ink ends where the line does. */
function fit(row: Box[], { x, width, hasGaps, isCutOff }: Span): Box | undefined {
  const pieces = row.filter((piece) => piece.x < x + width && piece.x + piece.width > x);
  if (pieces.length === 0) return undefined;
  const ink = enclose(pieces);
  // A short line and a hint beside it may be as wide together as another line.
  const blank = ink.width - pieces.reduce((sum, piece) => sum + piece.width, 0);
  if (!hasGaps && blank > MAX_SPACE * ink.height * (pieces.length - 1)) return undefined;
  const overhang = ink.x + ink.width - x - width;
  const endsTogether = overhang > -(isCutOff ? MAX_WORD : MAX_BEARING) * ink.height && overhang <= MAX_OVERHANG;
  return endsTogether && ink.x < x + ink.height ? { ...ink, x, width } : undefined;
}

/** Goes down the rows and the spans together, from the span that makes the most rows fit. */
function alignGreedily(rows: Box[][], spans: Span[]): Map<Box[], Box> {
  let best = new Map<Box[], Box>();
  for (let start = 0; start < spans.length && best.size < rows.length; start++) {
    const boxes = new Map<Box[], Box>();
    let next = start;
    for (const row of rows) {
      const fits = spans.slice(next, next + MAX_SKIPPED + 1).map((span) => fit(row, span));
      const box = fits.find(Boolean);
      if (box) {
        boxes.set(row, box);
        next += fits.indexOf(box) + 1;
      } else {
        // Of two rows that fit one line, either may be a hint.
        for (const [rival, line] of [...boxes].slice(-MAX_SKIPPED)) if (fit(row, line)) boxes.delete(rival);
      }
    }
    if (boxes.size > best.size) best = boxes;
  }
  return best;
}

/**
 * The boxes of the lines that show. `spans` are in the order of the text, and may start and end beyond those. A hint
 * may happen to be as wide as a line near it, so a row counts only if it fits going down and going up, and most do.
 */
export function alignLines(spans: Span[], ink: Box[]): Box[] {
  const rows = groupInRows(ink);
  const [down, up] = [alignGreedily(rows, spans), alignGreedily(rows.toReversed(), spans.toReversed())];
  const boxes = rows.flatMap((row) => {
    const [first, second] = [down.get(row), up.get(row)];
    return first && second ? intersect(first, second) : [];
  });
  return boxes.length * 2 > rows.length ? boxes : [];
}
