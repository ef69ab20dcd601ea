// Where in its box a label or a text area draws its text, so that what else is painted there can be told from that.

import { type Box, containsBox, enclose, grow, isEmpty, overlaps } from '../../base/geometry.js';
import type { Accessible } from './accessible.js';
import { mapTextBox } from './toolkits/toolkit.js';
import { EMBEDDED } from './toolkits/web-fields.js';
import { boxesOfLines } from './toolkits/web-text.js';
import type { RawNode } from './walk.js';

/** How many paragraphs are asked for at once. */
const BATCH = 16;

/** In characters. It takes a call to find the end of each line, so those of a longer paragraph are taken to be full. */
const MAX_MEASURED_PARAGRAPH = 2000;

/** The last character of such a paragraph may lie anywhere in its line. */
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** The offsets are as the toolkit counts them, and `end` is just past its last character. */
interface Paragraph {
  start: number;
  end: number;
  text: string;
}

const measures = new WeakMap<Accessible, { stamp: string; text: string; boxes: Box[] }>();

function paragraphsOf({ object, text = '' }: RawNode): Paragraph[] {
  let next = 0;
  return text.split(/[\n\u2029]/).flatMap((line) => {
    const start = next;
    next += (object.app.toolkit.countsUtf16 ? line.length : [...line].length) + 1;
    return line.trim() ? { start, end: next - 1, text: line } : [];
  });
}

function locate(raw: RawNode, offset: number): Promise<Box> {
  return mapTextBox(raw, raw.object.characterExtents(offset));
}

async function findFirstShown(raw: RawNode, paragraphs: Paragraph[]): Promise<number> {
  let [low, high] = [0, paragraphs.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((await locate(raw, paragraphs[middle]?.start ?? 0)).y <= raw.extents.y) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** `first` and `last` are the boxes of those characters. */
async function boxesOfParagraph(raw: RawNode, { start, end, text }: Paragraph, first: Box, last: Box): Promise<Box[]> {
  const ends = enclose([first, last]);
  const isRightToLeft = RIGHT_TO_LEFT.test(text);
  if (last.y < first.y + first.height / 2 && !isRightToLeft) return [ends];
  const rows = { ...ends, x: raw.extents.x, width: raw.extents.width };
  const isMeasured = text.length <= MAX_MEASURED_PARAGRAPH && overlaps(rows, raw.extents);
  // GTK 4.8 gives no extents for a range.
  const measure = async (from: number, to: number): Promise<Box> => {
    if (isRightToLeft) return mapTextBox(raw, raw.object.rangeExtents(from, to));
    // The space at which a line wraps may be given a place on the next one.
    const [head, ...tail] = await Promise.all([from, Math.max(from, to - 2), to - 1].map((at) => locate(raw, at)));
    return head ? enclose([head, ...tail.filter(({ y }) => y < head.y + head.height / 2)]) : rows;
  };
  const lines = isMeasured ? await boxesOfLines(raw, start, end, measure) : [];
  return lines.length > 0 && !lines.some(isEmpty) ? lines : [rows];
}

/** Undefined if the toolkit cannot tell. It then gives no places, or the same for all paragraphs. */
async function measureArea(raw: RawNode): Promise<Box[] | undefined> {
  const paragraphs = paragraphsOf(raw);
  const boxes: Box[] = [];
  // The paragraph before is measured too, so that there are two to compare.
  for (let at = Math.max(0, (await findFirstShown(raw, paragraphs)) - 1); at < paragraphs.length; at += BATCH) {
    const placed = await Promise.all(
      paragraphs.slice(at, at + BATCH).map(async (paragraph) => {
        const [first, last] = await Promise.all([locate(raw, paragraph.start), locate(raw, paragraph.end - 1)]);
        return { paragraph, first, last };
      }),
    );
    // KTextEditor gives its characters no height, so all that it shows is left to OCR.
    if (placed.some(({ first }) => first.width > 0 && first.height === 0)) return [];
    // What is folded away has no size.
    const shown = placed.filter(({ first, last }) => !isEmpty(enclose([first, last])));
    if (shown.some(({ first }, index) => shown.slice(0, index).some((other) => overlaps(grow(first, -1), other.first))))
      return undefined;
    const more = await Promise.all(
      shown.map(({ paragraph, first, last }) => boxesOfParagraph(raw, paragraph, first, last)),
    );
    boxes.push(...more.flat());
    if (boxes.some(({ y }) => y >= raw.extents.y + raw.extents.height)) break;
  }
  return boxes.length > 0 ? boxes.filter((box) => overlaps(box, raw.extents)) : undefined;
}

async function measureLabel(raw: RawNode): Promise<Box[] | undefined> {
  const lines = (await boxesOfLines(raw, 0, [...(raw.text ?? '')].length)).filter((line) => !isEmpty(line));
  // The extents of a text that is turned are those that it would have upright.
  return lines.length > 0 && lines.every((line) => containsBox(grow(raw.extents, line.height / 2), line))
    ? lines
    : undefined;
}

/**
 * In the coordinates of its extents. It is measured anew once `stamp` has changed. The elements inside a field of a
 * page account for their own text.
 */
export async function boxesOfOwnText(raw: RawNode, stamp: string): Promise<Box[]> {
  const { object, extents, text = '' } = raw;
  if (text.includes(EMBEDDED) && raw.isInPage) return text.replaceAll(EMBEDDED, '').trim() ? [extents] : [];
  const last = measures.get(object);
  if (last?.stamp === stamp && last.text === text) return last.boxes;
  const measured = await (raw.role === 'label' ? measureLabel(raw) : measureArea(raw));
  // A slanted letter reaches out of its box.
  const boxes = (measured ?? [extents]).map((box) => grow(box, 2));
  measures.set(object, { stamp, text, boxes });
  return boxes;
}
