/** A timer with a longer delay fires at once. */
const MAX_DELAY = 2 ** 31 - 1;

/** The source of time for all waiting, so that unit tests can run a timeout in no time. Times are in milliseconds. */
export interface Clock {
  now(): number;
  /** Returns the function that cancels the timer. */
  setTimer(delay: number, callback: () => void): () => void;
}

export const systemClock: Clock = {
  now: () => performance.now(),
  setTimer(delay, callback) {
    const timer = setTimeout(callback, Math.min(delay, MAX_DELAY));
    return () => clearTimeout(timer);
  },
};

/** Its timers do not keep the process running. */
export const backgroundClock: Clock = {
  now: systemClock.now,
  setTimer(delay, callback) {
    const timer = setTimeout(callback, Math.min(delay, MAX_DELAY)).unref();
    return () => clearTimeout(timer);
  },
};

export function pause(clock: Clock, delay: number): Promise<void> {
  return new Promise((resolve) => clock.setTimer(delay, resolve));
}

/** In milliseconds. The kernel adds about as much. */
const NAP = 0.05;

const NEVER_NOTIFIED = new Int32Array(new SharedArrayBuffer(4));

/**
 * Blocks this thread until the condition holds, or for `limit` milliseconds. It is for what mostly takes less than the
 * shortest timer does, such as another process getting its turn on the processor.
 */
export function napUntil(limit: number, condition: () => boolean): boolean {
  const deadline = performance.now() + limit;
  while (!condition()) {
    if (performance.now() > deadline) return false;
    Atomics.wait(NEVER_NOTIFIED, 0, 0, NAP);
  }
  return true;
}

/** The promise's value, or undefined if it has none within `limit` milliseconds. */
export function withTimeLimit<T>(limit: number, promise: Promise<T>, clock = systemClock): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const cancel = clock.setTimer(limit, () => resolve(undefined));
    promise.then(resolve, reject).finally(cancel);
  });
}
