import { textOf } from '../../model/node-text.js';
import { refuseUnreadable } from '../../model/states.js';
import { normalizeSpace } from '../../model/text.js';
import type { TextPattern } from '../../model/text-match.js';
import { valueMatcher } from '../matcher.js';
import type { ShownTextAssertionOptions } from '../options.js';
import { textCondition } from '../text-comparison.js';

/**
 * Ensures that the element's whole text equals a string, or matches a regular expression. White space is normalised
 * for a string. With a list, the locator has to match that many elements, with those texts in that order.
 *
 * The assertion passes if the text in the accessibility tree matches. Otherwise, and for a negation, an element's text
 * is all that `getByText` finds within it, including popovers and text that the app paints. The text of a field is its
 * value, and an element that shows only an icon has its name as its text. A password field is an error.
 *
 * @example
 * ```ts
 * await expect(app.getByRole('status')).toHaveText('Saved');
 * ```
 */
export const toHaveText = valueMatcher<TextPattern | TextPattern[], ShownTextAssertionOptions>({
  options: ['ignoreCase', 'useInnerText'],
  condition: (expected, { ignoreCase }) => textCondition(expected, { ignoreCase }),
  agent: { name: 'text', type: 'text', description: 'Its whole text' },
  inspector: {
    label: 'Text',
    expectedFor(node) {
      refuseUnreadable(node);
      return normalizeSpace(textOf(node));
    },
  },
});
