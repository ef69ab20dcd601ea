// What the box of a line tells of it before it is read.

import { type Box, overlaps } from '../geometry.js';
import type { TextPattern } from '../text-match.js';

/** Lower bounds for the width of a letter, in heights of its line. */
const LETTER_WIDTH = { narrow: 0.12, other: 0.33 };

/** How many times as wide as high a line has to be to hold the longest word of the pattern. The others may wrap. */
export function minAspectOf(pattern: TextPattern): number {
  const widthOf = (word: string): number =>
    [...word].reduce(
      (sum, letter) => sum + (/[a-eghkm-qsu-z02-9]/i.test(letter) ? LETTER_WIDTH.other : LETTER_WIDTH.narrow),
      0,
    );
  // A long word may be broken in two, and so may the text of a script that has no spaces.
  return typeof pattern === 'string' ? Math.min(2, Math.max(0, ...pattern.split(/\s+/).map(widthOf))) : 0;
}

/** The lines that are wide enough for the text, and those that lie so near another that a text may wrap between them. */
export function linesThatMayHold(text: string, lines: Box[]): Box[] {
  const minAspect = minAspectOf(text);
  const mayWrap = (line: Box, other: Box): boolean => {
    const size = Math.max(line.height, other.height);
    return other !== line && overlaps({ ...line, y: line.y - size, height: line.height + 2 * size }, other);
  };
  return lines.filter((line) => line.width >= minAspect * line.height || lines.some((other) => mayWrap(line, other)));
}
