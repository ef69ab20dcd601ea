// Moves the caret and the selection of a field with keys.

import { HandsError } from '../../base/errors.js';
import { takesEffect } from '../../engine/effect.js';
import type { Ports } from '../../engine/ports.js';
import { describeNode } from '../../model/describe-node.js';
import type { Field } from '../../model/driver.js';
import type { EditingKeys } from '../../model/field-keys.js';
import type { UiNode } from '../../model/node.js';
import { countLetters } from '../../model/text.js';
import type { Focused } from './focused.js';

/** Moves the caret to the end of a field. In GTK, Control+End sets a spin button to its maximum. */
export function endKeyOf(node: UiNode): string {
  return node.role === 'spinbutton' ? 'End' : editingKeysOf(node).end;
}

export async function placeCaret(
  { input }: Pick<Ports, 'input'>,
  { node, driver, to }: Focused,
  { text, caret }: Field,
): Promise<void> {
  await driver.setCaret(caret);
  if ((await driver.readField())?.caret === caret) return;
  await input.press(to, endKeyOf(node));
  await input.pressRepeatedly(to, 'ArrowLeft', countLetters(text.slice(caret)));
}

export function editingKeysOf({ multiline, driver }: UiNode): EditingKeys {
  return driver.conventions.fieldKeys[multiline ? 'multiline' : 'singleLine'];
}

/** Whether its source reports its caret and what is selected in it. */
export function reportsSelection({ driver }: UiNode): boolean {
  return driver.whyLacks('selection', '') === undefined;
}

export async function selectAll(ports: Ports, focused: Focused): Promise<void> {
  const { node, driver, to } = focused;
  const keys = editingKeysOf(node).selectAll;
  for (const key of keys) await ports.input.press(to, key);
  const isSelected = async (): Promise<boolean> => {
    const field = await driver.readField();
    if (!field) return false;
    const rest = field.text.slice(0, field.start) + field.text.slice(field.end);
    // What only keeps the last line of a page's field open cannot be selected.
    if (field.content !== undefined && field.start === 0 && /^[\n\ufffc]$/.test(rest)) return true;
    // Nor can the prefix and the unit of a spin button.
    const neighbours = field.text.charAt(field.start - 1) + field.text.charAt(field.end);
    return rest === '' || (node.role === 'spinbutton' && field.end > field.start && !/\d/.test(neighbours));
  };
  if (!(await takesEffect(ports, to.progress, isSelected)))
    throw new HandsError('no_effect', `${keys.join(' and ')} did not select the text of ${describeNode(node)}.`);
}
