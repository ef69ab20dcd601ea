import type { UiNode } from '../tree/node.js';
import { inReadingOrder } from '../tree/reading-order.js';
import { phrasesOf } from '../vision/phrases.js';
import type { Gaps } from './query.js';

const withText = new WeakSet<UiNode>();

/** Gives a window that has no tree the text that it shows. */
export function askForText(node: UiNode, gaps: Gaps): void {
  if (!node.isTreeless || withText.has(node)) return;
  gaps.tasks.set(node, async ({ eyes }) => {
    const glimpse = await eyes.glimpse(node);
    const phrases = glimpse ? phrasesOf(await eyes.read(glimpse)) : [];
    node.text = inReadingOrder(phrases, ({ box }) => box)
      .map(({ text }) => text)
      .join('\n');
    withText.add(node);
  });
}
