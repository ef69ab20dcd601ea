// Asks pages what they cut off of their elements.

import { groupBy } from '../../base/collections.js';
import { addLateFacts } from '../../model/draft.js';
import type { UiNode } from '../../model/node.js';
import { textOf } from '../../model/node-text.js';
import type { Clipping, PageQuestions } from '../../model/page-questions.js';
import { ancestry, flatten, pageOf } from '../../model/traversal.js';
import type { Gaps, Lookups } from '../gaps.js';
import { isPartOnScreen } from './on-screen.js';
import { placeInPage } from './page-elements.js';

const asked = new WeakSet<UiNode>();

/** Those that have a place in their page, and about which the page has said nothing. */
const unanswered = new WeakSet<UiNode>();

/** The nodes lie in one page or frame. The result leaves out those that have no place there. */
export async function findClippings(
  nodes: UiNode[],
  pages: PageQuestions | undefined,
  wantsOnlyFolded = false,
): Promise<Map<UiNode, Clipping | undefined>> {
  const placed = nodes.flatMap((node) => [placeInPage(node) ?? []].flat().map((place) => ({ node, ...place })));
  const [first] = placed;
  const page = first && pageOf(first.node)?.box;
  if (!first || !page) return new Map();
  const answers = await pages?.findClippings({
    title: first.title,
    aspectRatio: page.width / page.height,
    places: placed.map(({ node, box }) => ({ box, text: textOf(node), isRun: node.runText !== undefined })),
    wantsOnlyFolded,
  });
  return new Map(placed.map(({ node }, index) => [node, answers?.[index]]));
}

/** It, and the frames around it, each of which its own page may cut off. */
export function withFrames(node: UiNode): UiNode[] {
  const frames = ancestry(node).flatMap(({ role, parent }) => (role === 'document' && parent?.isInPage ? parent : []));
  return [node, ...frames];
}

async function hasNoSize(node: UiNode, clipping: Clipping | undefined, { pixels }: Lookups): Promise<boolean> {
  if (node.inferred.collapse !== 'likely') return false;
  if (clipping) return clipping.holdsSizeless;
  // The outermost one may have a size of its own, and have lent its box to the children that have none.
  const mayHaveSize = node.children.length > 0 && node.parent?.inferred.collapse !== 'likely';
  return !(mayHaveSize && (await isPartOnScreen(node, pixels)));
}

async function settleCollapse(nodes: UiNode[], lookups: Lookups): Promise<void> {
  const wantsOnlyFolded = nodes.every(({ inferred: { collapse } }) => collapse !== 'likely');
  const clippings = await findClippings(nodes, lookups.pages, wantsOnlyFolded);
  for (const node of nodes) {
    const clipping = clippings.get(node);
    asked.add(node);
    if (!clipping && clippings.has(node)) unanswered.add(node);
    if (clipping?.isFolded || (await hasNoSize(node, clipping, lookups)))
      for (const each of flatten([node])) addLateFacts(each, { visible: false, box: undefined });
  }
}

function withFramesInPage(node: UiNode): UiNode[] {
  return node.isInPage ? withFrames(node.unlisted?.run ?? node) : [];
}

/** Selectors do not wait, so this leaves tasks, and what they hide is not found in the next round. */
function askPages(nodes: Iterable<UiNode>, gaps: Gaps, isDoubtful: (node: UiNode) => boolean): void {
  const inPages = new Set([...nodes].flatMap(withFramesInPage));
  const open = [...inPages].filter((node) => node.visible && !asked.has(node) && isDoubtful(node));
  for (const own of groupBy(open, pageOf).values()) gaps.tasks.set(own, (lookups) => settleCollapse(own, lookups));
}

/** Hides those that a page has shrunk to nothing or folded away, where its tree gives a sign of that. */
export function hideCollapsed(nodes: Iterable<UiNode>, gaps: Gaps): void {
  askPages(nodes, gaps, ({ inferred: { collapse } }) => collapse !== undefined);
}

/** As `hideCollapsed`, but asks about each of them. Of some folds Chromium's tree gives no sign. */
export function hideAllCollapsed(nodes: UiNode[], gaps: Gaps): void {
  askPages(nodes, gaps, ({ role }) => role !== 'document');
}

/** Whether its page, or one around that, has been asked about it and has said nothing. */
export function isUnanswered(node: UiNode): boolean {
  return withFramesInPage(node).some((each) => unanswered.has(each));
}
