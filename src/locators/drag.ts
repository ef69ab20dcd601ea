import type { Point } from '../base/geometry.js';
import type { Progress } from '../base/progress.js';
import type { UiNode } from '../tree/node.js';
import { aimPoint } from './actionability.js';
import type { Context } from './context.js';
import { PROBE_TIME, takesEffect } from './effect.js';
import { type PointerOptions, pointAt } from './pointer.js';
import { describeNode } from './suggest.js';
import { type Target, waitForElement } from './watch.js';

export interface DragOptions extends Omit<PointerOptions, 'position'> {
  /** From the top left corner of the dragged element. */
  sourcePosition?: { x: number; y: number };
  /** From the top left corner of the target. */
  targetPosition?: { x: number; y: number };
  /** How many pointer events the way has. The default is 5. */
  steps?: number;
}

/** Toolkits start a drag once the pointer has gone up to 10 pixels, and some need a further event to do so. */
const START = { distance: 24, steps: 4 };

function towards(from: Point, to: Point, distance: number): Point {
  const share = Math.min(1, distance / (Math.hypot(to.x - from.x, to.y - from.y) || 1));
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** Both apps have to hear of each other before a drop counts. */
async function hearOut({ activity, tree }: Context, nodes: UiNode[]): Promise<void> {
  for (const { window } of [...nodes, ...nodes]) {
    // GTK keeps the pointer's moves for the next tick of its frame clock.
    activity.expectPaint(window.pid);
    await activity.settle([window]);
    await activity.acknowledge(window.pid);
    await tree.catchUp(window.pid);
  }
}

export async function dragTo(source: Target, target: Target, progress: Progress, options: DragOptions): Promise<void> {
  const { context } = source.scope;
  const { input, seat } = context;
  const { force, trial, sourcePosition, targetPosition, steps = 5 } = options;
  const goal = await pointAt(target, progress, { force, position: targetPosition });
  const dragged = await pointAt(source, progress, { force, position: sourcePosition });
  const from = input.position;
  if (trial || !from) return;
  if (dragged.window.x11 && !goal.window.x11) {
    throw new Error(
      'XWayland cannot drag from an X11 app to a Wayland one. Launch both with { x11: true }, or neither.',
    );
  }
  // Not addressed to a window: the pointer goes from one to another.
  const to = { progress };
  const before = await seat.client.request('drag', {});
  await input.holdButton(to, async () => {
    await input.move(to, towards(from, aimPoint(goal, targetPosition) ?? from, START.distance), START.steps);
    await hearOut(context, [dragged]);
    if (goal.window.id !== dragged.window.id) await seat.client.request('activate', { window: goal.window.id });
    // The start of a drag may have moved the target, or scrolling to the source may have hidden it.
    const node = await waitForElement(target, progress, {
      obstacle: (each) =>
        aimPoint(each, targetPosition)
          ? undefined
          : 'the target does not show together with the source, and nothing scrolls during a drag',
    });
    const point = aimPoint(node, targetPosition) ?? from;
    progress.log(`dragging to ${point.x},${point.y}`);
    await input.move(to, towards(point, from, 1), Math.max(1, Math.ceil(steps)));
    await hearOut(context, [node, dragged]);
    await input.move(to, point);
    await hearOut(context, [node, dragged]);
    const isWelcome = async (): Promise<boolean> => {
      const { begun, accepted } = await seat.client.request('drag', {});
      // Without a drag of the seat's, the app moves something by the pointer alone, or X11 does the dragging.
      return accepted || begun === before.begun;
    };
    if (!(await takesEffect(context, progress, isWelcome, force ? PROBE_TIME : undefined)) && !force) {
      throw new Error(
        `The ${describeNode(node)} does not accept the drop. To let go over it all the same, pass { force: true }.`,
      );
    }
  });
  await hearOut(context, [goal, dragged]);
}
