// Evidence that an element of a page is on the screen, for when the page itself gives no answer.

import { type Box, centre, type Point } from '../../model/geometry.js';
import type { UiNode } from '../../model/node.js';
import { textOf } from '../../model/node-text.js';
import { visiblePart } from '../../model/placement.js';
import type { Pixels } from '../../model/screen.js';

/** In pixels. The tree rounds each edge outwards, so the outermost ones may not belong to the element. */
const INSET = 2;

/** OCR has to read this many letters from the start of a longer text. */
const TELLING_LETTERS = 20;

/** The middles of the edges, since corners may be round. */
function edgePoints(box: Box): Point[] {
  const { x, y } = centre(box);
  return [
    { x: box.x + INSET, y },
    { x: box.x + box.width - 1 - INSET, y },
    { x, y: box.y + INSET },
    { x, y: box.y + box.height - 1 - INSET },
  ];
}

async function isHitAt({ driver }: UiNode, point: Point): Promise<boolean> {
  const hits = await driver.hitTest(point);
  return hits.length > 0 && hits.every(({ isOwn }) => isOwn);
}

async function isTextOnScreen(node: UiNode, pixels: Pixels): Promise<boolean> {
  const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, '').toUpperCase();
  const wanted = lettersOf(textOf(node)).slice(0, TELLING_LETTERS);
  const capture = wanted ? await pixels.capture(node) : undefined;
  const words = capture ? (await pixels.read(capture)).flat() : [];
  return words.length > 0 && lettersOf(words.map(({ text }) => text).join('')).includes(wanted);
}

/**
 * False proves nothing, as the element may be scrolled away or covered. A hit test passes over an element with
 * `pointer-events: none`, such as many a disabled button, so its text is looked for too.
 */
export async function isPartOnScreen(node: UiNode, pixels: Pixels): Promise<boolean> {
  const part = visiblePart(node);
  if (!part) return false;
  // Chromium runs one hit test at a time.
  for (const point of [centre(part), ...edgePoints(part)]) if (await isHitAt(node, point)) return true;
  return isTextOnScreen(node, pixels);
}

/** Whether the element reaches each edge of that box. False proves nothing here either. */
export async function fillsOnScreen(node: UiNode, box: Box): Promise<boolean> {
  for (const point of edgePoints(box)) if (!(await isHitAt(node, point))) return false;
  return true;
}
