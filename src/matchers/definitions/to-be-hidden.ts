import { stateMatcher } from '../matcher.js';
import { visibility } from '../state.js';

/**
 * Ensures that the locator matches no element, or one that is not visible.
 *
 * @example
 * ```ts
 * await expect(app.getByText('Loading')).toBeHidden();
 * ```
 */
export const toBeHidden = stateMatcher({
  condition: () => visibility(false),
  agent: { hidden: {} },
  inspector: null,
});
