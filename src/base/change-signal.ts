import { type Clock, systemClock } from './clock.js';

/** Wakes whoever waits when there is a reason to check again, such as an event or a repaint. */
export class ChangeSignal {
  #version = 0;
  readonly #waiters = new Set<() => void>();

  constructor(readonly clock: Clock = systemClock) {}

  /** Counts the changes, so that none is missed between a check and the wait that follows it. */
  get version(): number {
    return this.#version;
  }

  notify(): void {
    this.#version++;
    for (const wake of this.#waiters) wake();
  }

  /** Resolves once there has been a change since that version, or after `limit` milliseconds. */
  after(version: number, limit: number): Promise<void> {
    if (this.#version > version) return Promise.resolve();
    return new Promise((resolve) => {
      const wake = (): void => {
        cancel();
        this.#waiters.delete(wake);
        resolve();
      };
      const cancel = this.clock.setTimer(limit, wake);
      this.#waiters.add(wake);
    });
  }
}
