// Actions on what an app exports: the entries of a global menu, and tray icons. They lie nowhere on the screen.
import { TakenOverError } from '../base/errors.js';
import type { Progress } from '../base/progress.js';
import type { ClickGesture } from '../seat/input.js';
import type { SeatWindow } from '../seat/protocol.js';
import type { UiNode } from '../tree/node.js';
import type { Context } from './context.js';
import { describeNode } from './suggest.js';

export function refuseExported(node: UiNode): void {
  if (node.exported)
    throw new Error(
      `The ${describeNode(node)} is exported, and lies nowhere on the screen. It can be clicked, checked and read.`,
    );
}

/** Runs something of an app over D-Bus, and waits as after input. */
export async function runInApp(
  { activity, seat }: Context,
  pid: number | undefined,
  run: () => Promise<void>,
): Promise<void> {
  // It counts as input for whoever keeps track of that, or has cached the app's widgets.
  if (seat.client.hasPerson) throw new TakenOverError();
  seat.client.effects++;
  seat.client.emit('sending', []);
  await run();
  seat.client.emit('input');
  if (pid === undefined) return;
  activity.expectPaint(pid);
  await activity.acknowledge(pid);
}

/** A desktop shows the menu of the active window, and an app applies its commands to that one. */
export async function activateWindow({ seat: { client }, activity }: Context, { id, pid }: SeatWindow): Promise<void> {
  if (client.window(id)?.active !== false) return;
  await client.request('activate', { window: id });
  await activity.acknowledge(pid);
}

export async function clickExported(
  context: Context,
  progress: Progress,
  node: UiNode,
  { button = 'left', clickCount = 1 }: ClickGesture,
): Promise<void> {
  const { exported, window, tray } = node;
  if (!exported) return;
  if (clickCount !== 1 || (button !== 'left' && !tray))
    throw new Error(`The ${describeNode(node)} is exported, and takes only a single${tray ? '' : ' left'} click.`);
  await activateWindow(context, window);
  progress.throwIfAborted();
  const open = tray ? undefined : exported.open;
  progress.log(`${open ? 'opening' : 'activating'} the exported ${describeNode(node)}`);
  await runInApp(context, window.pid, open ?? (() => exported.activate(button)));
}
