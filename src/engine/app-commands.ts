// Acts on an app without the pointer or the keyboard.

import { TakenOverError } from '../base/errors.js';
import type { SeatWindow } from '../model/window.js';
import type { Context } from './context.js';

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
