import { type Clock, systemClock } from './clock.js';
import { HandsError, messageOf, TimeoutError } from './errors.js';

const MAX_LOG_LINES = 40;
const MAX_RETRY_LINES = 12;

function describeAbort({ reason }: AbortSignal): string {
  return `The signal was aborted: ${messageOf(reason)}`;
}

/** The deadline and the call log of one action, read or assertion. */
export class Progress {
  /** Each gets the lines of the log, without their repeats. */
  readonly listeners: ((line: string) => void)[] = [];
  /** A person has taken the seat since it began. */
  isInterrupted = false;
  #deadline: number;
  #expiry: string | undefined;
  readonly #log: { line: string; count: number }[] = [];
  #abortReason: Error | undefined;

  /** A timeout of 0 means none. */
  constructor(
    readonly timeout: number,
    private readonly clock: Clock = systemClock,
    private readonly signal?: AbortSignal,
  ) {
    if (!(timeout >= 0))
      throw new HandsError('invalid_argument', `The timeout must be 0 or more milliseconds, not ${timeout}.`);
    this.#deadline = timeout === 0 ? Number.POSITIVE_INFINITY : this.clock.now() + timeout;
  }

  /** Negative once the deadline has passed. */
  get remaining(): number {
    if (this.signal?.aborted && !this.wasExpired) this.expire(describeAbort(this.signal));
    return this.#deadline - this.clock.now();
  }

  log(line: string): void {
    const last = this.#log.at(-1);
    if (last?.line !== line) for (const listener of this.listeners) listener(line);
    // A retry says the same lines again, and they are counted in place of being listed anew.
    const earlier = this.#log.findLastIndex((each) => each.line === line);
    const [repeated] = earlier >= Math.max(0, this.#log.length - MAX_RETRY_LINES) ? this.#log.splice(earlier, 1) : [];
    this.#log.push({ line, count: (repeated?.count ?? 0) + 1 });
    // The start says what was awaited, and the end what stood in the way.
    if (this.#log.length > MAX_LOG_LINES) this.#log.splice(MAX_LOG_LINES / 4, 1);
  }

  get callLog(): string[] {
    return this.#log.map(({ line, count }) => (count > 1 ? `${count} × ${line}` : line));
  }

  /** Runs something whose time does not count. */
  async whilePaused(body: () => Promise<unknown>): Promise<void> {
    const start = this.clock.now();
    await body();
    if (!this.wasExpired) this.#deadline += this.clock.now() - start;
  }

  /** Brings the deadline forward to now, so that the wait ends as a timeout does: with all that it knows. */
  expire(reason: string): void {
    this.#deadline = Math.min(this.#deadline, this.clock.now());
    this.#expiry = reason;
  }

  get wasExpired(): boolean {
    return this.#expiry !== undefined;
  }

  timeoutError(): TimeoutError {
    return this.#expiry === undefined
      ? new TimeoutError(`Timeout ${this.timeout}ms exceeded.`)
      : new TimeoutError(this.#expiry, 'cancelled');
  }

  /** The caller has been given an error, so whatever is still running must do nothing more. */
  abort(reason: Error): void {
    this.#abortReason ??= reason;
  }

  throwIfAborted(): void {
    if (this.#abortReason) throw this.#abortReason;
    if (this.signal?.aborted) throw new HandsError('cancelled', describeAbort(this.signal));
    if (this.isInterrupted) throw new HandsError('taken_over', 'A person has taken over the seat.');
  }

  throwIfOver(): void {
    this.throwIfAborted();
    if (this.remaining <= 0) throw this.timeoutError();
  }
}
