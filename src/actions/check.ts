import { HandsError } from '../base/errors.js';
import type { Progress } from '../base/progress.js';
import { takesEffect } from '../engine/effect.js';
import { reopenMenu } from '../engine/menu-path.js';
import { sameWidget, type Target } from '../engine/target.js';
import { matchesAtHand, waitForElement } from '../engine/wait.js';
import { describeNode } from '../model/describe-node.js';
import { checkedState, innerCheckBox, refuseUncheckable } from '../model/states.js';
import type { PointerOptions } from './options.js';
import { pointAt } from './pointer/point-at.js';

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
    throw new HandsError('unsupported', 'Cannot uncheck a radio button. Check another one of its group.');
  }
  const clickedAt = target.scope.ports.clock.now();
  const clicked = await pointAt(target, progress, { ...options, aimsAtCheckBox: true }, {});
  if (options.trial) return;
  let hasGone = false;
  const hasChanged = await takesEffect(target.scope.ports, progress, async () => {
    // Not by the locator: a menu closes on the click, and a locator may itself depend on the state.
    const state = await clicked.driver.readChecked();
    if (target.menuPath && state !== wanted) {
      // LibreOffice brings a menu's states up to date only as it opens.
      await reopenMenu(target, progress);
      return (await waitForElement(target, progress)).checked === wanted;
    }
    // The click may also have removed the widget, or replaced it with a new one.
    const [successor] = state === undefined ? await matchesAtHand(target, progress, true) : [];
    hasGone = state === undefined && !successor;
    return hasGone || (state ?? successor?.checked) === wanted;
  });
  if (!hasChanged) throw new HandsError('no_effect', 'Clicking the checkbox did not change its state.');
  // A check box may go when it is ticked, as in a list of what is left to do. Only its last announcement then tells.
  if (hasGone && clicked.driver.announcedChecked(clickedAt) !== wanted)
    throw new HandsError(
      'no_effect',
      `The ${describeNode(clicked)} went away when it was clicked, and was never seen to be ${wanted ? 'checked' : 'unchecked'}. Use click if that is meant.`,
    );
}
