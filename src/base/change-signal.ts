/** A timer with a longer one fires at once. */
const MAX_DELAY = 2 ** 31 - 1;

/** Says "look again" to whoever waits. It counts its beats, so that none is missed between a look and a wait. */
export class ChangeSignal {
  #version = 0;
  readonly #waiters = new Set<() => void>();

  get version(): number {
    return this.#version;
  }

  notify(): void {
    this.#version++;
    for (const wake of this.#waiters) wake();
  }

  /** Resolves once there have been more beats than `seen`, or after `limit` milliseconds. */
  after(seen: number, limit: number): Promise<void> {
    if (this.#version > seen) return Promise.resolve();
    return new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        this.#waiters.delete(wake);
        resolve();
      };
      const timer = setTimeout(wake, limit);
      this.#waiters.add(wake);
    });
  }

  /** Resolves to whether the condition came true within `limit` milliseconds. */
  async until(condition: () => boolean, limit: number): Promise<boolean> {
    const deadline = performance.now() + limit;
    while (!condition()) {
      const remaining = deadline - performance.now();
      if (remaining <= 0) return false;
      await this.after(this.#version, Math.min(remaining, 100));
    }
    return true;
  }
}

/** The promise's value, or undefined if it has none within `limit` milliseconds. */
export function withTimeLimit<T>(limit: number, promise: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, Math.min(limit, MAX_DELAY), undefined);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
