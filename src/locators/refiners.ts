// The selectors that narrow or combine what others have found.
import { asLiteral } from '../base/text.js';
import { ancestry, type Detail, flatten, textOf, type UiNode } from '../tree/node.js';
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
  const textDetails: Detail[] = contains || mustLack ? ['text', 'items'] : [];
  return {
    code: `filter({ ${parts.filter(Boolean).join(', ')} })`,
    details: [...textDetails, ...detailsOf(has ?? []), ...detailsOf(hasNot ?? [])],
    isExhaustive: parts.slice(0, -1).some(Boolean),
    select: (from, { gaps }) =>
      from.filter(isNode).filter((node) => {
        for (const each of contains || mustLack || hasNot ? flatten([node]) : []) {
          if (each.unread && (mustLack || (hasNot && each.unread.unmade))) gaps.add(each.unread.reason);
          else if (contains) gaps.addUnread(each);
        }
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
    select(from, { gaps }) {
      const node = from.filter(isNode).at(index);
      for (const [list, reason] of gaps.unseen) {
        const shiftsIndexes = index < 0 || (!list.unread?.startsAtTop && node && ancestry(node).includes(list));
        if (list.unread && shiftsIndexes) gaps.add(reason);
      }
      return node ? [node] : [];
    },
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

/** The widget that `query` has found, whatever an action goes on to change of it. */
export function sameWidget({ widget, role }: UiNode, query: Query): Selector {
  const isSame = (node: UiNode): boolean => node.widget?.key === widget?.key && node.role === role;
  return {
    code: codeOf(query),
    details: [],
    select: (_, { origin }) => flatten(origin.children).filter(isSame).slice(0, 1),
  };
}
