// Takes a secret, and any substantial part of it, out of a text.
import { normalizeSpace } from '../text.js';

export const MASK = '•••';

/** A shorter secret is masked only where it stands alone, or the gaps in other words would spell it. */
export const MIN_EMBEDDED_LENGTH = 4;

/** A part is substantial from a third of its secret, within these bounds. */
const PART_LENGTH = { least: 4, most: 8 };

/** Within a longer word a part needs this many characters, and half of its secret, to be more than a coincidence. */
const MIN_EMBEDDED_PART = 6;

/** An app may log this many other lines for each key. */
const MAX_LINES_BETWEEN = 3;

function isWordy(character = ''): boolean {
  return /[\p{L}\p{N}]/u.test(character);
}

function standsAlone(text: string, start: number, end: number): boolean {
  return !(isWordy(text[start - 1]) && isWordy(text[start])) && !(isWordy(text[end]) && isWordy(text[end - 1]));
}

/** As it may stand in source code, in JSON or in an address. */
export function spellingsOf(secret: string): string[] {
  const json = JSON.stringify(secret).slice(1, -1);
  const ascii = json.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  const quoted = ["'", '`$'].map((marks) =>
    [...secret].map((each) => (`\\${marks}`.includes(each) ? `\\${each}` : each)).join(''),
  );
  return [
    secret,
    normalizeSpace(secret),
    json,
    ascii,
    ...quoted,
    new URLSearchParams({ s: secret }).toString().slice(2),
  ];
}

export function maskWhole(text: string, secret: string): string {
  return text.replaceAll(secret, (_, at: number) =>
    secret.length < MIN_EMBEDDED_LENGTH && (isWordy(text[at - 1]) || isWordy(text[at + secret.length])) ? secret : MASK,
  );
}

/** A part that stands in `publicText` stays: masking "Password" in a label would only tell what the secret starts with. */
export function maskParts(text: string, secret: string, publicText: string): string {
  const least = Math.max(PART_LENGTH.least, Math.min(PART_LENGTH.most, Math.ceil(secret.length / 3)));
  if (secret.length <= least) return text;
  const seeds = Array.from({ length: secret.length - least + 1 }, (_, at) => secret.slice(at, at + least));
  const search = new RegExp(
    [...new Set(seeds)].map((seed) => seed.replace(/[^\w\x80-\uffff]/g, '\\$&')).join('|'),
    'g',
  );
  let [masked, done] = ['', 0];
  for (let found = search.exec(text); found; found = search.exec(text)) {
    const { index: start } = found;
    let end = start + least;
    while (end < text.length && secret.includes(text.slice(start, end + 1))) end++;
    const part = text.slice(start, end);
    const isTelling = standsAlone(text, start, end) || part.length >= Math.max(MIN_EMBEDDED_PART, secret.length / 2);
    const isHidden = isTelling && !publicText.includes(part.trim());
    if (isHidden) [masked, done] = [masked + text.slice(done, start) + MASK, end];
    search.lastIndex = isHidden ? end : start + 1;
  }
  return masked + text.slice(done);
}

/** Where in a line of a log the key at `index` of a secret shows: as all that was typed so far, or by itself. */
function findKey(line: string, characters: string[], index: number): [start: number, end: number] | undefined {
  for (const token of [characters.slice(0, index + 1).join(''), characters[index] ?? '']) {
    // The other words of the line may have the same letter.
    for (let start = line.lastIndexOf(token); start >= 0; start = line.slice(0, start).lastIndexOf(token))
      if (standsAlone(line, start, start + token.length)) return [start, start + token.length];
  }
  return undefined;
}

/** By line: the places of the keys from `start` on, if the first of them is in the line `first`. */
function followKeys(
  lines: string[],
  first: number,
  characters: string[],
  start: number,
): Map<number, [number, number]> {
  const places = new Map<number, [number, number]>();
  for (
    let [at, last] = [first, first - 1];
    start + places.size < characters.length && at - last <= 1 + MAX_LINES_BETWEEN;
    at++
  ) {
    const place = findKey(lines[at] ?? '', characters, start + places.size);
    if (!place && at === first) break;
    if (place) places.set(at, place);
    if (place) last = at;
  }
  return places;
}

/** Masks a secret that a log spells out, with a line for each key. A part of a log may begin at any of its keys. */
export function maskSpelledOut(lines: string[], secret: string): string[] {
  const characters = [...secret];
  const masked = [...lines];
  for (let first = 0; first < lines.length; first++) {
    for (let start = 0; start + MIN_EMBEDDED_LENGTH <= characters.length; start++) {
      const places = followKeys(masked, first, characters, start);
      if (places.size < MIN_EMBEDDED_LENGTH) continue;
      for (const [at, [from, to]] of places)
        masked[at] = `${masked[at]?.slice(0, from)}${MASK}${masked[at]?.slice(to)}`;
    }
  }
  return masked;
}
