// Where in its box a label or a text area draws its text, so that what else is painted there can be told from that.

import { groupBy } from '../../base/collections.js';
import { area, type Box, containsBox, enclose, grow, intersect, isEmpty, overlaps } from '../../model/geometry.js';
import { alignLines } from '../../model/image/align-lines.js';
import { RIGHT_TO_LEFT } from '../../model/text.js';
import type { Accessible } from './accessible.js';
import { EMBEDDED } from './constants.js';
import type { RawNode } from './raw-node.js';
import { boxesOfLines, mapTextBox } from './text-extents.js';
import type { TextQuirks } from './toolkits/toolkit.js';

/** How many paragraphs are asked for at once. */
const BATCH = 16;

/** In characters. It takes a call to find the end of each line, so a longer paragraph is measured only where it shows. */
const MAX_WHOLE_PARAGRAPH = 2000;

/** A widget that cannot tell which character lies at a point says 0 or -1, so the one that is tried lies beyond these. */
const MIN_SAMPLE_OFFSET = 4;

/** To measure more would take as long as to read a screenful by OCR. */
const MAX_UNPLACED_PARAGRAPHS = 2000;

/** In logical pixels. */
const MIN_LINE_HEIGHT = 10;

/** Qt puts the last two around the cells of a table. */
const PARAGRAPH_BREAK = /[\n\u2029\ufdd0\ufdd1]/;

const WIDE_GAP = /(\t+| {4,})/;

/** The offsets are as the toolkit counts them, and leave out the white space at its ends. `end` is past the last character. */
interface Paragraph {
  /** Blank ones count too. */
  index: number;
  start: number;
  end: number;
  text: string;
}

const measures = new WeakMap<Accessible, { stamp: string; text: string; boxes: Box[] }>();

/** A paragraph with wide gaps gives one for each part, since a hint may be painted between those. */
function paragraphsOf({ object, text = '' }: RawNode): Paragraph[] {
  const lengthOf = (part: string): number => (object.dialect.countsUtf16 ? part.length : [...part].length);
  let next = 0;
  return text.split(PARAGRAPH_BREAK).flatMap((line, index) => {
    const parts = line.split(WIDE_GAP).flatMap((part) => {
      const start = next + part.length - part.trimStart().length;
      next += lengthOf(part);
      return part.trim() ? { index, start, end: start + lengthOf(part.trim()), text: part.trim() } : [];
    });
    next++;
    return parts;
  });
}

function locate(toolkit: TextQuirks, raw: RawNode, offset: number): Promise<Box> {
  return mapTextBox(toolkit, raw, raw.object.characterExtents(offset));
}

