import { escapeRegExp, normalizeSpace } from './text.js';

export type TextPattern = string | RegExp;

/** Apps write both for the same thing, and nobody can tell them apart on the screen. */
export function expandEllipsis(text: string): string {
  return text.replaceAll('…', '...');
}

/** `search`, unlike `test`, ignores the position that a global expression remembers. */
export function matchesExpression(text: string, expression: RegExp): boolean {
  return text.search(expression) >= 0;
}

/** An accented letter may be one character or two, which look the same. */
export function formsOf(text: string): string[] {
  return [...new Set([text, text.normalize('NFC'), text.normalize('NFD')])];
}

/** Playwright's rules: a string is a substring in any case, or with `exact` the whole text in its own case. */
export function textMatcher(pattern: TextPattern, exact = false): (text: string) => boolean {
  if (pattern instanceof RegExp) {
    return (text) =>
      [...formsOf(text), normalizeSpace(text), expandEllipsis(text), text.replaceAll('...', '…')].some((spelling) =>
        matchesExpression(spelling, pattern),
      );
  }
  if (typeof pattern !== 'string') throw new Error(`Expected a string or a regular expression, not ${pattern}.`);
  const fold = (text: string): string => {
    const plain = expandEllipsis(normalizeSpace(text)).normalize();
    return exact ? plain : plain.toLowerCase();
  };
  const wanted = fold(pattern);
  if (exact) return (text) => fold(text) === wanted;
  // In capitals "ß" is "SS", which does not fold back to it.
  const capitals = wanted.toUpperCase();
  const foldsBack = capitals.toLowerCase() === wanted;
  return (text) => fold(text).includes(wanted) || (!foldsBack && normalizeSpace(text).includes(capitals));
}

/** As `textMatcher`, for where only an expression will do. */
export function asExpression(pattern: TextPattern, exact = false): RegExp {
  if (pattern instanceof RegExp) return pattern;
  const forms = formsOf(expandEllipsis(normalizeSpace(pattern))).map(escapeRegExp);
  const source = forms.join('|').replaceAll(' ', '\\s+').replaceAll('\\.\\.\\.', '(?:\\.\\.\\.|…)');
  return exact ? new RegExp(`^(?:${source})$`) : new RegExp(source, 'i');
}

/** Without its `^`, `$` and word boundaries, so that it finds its text whatever stands beside that. */
export function withoutAnchors({ source, flags }: RegExp): RegExp {
  const tokens = /\\.|\[(?:\\.|[^\]])*\]|[$^]/g;
  return new RegExp(
    source.replace(tokens, (token) => (/^(\\b|[$^])$/.test(token) ? '' : token)),
    flags,
  );
}
