import type { TextPattern } from '../../model/text-match.js';
import { valueMatcher } from '../matcher.js';
import type { TextAssertionOptions } from '../options.js';
import { ofString } from '../text-comparison.js';

/**
 * Ensures that the element's accessible description, which is often its tooltip, equals a string or matches a regular
 * expression.
 *
 * @example
 * ```ts
 * await expect(app.getByRole('button', { name: 'Save' })).toHaveAccessibleDescription('Save the file');
 * ```
 */
export const toHaveAccessibleDescription = valueMatcher<TextPattern, TextAssertionOptions>({
  options: ['ignoreCase'],
  condition: (expected, { ignoreCase }) =>
    ofString(({ description }) => description, ['description'], expected, { ignoreCase }),
  agent: null,
  inspector: null,
});
