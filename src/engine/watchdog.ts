// Ends a call that cannot end by itself, because its app is hung or stopped.

import { withTimeLimit } from '../base/clock.js';
import { HandsError, section, TimeoutError } from '../base/errors.js';
import { processState } from '../base/processes.js';
import type { Progress } from '../base/progress.js';
import type { SeatWindow } from '../model/window.js';
import type { Ports } from './ports.js';
import type { Scope } from './target.js';

const WATCH_INTERVAL = 100;

/** A process that stays stopped for this long is given up on, whatever the timeout. */
const MAX_STOPPED_TIME = 2000;

/** Once the deadline has passed, an app has this long to answer a ping. */
const PING_GRACE = 1000;

/** A read that began in time may finish, so that a short timeout on a slow machine still reports what was seen. */
const LAST_READ_GRACE = 5000;

export const STACKS_HEADING = 'The stacks of its threads';

/** To follow the message of an error. It is empty if they cannot be read. */
export async function describeStacks(
  { diagnostics }: Pick<Ports, 'diagnostics'>,
  pid: number | undefined,
): Promise<string> {
  return section(STACKS_HEADING, pid ? await diagnostics.readStacks(pid) : undefined);
}

function describeHang({ title, pid }: SeatWindow): string {
  const cause = processState(pid)?.isStopped ? 'it was stopped by a signal such as SIGSTOP' : 'it is hung or busy';
  return `The app of the window "${title}" (pid ${pid}) is not responding and has stopped answering: ${cause}.`;
}

/** Calls `fail` if the call cannot end by itself. Returns the function that stops the watchdog. */
export function startWatchdog(scope: Scope, progress: Progress, fail: (error: Error) => void): () => void {
  const { seat, clock } = scope.ports;
  let lastSeenRunning = clock.now();
  let isProbing = false;
  const probe = async (window: SeatWindow): Promise<void> => {
    if ((await withTimeLimit(PING_GRACE, seat.ping(window.id), clock)) !== undefined) return;
    const message = `${progress.timeoutError().message} ${describeHang(window)}`;
    const stacks = await describeStacks(scope.ports, window.pid);
    fail(new TimeoutError(message + stacks, 'not_responding'));
  };
  const check = (): void => {
    cancel = clock.setTimer(WATCH_INTERVAL, check);
    const stopped = scope.windows().find((window) => processState(window.pid)?.isStopped);
    if (!stopped) lastSeenRunning = clock.now();
    else if (clock.now() - lastSeenRunning > MAX_STOPPED_TIME)
      fail(new HandsError('not_responding', describeHang(stopped)));
    if (progress.remaining < -LAST_READ_GRACE) fail(progress.timeoutError());
    if (progress.remaining >= 0 || isProbing) return;
    isProbing = true;
    Promise.all([...new Map(scope.windows().map((window) => [window.pid, window])).values()].map(probe)).then(() => {
      isProbing = false;
    }, fail);
  };
  let cancel = clock.setTimer(WATCH_INTERVAL, check);
  return () => cancel();
}
