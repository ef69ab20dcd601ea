// Keys that their app verifies: the probe drops those that would reach another widget.

import { HandsError, orWhenGone } from '../../base/errors.js';
import { describeNode } from '../../model/describe-node.js';
import type { KeyGuard } from '../../model/input.js';
import type { GuardedPlan } from '../../model/widget-probe.js';
import type { Focused } from './focused.js';

/** Resolves to why the keys were not delivered, if they were not. */
async function trySending({ driver }: Focused, send: () => Promise<void>): Promise<string | undefined> {
  const { guard, obstacle }: GuardedPlan = driver.probe ? await orWhenGone(driver.probe.guardKey(), {}) : {};
  // A menu item takes keys while the toolkit's focus is on another widget.
  if (obstacle && !(await driver.isFocused())) return obstacle;
  await send().finally(() => guard?.disarm());
  // An input method may take a key before the probe sees it, so it is no fault if there is no report.
  const report = await guard?.readPress();
  return report?.obstacle && `the keys were dropped before the app handled them: ${report.obstacle}`;
}

/**
 * If the focus has left by the time of an action's first keys, `refocus` brings it back. Later keys follow the focus,
 * as on a real keyboard. With `keepsFocus`, they fail with `wrong_target` instead.
 */
export function guardKeys(focused: Focused, refocus: () => Promise<void>, keepsFocus = false): KeyGuard {
  const { progress } = focused.to;
  let isFirst = true;
  return async (send) => {
    if (!isFirst && !keepsFocus) return send();
    for (let obstacle = await trySending(focused, send); obstacle; obstacle = await trySending(focused, send)) {
      if (!isFirst)
        throw new HandsError('wrong_target', `The focus has left the ${describeNode(focused.node)}: ${obstacle}.`);
      progress.log(obstacle);
      progress.throwIfOver();
      await refocus();
    }
    isFirst = false;
  };
}
