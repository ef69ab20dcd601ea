// Makes elements of the words that were read, and finds text in them.

import { type Box, enclose } from '../geometry.js';
import { distanceWithin, normalizeSpace } from '../text.js';

/** A word that was read with less confidence matches nothing. */
const MIN_CONFIDENCE = 0.6;

/** One that was read with less than this may still have a wrong letter. */
const CERTAIN_CONFIDENCE = 0.88;

/** Stands for such a word. */
export const UNREADABLE = '\ufffd';

/** In widths of a letter. A wider gap than a space, even in a terminal, parts two labels. */
const MAX_SPACE = 1.7;

/** Each is drawn like the others of its kind, so a reading cannot tell them apart. Digits are never among them. */
const ALIKE = ['lI|', "'‘’`", '"“”„', '-–—−', 'x×'];

/** Of the letters of a word that was read with little confidence. */
const MAX_MISREAD_SHARE = 0.4;

export interface Phrase {
  text: string;
  box: Box;
}

/** The part of a text that matches, as indexes. */
type Finder = (text: string) => [number, number] | undefined;

export function isSure({ confidence }: Word): boolean {
  return confidence >= MIN_CONFIDENCE;
}

function isCertain({ confidence }: Word): boolean {
  return confidence >= CERTAIN_CONFIDENCE;
}

function spelling(word: Word): string {
  return isSure(word) ? word.text.replaceAll('…', '...') : UNREADABLE;
}

export function phraseOf(words: Word[]): Phrase {
  return { text: words.map(spelling).join(' '), box: enclose(words.map(({ box }) => box)) };
}

/** The labels in a line, as in a menu bar. */
export function labelsIn(words: Word[]): Word[][] {
  const letters = words.reduce((sum, { text }) => sum + text.length, 0);
  const pitch = words.reduce((sum, { box }) => sum + box.width, 0) / letters;
  const parts: Word[][] = [];
  for (const [index, word] of words.entries()) {
    const before = words[index - 1];
    const gap = before ? word.box.x - before.box.x - before.box.width : Number.POSITIVE_INFINITY;
    if (gap > MAX_SPACE * pitch) parts.push([word]);
    else parts.at(-1)?.push(word);
  }
  return parts;
}

export function phrasesOf(lines: Word[][]): Phrase[] {
  return lines
    .flatMap(labelsIn)
    .filter((words) => words.some(isSure))
    .map(phraseOf);
}

function finderFor(pattern: string | RegExp, exact: boolean): Finder {
  const source = (text: string): string =>
    [...normalizeSpace(text).replaceAll('…', '...').normalize()]
      .map((character) => {
        const same = ALIKE.find((kind) => kind.includes(character)) ?? character;
        const cases = exact ? '' : character.toLowerCase() + character.toUpperCase();
        return `[${[...(same + cases)].map((each) => `\\u{${each.codePointAt(0)?.toString(16)}}`).join('')}]`;
      })
      .join('');
  const expression =
    pattern instanceof RegExp
      ? new RegExp(pattern.source, pattern.flags.replace(/[gy]/g, ''))
      : new RegExp(exact ? `^${source(pattern)}$` : source(pattern), 'u');
  return (text) => {
    const match = expression.exec(text);
    return match && !match[0].includes(UNREADABLE) ? [match.index, match.index + match[0].length] : undefined;
  };
}

/** The words that the match touches. */
function matchIn(words: Word[], find: Finder): Word[] {
  const [start, end] = find(phraseOf(words).text) ?? [0, -1];
  let next = 0;
  return words.filter((word) => {
    const from = next;
    next += spelling(word).length + 1;
    return isSure(word) && from <= end && next - 1 > start && (from < end || start === end);
  });
}

/** Lines that follow each other closely, flush left or centred, as text that wraps does. */
function paragraphsOf(lines: Word[][]): Word[][][] {
  const paragraphs: { last: Box; lines: Word[][] }[] = [];
  for (const line of lines) {
    const { box } = phraseOf(line);
    const paragraph = paragraphs.findLast(({ last }) => {
      const [gap, size] = [box.y - last.y - last.height, Math.max(box.height, last.height)];
      const offset = Math.min(Math.abs(box.x - last.x), Math.abs(box.x + box.width / 2 - last.x - last.width / 2));
      return gap >= 0 && gap <= size * 0.9 && offset < size / 2;
    });
    if (paragraph) Object.assign(paragraph, { last: box }).lines.push(line);
    else paragraphs.push({ last: box, lines: [line] });
  }
  return paragraphs.map((each) => each.lines).filter((each) => each.length > 1);
}

