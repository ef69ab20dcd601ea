// The elements of a page that `getByText` means, but that have no node, such as a `span`. Firefox joins the text of
// several into one run, and Chromium gives the runs of one with nothing around them. So the page is asked for them.

import { groupBy } from '../base/collections.js';
import type { Box } from '../base/geometry.js';
import { normalizeSpace, quoteExcerpt, withFlag } from '../base/text.js';
import { findMatches, withParents } from '../pages/texts.js';
import { ancestry, flatten, inTreeOrder, isControl, pageOf, type UiNode } from '../tree/node.js';
import { textOf } from '../tree/node-text.js';
import type { PageQuestions } from './context.js';
import { lineOf, placeMatches } from './element-places.js';
import type { Gaps } from './query.js';
import { asExpression, type TextPattern, textMatcher, withoutAnchors } from './text-match.js';

/** Also those in its links. A run gives itself. */
function runsIn(node: UiNode): UiNode[] {
  return node.runText === undefined ? node.children.filter(({ isInline }) => isInline).flatMap(runsIn) : [node];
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
      !!match && (isControl(match) || text.length >= normalizeSpace(textOf(match)).length);
    if (inner.length === 1 && inner.every(standsForMatch)) continue;
    if (match) kept.delete(match);
    for (const element of inner) kept.add(element);
  }
  return kept;
}

export class UnlistedElements {
  /** By the run or the line that holds them. Undefined where its page has not told. */
  readonly #answers = new WeakMap<UiNode, UiNode[] | undefined>();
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
    const holders = flatten(from).filter((node) => node.isInPage && node.visible && this.#mayHoldElement(node));
    const open = holders.filter((holder) => !this.#answers.has(holder));
    for (const [page, own] of groupBy(open, pageOf))
      gaps.tasks.set(own[0] ?? this, (_, { pages }) => this.#ask(pages, page?.box, own));
    if (holders.length === 0 || open.length > 0) return found;
    for (const holder of holders) if (!this.#answers.get(holder)) this.#doubt(holder, found, gaps);
    const elements = new Set(holders.flatMap((holder) => this.#answers.get(holder) ?? []));
    return inTreeOrder(from, replaceMatches(found, [...elements]));
  }

  #count(text: string): number {
    return [...normalizeSpace(text).matchAll(this.#part)].filter(([words]) => words !== '').length;
  }

  /** A joined run that has the text, or a line in which it lies across runs, unless it is plainly all of either. */
  #mayHoldElement(node: UiNode): boolean {
    const runs = node.children.filter(({ isInline }) => isInline);
    if (!node.mayJoinElements && runs.length < 2) return false;
    const text = textOfRuns(node);
    if (this.#count(text) === 0 || normalizeSpace(text) === this.pattern) return false;
    const liesAcross = (some: UiNode[]): boolean =>
      this.#count(some.map(textOfRuns).join('')) > some.reduce((sum, run) => sum + this.#count(textOfRuns(run)), 0);
    // Where each run is of one element, what begins in the first and ends in the last is the line's own.
    const stretches = runsIn(node).some((run) => run.mayJoinElements) ? [runs] : [runs.slice(1), runs.slice(0, -1)];
    return node.mayJoinElements || stretches.some(liesAcross);
  }

  #doubt(holder: UiNode, found: UiNode[], gaps: Gaps): void {
    const text = textOfRuns(holder);
    const known = [...flatten([holder]), holder.parent].filter((node) => node && found.includes(node));
    if (this.#count(text) > known.length)
      gaps.doubt ??= `neither the browser nor its page has told which elements make up the text ${quoteExcerpt(text.trim())}`;
  }

  async #ask(pages: PageQuestions | undefined, page: Box | undefined, holders: UiNode[]): Promise<void> {
    const texts = page && (await pages?.listTexts(page.width / page.height));
    const matches = findMatches(texts ?? [], this.#matches, this.#part);
    const nodes = page ? await placeMatches(matches, [...new Set(holders.flatMap(runsIn))], page) : [];
    const byRun = groupBy(
      nodes.filter((node) => node !== undefined),
      ({ unlisted }) => unlisted?.run,
    );
    const blocks = matches.flatMap(({ element }, index) =>
      nodes[index] ? [] : withParents(element).slice(1).slice(-1),
    );
    const withUnplaced = new Set(blocks.map(({ text }) => normalizeSpace(text)));
    const elementsIn = (node: UiNode): UiNode[] => runsIn(node).flatMap((run) => byRun.get(run) ?? []);
    for (const holder of holders) {
      const line = lineOf(holder);
      const hasMoved = withUnplaced.has(normalizeSpace(textOfRuns(line))) && elementsIn(line).length === 0;
      this.#answers.set(holder, texts && !hasMoved ? elementsIn(holder) : undefined);
    }
  }
}
