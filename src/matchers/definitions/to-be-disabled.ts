import { isEnabled } from '../../model/states.js';
import { stateMatcher } from '../matcher.js';
import { stateCondition } from '../state.js';

/**
 * Ensures that the element is disabled, by itself or because a container around it is.
 *
 * @example
 * ```ts
 * await expect(app.getByRole('button', { name: 'Undo' })).toBeDisabled();
 * ```
 */
export const toBeDisabled = stateMatcher({
  condition: () => stateCondition(['enabled', 'disabled'], isEnabled, false),
  agent: { disabled: {} },
  inspector: null,
});
