// Ends an app as a user who logs out would, so that it saves its settings, and tools such as gcov write their results.

import { withTimeLimit } from '../../base/clock.js';
import { poll } from '../../base/poll.js';
import { isAlive, isRunning, threadsOfFamily, waitsForEvents } from '../../base/processes.js';
import { type AppProcess, TERMINATION_GRACE } from './app-process.js';

/** An app that has been idle in its event loop for this long is waiting for its user, or means to go on running. */
const IDLE_TIME = 250;

/** For one that sleeps anywhere else, as on a lock or a child process. */
const BLOCKED_TIME = 1500;

/** For one that is working, as a leak check or valgrind is, and for the answer to a close request. */
const BUSY_TIME = { exit: 10_000, window: 3000 };

const CHECK_INTERVAL = 10;

function isWorking({ program }: AppProcess): boolean {
  return threadsOfFamily(program.keeperPid).some(isRunning);
}

/** Waits until `isDone`, but not for an app that has been asleep for `patience` milliseconds in all. */
async function waitWhileBusy(
  process: AppProcess,
  limit: number,
  isDone: () => boolean,
  patience: () => number,
): Promise<void> {
  let [asleep, lastCheck] = [0, performance.now()];
  await poll(process.ports.changes, { limit, interval: CHECK_INTERVAL }, () => {
    if (isDone()) return true;
    const now = performance.now();
    if (now - lastCheck < CHECK_INTERVAL) return false;
    if (!isWorking(process)) asleep += now - lastCheck;
    lastCheck = now;
    return asleep >= patience();
  });
}

/** The topmost first, since a dialog keeps its parent from closing. It stops at a window that stays. */
async function closeWindows(process: AppProcess, hasQuestion: () => boolean): Promise<void> {
  const { seat, windowManager, activity } = process.ports;
  const own = process.windows().map(({ id }) => id);
  for (const { id, pid } of seat.windows.filter((window) => own.includes(window.id)).reverse()) {
    if (!seat.window(id)) continue;
    await windowManager.close(id);
    await withTimeLimit(BUSY_TIME.window, activity.acknowledge(pid));
    await waitWhileBusy(
      process,
      BUSY_TIME.window,
      () => !seat.window(id) || hasQuestion(),
      () => IDLE_TIME,
    );
    if (seat.window(id) || hasQuestion()) return;
  }
  if (own.length === 0 || process.hasTrayIcon) return;
  const patience = (): number => (waitsForEvents(process.pid) ? IDLE_TIME : BLOCKED_TIME);
  await waitWhileBusy(process, BUSY_TIME.exit, () => process.hasEnded || hasQuestion(), patience);
}

/** Asks its windows to close, then sends SIGTERM, and then kills what is left. It answers no question of the app's. */
export async function endGracefully(process: AppProcess): Promise<void> {
  const { seat } = process.backend;
  const isOver = (): boolean => process.hasEnded || !!process.crash || !!seat.failure;
  const lastId = seat.lastWindowId;
  const hasQuestion = (): boolean => process.windows().some(({ id }) => id > lastId);
  await process.pages.close();
  const mayAnswer = !process.isHung || isWorking(process);
  // A seat may refuse, as when its user has taken over, and then the signal has to do.
  if (!process.isAttached && mayAnswer && !isOver()) await closeWindows(process, hasQuestion).catch(() => {});
  await process.confirm().catch(() => {});
  if (!process.isAttached && !isOver()) {
    const pids = process.sendTermination();
    await waitWhileBusy(
      process,
      BUSY_TIME.exit,
      () => isOver() || !pids.some(isAlive),
      () => (hasQuestion() ? IDLE_TIME : TERMINATION_GRACE),
    );
    await process.confirm().catch(() => {});
  }
  await process.kill();
}
