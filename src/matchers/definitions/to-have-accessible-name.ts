import { nameOf } from '../../model/node-text.js';
import type { TextPattern } from '../../model/text-match.js';
import { valueMatcher } from '../matcher.js';
import type { TextAssertionOptions } from '../options.js';
import { ofString } from '../text-comparison.js';

/**
 * Ensures that the element's accessible name equals a string, or matches a regular expression.
 *
 * @example
 * ```ts
 * await expect(app.getByTestId('save')).toHaveAccessibleName('Save');
 * ```
 */
export const toHaveAccessibleName = valueMatcher<TextPattern, TextAssertionOptions>({
  options: ['ignoreCase'],
  condition: (expected, { ignoreCase }) => ofString(nameOf, [], expected, { ignoreCase }),
  agent: null,
  inspector: null,
});
