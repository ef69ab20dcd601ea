import type { SeatWindow } from '../model/window.js';
import type { Ports } from './ports.js';

/** Gives a window the keyboard. A desktop shows the menu of that window, and its app applies commands to it. */
export async function activateWindow(
  { seat, activity }: Pick<Ports, 'seat' | 'activity'>,
  { id, pid }: SeatWindow,
): Promise<void> {
  if (seat.window(id)?.active !== false) return;
  await seat.activate(id);
  await activity.acknowledge(pid);
}
