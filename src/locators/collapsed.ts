// What a page has shrunk to nothing, or folded away as in a closed accordion, stays in its tree and so in its aria
// snapshots, as in Playwright. To a locator it is hidden.

import { ancestry, flatten, type UiNode } from '../tree/node.js';
import type { PageQuestions } from './context.js';
import { placeInPage } from './page-elements.js';
import type { Gaps } from './query.js';

/** An element without a size has no box to be found by, so its page is asked about something inside it. */
async function isFolded(holder: UiNode, pages: PageQuestions | undefined): Promise<boolean> {
  const inner = flatten(holder.children).filter(({ visible, collapse }) => visible && !collapse);
  const witness = inner.find(({ isInline }) => !isInline) ?? inner[0];
  const place = witness && placeInPage(witness);
  return (place && (await pages?.findClipping(place))?.isFolded) ?? false;
}

/** Selectors do not wait, so this leaves tasks, and what they hide is not found in the next round. */
export function hideCollapsed(found: Iterable<UiNode>, gaps: Gaps): void {
  for (const node of found) {
    const holder = node.isInPage && node.visible ? ancestry(node).findLast(({ collapse }) => collapse) : undefined;
    if (!holder) continue;
    gaps.tasks.set(holder, async (_, { pages }) => {
      const isHidden = holder.collapse === 'certain' || (await isFolded(holder, pages));
      holder.collapse = undefined;
      if (isHidden) for (const each of flatten([holder])) Object.assign(each, { visible: false, box: undefined });
    });
  }
}
