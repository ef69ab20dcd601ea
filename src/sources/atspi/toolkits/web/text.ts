// Where a run of text in a page is drawn. Its extents may also take in text that is hidden from the tree: beside its
// first and its last line, and in Firefox between any two of its characters.

import { type Box, containsPoint, enclose, grow, overlaps, translate } from '../../../../model/geometry.js';
import type { Accessible } from '../../accessible.js';
import type { RawNode } from '../../raw-node.js';
import { boxesOfLines, mapTextBox, type TextMapper } from '../../text-extents.js';

/** A longer run would take more calls than OCR takes time, so it gets no boxes, and is read by OCR. */
const MAX_RUN_LENGTH = 5000;

/** In logical pixels: two lines of the smallest legible text. */
const MIN_WRAPPED_HEIGHT = 20;

/** The neighbours within a stretch of text lie no further apart than this share of their height. */
const MAX_GAP = 0.2;

/** In pixels: how far pages shift a text that they hide from all but screen readers, with what rounding adds. */
const MAX_SHIFT = 3;

/** By object and offset. The boxes are from the corner of the run, so they hold wherever it is scrolled to. */
const known = new WeakMap<Accessible, Map<number, { layout: string; boxes: Box[] }>>();

async function remember(run: RawNode, measure: () => Promise<Box[]>): Promise<Box[]> {
  const { object, name, extents, runStart = 0 } = run;
  if (name.length > MAX_RUN_LENGTH) return [];
  const runs = known.get(object) ?? new Map();
  const layout = `${extents.width} ${extents.height} ${name}`;
  const last: { layout: string; boxes: Box[] } | undefined = runs.get(runStart);
  if (last?.layout === layout) return last.boxes.map((box) => translate(box, extents));
  const boxes = (await measure()).filter((box) => overlaps(box, extents));
  const relative = boxes.map((box) => translate(box, { x: -extents.x, y: -extents.y }));
  if (boxes.length > 0) known.set(object, runs.set(runStart, { layout, boxes: relative }));
  return boxes;
}

/** Joins each box to the one before it if the two touch on one line, in either direction. */
export function joinNeighbours(boxes: Box[]): Box[] {
  const stretches: Box[] = [];
  for (const box of boxes) {
    const last = stretches.at(-1);
    const gap = last && Math.max(box.x - last.x - last.width, last.x - box.x - box.width);
    if (last?.y === box.y && gap !== undefined && gap <= MAX_GAP * box.height)
      stretches.splice(-1, 1, enclose([last, box]));
    else stretches.push(box);
  }
  return stretches;
}

/** Firefox joins the text on both sides of a hidden element into one run, so only its characters show the gap. */
export function boxesByCharacter(mapper: TextMapper, run: RawNode): Promise<Box[]> {
  const { object, name, runStart = 0 } = run;
  return remember(run, async () => {
    const boxes = await Promise.all(
      Array.from({ length: name.length }, (_, at) => mapTextBox(mapper, run, object.characterExtents(runStart + at))),
    );
    return joinNeighbours(boxes.filter(({ width }) => width > 0));
  });
}

export async function boxesByLine(mapper: TextMapper, run: RawNode): Promise<Box[]> {
  if (run.extents.height < MIN_WRAPPED_HEIGHT) return [run.extents];
  return remember(run, () => boxesOfLines(mapper, run, 0, [...run.name].length));
}

/** Chromium gives a text for screen readers its full size, and not the pixel that it is cut to. The next text starts where it does. */
export async function findRunsOutOfFlow(mapper: TextMapper, { children }: RawNode): Promise<void> {
  const check = async (run: RawNode, next: RawNode | undefined): Promise<void> => {
    const mayOverlap = run.role === 'static' && next && containsPoint(grow(next.extents, MAX_SHIFT), run.extents);
    const [own, other] = mayOverlap
      ? await Promise.all([run, next].map((each) => mapTextBox(mapper, each, each.object.characterExtents(0))))
      : [];
    run.isOutOfFlow =
      !!own && !!other && own.width > MAX_SHIFT && Math.hypot(own.x - other.x, own.y - other.y) <= MAX_SHIFT;
  };
  await Promise.all(children.map((child, index) => check(child, children[index + 1])));
}
