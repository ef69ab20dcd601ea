import type { TimeoutOptions } from '../../actions/options.js';
import { stateMatcher } from '../matcher.js';
import { stateCondition } from '../state.js';

/** The options of `toBeAttached`. */
export interface ToBeAttachedOptions extends TimeoutOptions {
  /** With `false`, the locator has to match nothing. The default is `true`. */
  attached?: boolean;
}

/**
 * Ensures that the locator matches an element, whether or not that is visible.
 *
 * @example
 * ```ts
 * await expect(app.getByRole('menuitem', { name: 'Quit', includeHidden: true })).toBeAttached();
 * ```
 */
export const toBeAttached = stateMatcher<ToBeAttachedOptions>({
  options: ['attached'],
  condition: ({ attached = true }) => stateCondition(['attached', 'detached'], () => true, attached, false),
  agent: null,
  inspector: null,
});
