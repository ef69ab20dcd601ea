import { HandsError } from '../../base/errors.js';
import { valueMatcher } from '../matcher.js';

/**
 * Ensures that the locator matches exactly that many elements. It fails both ways while some matches may be unknown,
 * as in a virtualised list.
 *
 * @example
 * ```ts
 * await expect(app.getByRole('tab')).toHaveCount(3);
 * ```
 */
export const toHaveCount = valueMatcher<number>({
  condition(count) {
    if (!Number.isInteger(count) || count < 0)
      throw new HandsError('invalid_argument', `The count must be a whole number, not ${count}.`);
    return {
      expected: String(count),
      isStrict: false,
      whenAbsent: count === 0,
      test: ({ length }) => ({ holds: length === count, received: String(length) }),
    };
  },
  agent: { name: 'count', type: 'count', description: 'Of the matches of target' },
  inspector: null,
});
