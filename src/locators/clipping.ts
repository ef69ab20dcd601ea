// Asks pages what they cut off of their elements.

import { groupBy } from '../base/collections.js';
import type { Clipping } from '../pages/clipping.js';
import { ancestry, flatten, pageOf, type UiNode } from '../tree/node.js';
import { textOf } from '../tree/node-text.js';
import type { PageQuestions } from './context.js';
import { placeInPage } from './page-elements.js';
import type { Gaps } from './query.js';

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
  const wantsOnlyFolded = nodes.every(({ collapse }) => collapse === 'possible');
  const clippings = await findClippings(nodes, pages, wantsOnlyFolded);
  for (const node of nodes) {
    const clipping = clippings.get(node);
    const hasNoSize = node.collapse === 'likely' && (clipping?.holdsSizeless ?? true);
    node.collapse = undefined;
    if (hasNoSize || clipping?.isFolded)
      for (const each of flatten([node])) Object.assign(each, { visible: false, box: undefined });
  }
}

/**
 * Hides those that a page has shrunk to nothing or folded away, which its tree has as visible. Selectors do not wait,
 * so this leaves tasks, and what they hide is not found in the next round.
 */
export function hideCollapsed(nodes: Iterable<UiNode>, gaps: Gaps): void {
  const inPages = [...nodes].flatMap((node) => (node.isInPage ? withFrames(node.unlisted?.run ?? node) : []));
  const doubtful = [...new Set(inPages)].filter(({ visible, collapse }) => visible && collapse);
  for (const own of groupBy(doubtful, pageOf).values())
    gaps.tasks.set(own, (_, { pages }) => settleCollapse(own, pages));
}
