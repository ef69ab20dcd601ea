// The search through a tree that getByRole, getByText and the other finders share.

import { HandsError } from '../../base/errors.js';
import { validateOptions } from '../../base/validate.js';
import { findNodes, nodeTest } from '../../model/lazy-tree.js';
import { isPixelMatch, type UiNode } from '../../model/node.js';
import { type TextPattern, textMatcher } from '../../model/text-match.js';
import { flatten } from '../../model/traversal.js';
import type { Gaps } from '../gaps.js';
import type { TextOptions } from '../options.js';
import { hideCollapsed } from '../pages/clipping.js';
import { printQuery } from '../print.js';
import { type Container, isNode, nodesOf, type Selector } from '../selector.js';

export interface Finder extends Pick<Selector, 'details' | 'wanted' | 'isExhaustive' | 'text'> {
  /** A name for it, and all the values that `matches`, `isUndecided` and `findUnknown` depend on. */
  subject: unknown[];
  matches(node: UiNode): boolean;
  mayBeItem: boolean;
  /** Whether a row that has a node like this one may have a sibling that matches. */
  isOfKind(node: UiNode): boolean;
  /** It would have to show, to tell whether it matches. */
  isUndecided?(node: UiNode): boolean;
  /** Why it may be a match or not, which neither the tree nor scrolling can tell. */
  findUnknown?(node: UiNode): string | undefined;
  /** The node that is searched in may match too. */
  includesSelf?: boolean;
  /** Hidden matches count only if no other shows: apps keep many forms in reserve, with the same labels. */
  prefersVisible?: boolean;
  /** Gives the matches to keep in place of those `found` in the tree. */
  refine?(from: UiNode[], found: UiNode[], gaps: Gaps): UiNode[];
  /** Gives the matches that the tree lacks, beside those `found` in it, or tells `gaps` that there may be some. */
  findBeyondTree?(from: UiNode[], found: UiNode[], gaps: Gaps, origin: Container): UiNode[];
}

export function finder({
  subject,
  matches,
  mayBeItem,
  isOfKind,
  isUndecided,
  findUnknown,
  includesSelf,
  prefersVisible,
  refine,
  findBeyondTree,
  ...selector
}: Finder): Selector {
  const includesHidden = selector.details.includes('hidden');
  const isOfInterest = nodeTest(
    subject,
    (node) => !!(node.unread || node.isOpaque || matches(node) || isUndecided?.(node) || findUnknown?.(node)),
  );
  return {
    ...selector,
    details: mayBeItem ? [...selector.details, 'items'] : selector.details,
    select(from, { gaps, origin, step, isAboutViewport }) {
      let found = new Set<UiNode>();
      let opaqueView: UiNode | undefined;
      const consider = (node: UiNode): void => {
        if (isUndecided?.(node))
          gaps.addUnseen(node, 'a field without a name is scrolled away, so its label is not known');
        if (node.unknown.isScrolledAway ? isAboutViewport : !node.visible && !includesHidden) return;
        const unknown = findUnknown?.(node);
        gaps.doubt ??= unknown;
        if (unknown || !matches(node)) return;
        if (node.unknown.isScrolledAway)
          gaps.add('the toolkit does not tell whether a match is hidden or scrolled away');
        else found.add(node);
      };
      const enter = (container: UiNode): void => {
        const { unread, isOpaque, visible, role } = container;
        const isOutOfView = unread?.deferred === 'rows' || unread?.deferred === 'scrolled';
        const mayHoldMatch = mayBeItem || (isOutOfView && flatten(container.children).some(isOfKind));
        const isWindowWanted = selector.wanted?.role === 'window' || selector.wanted?.role === 'dialog';
        const isKnown =
          (isWindowWanted && (container.isTreeless || unread?.deferred === 'scrolled')) ||
          (isAboutViewport && isOutOfView);
        if (unread && !isKnown && (mayHoldMatch || unread.isMixed || !unread.itemsOnly)) gaps.addUnread(container);
        if (isOpaque && visible && role === 'generic') opaqueView = container;
      };
      for (const container of from) {
        if (isNode(container) && isPixelMatch(container))
          throw new HandsError('unsupported', `${printQuery([step])} cannot search in what was found by its pixels.`);
        for (const node of findNodes(nodesOf([container]), isOfInterest)) {
          if (includesSelf || node !== container) consider(node);
          enter(node);
        }
      }
      if (refine) found = new Set(refine(nodesOf(from), [...found], gaps));
      for (const node of findBeyondTree?.(nodesOf(from), [...found], gaps, origin) ?? []) found.add(node);
      hideCollapsed(found, gaps);
      if (opaqueView && mayBeItem && found.size === 0) {
        gaps.add(`a list in the window "${opaqueView.window.title}" does not expose its rows`);
      }
      const shown = [...found].filter(({ visible }) => visible);
      return prefersVisible && shown.length > 0 ? shown : [...found];
    },
  };
}

export function sourceOf(pattern: TextPattern | undefined): string | undefined {
  return pattern instanceof RegExp ? pattern.source : pattern;
}

/** What the finders that go by a node's strings have in common. */
export function stringFinder(
  method: string,
  text: TextPattern,
  options: TextOptions,
  stringsOf: (node: UiNode) => readonly string[],
): Omit<Finder, 'details'> {
  validateOptions(method, options, ['exact']);
  const matches = textMatcher(text, options.exact);
  return {
    subject: [method, text, options.exact],
    wanted: { text: sourceOf(text) },
    mayBeItem: false,
    prefersVisible: true,
    isOfKind: (node) => stringsOf(node).some(Boolean),
    matches: (node) => stringsOf(node).some((each) => each !== '' && matches(each)),
  };
}
