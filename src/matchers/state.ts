import type { UiNode } from '../model/node.js';
import { isVisible } from '../model/states.js';
import { confirmVisible } from '../selectors/confirm-visible.js';
import { type Condition, ofElement } from './condition.js';

/** The condition that a state with a word for each of its two values has the `wanted` one. */
export function stateCondition(
  words: [whenTrue: string, whenFalse: string],
  read: (node: UiNode) => boolean,
  wanted: boolean,
  /** The state of an element that is not there, if it has one. */
  ofAbsent?: boolean,
): Condition {
  const word = (value: boolean): string => words[value ? 0 : 1];
  return ofElement(word(wanted), (node) => ({ holds: read(node) === wanted, received: word(read(node)) }), {
    whenAbsent: ofAbsent === undefined ? undefined : ofAbsent === wanted,
  });
}

export function visibility(wanted: boolean): Condition {
  return { ...stateCondition(['visible', 'hidden'], isVisible, wanted, false), inspect: confirmVisible };
}
