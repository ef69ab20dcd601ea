import { type Attribute, isNeverSecret, readAttribute, validateAttributeName } from '../../model/attributes.js';
import type { UiNode } from '../../model/node.js';
import { type TextPattern, textComparer } from '../../model/text-match.js';
import { type Condition, type Finding, ofElement } from '../condition.js';
import { namedValueMatcher } from '../matcher.js';
import type { TextAssertionOptions } from '../options.js';
import { hideExpected, printExpected, validateExpected } from '../text-comparison.js';

function hasAttribute(name: string, expected: TextPattern | undefined, ignoreCase: boolean | undefined): Condition {
  validateAttributeName(name);
  const wanted = expected === undefined ? 'any value' : validateExpected(expected);
  const fits = expected === undefined ? () => true : textComparer(expected, { ignoreCase, verbatim: true });
  const read = new WeakMap<UiNode, Attribute>();
  const find = (node: UiNode): Finding => {
    const attribute = read.get(node) ?? { problem: 'It has not been read.' };
    if (attribute.problem !== undefined) return { holds: undefined, received: `unknown. ${attribute.problem}` };
    const { value } = attribute;
    return value === null ? { holds: false, received: 'null' } : { holds: fits(value), received: printExpected(value) };
  };
  return {
    ...ofElement(wanted, find),
    inspect([node], gaps) {
      if (node && expected !== undefined && /text|value|password/i.test(name) && !isNeverSecret(name))
        hideExpected(node, expected);
      if (node && !read.has(node))
        gaps.tasks.set(read, async () => void read.set(node, await readAttribute(node, name)));
    },
  };
}

/**
 * Ensures that a property of the widget, or else an accessibility attribute, equals a string or matches a regular
 * expression. Without a value, it ensures that the property is set. See `getAttribute` for the names and the values.
 * If the element has nothing of that name, both this and its negation fail.
 *
 * @example
 * ```ts
 * await expect(app.getByLabel('Code')).toHaveAttribute('max-length', '4');
 * ```
 */
export const toHaveAttribute = namedValueMatcher<TextPattern, TextAssertionOptions>({
  options: ['ignoreCase'],
  condition: (name, expected, { ignoreCase }) => hasAttribute(name, expected, ignoreCase),
});
