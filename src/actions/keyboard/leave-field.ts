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
    const all = field ? flatten([rootOf(field)]) : [];
    return { field, nodes: all.filter(({ visible, surface }) => visible && surface === field?.surface) };
  };
  // What was typed may have enabled a button, or filled a list.
  const { field, nodes } = await read();
  if (!field) return;
  const isRisky = nodes.some(isAtRisk);
  const at = nodes.indexOf(field);
  const control = isRisky ? (nodes.slice(at).find(isPassive) ?? nodes.slice(0, at).findLast(isPassive)) : undefined;
  if (control?.driver.isWidget) {
    const [next, focused] = [sameWidget(target, control), { node: control, driver: control.driver, to }];
    if (!(await offerFocus(next, focused, control.role === 'textbox'))) await pressAndLeave(next, focused);
    // A button may refuse the focus, as those of a title bar do.
    if (!(await field.driver.isFocused())) return;
  }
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
