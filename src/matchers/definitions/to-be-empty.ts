import type { UiNode } from '../../model/node.js';
import { gapInText } from '../../model/node-text.js';
import { refuseOpaque } from '../../model/states.js';
import type { Gaps } from '../../selectors/gaps.js';
import { type Condition, type Finding, ofElement } from '../condition.js';
import { stateMatcher } from '../matcher.js';
import { shownTextComparer } from '../text-comparison.js';

function emptiness(): Condition {
  const hasNoText = shownTextComparer('', {});
  const test = (node: UiNode, gaps: Gaps): Finding => {
    refuseOpaque(node);
    if (node.value === undefined ? !hasNoText(node, gaps).holds : node.value !== '')
      return { holds: false, received: 'not empty' };
    if (node.unknown.finalBreak) return { holds: undefined, received: 'empty, or a line break' };
    const gap = gapInText([node]);
    return gap ? { holds: undefined, received: `no text, but ${gap}` } : { holds: true, received: 'empty' };
  };
  return ofElement('empty', test, { details: ['text'], readsPaint: true });
}

/**
 * Ensures that a field has no value, or that any other element shows no text.
 *
 * @example
 * ```ts
 * await expect(app.getByLabel('Search')).toBeEmpty();
 * ```
 */
export const toBeEmpty = stateMatcher({
  condition: emptiness,
  agent: null,
  inspector: null,
});
