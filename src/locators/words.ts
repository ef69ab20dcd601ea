// Where the words that `getByText` has asked for lie in its match, if other words of it may do something else: in a
// run that spans several elements, and in a label or a document whose links have no nodes.

import { type Box, enclose, overlaps } from '../base/geometry.js';
import { countLetters, quoteExcerpt, withFlag } from '../base/text.js';
import { flatten, hasUnreportedParts, mayHoldLinks, type UiNode } from '../tree/node.js';
import { boundsOf } from '../vision/image.js';
import { mayBeLink } from '../vision/link-style.js';
import { placeText } from '../vision/place-text.js';
import type { Context } from './context.js';
import { type NodeCapture, toPixels, toScreen } from './eyes.js';
import type { Gaps, Query } from './query.js';
import { withoutAnchors } from './text-match.js';

/** Each costs two calls, and a text that has its words so often is prose. */
const MAX_PLACES = 50;

/** In pixels. The letters that an ellipsis stands for share its width. */
const MIN_LETTER_WIDTH = 2;

/** Both are unset where a click anywhere on it will do. */
export interface Words {
  box?: Box;
  /** Why a click may go to another link. */
  obstacle?: string;
}

interface Place {
  start: number;
  words: string;
}

function placesOf(text: string, pattern: RegExp): Place[] {
  return [...text.matchAll(withFlag(pattern, 'g'))]
    .filter(([match]) => match.trim())
    .slice(0, MAX_PLACES)
    .map(({ index, 0: match }) => ({ start: index + match.search(/\S/), words: match.trim() }));
}

/** Of words that wrap, their first letter. */
async function locateByTree({ widget }: UiNode, { start, words }: Place): Promise<Box | undefined> {
  const ends = [start, start + words.length - ([...words].at(-1)?.length ?? 0)];
  const [first, last] = await Promise.all(ends.map((index) => widget?.locateText(index)));
  if (!first || last?.y !== first.y) return first;
  const box = enclose([first, last]);
  return box.width < MIN_LETTER_WIDTH * countLetters(words) ? undefined : box;
}

/** By its tree where that tells, and otherwise by OCR. A text view has links only if its app has made some itself. */
async function locateAll({ ocr }: Context, capture: NodeCapture, places: Place[]): Promise<(Box | undefined)[]> {
  const { container } = capture;
  const told = await Promise.all(places.map((place) => locateByTree(container, place)));
  const read = told.includes(undefined) && mayHoldLinks(container) ? (await ocr.read(capture)).flat() : [];
  return places.map(({ start, words }, index) => {
    if (told[index]) return told[index];
    const box = placeText(container.text, start, start + words.length, read);
    return box && toScreen(capture, box);
  });
}

function appearanceOf(capture: NodeCapture, box: Box | undefined): 'link' | 'plain' | 'scrolledAway' | 'unknown' {
  if (!box) return 'unknown';
  const { image, scale } = capture;
  const words = toPixels(capture, box);
  if (!overlaps(words, boundsOf(image))) return 'scrolledAway';
  return mayBeLink(image, scale, words) ? 'link' : 'plain';
}

async function findAmongLinks(context: Context, node: UiNode, places: Place[]): Promise<Words> {
  const capture = await context.ocr.capture(node);
  if (!capture) return {};
  const boxes = await locateAll(context, capture, places);
  const looks = boxes.map((box) => appearanceOf(capture, box));
  const rivals = looks.filter((each) => each === 'link' || each === 'unknown');
  const box = boxes[looks.indexOf('link')] ?? boxes[looks.indexOf('plain')] ?? boxes.find(Boolean);
  const isClear = rivals.length < 2 && rivals[0] !== 'unknown';
  if (isClear || !mayHoldLinks(node) || !mayBeLink(capture.image, capture.scale)) return { box };
  const words = quoteExcerpt(places[0]?.words ?? '');
  return {
    obstacle:
      rivals.length > 1
        ? `several links of the text may have ${words}; ask for more of the words, or pass a position`
        : `the text may have several links, and neither its toolkit nor OCR tells where ${words} lies in it; pass a position`,
  };
}

export async function findWords(context: Context, node: UiNode, query: Query): Promise<Words> {
  if (node.unlisted) return { box: node.unlisted.firstLine };
  const pattern = query.findLast(({ wanted }) => wanted)?.text;
  if (!pattern) return {};
  for (const holder of flatten([node]).filter((each) => each.visible && hasUnreportedParts(each))) {
    const text = holder.runText ?? holder.text;
    const places = placesOf(text, pattern);
    const [first] = places;
    if (!first) continue;
    if (holder === node && first.words === text.trim()) return {};
    return holder.isInPage ? { box: await locateByTree(holder, first) } : findAmongLinks(context, holder, places);
  }
  return {};
}

/** A link has no node whose whole text could match, so words that look like one are not absent. */
export function doubtUnreportedLink(pattern: RegExp): (from: UiNode[], gaps: Gaps) => void {
  const part = withoutAnchors(pattern);
  const answers = new WeakMap<UiNode, boolean>();
  const wholeWordsIn = (text: string): Place[] =>
    placesOf(text, part).filter(
      ({ start, words }) => !/[\p{L}\p{N}]/u.test(text.charAt(start - 1) + text.charAt(start + words.length)),
    );
  const looksLinked = async (context: Context, node: UiNode): Promise<boolean> => {
    const capture = await context.ocr.capture(node);
    if (!capture || !mayBeLink(capture.image, capture.scale)) return false;
    const boxes = await locateAll(context, capture, wholeWordsIn(node.text));
    return boxes.some((box) => /^(link|scrolledAway)$/.test(appearanceOf(capture, box)));
  };
  return (from, gaps) => {
    if (part.source === pattern.source || !gaps.mayLookFurther()) return;
    const labels = flatten(from).filter((node) => node.visible && mayHoldLinks(node));
    for (const label of labels.filter(({ text }) => wholeWordsIn(text).length > 0)) {
      if (!answers.has(label))
        gaps.tasks.set(label, async (context) => void answers.set(label, await looksLinked(context, label)));
      else if (answers.get(label))
        gaps.doubt ??= `the words look like a link in ${quoteExcerpt(label.text)}, which its toolkit does not expose; look for them as a part of that text`;
    }
  };
}
