// Places a part of a text that is known on the words that OCR has read of it.

import { type Box, enclose } from '../geometry.js';
import { RIGHT_TO_LEFT } from '../text.js';
import { skeletonOf, type Word } from './phrases.js';

function indexesOf(part: string, text: string): number[] {
  const indexes: number[] = [];
  for (let at = text.indexOf(part); at >= 0 && part; at = text.indexOf(part, at + 1)) indexes.push(at);
  return indexes;
}

/** For each unit of the skeleton of these words, its share of the box of its word. */
function boxesOfLetters(read: Word[]): Box[] {
  return read.flatMap(({ text, box }) =>
    [...text].flatMap((letter, index, { length }) => {
      const [left = 0, right = 0] = [index, index + 1].map((edge) => Math.round((box.width * edge) / length));
      return skeletonOf(letter)
        .split('')
        .map(() => ({ ...box, x: box.x + left, width: right - left }));
    }),
  );
}

/** OCR has to have read the part as often as the text has it, so that the third of one is the third of the other. */
function placeByLetters(text: string, start: number, end: number, read: Word[]): Box[] {
  const part = skeletonOf(text.slice(start, end));
  const known = indexesOf(part, skeletonOf(text));
  const seen = indexesOf(part, read.map((word) => skeletonOf(word.text)).join(''));
  const at = known.length === seen.length ? seen[known.indexOf(skeletonOf(text.slice(0, start)).length)] : undefined;
  return at === undefined ? [] : boxesOfLetters(read).slice(at, at + part.length);
}

/** For a script that OCR cannot read, but in which it has found as many words as there are. */
function placeByOrder(text: string, start: number, end: number, read: Word[]): Box[] {
  const words = [...text.matchAll(/\S+/g)];
  if (words.length !== read.length || RIGHT_TO_LEFT.test(text)) return [];
  return words.flatMap(
    ({ index, 0: { length } }, at) => (index >= start && index + length <= end && read[at]?.box) || [],
  );
}

/** The box of the part between two indexes, on its first line. Undefined unless its place is sure. */
export function placeText(text: string, start: number, end: number, read: Word[]): Box | undefined {
  const byLetters = placeByLetters(text, start, end, read);
  const boxes = byLetters.length > 0 ? byLetters : placeByOrder(text, start, end, read);
  const [first] = boxes;
  return first && enclose(boxes.filter(({ y }) => y < first.y + first.height));
}
