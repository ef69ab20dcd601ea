import type { Progress } from '../base/progress.js';
import { isMenuItem, type UiNode } from '../tree/node.js';
import { takesEffect } from './effect.js';
import { type PointerOptions, pointAt } from './pointer.js';
import { describeNode } from './suggest.js';
import { currentMatches, reopen, type Target, waitForElement } from './watch.js';

export function checkedState(node: UiNode): boolean | 'mixed' {
  const advice =
    isMenuItem(node) && !node.exported ? " If its app draws the tick itself, try { via: 'exported' }." : '';
  if (node.checked === undefined)
    throw new Error(`Not a checkbox, radio button or toggle: ${describeNode(node)}.${advice}`);
  return node.checked;
}

export async function setChecked(
  target: Target,
  progress: Progress,
  wanted: boolean,
  options: PointerOptions,
): Promise<void> {
  const before = await waitForElement(target, progress);
  if (checkedState(before) === wanted) return;
  if (!wanted && /radio$/.test(before.role)) {
    throw new Error('Cannot uncheck a radio button. Check another one of its group.');
  }
  const clicked = await pointAt(target, progress, options, {});
  if (options.trial) return;
  const hasChanged = await takesEffect(target.scope.context, async () => {
    // Not by the locator: a menu closes on the click, and a locator may itself depend on the state.
    const state = await (clicked.exported ?? clicked.widget)?.readChecked();
    if (target.door && state !== wanted) {
      // LibreOffice brings a menu's states up to date only as it opens.
      await reopen(target, progress);
      return (await waitForElement(target, progress)).checked === wanted;
    }
    // The click may also have removed the widget, or replaced it with a new one.
    const [successor] = state === undefined ? await currentMatches(target, progress, true) : [];
    return (state ?? successor?.checked ?? wanted) === wanted;
  });
  if (!hasChanged) throw new Error('Clicking the checkbox did not change its state.');
}
