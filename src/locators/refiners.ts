// The selectors that narrow or combine what others have found.
import { asLiteral } from '../base/text.js';
import { type Detail, flatten, textOf, type UiNode } from '../tree/node.js';
import { codeOf, detailsOf, isExhaustive, isNode, type Query, resolve, type Selector } from './query.js';
import { type TextPattern, textMatcher } from './text-match.js';

export interface Filter {
  has?: Query;
  hasNot?: Query;
  hasText?: TextPattern;
  hasNotText?: TextPattern;
  visible?: boolean;
}

export function filter({ has, hasNot, hasText, hasNotText, visible }: Filter): Selector {
  const parts = [
    hasText !== undefined && `hasText: ${asLiteral(hasText)}`,
    hasNotText !== undefined && `hasNotText: ${asLiteral(hasNotText)}`,
    has && `has: ${codeOf(has)}`,
    hasNot && `hasNot: ${codeOf(hasNot)}`,
    visible !== undefined && `visible: ${visible}`,
  ];
  const [contains, mustLack] = [hasText, hasNotText].map((text) =>
    text === undefined ? undefined : textMatcher(text),
  );
  const textDetails: Detail[] = contains || mustLack ? ['text'] : [];
  return {
    code: `filter({ ${parts.filter(Boolean).join(', ')} })`,
    details: [...textDetails, ...detailsOf(has ?? []), ...detailsOf(hasNot ?? [])],
    isExhaustive: parts.slice(0, -1).some(Boolean),
    select: (from, { gaps }) =>
      from.filter(isNode).filter((node) => {
        if (contains || mustLack) for (const { unread } of flatten([node])) if (unread) gaps.add(unread.reason);
        return (
          (visible === undefined || node.visible === visible) &&
          (contains?.(textOf(node)) ?? true) &&
          !mustLack?.(textOf(node)) &&
          (!has || resolve(has, node, gaps).length > 0) &&
          (!hasNot || resolve(hasNot, node, gaps).length === 0)
        );
      }),
  };
}

export function nth(index: number, code = `nth(${index})`): Selector {
  if (!Number.isInteger(index)) throw new Error(`nth: the index must be a whole number, not ${index}.`);
  return {
    code,
    details: [],
    isExhaustive: true,
    select: (from) => [from.filter(isNode).at(index)].filter((node) => node !== undefined),
  };
}

export function combine(method: 'and' | 'or', other: Query): Selector {
  return {
    code: `${method}(${codeOf(other)})`,
    details: detailsOf(other),
    isExhaustive: isExhaustive(other),
    select(from, { origin, gaps }) {
      const [these, those] = [new Set(from), new Set(resolve(other, origin, gaps))];
      const keep = (node: UiNode): boolean =>
        method === 'and' ? these.has(node) && those.has(node) : these.has(node) || those.has(node);
      return flatten(isNode(origin) ? [origin] : origin.children).filter(keep);
    },
  };
}

/** Picks among an app's windows. What is inside them does not matter, so a window without a tree is no gap. */
export function pickWindows(code: string, pick: (windows: UiNode[]) => UiNode[]): Selector {
  return { code, details: [], select: (_, { origin }) => pick(origin.children) };
}
