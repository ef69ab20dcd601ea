import type { Box } from '../../model/geometry.js';
import { mayBeLink } from '../../model/image/link-style.js';
import { hasUnreportedParts, isDocumentText, mayHoldLinks, type UiNode } from '../../model/node.js';
import type { Pixels } from '../../model/screen.js';
import { quoteExcerpt } from '../../model/text.js';
import { flatten } from '../../model/traversal.js';
import { compile } from '../../selectors/evaluate.js';
import {
  appearanceOf,
  locateAll,
  locateByOcr,
  locateByTree,
  placesOf,
  type WordPlace,
} from '../../selectors/pixels/word-places.js';
import type { Query } from '../../selectors/query.js';

/** Both are unset where a click anywhere on it will do. */
export interface Words {
  box?: Box;
  /** Why a click may go to another link. */
  obstacle?: string;
}

async function findAmongLinks(pixels: Pixels, node: UiNode, places: WordPlace[]): Promise<Words> {
  const capture = await pixels.capture(node);
  if (!capture) return {};
  const boxes = await locateAll(pixels, capture, places);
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

async function findPhrase(pixels: Pixels, node: UiNode, place: WordPlace): Promise<Words> {
  const told = await locateByTree(node, place);
  const capture = told ? undefined : await pixels.capture(node);
  const [box] = capture ? await locateByOcr(pixels, capture, [place]) : [told];
  if (box) return { box };
  return {
    obstacle: `neither its toolkit nor OCR tells where ${quoteExcerpt(place.words)} lies in the text; scroll to it, or find the whole text by its role`,
  };
}

export async function findWords(pixels: Pixels, node: UiNode, query: Query): Promise<Words> {
  if (node.unlisted) return { box: node.unlisted.firstLine };
  const pattern = compile(query).findLast(({ wanted }) => wanted)?.text;
  if (!pattern) return {};
  for (const holder of flatten([node]).filter(
    (each) => each.visible && (hasUnreportedParts(each) || isDocumentText(each)),
  )) {
    const text = holder.runText ?? holder.text;
    const places = placesOf(text, pattern);
    const [first] = places;
    if (!first) continue;
    if (holder === node && first.words === text.trim()) return {};
    if (!hasUnreportedParts(holder)) return findPhrase(pixels, holder, first);
    return holder.isInPage ? { box: await locateByTree(holder, first) } : findAmongLinks(pixels, holder, places);
  }
  return {};
}
