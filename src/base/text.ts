/** Trims, and makes each run of white space one space, as Playwright does before it compares text. */
export function normalizeSpace(text: string): string {
  return text
    .replace(/[\u200b\u00ad]/g, '')
    .replace(/\s+/g, ' ')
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
