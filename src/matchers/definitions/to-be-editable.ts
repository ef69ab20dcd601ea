import type { TimeoutOptions } from '../../actions/options.js';
import { isEditable } from '../../model/states.js';
import { stateMatcher } from '../matcher.js';
import { stateCondition } from '../state.js';

/** The options of `toBeEditable`. */
export interface ToBeEditableOptions extends TimeoutOptions {
  /** With `false`, the element has to be read-only or disabled. The default is `true`. */
  editable?: boolean;
}

/**
 * Ensures that a field, a combo box or a range is enabled and not read-only. Any other element is an error.
 *
 * @example
 * ```ts
 * await expect(app.getByLabel('Name')).toBeEditable();
 * ```
 */
export const toBeEditable = stateMatcher<ToBeEditableOptions>({
  options: ['editable'],
  condition: ({ editable = true }) => stateCondition(['editable', 'read-only'], isEditable, editable),
  agent: null,
  inspector: null,
});
