// dbus-next spends about 0.1 ms on a call, which is too much for a large tree. The addon makes those calls.
import { addon } from '../native/addon.js';
import { BusError, CALL_DEADLINE, type Call, NO_REPLY } from './bus.js';

/** Small enough that one batch is worked through here while the app answers the next. */
const BATCH_SIZE = 4096;

/** A bus, or an app that takes calls directly. */
export interface Route {
  address: string;
  isBus: boolean;
}

interface Queued {
  call: Call;
  resolve(body: unknown[]): void;
  reject(error: Error): void;
}

/** Calls whose arguments are strings and 32-bit integers. They are in no order with those of any other connection. */
export class BulkCalls {
  #isActive = false;
  readonly #batches: Queued[][] = [];

  constructor(private readonly route: () => Promise<Route>) {}

  call<Body extends unknown[]>(call: Call): Promise<Body> {
    return new Promise((resolve, reject) => {
      const last = this.#batches.at(-1);
      const queued = { call, resolve: resolve as Queued['resolve'], reject };
      if (last && last.length < BATCH_SIZE) last.push(queued);
      else this.#batches.push([queued]);
      if (this.#isActive) return;
      this.#isActive = true;
      setImmediate(() => this.#drain());
    });
  }

  async #drain(): Promise<void> {
    let batch: Queued[] | undefined;
    try {
      const { address, isBus } = await this.route();
      for (batch = this.#batches.shift(); batch; batch = this.#batches.shift()) {
        const calls = batch.map(({ call }) => call);
        const results = await addon().callMany(address, isBus, calls, CALL_DEADLINE);
        if (results.includes(NO_REPLY)) throw new BusError(NO_REPLY, `no reply within ${CALL_DEADLINE}ms`);
        for (const [index, { resolve, reject }] of batch.entries()) {
          const result = results[index] ?? NO_REPLY;
          if (typeof result === 'string') reject(new BusError(result, result));
          else resolve(result);
        }
      }
    } catch (error) {
      for (const { reject } of [batch ?? [], ...this.#batches.splice(0)].flat()) reject(error as Error);
    }
    this.#isActive = false;
  }
}
