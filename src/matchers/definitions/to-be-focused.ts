import { hasFocus } from '../../model/states.js';
import { stateMatcher } from '../matcher.js';
import { stateCondition } from '../state.js';

/**
 * Ensures that the element has the keyboard focus, in the active window. For a window, it ensures that the window is
 * the active one.
 *
 * @example
 * ```ts
 * await expect(app.getByLabel('Search')).toBeFocused();
 * ```
 */
export const toBeFocused = stateMatcher({
  condition: () => stateCondition(['focused', 'not focused'], hasFocus, true),
  agent: { focused: {} },
  inspector: null,
});
