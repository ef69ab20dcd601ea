import type { Progress } from '../base/progress.js';
import { type AriaNode, ariaOutline, renderAria } from '../tree/aria.js';
import type { Detail, UiNode } from '../tree/node.js';
import { describeNode } from './suggest.js';
import { type Target, watchUntil } from './watch.js';

export const ARIA_DETAILS: Detail[] = ['text', 'placeholder'];

/** An error if there is no tree at all, since an empty snapshot would match for ever. */
export function outlineOrRefuse(nodes: UiNode[]): Omit<AriaNode, 'node'> {
  const [first] = nodes;
  if (first && nodes.every(({ isTreeless, sighting }) => isTreeless || sighting)) {
    throw new Error(`The ${describeNode(first)} has no accessibility tree. Use toHaveScreenshot or getByText.`);
  }
  return ariaOutline(nodes);
}

export function ariaSnapshot(target: Target, progress: Progress): Promise<string> {
  return watchUntil<string>(target, progress, {
    isStrict: !target.isApp,
    details: ARIA_DETAILS,
    judge({ matches }) {
      if (matches.length === 0) return { waitingFor: 'element(s) not found' };
      const late = matches.find(({ unread, widget, isTreeless }) => unread && !widget && !isTreeless)?.unread;
      return late ? { waitingFor: late.reason } : { value: renderAria(outlineOrRefuse(matches)) };
    },
  });
}
