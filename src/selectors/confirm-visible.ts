// Before a verdict on whether an element is visible, looks for evidence where its tree alone is not enough.

import { addLateFacts } from '../model/draft.js';
import { isOneColour } from '../model/image/image.js';
import type { UiNode } from '../model/node.js';
import type { Pixels } from '../model/screen.js';
import type { Gaps } from './gaps.js';
import { hideAllCollapsed, isUnanswered } from './pages/clipping.js';
import { isPartOnScreen } from './pages/on-screen.js';

const lookedFor = new WeakSet<UiNode>();

export async function showsSomething(node: UiNode, pixels: Pixels): Promise<boolean> {
  const capture = await pixels.capture(node);
  return capture !== undefined && !isOneColour(capture.image);
}

/** Whether the match is visible is unknown if neither its app nor the screen tells. */
export function confirmVisible(matches: UiNode[], gaps: Gaps): void {
  hideAllCollapsed(matches, gaps);
  const [node] = matches;
  if (!node?.visible || lookedFor.has(node) || !(node.unknown.isPainted || isUnanswered(node))) return;
  gaps.tasks.set(lookedFor, async ({ pixels }) => {
    const isFolded = !(await (node.isInPage ? isPartOnScreen : showsSomething)(node, pixels));
    lookedFor.add(node);
    addLateFacts(node, { unknown: { ...node.unknown, isFolded } });
  });
}
