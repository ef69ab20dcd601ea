import { AgentError } from '../errors.js';

/** One writer at a time. It lasts while its owner's calls run, and for `duration` milliseconds after each. */
export class Lease {
  #owner: string | undefined;
  #running = 0;
  #endsAt = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly duration: number,
    private readonly onEnd: () => void,
  ) {}

  get state(): { owner: string; expiresIn: number } | null {
    const expiresIn = this.#running > 0 ? this.duration : Math.max(0, Math.round(this.#endsAt - performance.now()));
    return this.#owner === undefined ? null : { owner: this.#owner, expiresIn };
  }

  async hold<T>(owner: string, body: () => Promise<T>): Promise<T> {
    const { state } = this;
    if (state && state.owner !== owner)
      throw new AgentError(
        'leased',
        `${JSON.stringify(state.owner)} is writing to this session. Nothing was done. Its lease ends in ${state.expiresIn} ms, unless it is renewed.`,
      );
    clearTimeout(this.#timer);
    this.#owner = owner;
    this.#running++;
    try {
      return await body();
    } finally {
      this.#endsAt = performance.now() + this.duration;
      if (--this.#running === 0) this.#timer = setTimeout(() => this.end(), this.duration);
    }
  }

  /** With an owner, only if it is that one's. */
  end(owner = this.#owner): void {
    if (owner === undefined || owner !== this.#owner) return;
    this.#owner = undefined;
    this.onEnd();
  }
}
