const MAX_EXCERPT_LENGTH = 60;

/** The letters of Hebrew, Arabic and their neighbours. */
export const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** Trims, and makes each run of white space one space, as Playwright does before it compares text. */
export function normalizeSpace(text: string): string {
  // To replace each single space by itself would take most of a search through prose.
  return text
    .replace(/[\u200b\u00ad]/g, '')
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim();
}

/** A JavaScript literal, on one line. */
export function asLiteral(value: string | RegExp): string {
  if (typeof value !== 'string') return String(value);
  return `'${JSON.stringify(value).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}'`;
}

export function shorten(text: string, limit: number): string {
  const characters = [...text.slice(0, 2 * limit + 2)];
  return characters.length > limit ? `${characters.slice(0, limit - 1).join('')}…` : text;
}

/** The start of an app's text, in quotes, for a message. */
export function quoteExcerpt(text: string): string {
  return asLiteral(shorten(text, MAX_EXCERPT_LENGTH));
}

/** As many as the arrow keys step over. */
export function countLetters(text: string): number {
  return [...new Intl.Segmenter().segment(text)].length;
}

/** For the inside of a template literal, in which an app's text has to stay text. */
export function escapeTemplate(text: string): string {
  return text.replace(/[\\`]|\$(?=\{)/g, '\\$&');
}

export function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** The fewest letters to change, add or drop so that `part` stands somewhere in `text`. */
export function distanceWithin(part: string, text: string): number {
  if (text.includes(part)) return 0;
  let row = Array.from({ length: part.length + 1 }, (_, index) => index);
  let least = part.length;
  for (let at = 0; at < text.length && least > 0; at++) {
    const next = [0];
    for (let index = 0; index < part.length; index++) {
      const changed = (row[index] ?? 0) + (part[index] === text[at] ? 0 : 1);
      next.push(Math.min(changed, (row[index + 1] ?? 0) + 1, (next[index] ?? 0) + 1));
    }
    row = next;
    least = Math.min(least, row[part.length] ?? 0);
  }
  return least;
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

export function withFlag({ source, flags }: RegExp, flag: 'g' | 'i'): RegExp {
  return new RegExp(source, flags.replace(flag, '') + flag);
}
