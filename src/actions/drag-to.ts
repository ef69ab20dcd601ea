import { HandsError } from '../base/errors.js';
import type { Progress } from '../base/progress.js';
import { aimPoint } from '../engine/actionability.js';
import { PROBE_TIME, takesEffect } from '../engine/effect.js';
import type { Target } from '../engine/target.js';
import { describeNode } from '../model/describe-node.js';
import type { DragOptions } from './options.js';
import { FORCE_ADVICE, isDropAccepted, reachTarget, shiftOf, towards, waitForApps } from './pointer/drop-target.js';
import { pointAt } from './pointer/point-at.js';

/** Toolkits start a drag once the pointer has gone up to 10 pixels, and some need a further event to do so. */
const START = { distance: 24, steps: 4 };

export async function dragTo(
  source: Target,
  progress: Progress,
  target: Target | undefined,
  options: DragOptions,
): Promise<void> {
  const { ports } = source.scope;
  if (target?.scope.ports !== ports)
    throw new HandsError('invalid_argument', 'The target must be a locator of the same desktop.');
  const { input, seat } = ports;
  const { force, trial, scroll, sourcePosition, targetPosition } = options;
  const goal = await pointAt(target, progress, { force, scroll, position: targetPosition });
  const shift = shiftOf(ports, goal, targetPosition);
  const dragged = await pointAt(source, progress, { force, scroll, position: sourcePosition });
  const from = input.position;
  if (trial || !from) return;
  if (dragged.window.x11 && !goal.window.x11) {
    throw new HandsError(
      'unsupported',
      'XWayland cannot drag from an X11 app to a Wayland one. Launch both with { x11: true }, or neither.',
    );
  }
  // Not addressed to a window: the pointer goes from one to another.
  const to = { progress };
  const before = await seat.dragState();
  const isNative = async (): Promise<boolean> => (await seat.dragState()).begun !== before.begun;
  await input.holdButton(to, async () => {
    await input.move(to, towards(from, aimPoint(goal, targetPosition) ?? from, START.distance), START.steps);
    await waitForApps(ports, [dragged]);
    if (goal.window.id !== dragged.window.id) await seat.activate(goal.window.id);
    const node = await reachTarget(target, progress, { dragged, shift, isNative }, options);
    // Without a drag of the seat's, the app moves something by the pointer alone, or X11 does the dragging.
    const isAccepted = async (): Promise<boolean> => !(await isNative()) || isDropAccepted(ports, progress);
    if (!(await takesEffect(ports, progress, isAccepted, force ? PROBE_TIME : undefined)) && !force) {
      throw new HandsError('no_effect', `The ${describeNode(node)} does not accept the drop. ${FORCE_ADVICE}`);
    }
  });
  await waitForApps(ports, [goal, dragged]);
}
