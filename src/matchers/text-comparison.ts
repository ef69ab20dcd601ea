import { HandsError } from '../base/errors.js';
import type { Detail } from '../model/details.js';
import { skeletonOf } from '../model/image/phrases.js';
import type { UiNode } from '../model/node.js';
import { gapInText, textAroundRun, textOf, wholeTextOf } from '../model/node-text.js';
import { isMenuItem } from '../model/roles.js';
import { MIN_EMBEDDED_LENGTH } from '../model/secrets/masking.js';
import { allSecrets } from '../model/secrets/secrets.js';
import { refuseUnreadable } from '../model/states.js';
import { shorten } from '../model/text.js';
import { type TextPattern, type TextRules, textComparer, textMatcher } from '../model/text-match.js';
import type { Gaps, TextSearch } from '../selectors/gaps.js';
import { mayBeIcon } from '../selectors/pixels/own-text.js';
import { paintedByParent } from '../selectors/pixels/painted-text.js';
import { type Condition, type Finding, NOT_FOUND, ofElement } from './condition.js';

const MAX_PRINTED_LENGTH = 2000;

export type Comparison = Pick<TextRules, 'ignoreCase' | 'substring' | 'verbatim'>;

export function printExpected(value: TextPattern | TextPattern[]): string {
  if (Array.isArray(value)) return `[${value.map(printExpected).join(', ')}]`;
  return value instanceof RegExp ? String(value) : JSON.stringify(shorten(value, MAX_PRINTED_LENGTH));
}

export function validateExpected(expected: TextPattern | TextPattern[]): string {
  for (const each of [expected].flat()) {
    if (typeof each !== 'string' && !(each instanceof RegExp)) {
      throw new HandsError(
        'invalid_argument',
        `The expected value must be a string or a regular expression, not ${each}.`,
      );
    }
  }
  return printExpected(expected);
}

/** What a password field is expected to hold is a password, and the failure would print it. */
export function hideExpected({ password }: UiNode, expected: TextPattern): void {
  if (password && typeof expected === 'string' && expected.length >= MIN_EMBEDDED_LENGTH) allSecrets.add(expected);
}

export function compareText(node: UiNode, text: string, pattern: TextPattern, how: Comparison): boolean {
  return textComparer(pattern, { ...how, keepsEllipsis: node.value !== undefined })(text);
}

export function ofString(
  read: (node: UiNode) => string,
  details: Detail[],
  expected: TextPattern,
  how: Comparison,
): Condition {
  return ofElement(
    validateExpected(expected),
    (node) => ({ holds: compareText(node, read(node), expected, how), received: printExpected(read(node)) }),
    { details },
  );
}

/** The text that was compared. `holds` is undefined if neither it nor its negation is certain. */
interface Compared {
  holds?: boolean;
  text: string;
}

/** For a node whose tree does not have the text, or has none at all. */
function comparePainted(node: UiNode, gaps: Gaps, search: TextSearch, how: Comparison): Compared {
  const fits = (text: string, way = how): boolean => compareText(node, text, search.pattern, way);
  const own = textOf(node);
  gaps.restsOnAbsence = true;
  const painted = gaps.findPainted([node], search);
  if (!painted?.labels.length) return { holds: painted?.doubt ? undefined : fits(own), text: own };
  const text = wholeTextOf(node, paintedByParent(painted));
  // What is painted on a single widget stands in place of its name.
  const shown = node.children.length > 0 ? text : painted.labels.map((label) => label.text).join(' ');
  if (fits(text) || fits(shown)) {
    gaps.usesOcr = true;
    return { holds: true, text: shown };
  }
  // A search takes lookalike letters for each other, and any case, where a comparison tells them apart.
  const isLookalike =
    !fits(shown, { ...how, ignoreCase: true }) &&
    painted.matches.some((match) => how.substring || skeletonOf(match.text) === skeletonOf(shown));
  if (!fits(own) && (painted.doubt || isLookalike)) return { text: shown };
  gaps.restsOnOcr ||= !painted.wasSeen && !fits(own);
  return { holds: false, text: shown };
}

