import type { NodeDraft } from '../model/draft.js';
import { flatten } from '../model/traversal.js';

/** Wayland does not tell an app that its window is minimized, so its tree goes on saying that everything shows. */
export function hideIfMinimized(root: NodeDraft): void {
  if (!root.window.minimized) return;
  // Whatever could not be read is hidden too.
  for (const node of flatten([root])) Object.assign(node, { visible: false, isTreeless: false, unread: undefined });
}
