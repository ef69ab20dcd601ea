import type { TimeoutOptions } from '../../actions/options.js';
import type { TextPattern } from '../../model/text-match.js';
import { valueMatcher } from '../matcher.js';
import { ofString } from '../text-comparison.js';

/**
 * Ensures that a window's whole title equals a string, or matches a regular expression. It takes a Window, and no
 * other locator.
 *
 * @example
 * ```ts
 * await expect(app.window()).toHaveTitle(/notes\.txt/);
 * ```
 */
export const toHaveTitle = valueMatcher<TextPattern, TimeoutOptions, 'window'>({
  subject: 'window',
  condition: (expected) => ofString(({ window }) => window.title, [], expected, {}),
  agent: { name: 'title', type: 'text', description: 'The whole title of the window, by default the top one' },
  inspector: null,
});
