// The selectors that narrow or combine what others have found.

import { HandsError } from '../../base/errors.js';
import type { Detail } from '../../model/details.js';
import { isPixelMatch, keyOf, type UiNode } from '../../model/node.js';
import { gapInText, textOf, wholeTextOf } from '../../model/node-text.js';
import type { Role } from '../../model/roles.js';
import { type TextPattern, textMatcher } from '../../model/text-match.js';
import { ancestry, flatten, inTreeOrder } from '../../model/traversal.js';
import { Gaps } from '../gaps.js';
import { paintedByParent, reportPainted, shows } from '../pixels/painted-text.js';
import { askForText } from '../pixels/window-text.js';
import { type CompiledStep, isNode, nodesOf, runSteps, type Selector } from '../selector.js';
import { reaches, ViewportShares } from '../viewport.js';
import { doubtTextAroundRuns } from './doubts.js';

interface Filter {
  has?: CompiledStep[];
  hasNot?: CompiledStep[];
  hasText?: TextPattern;
  hasNotText?: TextPattern;
  visible?: boolean;
  inViewport?: boolean;
}

function lacks(node: UiNode, query: CompiledStep[], gaps: Gaps): boolean {
  const [misses, unseen] = [gaps.ocrMisses, new Gaps()];
  if (runSteps(query, node, gaps).length > 0) return false;
  gaps.restsOnOcr ||= gaps.ocrMisses > misses;
  gaps.restsOnAbsence = true;
  // In a window with no tree, only a search by pixels can come up empty.
  if (node.isTreeless) runSteps(query, node, unseen);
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

function viewportTest(isWanted: boolean): (node: UiNode, gaps: Gaps) => boolean {
  const shares = new ViewportShares(0);
  return (node, gaps) => {
    shares.ask([node], gaps);
    const share = shares.get(node);
    if (share instanceof HandsError) gaps.add(share.message);
    return typeof share === 'number' && reaches(share, 0) === isWanted;
  };
}

export function filter({ has, hasNot, hasText, hasNotText, visible, inViewport }: Filter): Selector {
  const isInPlace = inViewport === undefined ? undefined : viewportTest(inViewport);
  const [contains, mustLack] = [hasText, hasNotText].map((text) => (text === undefined ? undefined : textTest(text)));
  const looksInside = [hasText, hasNotText, has, hasNot].some((each) => each !== undefined);
  const textDetails: Detail[] = contains || mustLack ? ['text', 'items'] : [];
  return {
    details: [
      ...textDetails,
      ...(has ?? []).flatMap(({ details }) => details),
      ...(hasNot ?? []).flatMap(({ details }) => details),
    ],
    isExhaustive: looksInside || isInPlace !== undefined,
    looksInside,
    isAboutViewport: inViewport,
    select: (from, { gaps }) =>
      from.filter(isNode).filter((node) => {
        if (isInPlace && !isInPlace(node, gaps)) return false;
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
          (!has || runSteps(has, node, gaps).length > 0) &&
          (!hasNot || lacks(node, hasNot, gaps))
        );
      }),
  };
}

export function nth(index: number): Selector {
  if (!Number.isInteger(index))
    throw new HandsError('invalid_argument', `nth: the index must be a whole number, not ${index}.`);
  return {
    details: [],
    isExhaustive: true,
    isIndex: true,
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
  const [seenHere = [], seenThere = []] = [these, those].map((nodes) => nodes.filter(isPixelMatch));
  return [
    ...these.filter((node) => same.has(node) || seenThere.some((each) => shows(node, each))),
    ...those.filter((node) => !isPixelMatch(node) && seenHere.some((each) => shows(node, each))),
  ];
}

export function combine(method: 'and' | 'or', other: CompiledStep[]): Selector {
  return {
    details: other.flatMap(({ details }) => details),
    isExhaustive: other.some(({ isExhaustive }) => isExhaustive),
    select(from, { origin, gaps, isAboutViewport }) {
      const [these, those] = [from.filter(isNode), runSteps(other, origin, gaps, isAboutViewport)];
      const kept = new Set(method === 'or' ? [...these, ...those] : common(these, those));
      const inTree = inTreeOrder(nodesOf([origin]), kept);
      const pixelMatches = [...kept].filter(isPixelMatch);
      const exported = [...kept].filter((node) => node.driver.exported && !inTree.includes(node));
      return [
        ...inTree,
        ...exported,
        ...pixelMatches.filter((node) => pixelMatches.find((each) => shows(each, node)) === node),
      ];
    },
  };
}

export function within(inner: CompiledStep[]): Selector {
  if (inner.some(({ step }) => /^(app|window|windowWithId|menu|trayItem)$/.test(step.method)))
    throw new HandsError('invalid_argument', 'within: a window or a menu command lies within no other element.');
  const { wanted, text } = inner.findLast((each) => each.wanted) ?? {};
  return {
    details: inner.flatMap(({ details }) => details),
    isExhaustive: inner.some(({ isExhaustive }) => isExhaustive),
    wanted,
    text,
    select: (from, { gaps, isAboutViewport }) => [
      ...new Set(from.flatMap((parent) => runSteps(inner, parent, gaps, isAboutViewport))),
    ],
  };
}

/** The element with that key, whatever an action goes on to change of it. */
export function sameElement(key: string, role: Role): Selector {
  return {
    details: /^(cell|listitem|option)$/.test(role) ? ['items'] : [],
    select: (_, { origin }) =>
      [flatten(origin.children).find((node) => node.role === role && keyOf(node) === key) ?? []].flat(),
  };
}

export function withKey(key: string): Selector {
  return { details: [], select: (from) => from.filter(isNode).filter((node) => keyOf(node) === key) };
}
