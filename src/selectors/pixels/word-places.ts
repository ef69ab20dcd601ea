// Where the words that `getByText` has asked for lie in its match, if other words of it may do something else: in a
// run that spans several elements, and in a label or a document whose links have no nodes.

import { type Box, enclose, overlaps } from '../../model/geometry.js';
import { boundsOf } from '../../model/image/image.js';
import { mayBeLink } from '../../model/image/link-style.js';
import { placeText } from '../../model/image/place-text.js';
import { mayHoldLinks, type UiNode } from '../../model/node.js';
import { type NodeCapture, type Pixels, toPixels, toScreen } from '../../model/screen.js';
import { countLetters, quoteExcerpt, withFlag } from '../../model/text.js';
import { withoutAnchors } from '../../model/text-match.js';
import { flatten } from '../../model/traversal.js';
import type { Gaps } from '../gaps.js';

/** Each costs two calls, and a text that has its words so often is prose. */
const MAX_PLACES = 50;

/** In pixels. The letters that an ellipsis stands for share its width. */
const MIN_LETTER_WIDTH = 2;

export interface WordPlace {
  start: number;
  words: string;
}

export function placesOf(text: string, pattern: RegExp): WordPlace[] {
  return [...text.matchAll(withFlag(pattern, 'g'))]
    .filter(([match]) => match.trim())
    .slice(0, MAX_PLACES)
    .map(({ index, 0: match }) => ({ start: index + match.search(/\S/), words: match.trim() }));
}

/** Of words that wrap, their first letter. */
export async function locateByTree({ driver }: UiNode, { start, words }: WordPlace): Promise<Box | undefined> {
  const ends = [start, start + words.length - ([...words].at(-1)?.length ?? 0)];
  const [first, last] = await Promise.all(ends.map((index) => driver.locateText(index)));
  if (!first || last?.y !== first.y) return first;
  const box = enclose([first, last]);
  return box.width < MIN_LETTER_WIDTH * countLetters(words) ? undefined : box;
}

export async function locateByOcr(
  pixels: Pixels,
  capture: NodeCapture,
  places: WordPlace[],
): Promise<(Box | undefined)[]> {
  const read = (await pixels.read(capture)).flat();
  return places.map(({ start, words }) => {
    const box = placeText(capture.container.text, start, start + words.length, read);
    return box && toScreen(capture, box);
  });
}

/** By its tree where that tells, and otherwise by OCR. A text view has links only if its app has made some itself. */
export async function locateAll(
  pixels: Pixels,
  capture: NodeCapture,
  places: WordPlace[],
): Promise<(Box | undefined)[]> {
  const { container } = capture;
  const told = await Promise.all(places.map((place) => locateByTree(container, place)));
  const read = told.includes(undefined) && mayHoldLinks(container) ? await locateByOcr(pixels, capture, places) : [];
  return told.map((box, index) => box ?? read[index]);
}

export function appearanceOf(
  capture: NodeCapture,
  box: Box | undefined,
): 'link' | 'plain' | 'scrolledAway' | 'unknown' {
  if (!box) return 'unknown';
  const { image, scale } = capture;
  const words = toPixels(capture, box);
  if (!overlaps(words, boundsOf(image))) return 'scrolledAway';
  return mayBeLink(image, scale, words) ? 'link' : 'plain';
}

/** A link has no node whose whole text could match, so words that look like one are not absent. */
export function doubtUnreportedLink(pattern: RegExp): (from: UiNode[], gaps: Gaps) => void {
  const part = withoutAnchors(pattern);
  const answers = new WeakMap<UiNode, boolean>();
  const wholeWordsIn = (text: string): WordPlace[] =>
    placesOf(text, part).filter(
      ({ start, words }) => !/[\p{L}\p{N}]/u.test(text.charAt(start - 1) + text.charAt(start + words.length)),
    );
  const looksLinked = async (pixels: Pixels, node: UiNode): Promise<boolean> => {
    const capture = await pixels.capture(node);
    if (!capture || !mayBeLink(capture.image, capture.scale)) return false;
    const boxes = await locateAll(pixels, capture, wholeWordsIn(node.text));
    return boxes.some((box) => /^(link|scrolledAway)$/.test(appearanceOf(capture, box)));
  };
  return (from, gaps) => {
    if (part.source === pattern.source || !gaps.mayLookFurther()) return;
    const labels = flatten(from).filter((node) => node.visible && mayHoldLinks(node));
    for (const label of labels.filter(({ text }) => wholeWordsIn(text).length > 0)) {
      if (!answers.has(label))
        gaps.tasks.set(label, async ({ pixels }) => void answers.set(label, await looksLinked(pixels, label)));
      else if (answers.get(label))
        gaps.doubt ??= `the words look like a link in ${quoteExcerpt(label.text)}, which its toolkit does not expose; look for them as a part of that text`;
    }
  };
}
