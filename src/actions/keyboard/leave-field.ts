// Commits a spin button by moving the focus on. A list selects the row that the focus comes to, and no toolkit tells
// where Tab leads, so in a window with a list the focus is put on a control.

import { HandsError } from '../../base/errors.js';
import { sameWidget, type Target } from '../../engine/target.js';
import { currentMatches } from '../../engine/wait.js';
import { describeNode } from '../../model/describe-node.js';
import type { UiNode } from '../../model/node.js';
import { visiblePart } from '../../model/placement.js';
import { ancestry, flatten, rootOf } from '../../model/traversal.js';
import { mayBeSelectedByFocus, offerFocus, pressAndLeave, selectionIn } from './focus-by-input.js';
import type { Focused } from './focused.js';

/** The rows of a page of settings cannot be selected. */
function isAtRisk(node: UiNode): boolean {
  return mayBeSelectedByFocus(node) && node.selectable !== false;
}

/** Whether nothing comes of giving it the focus. The buttons of a spin button or a combo box act as they are pressed. */
function isPassive(node: UiNode): boolean {
  const isPart = (each: UiNode): boolean => mayBeSelectedByFocus(each) || /^(spinbutton|combobox)$/.test(each.role);
  const isAtHand = node.enabled !== false && node.focusable && visiblePart(node) !== undefined;
  return isAtHand && /^(button|checkbox|textbox)$/.test(node.role) && !ancestry(node).some(isPart);
}

function shownBeside(field: UiNode): UiNode[] {
  return flatten([rootOf(field)]).filter(({ visible, surface }) => visible && surface === field.surface);
}

/** Gives the focus to the next control of the window that does nothing on getting it. False if the field still has it. */
export async function focusAnotherControl(target: Target, field: UiNode, to: Focused['to']): Promise<boolean> {
  const nodes = shownBeside(field);
  const at = nodes.indexOf(field);
  const isOther = (node: UiNode): boolean => isPassive(node) && !ancestry(node).includes(field);
  const control = nodes.slice(at).find(isOther) ?? nodes.slice(0, at).findLast(isOther);
  if (!control?.driver.isWidget) return false;
  const [next, focused] = [sameWidget(target, control), { node: control, driver: control.driver, to }];
  if (!(await offerFocus(next, focused, control.role === 'textbox'))) await pressAndLeave(next, focused);
  // A button may refuse the focus, as those of a title bar do.
  return !(await field.driver.isFocused());
}

export async function leaveField(
  target: Target,
  { node: { isInPage }, driver, to }: Focused,
  isTaken: () => Promise<boolean>,
): Promise<void> {
  const { input } = target.scope.ports;
  // The focus selects nothing in a page.
  if (isInPage) return (await driver.isFocused()) ? input.press(to, 'Tab') : undefined;
  const read = async (): Promise<{ field?: UiNode; nodes: UiNode[] }> => {
    const [field] = await currentMatches(target, to.progress, true);
    return { field, nodes: field ? shownBeside(field) : [] };
  };
  // What was typed may have enabled a button, or filled a list.
  const { field, nodes } = await read();
  if (!field) return;
  const isRisky = nodes.some(isAtRisk);
  if (isRisky && (await focusAnotherControl(target, field, to))) return;
  // Enter commits too, but presses a default button, even one that only this value enables.
  const isButton = (node: UiNode): boolean => node.role === 'button' && !ancestry(node).includes(field);
  if (isRisky && !nodes.some(isButton)) return input.press(to, 'Enter');
  await input.press(to, 'Tab');
  // The focus has nowhere to go from the only control of a window.
  if (!nodes.some(isButton) && (await driver.isFocused()) && !(await isTaken())) return input.press(to, 'Enter');
  if (nodes.some(mayBeSelectedByFocus) && selectionIn((await read()).nodes) !== selectionIn(nodes))
    throw new HandsError(
      'no_effect',
      `As the focus left the ${describeNode(field)}, it changed the selection of a list. Use fill and a key.`,
    );
}
