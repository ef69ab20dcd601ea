// Asks pages what they cut off of their elements.

import { groupBy } from '../../base/collections.js';
import { addLateFacts } from '../../model/draft.js';
import type { UiNode } from '../../model/node.js';
import { textOf } from '../../model/node-text.js';
import type { Clipping, PageQuestions } from '../../model/page-questions.js';
import { ancestry, flatten, pageOf } from '../../model/traversal.js';
import type { Gaps } from '../gaps.js';
import { placeInPage } from './page-elements.js';

const asked = new WeakSet<UiNode>();

/** The nodes lie in one page or frame. */
export async function findClippings(
  nodes: UiNode[],
  pages: PageQuestions | undefined,
  wantsOnlyFolded = false,
): Promise<Map<UiNode, Clipping | undefined>> {
  const placed = nodes.flatMap((node) => [placeInPage(node) ?? []].flat().map((place) => ({ node, ...place })));
  const places = placed.map(({ node, box }) => ({ box, text: textOf(node), isRun: node.runText !== undefined }));
  const answers = placed[0] && (await pages?.findClippings({ title: placed[0].title, places, wantsOnlyFolded }));
  return new Map(placed.map(({ node }, index) => [node, answers?.[index]]));
}

/** It, and the frames around it, each of which its own page may cut off. */
export function withFrames(node: UiNode): UiNode[] {
  const frames = ancestry(node).flatMap(({ role, parent }) => (role === 'document' && parent?.isInPage ? parent : []));
  return [node, ...frames];
}

async function settleCollapse(nodes: UiNode[], pages: PageQuestions | undefined): Promise<void> {
  const wantsOnlyFolded = nodes.every(({ inferred: { collapse } }) => collapse !== 'likely');
  const clippings = await findClippings(nodes, pages, wantsOnlyFolded);
  for (const node of nodes) {
    const clipping = clippings.get(node);
    const hasNoSize = node.inferred.collapse === 'likely' && (clipping?.holdsSizeless ?? true);
    asked.add(node);
    if (hasNoSize || clipping?.isFolded)
      for (const each of flatten([node])) addLateFacts(each, { visible: false, box: undefined });
  }
}

/** Selectors do not wait, so this leaves tasks, and what they hide is not found in the next round. */
function askPages(nodes: Iterable<UiNode>, gaps: Gaps, isDoubtful: (node: UiNode) => boolean): void {
  const inPages = [...nodes].flatMap((node) => (node.isInPage ? withFrames(node.unlisted?.run ?? node) : []));
  const open = [...new Set(inPages)].filter((node) => node.visible && !asked.has(node) && isDoubtful(node));
  for (const own of groupBy(open, pageOf).values()) gaps.tasks.set(own, ({ pages }) => settleCollapse(own, pages));
}

/** Hides those that a page has shrunk to nothing or folded away, where its tree gives a sign of that. */
export function hideCollapsed(nodes: Iterable<UiNode>, gaps: Gaps): void {
  askPages(nodes, gaps, ({ inferred: { collapse } }) => collapse !== undefined);
}

/** As `hideCollapsed`, for a verdict on whether they are visible. Of some folds Chromium's tree gives no sign. */
export function confirmVisible(nodes: UiNode[], gaps: Gaps): void {
  askPages(nodes, gaps, ({ role }) => role !== 'document');
}
