import type { ChangeSignal } from '../base/change-signal.js';
import type { Progress } from '../base/progress.js';

/** The actions, reads and assertions of one desktop that have not finished. */
export class RunningCalls {
  readonly #running = new Set<Progress>();
  readonly #reported = new WeakSet<Error>();

  constructor(private readonly changes: ChangeSignal) {}

  get isEmpty(): boolean {
    return this.#running.size === 0;
  }

  has(progress: Progress): boolean {
    return this.#running.has(progress);
  }

  add(progress: Progress): void {
    this.#running.add(progress);
  }

  remove(progress: Progress): void {
    this.#running.delete(progress);
  }

  /** Ends each call as a timeout does, so that it still reports what it was waiting for. */
  expire(reason: string): void {
    for (const progress of this.#running) progress.expire(reason);
    this.changes.notify();
  }

  /** As `expire`, but no call sends any more input. */
  cancel(reason: string): void {
    this.expire(reason);
    for (const progress of this.#running) progress.abort(progress.timeoutError());
  }

  /** Notes that the error has been thrown at the user's code, so that closing the desktop does not throw it again. */
  markReported(error: Error): void {
    this.#reported.add(error);
  }

  wasReported(error: Error): boolean {
    return this.#reported.has(error);
  }
}
