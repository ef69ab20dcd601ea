// The elements of a page that `getByText` means, but that have no node, such as a `span`. Firefox joins the text of
// several into one run, and Chromium gives the runs of one with nothing around them. So the page is asked for them.

import { groupBy } from '../../base/collections.js';
import { containsPoint, fromShares, type Point } from '../../model/geometry.js';
import { findNodes, nodeTest } from '../../model/lazy-tree.js';
import type { UiNode } from '../../model/node.js';
import { partsOfLine, wholeTextOf } from '../../model/node-text.js';
import type { PageQuestions } from '../../model/page-questions.js';
import { isControl } from '../../model/roles.js';
import { normalizeSpace, quoteExcerpt, withFlag } from '../../model/text.js';
import { asExpression, type TextPattern, textMatcher, withoutAnchors } from '../../model/text-match.js';
import { ancestry, flatten, inTreeOrder, pageOf } from '../../model/traversal.js';
import type { Gaps } from '../gaps.js';
import { lineOf, placeMatches, runsIn, textsOf } from './element-places.js';
import { findMatches, type PageMatch, withParents } from './page-texts.js';

interface Answer {
  elements: UiNode[];
  /** Why there may be others. */
  doubt?: string;
}

function textOfRuns(node: UiNode): string {
  return runsIn(node)
    .map(({ runText }) => runText)
    .join('');
}

/** Puts the elements in place of the matches that they are parts of. */
function replaceMatches(found: UiNode[], elements: UiNode[]): Set<UiNode> {
  const kept = new Set(found);
  const matchAround = ({ unlisted }: UiNode): UiNode | undefined =>
    unlisted && ancestry(unlisted.run).find((node) => kept.has(node));
  for (const [match, inner] of groupBy(elements, matchAround)) {
    // The text on a button stands for the button.
    const standsForMatch = ({ text }: UiNode): boolean =>
      !!match && (isControl(match) || text.length >= normalizeSpace(wholeTextOf(match)).length);
    if (inner.length === 1 && inner.every(standsForMatch)) continue;
    if (match) kept.delete(match);
    for (const element of inner) kept.add(element);
  }
  return kept;
}

/** Whether a match that the tree has not placed may belong to this line, which has then moved since it was read. */
function mayBelongTo(line: UiNode, { element }: PageMatch, start: Point | undefined): boolean {
  const [, ...around] = withParents(element);
  const isAt = ({ box }: UiNode): boolean => !!box && !!start && containsPoint(box, start);
  if (around.length === 0 || line.children.some((child) => !child.isInline && isAt(child))) return false;
  return isAt(line) || normalizeSpace(around.at(-1)?.text ?? '') === normalizeSpace(textOfRuns(line));
}

export class UnlistedElements {
  /** By the run or the line that holds them. */
  readonly #answers = new WeakMap<UiNode, Answer>();
  readonly #matches: (text: string) => boolean;
  /** Finds the text wherever it lies in a longer one. */
  readonly #part: RegExp;

  constructor(
    private readonly pattern: TextPattern,
    exact?: boolean,
  ) {
    this.#matches = textMatcher(pattern, exact);
    this.#part = withFlag(withoutAnchors(asExpression(pattern, exact)), 'g');
  }

  /** Corrects the matches that the tree has given. Selectors do not wait, so the first call for a tree leaves a task. */
  refine(from: UiNode[], found: UiNode[], gaps: Gaps): UiNode[] {
    const mayHoldIt = (node: UiNode): boolean => node.isInPage && node.visible && this.#mayHoldElement(node);
    const holders = findNodes(from, nodeTest(['may hold an element', this.pattern, this.#part], mayHoldIt));
    const open = holders.filter((holder) => !this.#answers.has(holder));
    for (const [page, own] of groupBy(open, pageOf))
      gaps.tasks.set(own[0] ?? this, ({ pages }) => this.#ask(pages, page, own, found));
    if (holders.length === 0 || open.length > 0) return found;
    const answers = holders.flatMap((holder) => this.#answers.get(holder) ?? []);
    gaps.doubt ??= answers.find(({ doubt }) => doubt)?.doubt;
    const elements = new Set(answers.flatMap((answer) => answer.elements));
    return inTreeOrder(from, replaceMatches(found, [...elements])).filter(({ visible }) => visible);
  }

  #count(text: string): number {
    return [...normalizeSpace(text).matchAll(this.#part)].filter(([words]) => words !== '').length;
  }

  /** A joined run that has the text, or a line in which it lies across runs, unless it is plainly all of either. */
  #mayHoldElement(node: UiNode): boolean {
    const runs = partsOfLine(node);
    if (node.unlisted || (!node.mayJoinElements && runs.length < 2)) return false;
    const text = textOfRuns(node);
    const isOnlyLine = runs.length === node.children.length;
    if (this.#count(text) === 0 || (isOnlyLine && normalizeSpace(text) === this.pattern)) return false;
    const liesAcross = (some: UiNode[]): boolean =>
      this.#count(some.map(textOfRuns).join('')) > some.reduce((sum, run) => sum + this.#count(textOfRuns(run)), 0);
    // Where each run is of one element, what begins in the first and ends in the last is the line's own.
    const hasKnownEnds = isOnlyLine && !runsIn(node).some((run) => run.mayJoinElements);
    const stretches = hasKnownEnds ? [runs.slice(1), runs.slice(0, -1)] : [runs];
    return node.mayJoinElements || stretches.some(liesAcross);
  }

  /** There is a doubt if the text is there more often than the tree has found it. */
  #answerWithoutPage(holder: UiNode, found: UiNode[]): Answer {
    const text = textOfRuns(holder);
    const known = [...flatten([holder]), holder.parent].filter((node) => node && found.includes(node));
    const doubt = `the browser does not tell which elements make up the text ${quoteExcerpt(text.trim())}, and its page cannot be asked`;
    return { elements: [], doubt: this.#count(text) > known.length ? doubt : undefined };
  }

  async #ask(
    pages: PageQuestions | undefined,
    page: UiNode | undefined,
    holders: UiNode[],
    found: UiNode[],
  ): Promise<void> {
    const [texts, box] = [page && (await textsOf(page, pages)), page?.box];
    if (!page || !texts || !box) {
      for (const holder of holders) this.#answers.set(holder, this.#answerWithoutPage(holder, found));
      return;
    }
    const matches = findMatches(texts, this.#matches, this.#part);
    // All that the page has, so that a match is left without a place only if it has moved.
    const nodes = await placeMatches(matches, flatten([page]), box);
    const byRun = groupBy(
      nodes.filter((node) => node !== undefined),
      ({ unlisted }) => unlisted?.run,
    );
    const unplaced = matches.filter((_, index) => !nodes[index]);
    for (const holder of holders) {
      const elements = runsIn(holder).flatMap((run) => byRun.get(run) ?? []);
      const hasMoved = unplaced.some((match) =>
        mayBelongTo(lineOf(holder), match, match.first.start && fromShares(match.first.start, box)),
      );
      const doubt = hasMoved
        ? `the elements of the text ${quoteExcerpt(textOfRuns(holder).trim())} are moving`
        : undefined;
      this.#answers.set(holder, { elements, doubt });
    }
  }
}
