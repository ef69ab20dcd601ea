import { UnknownStateError } from '../base/errors.js';
import type { Progress } from '../base/progress.js';
import { isMenuItem, type UiNode } from '../tree/node.js';
import { takesEffect } from './effect.js';
import { type PointerOptions, pointAt } from './pointer.js';
import { sameWidget } from './refiners.js';
import { describeNode } from './suggest.js';
import { currentMatches, reopenMenu, type Target, waitForElement } from './watch.js';

/** A column may show a check box beside a text, each as a cell inside the row's cell. */
function innerCheckBox({ role, checked, children }: UiNode): UiNode | undefined {
  const boxes = children.filter((child) => child.role === 'cell' && child.visible && child.checked !== undefined);
  return role === 'cell' && checked === undefined && boxes.length === 1 ? boxes[0] : undefined;
}

function refuseUncheckable(node: UiNode): boolean | 'mixed' {
  const advice =
    isMenuItem(node) && !node.exported ? " If its app draws the tick itself, try { via: 'exported' }." : '';
  if (node.checked === undefined)
    throw new Error(`Not a checkbox, radio button or toggle: ${describeNode(node)}.${advice}`);
  return node.checked;
}

export function checkedState(node: UiNode): boolean | 'mixed' {
  if (node.mayNotBeCheckable && node.role === 'button')
    throw new UnknownStateError(
      `The toolkit does not tell a toggle that is up from a push button, and the ${describeNode(node)} has not been seen down. To say only that it is not down, use getByRole('button', { pressed: false }).`,
    );
  return refuseUncheckable(innerCheckBox(node) ?? node);
}

export async function setChecked(
  target: Target,
  progress: Progress,
  wanted: boolean,
  options: PointerOptions,
): Promise<void> {
  const before = await waitForElement(target, progress);
  const inner = innerCheckBox(before);
  if (inner) return setChecked(sameWidget(target, inner), progress, wanted, options);
  // Whether it is a toggle shows once it has been clicked.
  if ((wanted ? refuseUncheckable(before) : checkedState(before)) === wanted) return;
  if (!wanted && /radio$/.test(before.role)) {
    throw new Error('Cannot uncheck a radio button. Check another one of its group.');
  }
  const clickedAt = performance.now();
  const clicked = await pointAt(target, progress, options, {});
  if (options.trial) return;
  let hasGone = false;
  const hasChanged = await takesEffect(target.scope.context, progress, async () => {
    // Not by the locator: a menu closes on the click, and a locator may itself depend on the state.
    const state = await (clicked.exported ?? clicked.widget)?.readChecked();
    if (target.menuPath && state !== wanted) {
      // LibreOffice brings a menu's states up to date only as it opens.
      await reopenMenu(target, progress);
      return (await waitForElement(target, progress)).checked === wanted;
    }
    // The click may also have removed the widget, or replaced it with a new one.
    const [successor] = state === undefined ? await currentMatches(target, progress, true) : [];
    hasGone = state === undefined && !successor;
    return hasGone || (state ?? successor?.checked) === wanted;
  });
  if (!hasChanged) throw new Error('Clicking the checkbox did not change its state.');
  // A check box may go when it is ticked, as in a list of what is left to do. Only its last announcement then tells.
  if (hasGone && clicked.widget?.announcedChecked(clickedAt) !== wanted)
    throw new Error(
      `The ${describeNode(clicked)} went away when it was clicked, and was never seen to be ${wanted ? 'checked' : 'unchecked'}. Use click if that is meant.`,
    );
}