/** What is painted beside the value of a field is no part of it, but is not absent either. */
function compareBesideValue(node: UiNode, gaps: Gaps, search: TextSearch, how: Comparison): Compared {
  gaps.restsOnAbsence = true;
  const painted = gaps.findPainted([node], search);
  const fits = (text: string, way: Comparison): boolean => compareText(node, text, search.pattern, way);
  // A search takes any case, and OCR reads the button that clears a field as an x.
  const counts = ({ text }: UiNode): boolean =>
    !mayBeIcon(text) && (fits(text, how) || !fits(text, { ...how, ignoreCase: true }));
  const beside = painted?.matches.find(counts)?.text ?? painted?.doubt;
  return beside ? { text: `${node.text} ${beside}` } : { holds: false, text: node.text };
}

/** Compares with what a node shows: first the text that its tree gives, and only if that differs, all the rest. */
export function shownTextComparer(
  pattern: TextPattern,
  how: Comparison,
): (node: UiNode, gaps: Gaps, isNot?: boolean) => Compared {
  // A whole text is compared with all that is painted, however short.
  const search = { pattern, exact: !how.substring && !how.ignoreCase, readsAll: !how.substring };
  // In getByText an expression also meets other spellings of spaces and ellipses.
  const isRespelled = pattern instanceof RegExp && how.ignoreCase === undefined ? textMatcher(pattern) : undefined;
  return (node, gaps, isNot) => {
    hideExpected(node, pattern);
    refuseUnreadable(node);
    const fits = (text: string): boolean => compareText(node, text, pattern, how);
    const [own, whole] = [textOf(node), wholeTextOf(node)];
    const isField = node.value !== undefined && node.role !== 'progressbar';
    if (fits(own)) {
      const isAbsence = own.trim() === '' && !how.substring && !isField;
      return isAbsence || node.unknown.shownText ? comparePainted(node, gaps, search, how) : { holds: true, text: own };
    }
    // The choices of an open combo box, and the entries of an open submenu, are not quite their owner's text.
    if (fits(whole)) return { holds: isMenuItem(node) || node.role === 'combobox' ? undefined : true, text: whole };
    if (isRespelled?.(whole)) return { text: whole };
    const line = isNot ? textAroundRun(node) : undefined;
    if (line && fits(line)) return { text: line };
    if (!isField) return comparePainted(node, gaps, search, how);
    // An empty field shows its placeholder, which is not its text.
    return isNot && how.substring && own ? compareBesideValue(node, gaps, search, how) : { holds: false, text: own };
  };
}

/** With a list, the matches have these texts in this order; with `substring`, others may lie between them. */
export function textCondition(expected: TextPattern | TextPattern[], how: Comparison): Condition {
  const printed = validateExpected(expected);
  const comparers = [expected].flat().map((pattern) => shownTextComparer(pattern, how));
  const conclude = (holds: boolean | undefined, received: string, nodes: UiNode[]): Finding => {
    const gap = gapInText(nodes);
    // Part of a text proves only that it contains something.
    if (!gap || (holds && how.substring)) return { holds, received };
    return { holds: undefined, received: `${received}, which is not all of it: ${gap}` };
  };
  const needs = { details: ['text' as const], readsPaint: true };
  if (!Array.isArray(expected)) {
    const test = (node: UiNode, gaps: Gaps, isNot: boolean): Finding => {
      const { holds, text = '' } = comparers[0]?.(node, gaps, isNot) ?? {};
      return conclude(holds, printExpected(text), [node]);
    };
    return ofElement(printed, test, needs);
  }
  return {
    ...needs,
    expected: printed,
    isStrict: false,
    test(matches, gaps, isNot) {
      if (matches.length === 0 && expected.length > 0) return { holds: undefined, received: NOT_FOUND };
      let [found, isDoubtful] = [0, false];
      const texts = matches.map((node) => {
        const result = comparers[found]?.(node, gaps, isNot) ?? { holds: false, text: textOf(node) };
        if (result.holds) found++;
        isDoubtful ||= result.holds === undefined;
        return result.text;
      });
      const holds = found === expected.length && (how.substring === true || matches.length === expected.length);
      return conclude(!holds && isDoubtful ? undefined : holds, printExpected(texts), matches);
    },
  };
}