/** The last index in the range whose character starts no lower than `y`, or else the first. */
async function findLastAbove(
  toolkit: TextQuirks,
  raw: RawNode,
  y: number,
  range: [number, number],
  offsetOf = (at: number): number => at,
): Promise<number> {
  let [low, high] = range;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((await locate(toolkit, raw, offsetOf(middle))).y <= y) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The offsets between which a paragraph shows. */
async function shownPartOf(
  toolkit: TextQuirks,
  raw: RawNode,
  { start, end, text }: Paragraph,
  lineHeight: number,
): Promise<number[]> {
  if (text.length <= MAX_WHOLE_PARAGRAPH) return [start, end];
  const { y, height } = raw.extents;
  const [lastAbove, lastShown] = await Promise.all([
    findLastAbove(toolkit, raw, y - lineHeight, [start, end - 1]),
    findLastAbove(toolkit, raw, y + height, [start, end - 1]),
  ]);
  return [lastAbove === start ? start : lastAbove + 1, lastShown + 1];
}

/** The box of each of its lines. `range` picks the offsets to measure in one that wraps. */
async function boxesOfParagraph(
  toolkit: TextQuirks,
  raw: RawNode,
  paragraph: Paragraph,
  range: (lineHeight: number) => Promise<number[]> | number[],
): Promise<Box[]> {
  const [first, last] = await Promise.all([
    locate(toolkit, raw, paragraph.start),
    locate(toolkit, raw, paragraph.end - 1),
  ]);
  const ends = enclose([first, last]);
  // What is folded away has no size.
  if (first.width === 0 && last.width === 0) return [];
  // Its last character may then lie anywhere in its line.
  const isRightToLeft = RIGHT_TO_LEFT.test(paragraph.text);
  if (last.y <= first.y + first.height / 2 && !isRightToLeft) return [ends];
  // GTK 4.8 gives no extents for a range.
  const measure = async (from: number, to: number): Promise<Box> => {
    if (isRightToLeft) return mapTextBox(toolkit, raw, raw.object.rangeExtents(from, to));
    // The space at which a line wraps may be given a place on the next one.
    const [head, ...tail] = await Promise.all([
      locate(toolkit, raw, from),
      locate(toolkit, raw, Math.max(from, to - 2)),
      locate(toolkit, raw, to - 1),
    ]);
    return enclose([head, ...tail.filter(({ y }) => y < head.y + head.height / 2)]);
  };
  const [from = 0, to = 0] = await range(first.height);
  return (await boxesOfLines(toolkit, raw, from, to, measure)).filter((line) => !isEmpty(line));
}

async function measurePlaced(toolkit: TextQuirks, raw: RawNode, paragraphs: Paragraph[]): Promise<Box[]> {
  const { extents } = raw;
  const startOf = (index: number): number => paragraphs[index]?.start ?? 0;
  const boxes: Box[] = [];
  const top = paragraphs[await findLastAbove(toolkit, raw, extents.y, [0, paragraphs.length - 1], startOf)];
  for (let at = paragraphs.findIndex(({ index }) => index === top?.index); at < paragraphs.length; at += BATCH) {
    const more = paragraphs
      .slice(at, at + BATCH)
      .map((paragraph) =>
        boxesOfParagraph(toolkit, raw, paragraph, (lineHeight) => shownPartOf(toolkit, raw, paragraph, lineHeight)),
      );
    boxes.push(...(await Promise.all(more)).flat());
    if (boxes.some(({ y }) => y >= extents.y + extents.height)) break;
  }
  return boxes.filter((box) => overlaps(box, extents));
}

/** The widget tells how wide its lines are, and its pixels tell where they lie. */
async function measureByInk(
  toolkit: TextQuirks,
  raw: RawNode,
  paragraphs: Paragraph[],
  findInk: () => Promise<Box[]>,
): Promise<Box[]> {
  const { extents, text = '' } = raw;
  const { above = Infinity, below = Infinity } = (await toolkit.scrolledLines?.(raw)) ?? {};
  // A paragraph has one line or more, so these bounds hold however the text wraps.
  const screenful = extents.height / MIN_LINE_HEIGHT;
  const earliest = text.split(PARAGRAPH_BREAK).length - below - screenful;
  const nearby = paragraphs.filter(({ index }) => index >= earliest && index <= above + screenful);
  if (nearby.length > MAX_UNPLACED_PARAGRAPHS) return [];
  const measure = (paragraph: Paragraph): Promise<Box[]> =>
    boxesOfParagraph(toolkit, raw, paragraph, () =>
      paragraph.text.length > MAX_WHOLE_PARAGRAPH ? [] : [paragraph.start, paragraph.end],
    );
  const [lines, ink] = await Promise.all([Promise.all(nearby.map(measure)), findInk()]);
  // A line that does not wrap is cut off at the edges of the viewport.
  const viewport = raw.children.find((child) => 2 * area(child.extents) > area(extents))?.extents ?? extents;
  const placed = nearby.flatMap(({ index }, at) => (lines[at] ?? []).map((box) => ({ ...box, index })));
  const spans = [...groupBy(placed, ({ index, y }) => `${index} ${y}`).values()].map((parts) => ({
    parts: parts.map(({ x, width }) => intersect({ ...viewport, x, width }, viewport)).filter((part) => !isEmpty(part)),
    isCutOff: parts.some(({ x, width }) => x + width > viewport.x + viewport.width),
  }));
  return alignLines(spans, ink);
}

/** What cannot be placed gets no box, and so is read by OCR. */
async function measureArea(toolkit: TextQuirks, raw: RawNode, findInk: () => Promise<Box[]>): Promise<Box[]> {
  const paragraphs = paragraphsOf(raw);
  const sample = paragraphs.find(({ end }) => end > MIN_SAMPLE_OFFSET);
  if (!sample) return [];
  return (await toolkit.misplacesCharacter?.(raw.object, sample.end - 1))
    ? measureByInk(toolkit, raw, paragraphs, findInk)
    : measurePlaced(toolkit, raw, paragraphs);
}

async function measureLabel(toolkit: TextQuirks, raw: RawNode): Promise<Box[]> {
  const lines = (await boxesOfLines(toolkit, raw, 0, [...(raw.text ?? '')].length)).filter((line) => !isEmpty(line));
  // The extents of a text that is turned are those that it would have upright.
  return lines.length > 0 && lines.every((line) => containsBox(grow(raw.extents, line.height / 2), line))
    ? lines
    : [raw.extents];
}

/**
 * In the coordinates of its extents. It is measured anew once `stamp` has changed. The elements inside a field of a
 * page account for their own text.
 */
export async function boxesOfOwnText(
  toolkit: TextQuirks,
  raw: RawNode,
  stamp: string,
  findInk: () => Promise<Box[]>,
): Promise<Box[]> {
  const { object, extents, text = '' } = raw;
  if (text.includes(EMBEDDED) && raw.isInPage) return text.replaceAll(EMBEDDED, '').trim() ? [extents] : [];
  const last = measures.get(object);
  if (last?.stamp === stamp && last.text === text) return last.boxes;
  const measured = await (raw.role === 'label' ? measureLabel(toolkit, raw) : measureArea(toolkit, raw, findInk));
  // A slanted letter reaches out of its box.
  const boxes = measured.map((box) => grow(box, 2));
  measures.set(object, { stamp, text, boxes });
  return boxes;
}
