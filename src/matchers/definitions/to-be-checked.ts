import type { TimeoutOptions } from '../../actions/options.js';
import { HandsError } from '../../base/errors.js';
import { checkedState, refuseUnknownMixed } from '../../model/states.js';
import { ofElement } from '../condition.js';
import { stateMatcher } from '../matcher.js';

/** The options of `toBeChecked`. */
export interface ToBeCheckedOptions extends TimeoutOptions {
  /** With `false`, the element has to be unchecked. The default is `true`. */
  checked?: boolean;
  /** With `true`, the element has to be in its third, mixed state. */
  indeterminate?: boolean;
}

const OPTIONS_BY_STATE = { true: {}, false: { checked: false }, mixed: { indeterminate: true } };

function wordFor(state: boolean | 'mixed'): string {
  if (state === 'mixed') return 'indeterminate';
  return state ? 'checked' : 'unchecked';
}

/**
 * Ensures that a check box, a radio button, a switch, a toggle button or a checkable menu item is checked. Any other
 * element is an error.
 *
 * @example
 * ```ts
 * await expect(app.getByRole('checkbox', { name: 'Wrap lines' })).toBeChecked();
 * ```
 */
export const toBeChecked = stateMatcher<ToBeCheckedOptions>({
  options: ['checked', 'indeterminate'],
  condition({ checked, indeterminate }) {
    if (indeterminate && checked === false)
      throw new HandsError('invalid_argument', 'toBeChecked cannot take both indeterminate and checked: false.');
    const wanted = indeterminate ? 'mixed' : (checked ?? true);
    return ofElement(wordFor(wanted), (node) => {
      const state = checkedState(node);
      if (wanted === 'mixed' && state !== 'mixed') refuseUnknownMixed(node);
      return { holds: state === wanted, received: wordFor(state) };
    });
  },
  agent: { checked: {}, unchecked: { checked: false } },
  inspector: { label: 'Checked', optionsFor: (node) => OPTIONS_BY_STATE[`${checkedState(node)}`] },
});
