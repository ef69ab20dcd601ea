// The one loop that checks something again and again. It checks at once after a change, and at intervals without one,
// since toolkits do not announce everything.

import { ChangeSignal } from './change-signal.js';
import type { Progress } from './progress.js';

const USUAL_INTERVAL = 100;

export interface PollOptions {
  /** The call on whose behalf it waits. The poll ends at its deadline, and throws if the call is aborted. */
  progress?: Progress;
  /** In milliseconds. The poll also ends after this long. */
  limit?: number;
  /** In milliseconds: the longest wait after that attempt, which counts from 0. */
  interval?: number | ((attempt: number) => number);
  /** If the time runs out during a check, there is one more, since the first may have read too early. */
  checksAfterDeadline?: boolean;
}

/** Undefined and false both mean "not yet". */
type Check<T> = (attempt: number) => Promise<T | undefined | false> | T | undefined | false;

/** Resolves to the first result of `check`, or to undefined once the time is up. It always checks at least once. */
export async function poll<T>(changes: ChangeSignal, options: PollOptions, check: Check<T>): Promise<T | undefined> {
  const { progress, limit = Number.POSITIVE_INFINITY, interval = USUAL_INTERVAL, checksAfterDeadline } = options;
  const { clock } = changes;
  const deadline = clock.now() + limit;
  const remaining = (): number => Math.min(deadline - clock.now(), progress?.remaining ?? Number.POSITIVE_INFINITY);
  for (let attempt = 0; ; attempt++) {
    const { version } = changes;
    const beganLate = remaining() <= 0;
    const result = await check(attempt);
    if (result !== undefined && result !== false) return result;
    progress?.throwIfAborted();
    if (checksAfterDeadline ? beganLate : remaining() <= 0) return undefined;
    const wait = Math.min(typeof interval === 'number' ? interval : interval(attempt), remaining());
    if (wait > 0) await changes.after(version, wait);
  }
}

/** As `poll`, for what announces no change at all, such as the state of another process. */
export function pollAtIntervals<T>(options: PollOptions, check: Check<T>): Promise<T | undefined> {
  return poll(new ChangeSignal(), options, check);
}

/** As `poll`, but throws the call's TimeoutError once the time is up. */
export async function pollOrTimeOut<T>(
  changes: ChangeSignal,
  options: PollOptions & { progress: Progress },
  check: Check<T>,
): Promise<T> {
  const result = await poll(changes, options, check);
  if (result === undefined) throw options.progress.timeoutError();
  return result;
}

/** Resolves to whether the condition came true within `limit` milliseconds. */
export async function becomesTrue(changes: ChangeSignal, limit: number, condition: () => boolean): Promise<boolean> {
  return (await poll(changes, { limit, checksAfterDeadline: true }, condition)) ?? false;
}
