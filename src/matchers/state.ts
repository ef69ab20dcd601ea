import type { UiNode } from '../model/node.js';
import { hasRole as answersTo, detailsForRole, type Role, validateRole } from '../model/roles.js';
import { checkedState, hasFocus, isEditable, isEnabled, isVisible, refuseUnknown } from '../model/states.js';
import { confirmVisible } from '../selectors/pages/clipping.js';
import { type Condition, ofElement } from './condition.js';

/** A state with a word for each of its two values. `absent` is its value for an element that is not there. */
function twoWay(
  words: [string, string],
  read: (node: UiNode) => boolean,
  absent?: boolean,
): (wanted?: boolean) => Condition {
  const word = (value: boolean): string => words[value ? 0 : 1];
  return (wanted = true) =>
    ofElement(word(wanted), (node) => ({ holds: read(node) === wanted, received: word(read(node)) }), {
      whenAbsent: absent === undefined ? undefined : absent === wanted,
    });
}

type State = ReturnType<typeof twoWay>;

export const visible: State = (wanted) => ({
  ...twoWay(['visible', 'hidden'], isVisible, false)(wanted),
  inspect: confirmVisible,
});
export const attached: State = twoWay(['attached', 'detached'], () => true, false);
export const enabled: State = twoWay(['enabled', 'disabled'], isEnabled);
export const editable: State = twoWay(['editable', 'read-only'], isEditable);
export const focused: State = twoWay(['focused', 'not focused'], hasFocus);

export function checked(wanted: boolean | 'mixed'): Condition {
  const word = (state: boolean | 'mixed'): string =>
    state === 'mixed' ? 'indeterminate' : state ? 'checked' : 'unchecked';
  return ofElement(word(wanted), (node) => {
    const state = checkedState(node);
    if (wanted === 'mixed' && state !== 'mixed') refuseUnknown(node, 'mixed');
    return { holds: state === wanted, received: word(state) };
  });
}

export function hasRole(role: Role): Condition {
  validateRole('toHaveRole', role);
  return ofElement(
    JSON.stringify(role),
    (node) => ({ holds: answersTo(node, role), received: JSON.stringify(node.role) }),
    { details: detailsForRole(role) },
  );
}

export function hasCount(count: number): Condition {
  if (!Number.isInteger(count) || count < 0) throw new Error(`The count must be a whole number, not ${count}.`);
  return {
    expected: String(count),
    isStrict: false,
    whenAbsent: count === 0,
    test: ({ length }) => ({ holds: length === count, received: String(length) }),
  };
}
