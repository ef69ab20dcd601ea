// blur: moves the focus on, as a desktop has no way to take it from a widget but to give it to another.

import { HandsError } from '../../base/errors.js';
import type { Progress } from '../../base/progress.js';
import { takesEffect } from '../../engine/effect.js';
import type { Target } from '../../engine/target.js';
import { waitForElement } from '../../engine/wait.js';
import { describeNode } from '../../model/describe-node.js';
import { hasFocus } from '../../model/states.js';
import { flatten } from '../../model/traversal.js';
import type { TimeoutOptions } from '../options.js';
import { prepareForKeys } from './focus.js';
import { focusAnotherControl } from './leave-field.js';

export async function blur(target: Target, progress: Progress, _: TimeoutOptions): Promise<void> {
  const { ports } = target.scope;
  const found = await waitForElement(target, progress);
  if (!hasFocus(found) && !flatten([found]).some(({ focused }) => focused === true)) return;
  const { node } = await prepareForKeys(target, progress, { force: true });
  const to = { progress, window: node.window.id };
  // Tab would be typed into a text view, or have a list select a row.
  if (!node.isInPage && (await focusAnotherControl(target, node, to))) return;
  if (node.isInPage || !node.multiline) await ports.input.press(to, 'Tab');
  if (!(await takesEffect(ports, progress, async () => !(await node.driver.isFocused()))))
    throw new HandsError(
      'no_effect',
      `The ${describeNode(node)} keeps the focus: no other control of its window takes it.`,
    );
}
