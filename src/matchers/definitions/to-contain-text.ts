import type { TextPattern } from '../../model/text-match.js';
import { valueMatcher } from '../matcher.js';
import type { ShownTextAssertionOptions } from '../options.js';
import { textCondition } from '../text-comparison.js';

/**
 * Ensures that the element's text contains a string, or matches a regular expression. With a list, some of the
 * locator's elements have to contain those texts, in that order.
 *
 * The text is found as for `toHaveText`. The negation also fails on a hint that is painted beside the value of a
 * field.
 *
 * @example
 * ```ts
 * await expect(app.getByRole('dialog')).toContainText('unsaved changes');
 * ```
 */
export const toContainText = valueMatcher<TextPattern | TextPattern[], ShownTextAssertionOptions>({
  options: ['ignoreCase', 'useInnerText'],
  condition: (expected, { ignoreCase }) => textCondition(expected, { ignoreCase, substring: true }),
  agent: { name: 'contains', type: 'text', description: 'Part of its text' },
  inspector: null,
});
