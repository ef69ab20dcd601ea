// The selectors that narrow or combine what others have found.

import type { Target } from '../../engine/target.js';
import type { UiNode } from '../../model/node.js';
import { gapInText, textOf, wholeTextOf } from '../../model/node-text.js';
import type { Detail } from '../../model/snapshot.js';
import { asLiteral } from '../../model/text.js';
import { type TextPattern, textMatcher } from '../../model/text-match.js';
import { ancestry, flatten, inTreeOrder } from '../../model/traversal.js';
import { paintedByParent, reportPainted, shows } from '../pixels/painted-text.js';
import { askForText } from '../pixels/window-text.js';
import {
  codeOf,
  detailsOf,
  Gaps,
  isExhaustive,
  isNode,
  nodesOf,
  type Query,
  resolve,
  type Selector,
} from '../query.js';
import { doubtTextAroundRuns } from './doubts.js';

export interface Filter {
  has?: Query;
  hasNot?: Query;
  hasText?: TextPattern;
  hasNotText?: TextPattern;
  visible?: boolean;
}

function lacks(node: UiNode, query: Query, gaps: Gaps): boolean {
  const [misses, unseen] = [gaps.ocrMisses, new Gaps()];
  if (resolve(query, node, gaps).length > 0) return false;
  gaps.restsOnOcr ||= gaps.ocrMisses > misses;
  gaps.restsOnAbsence = true;
  // In a window with no tree, only a search by pixels can come up empty.
  if (node.isTreeless) resolve(query, node, unseen);
  for (const reason of unseen.unseen.values()) gaps.add(reason);
  return true;
}

function lacksText(node: UiNode, hasText: ReturnType<typeof textTest>, gaps: Gaps): boolean {
  if (hasText(node, gaps)) return false;
  gaps.restsOnAbsence = true;
  return true;
}

/** Whether a node has the text. Once the tree alone has not settled a query, that is all the text that it shows. */
function textTest(pattern: TextPattern): (node: UiNode, gaps: Gaps) => boolean {
  const [matches, search] = [textMatcher(pattern), { pattern }];
  return (node, gaps) => {
    if (matches(textOf(node))) return true;
    doubtTextAroundRuns([node], matches, gaps);
    const painted = gaps.findPainted([node], search);
    if (!painted) return false;
    return (
      matches(wholeTextOf(node)) ||
      reportPainted(painted, gaps).length > 0 ||
      matches(wholeTextOf(node, paintedByParent(painted)))
    );
  };
}

export function filter({ has, hasNot, hasText, hasNotText, visible }: Filter): Selector {
  const parts = [
    hasText !== undefined && `hasText: ${asLiteral(hasText)}`,
    hasNotText !== undefined && `hasNotText: ${asLiteral(hasNotText)}`,
    has && `has: ${codeOf(has)}`,
    hasNot && `hasNot: ${codeOf(hasNot)}`,
    visible !== undefined && `visible: ${visible}`,
  ];
  const [contains, mustLack] = [hasText, hasNotText].map((text) => (text === undefined ? undefined : textTest(text)));
  const looksInside = parts.slice(0, -1).some(Boolean);
  const textDetails: Detail[] = contains || mustLack ? ['text', 'items'] : [];
  return {
    code: `filter({ ${parts.filter(Boolean).join(', ')} })`,
    details: [...textDetails, ...detailsOf(has ?? []), ...detailsOf(hasNot ?? [])],
    isExhaustive: looksInside,
    looksInside,
    select: (from, { gaps }) =>
      from.filter(isNode).filter((node) => {
        if (contains) askForText(node, gaps);
        const gap = mustLack && gapInText([node]);
        if (gap) gaps.add(gap);
        const hasWantedText = contains?.(node, gaps) ?? true;
        for (const each of contains || hasNot ? flatten([node]) : []) {
          if (hasNot && each.unread?.deferred && !each.isTreeless) gaps.add(each.unread.reason);
          else if (contains) gaps.addUnread(each);
          if (contains && each.isOpaque && each.visible && !hasWantedText)
            gaps.addUnseen(each, 'the toolkit does not expose what a part of it shows');
        }
        return (
          (visible === undefined || node.visible === visible) &&
          hasWantedText &&
          (!mustLack || lacksText(node, mustLack, gaps)) &&
          (!has || resolve(has, node, gaps).length > 0) &&
          (!hasNot || lacks(node, hasNot, gaps))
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

/** A widget and what it shows count as one, which is the widget. */
function common(these: UiNode[], those: UiNode[]): UiNode[] {
  const same = new Set(those);
  const [seenHere = [], seenThere = []] = [these, those].map((nodes) => nodes.filter(({ pixelMatch }) => pixelMatch));
  return [
    ...these.filter((node) => same.has(node) || seenThere.some((each) => shows(node, each))),
    ...those.filter((node) => !node.pixelMatch && seenHere.some((each) => shows(node, each))),
  ];
}

export function combine(method: 'and' | 'or', other: Query): Selector {
  return {
    code: `${method}(${codeOf(other)})`,
    details: detailsOf(other),
    isExhaustive: isExhaustive(other),
    select(from, { origin, gaps }) {
      const [these, those] = [from.filter(isNode), resolve(other, origin, gaps)];
      const kept = new Set(method === 'or' ? [...these, ...those] : common(these, those));
      const inTree = inTreeOrder(nodesOf([origin]), kept);
      const pixelMatches = [...kept].filter(({ pixelMatch }) => pixelMatch);
      const exported = [...kept].filter((node) => node.exported && !inTree.includes(node));
      return [
        ...inTree,
        ...exported,
        ...pixelMatches.filter((node) => pixelMatches.find((each) => shows(each, node)) === node),
      ];
    },
  };
}

/** Picks among an app's windows. What is inside them does not matter, so a window without a tree is no gap. */
export function pickWindows(code: string, pick: (windows: UiNode[]) => UiNode[]): Selector {
  return { code, details: [], select: (_, { origin }) => pick(origin.children) };
}

/** The widget that the target has found, whatever an action goes on to change of it. */
export function sameWidget({ scope, query }: Target, { exported, widget, role, window }: UiNode): Target {
  const isSame = (node: UiNode): boolean =>
    (node.exported ?? node.widget)?.key === (exported ?? widget)?.key &&
    node.role === role &&
    node.window.id === window.id;
  const select: Selector['select'] = (_, { origin }) => flatten(origin.children).filter(isSame).slice(0, 1);
  return {
    scope,
    query: [{ code: codeOf(query), details: /^(cell|listitem|option)$/.test(role) ? ['items'] : [], select }],
  };
}

/** The oldest that is not a dialog. */
export function mainWindow(): Selector {
  return pickWindows('window()', (windows) =>
    [...windows.filter(({ role }) => role === 'window'), ...windows].slice(0, 1),
  );
}
