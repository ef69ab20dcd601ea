import type { UiNode } from '../../model/node.js';
import { fieldValue } from '../../model/states.js';
import type { TextPattern } from '../../model/text-match.js';
import { valueMatcher } from '../matcher.js';
import { hideExpected, ofString } from '../text-comparison.js';

/**
 * Ensures that a field, a combo box or a range has that value. Unlike `toHaveText`, it compares white space too. A
 * password field is an error.
 *
 * @example
 * ```ts
 * await expect(app.getByLabel('Name')).toHaveValue('Ada');
 * ```
 */
export const toHaveValue = valueMatcher<TextPattern>({
  condition(expected) {
    const read = (node: UiNode): string => {
      hideExpected(node, expected);
      return fieldValue(node);
    };
    return ofString(read, ['text'], expected, { verbatim: true });
  },
  agent: { name: 'value', type: 'text', description: 'Of a field or a range, to the letter' },
  inspector: { label: 'Value', expectedFor: fieldValue },
});
