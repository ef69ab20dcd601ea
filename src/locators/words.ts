// Where the words that `getByText` has asked for lie in its match, if other words of it may do something else: in a
// run that spans several elements, and in a label or a document whose links have no nodes.

import { type Box, enclose, scaleBox, translate } from '../base/geometry.js';
import { quoteExcerpt } from '../base/text.js';
import { flatten, hasUntoldParts, type UiNode } from '../tree/node.js';
import { hasColour } from '../vision/image.js';
import { findPhrases } from '../vision/phrases.js';
import type { Context } from './context.js';
import type { Query } from './query.js';

/** Both are unset where a click anywhere on it will do. */
export interface Words {
  box?: Box;
  /** Why a click may go to another link. */
  obstacle?: string;
}

/** Of words that wrap, their first letter. */
async function locateByTree({ widget }: UiNode, start: number, words: string): Promise<Box | undefined> {
  const ends = [start, start + words.length - ([...words].at(-1)?.length ?? 0)];
  const [first, last] = await Promise.all(ends.map((index) => widget?.locateText(index)));
  return first && last?.y === first.y ? enclose([first, last]) : first;
}

async function locateByOcr({ eyes }: Context, node: UiNode, words: string): Promise<Words> {
  const glimpse = await eyes.glimpse(node);
  if (!glimpse) return {};
  const [phrase] = findPhrases(await eyes.read(glimpse), words);
  if (phrase) return { box: scaleBox(translate(phrase.box, glimpse.origin), 1 / glimpse.scale) };
  // Links have a colour of their own.
  if (!hasColour(glimpse.image)) return {};
  return {
    obstacle: `the text may have several links, and neither its toolkit nor OCR tells where ${quoteExcerpt(words)} lies in it; pass a position`,
  };
}

export async function findWords(context: Context, node: UiNode, query: Query): Promise<Words> {
  if (node.unlisted) return { box: node.unlisted.firstLine };
  const pattern = query.findLast(({ wanted }) => wanted)?.text;
  const textIn = (each: UiNode): string => each.runText ?? each.text;
  const holds = (each: UiNode): boolean =>
    !!pattern && each.visible && hasUntoldParts(each) && textIn(each).search(pattern) >= 0;
  const holder = flatten([node]).find(holds);
  const match = holder && pattern && new RegExp(pattern).exec(textIn(holder));
  const words = match?.[0].trim();
  if (!holder || !match || !words || (holder === node && words === textIn(node).trim())) return {};
  const box = await locateByTree(holder, match.index + match[0].indexOf(words), words);
  return box || holder.isInPage ? { box } : locateByOcr(context, holder, words);
}
