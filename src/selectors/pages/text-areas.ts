// Chromium's tree does not tell whether the last line break of a text area is part of its value, so its page is asked.

import { addLateFacts } from '../../model/draft.js';
import type { UiNode } from '../../model/node.js';
import type { Gaps } from '../gaps.js';

const asked = new WeakSet<UiNode>();

export function askForFinalBreak(node: UiNode, gaps: Gaps): void {
  if (!node.unknown.finalBreak || asked.has(node)) return;
  gaps.tasks.set(node, async ({ pages }) => {
    asked.add(node);
    const values = (await pages?.readTextAreas()) ?? [];
    const [value, other] = [node.value ?? '', `${node.value}\n`].filter((each) => values.includes(each));
    if (value !== undefined && other === undefined)
      addLateFacts(node, { value, text: value, unknown: { ...node.unknown, finalBreak: false } });
  });
}
