// Finds where lines of text are drawn, for a widget that tells only how far each one reaches to the left and the right.

import { type Box, enclose, intersect, isEmpty } from '../geometry.js';

/** How far a line reaches to the left and the right. */
export interface Span {
  /** From the left, with a wide gap between each and the next. */
  parts: Pick<Box, 'x' | 'width'>[];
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

function totalWidth(boxes: Pick<Box, 'width'>[]): number {
  return boxes.reduce((sum, { width }) => sum + width, 0);
}

/** The parts of the row that are that line, if its ink ends where the line does. */
function fit(row: Box[], { parts, isCutOff }: Span): Box[] | undefined {
  const pieces = row.filter((piece) => parts.some(({ x, width }) => piece.x < x + width && piece.x + piece.width > x));
  if (pieces.length === 0) return undefined;
  const ink = enclose(pieces);
  const boxes = parts.map(({ x, width }) => ({ ...ink, x, width }));
  const line = enclose(boxes);
  // A short line and a hint beside it may be as wide together as another line.
  const blank = ink.width - totalWidth(pieces) - (line.width - totalWidth(parts));
  if (blank > MAX_SPACE * ink.height * (pieces.length - 1)) return undefined;
  const overhang = ink.x + ink.width - line.x - line.width;
  const endsTogether = overhang > -(isCutOff ? MAX_WORD : MAX_BEARING) * ink.height && overhang <= MAX_OVERHANG;
  return endsTogether && ink.x < line.x + ink.height ? boxes : undefined;
}

/** Goes down the rows and the spans together, from the span that makes the most rows fit. */
function alignGreedily(rows: Box[][], spans: Span[]): Map<Box[], Span> {
  let best = new Map<Box[], Span>();
  for (let start = 0; start < spans.length && best.size < rows.length; start++) {
    const lines = new Map<Box[], Span>();
    let next = start;
    for (const row of rows) {
      const span = spans.slice(next, next + MAX_SKIPPED + 1).find((each) => fit(row, each));
      if (span) {
        lines.set(row, span);
        next = spans.indexOf(span, next) + 1;
      } else {
        // Of two rows that fit one line, either may be a hint.
        for (const [rival, line] of [...lines].slice(-MAX_SKIPPED)) if (fit(row, line)) lines.delete(rival);
      }
    }
    if (lines.size > best.size) best = lines;
  }
  return best;
}

/**
 * The boxes of the lines that show. `spans` are in the order of the text, and may start and end beyond those. A hint
 * may happen to be as wide as a line near it, so a row counts only if it fits going down and going up, and most do.
 */
export function alignLines(spans: Span[], ink: Box[]): Box[] {
  const rows = groupInRows(ink);
  const ways = [alignGreedily(rows, spans), alignGreedily(rows.toReversed(), spans.toReversed())];
  const lines = rows.map((row) => {
    const [down = [], up = []] = ways.map((way) => fit(row, way.get(row) ?? { parts: [] }));
    return down.flatMap((box) => up.map((other) => intersect(box, other))).filter((box) => !isEmpty(box));
  });
  return lines.filter(({ length }) => length > 0).length * 2 > rows.length ? lines.flat() : [];
}
