import { HandsError } from '../base/errors.js';
import { escapeRegExp, normalizeSpace } from './text.js';

/** A string or a regular expression to compare a text with. */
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

/** How a text is compared with a pattern. By default the two must be equal, apart from white space and Unicode forms. */
export interface TextRules {
  /** A string may be anywhere in the text. */
  substring?: boolean;
  /** If it is given, it also replaces the flag `i` of a regular expression. */
  ignoreCase?: boolean;
  /** Nothing is normalised. */
  verbatim?: boolean;
  /** Three dots and an ellipsis differ, as they do in the content of a field. */
  keepsEllipsis?: boolean;
  /** Other spellings of the text match too: for an expression its spaces and ellipses, and for a string its capitals. */
  respells?: boolean;
}

function expressionComparer(pattern: RegExp, { ignoreCase, verbatim, respells }: TextRules): (text: string) => boolean {
  const flags = ignoreCase === undefined ? pattern.flags : pattern.flags.replace('i', '') + (ignoreCase ? 'i' : '');
  const expression = new RegExp(pattern.source, flags);
  return (text) => {
    const spellings = verbatim ? [text] : formsOf(text);
    if (respells) spellings.push(normalizeSpace(text), expandEllipsis(text), text.replaceAll('...', '…'));
    return spellings.some((spelling) => matchesExpression(spelling, expression));
  };
}

/** The one comparison of texts, for locators, matchers and aria snapshots alike. */
export function textComparer(pattern: TextPattern, rules: TextRules = {}): (text: string) => boolean {
  if (pattern instanceof RegExp) return expressionComparer(pattern, rules);
  if (typeof pattern !== 'string')
    throw new HandsError('invalid_argument', `Expected a string or a regular expression, not ${pattern}.`);
  const { substring, ignoreCase, verbatim, keepsEllipsis, respells } = rules;
  const fold = (text: string): string => {
    if (verbatim) return ignoreCase ? text.toLowerCase() : text;
    const spaced = normalizeSpace(text);
    const plain = (keepsEllipsis ? spaced : expandEllipsis(spaced)).normalize();
    return ignoreCase ? plain.toLowerCase() : plain;
  };
  const wanted = fold(pattern);
  if (!substring) return (text) => fold(text) === wanted;
  // In capitals "ß" is "SS", which does not fold back to it.
  const capitals = wanted.toUpperCase();
  const triesCapitals = respells && ignoreCase && capitals.toLowerCase() !== wanted;
  return (text) => fold(text).includes(wanted) || (!!triesCapitals && normalizeSpace(text).includes(capitals));
}

/** The rules of locators, as in Playwright: a string is a substring in any case, or with `exact` the whole text. */
export function textMatcher(pattern: TextPattern, exact = false): (text: string) => boolean {
  const isLoose = !exact && !(pattern instanceof RegExp);
  return textComparer(pattern, { respells: true, ...(isLoose && { substring: true, ignoreCase: true }) });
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
