import { normalizeSpace, shorten } from '../base/text.js';
import { fieldValue, refuseUnreadable } from '../locators/reads.js';
import { expandEllipsis, matchesExpression, type TextPattern } from '../locators/text-match.js';
import { type Detail, gapInText, textOf, type UiNode } from '../tree/node.js';
import { type Condition, type Finding, ofElement } from './condition.js';

const MAX_PRINTED_LENGTH = 2000;

interface Comparison {
  ignoreCase?: boolean;
  substring?: boolean;
  /** Compare character for character. */
  verbatim?: boolean;
}

function print(value: TextPattern | TextPattern[]): string {
  if (Array.isArray(value)) return `[${value.map(print).join(', ')}]`;
  return value instanceof RegExp ? String(value) : JSON.stringify(shorten(value, MAX_PRINTED_LENGTH));
}

function vet(expected: TextPattern | TextPattern[]): string {
  for (const each of [expected].flat()) {
    if (typeof each !== 'string' && !(each instanceof RegExp)) {
      throw new Error(`The expected value must be a string or a regular expression, not ${each}.`);
    }
  }
  return print(expected);
}

function compare(
  node: UiNode,
  text: string,
  pattern: TextPattern,
  { ignoreCase, substring, verbatim }: Comparison,
): boolean {
  if (pattern instanceof RegExp) {
    const flags = ignoreCase === undefined ? pattern.flags : pattern.flags.replace('i', '') + (ignoreCase ? 'i' : '');
    return matchesExpression(text, new RegExp(pattern.source, flags));
  }
  const fold = (each: string): string => {
    if (verbatim) return each;
    // In a field, three dots and an ellipsis are different content.
    const plain = normalizeSpace(node.value === undefined ? expandEllipsis(each) : each);
    return ignoreCase ? plain.toLowerCase() : plain;
  };
  return substring ? fold(text).includes(fold(pattern)) : fold(text) === fold(pattern);
}

function ofString(
  read: (node: UiNode) => string,
  details: Detail[],
  expected: TextPattern,
  how: Comparison,
): Condition {
  return ofElement(
    vet(expected),
    (node) => ({ holds: compare(node, read(node), expected, how), received: print(read(node)) }),
    { details },
  );
}

function comparableText(node: UiNode): string {
  refuseUnreadable(node);
  return textOf(node);
}

/** With a list, the matches have these texts in this order; with `substring`, others may lie between them. */
export function hasText(expected: TextPattern | TextPattern[], how: Comparison): Condition {
  if (!Array.isArray(expected)) {
    const test = (node: UiNode): Finding => {
      const text = comparableText(node);
      const holds = compare(node, text, expected, how);
      const gap = gapInText([node]);
      // Part of a text proves only that it contains something.
      if (!gap || (holds && how.substring)) return { holds, received: print(text) };
      return { holds: undefined, received: `${print(text)}, which is not all of it: ${gap}` };
    };
    return ofElement(vet(expected), test, { details: ['text'] });
  }
  return {
    expected: vet(expected),
    isStrict: false,
    details: ['text'],
    test(matches) {
      let found = 0;
      for (const node of matches) {
        const pattern = expected[found];
        if (pattern !== undefined && compare(node, comparableText(node), pattern, how)) found++;
      }
      const holds = found === expected.length && (how.substring === true || matches.length === expected.length);
      const [received, gap] = [print(matches.map(textOf)), gapInText(matches)];
      if (!gap || (holds && how.substring)) return { holds, received };
      return { holds: undefined, received: `${received}, which is not all of it: ${gap}` };
    },
  };
}

export function hasValue(expected: TextPattern): Condition {
  return ofString(fieldValue, ['text'], expected, { verbatim: true });
}

export function hasName(expected: TextPattern, how: Comparison): Condition {
  return ofString((node) => node.name, [], expected, how);
}

export function hasDescription(expected: TextPattern, how: Comparison): Condition {
  return ofString((node) => node.description, ['description'], expected, how);
}

export function hasTitle(expected: TextPattern): Condition {
  return ofString((node) => node.window.title, [], expected, {});
}
