import { addLateFacts } from '../../model/draft.js';
import { phrasesOf } from '../../model/image/phrases.js';
import type { UiNode } from '../../model/node.js';
import { inReadingOrder } from '../../model/reading-order.js';
import type { Gaps } from '../gaps.js';

const withText = new WeakSet<UiNode>();

/** Gives a window that has no tree the text that it shows. */
export function askForText(node: UiNode, gaps: Gaps): void {
  if (!node.isTreeless || withText.has(node)) return;
  gaps.tasks.set(node, async ({ pixels }) => {
    const capture = await pixels.capture(node);
    const phrases = capture ? phrasesOf(await pixels.read(capture)) : [];
    const text = inReadingOrder(phrases, ({ box }) => box)
      .map(({ text }) => text)
      .join('\n');
    addLateFacts(node, { text });
    withText.add(node);
  });
}