/**
 * Each match has the text of its whole label, and the box of the words that matched. A match that lies in no one
 * label is looked for in the line, and then in the paragraph, where its box is that of its first line.
 */
export function findPhrases(lines: Word[][], pattern: string | RegExp, exact = false): Phrase[] {
  const labels = lines.flatMap(labelsIn);
  const groups = [...labels.map((label) => [label]), ...lines.map((line) => [line]), ...paragraphsOf(labels)];
  return findInGroups(groups, pattern, exact);
}

/** Each group is the rows of one text. A word is part of the first match that has it, and of no other. */
export function findInGroups(groups: Word[][][], pattern: string | RegExp, exact = false): Phrase[] {
  const find = finderFor(pattern, exact);
  const matched = new Set<Word>();
  return groups.flatMap((rows) => {
    const words = matchIn(rows.flat(), find);
    if (words.length === 0 || words.some((word) => matched.has(word))) return [];
    for (const word of words) matched.add(word);
    const first = rows.find((row) => words.some((word) => row.includes(word))) ?? [];
    return { text: phraseOf(rows.flat()).text, box: phraseOf(words.filter((word) => first.includes(word))).box };
  });
}

/** For lines that were read at different times, and so form no paragraphs. */
export function isInAnyLine(lines: Word[][], pattern: string | RegExp, exact = false): boolean {
  const find = finderFor(pattern, exact);
  return lines.some((line) => [...labelsIn(line), line].some((words) => matchIn(words, find).length > 0));
}

/** Without all that OCR gets wrong most easily: spaces, punctuation, case, accents and lookalikes. */
export function skeletonOf(text: string): string {
  return text
    .normalize('NFD')
    .toLowerCase()
    .replace(/[i|1]/g, 'l')
    .replaceAll('0', 'o')
    .replace(/[^\p{L}\p{N}]/gu, '');
}

export function skeletonOfAll(words: Word[]): string {
  return skeletonOf(words.map(({ text }) => text).join(''));
}

/** Whether a reading with a few wrong letters could have made `part` of something in `text`. Both are skeletons. */
export function isNearlyWithin(part: string, text: string): boolean {
  return distanceWithin(part, text) <= Math.floor(part.length * MAX_MISREAD_SHARE);
}

/** Whether these words, one after the other, could be a reading of something in that skeleton. */
export function isReadingOf(words: Word[], text: string): boolean {
  const uncertain = skeletonOfAll(words.filter((word) => !isCertain(word)));
  return distanceWithin(skeletonOfAll(words), text) <= Math.max(1, uncertain.length * MAX_MISREAD_SHARE);
}

/** A label that does not match as it was read, but may well say what is looked for. It proves no absence. */
export function findDoubt(lines: Word[][], pattern: string | RegExp, exact = false): string | undefined {
  const find = finderFor(pattern, exact);
  const wanted = typeof pattern === 'string' ? skeletonOf(pattern) : '';
  const labels = lines.flatMap(labelsIn);
  for (const words of [...labels, ...lines, ...paragraphsOf(labels).map((rows) => rows.flat())]) {
    const spell = (word?: Word, rival = ''): string =>
      words.map((each) => (each === word ? rival : each.text)).join(' ');
    // Digits that stand well apart, as in a monospaced font, are read as several numbers.
    if (find(spell().replace(/(?<=[\d.,:]) (?=[\d.,:])/g, '')) && /\d/.test(spell())) return spell();
    const unsure = words.filter((word) => !isCertain(word));
    // Icons are read as a letter or two.
    const telling = unsure.filter(({ text, rivals }) => skeletonOf(text).length > 2 || rivals?.length);
    if (telling.length === 0) continue;
    const spellings = [spell(), ...unsure.flatMap((word) => word.rivals?.map((rival) => spell(word, rival)) ?? [])];
    if (spellings.some(find)) return spell();
    const [all, sure] = [skeletonOfAll(words), skeletonOfAll(words.filter(isCertain))];
    const fitsLength = !exact || isNearlyWithin(all, wanted);
    if (
      wanted &&
      fitsLength &&
      isNearlyWithin(wanted, all) &&
      distanceWithin(wanted, all) < distanceWithin(wanted, sure)
    )
      return spell();
  }
  return undefined;
}

export interface Word {
  text: string;
  /** From 0 to 1. */
  confidence: number;
  /** What other readings of a number made of it, if they did not agree. Its confidence is then 0. */
  rivals?: string[];
  /** It has a number, and has been read only once. */
  isUnconfirmed?: boolean;
  box: Box;
}
