// Where in its box a label or a text area draws its text, so that what else is painted there can be told from that.

import { type Box, containsBox, enclose, grow, isEmpty, overlaps, sameBox } from '../../base/geometry.js';
import type { Accessible } from './accessible.js';
import { mapTextBox } from './toolkits/toolkit.js';
import { EMBEDDED } from './toolkits/web-fields.js';
import type { RawNode } from './walk.js';

/** How many paragraphs are asked for at once. */
const BATCH = 16;

/** The last character of such a paragraph may lie anywhere in its line. */
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** The offsets are those of its first and its last character, as the toolkit counts them. */
interface Paragraph {
  first: number;
  last: number;
  text: string;
}

interface Measure {
  text: string;
  extents: Box;
  boxes: Box[];
  /** A character that shows. It moves as the view scrolls. */
  anchor?: { offset: number; box: Box };
}

const measures = new WeakMap<Accessible, Measure>();

function paragraphsOf({ object, text = '' }: RawNode): Paragraph[] {
  let next = 0;
  return text.split(/[\n\u2029]/).flatMap((line) => {
    const first = next;
    next += (object.app.toolkit.countsUtf16 ? line.length : [...line].length) + 1;
    return line.trim() ? { first, last: next - 2, text: line } : [];
  });
}

function locate(raw: RawNode, offset: number): Promise<Box> {
  return mapTextBox(raw, raw.object.characterExtents(offset));
}

async function findFirstShown(raw: RawNode, paragraphs: Paragraph[]): Promise<number> {
  let [low, high] = [0, paragraphs.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((await locate(raw, paragraphs[middle]?.first ?? 0)).y <= raw.extents.y) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The lines of a paragraph that wraps are taken to be full, except its last. */
async function boxesOfParagraph(raw: RawNode, { first, last, text }: Paragraph): Promise<Box[]> {
  const [start, end] = await Promise.all([locate(raw, first), locate(raw, last)]);
  const { x, width } = raw.extents;
  if (RIGHT_TO_LEFT.test(text)) return [{ ...enclose([start, end]), x, width }];
  if (end.y < start.y + start.height / 2) return [enclose([start, end])];
  return [{ ...start, width: x + width - start.x, height: end.y - start.y }, enclose([{ ...end, x: start.x }, end])];
}

async function measureArea(raw: RawNode): Promise<Pick<Measure, 'boxes' | 'anchor'>> {
  const { extents } = raw;
  const paragraphs = paragraphsOf(raw);
  const top = await findFirstShown(raw, paragraphs);
  const boxes: Box[] = [];
  // The paragraph before is measured too, so that there are two to compare.
  for (
    let at = Math.max(0, top - 1);
    at < paragraphs.length && (boxes.at(-1)?.y ?? 0) < extents.y + extents.height;
    at += BATCH
  ) {
    const batch = paragraphs.slice(at, at + BATCH);
    boxes.push(...(await Promise.all(batch.map((each) => boxesOfParagraph(raw, each)))).flat());
    // A toolkit that cannot tell gives nothing, or one place for all paragraphs.
    if (boxes.some(({ y, height }, index) => height <= 0 || (index > 0 && y <= (boxes[index - 1]?.y ?? y))))
      return { boxes: [extents] };
  }
  const offset = paragraphs[top]?.first ?? 0;
  return { boxes: boxes.filter((box) => overlaps(box, extents)), anchor: { offset, box: await locate(raw, offset) } };
}

async function measureLabel({ object, extents, text = '' }: RawNode): Promise<Pick<Measure, 'boxes'>> {
  // The extents of a text that is turned are those that it would have upright.
  const box = await object.rangeExtents(0, [...text].length);
  return { boxes: [isEmpty(box) || !containsBox(extents, box) ? extents : box] };
}

/** In the coordinates of its extents. The elements inside a field of a page account for their own text. */
export async function boxesOfOwnText(raw: RawNode): Promise<Box[]> {
  const { object, extents, text = '' } = raw;
  if (text.includes(EMBEDDED) && raw.isInPage) return text.replaceAll(EMBEDDED, '').trim() ? [extents] : [];
  const last = measures.get(object);
  if (last?.text === text && sameBox(last.extents, extents))
    if (!last.anchor || sameBox(last.anchor.box, await locate(raw, last.anchor.offset))) return last.boxes;
  const measure = await (raw.role === 'label' ? measureLabel(raw) : measureArea(raw));
  // A slanted letter reaches out of its box.
  const boxes = measure.boxes.map((box) => grow(box, 2));
  measures.set(object, { ...measure, boxes, text, extents });
  return boxes;
}
