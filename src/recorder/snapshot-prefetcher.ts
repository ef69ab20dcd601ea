// Keeps a view of an app current, so that one from before the person's input is at hand without holding that up.
import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { withTimeLimit } from '../base/clock.js';
import { type AppView, readView } from '../codegen/view.js';
import type { Scope } from '../engine/target.js';
import type { SeatClient } from '../seat/client.js';

/** In milliseconds: for how long an app that hangs may hold input up. */
const READ_TIMEOUT = 3000;
const MIN_REST = 50;

export class SnapshotPrefetcher extends EventEmitter<{ view: [AppView] }> {
  #last: { view: AppView; inputs: number; version: number; layout: string } | undefined;
  #reading: Promise<void> | undefined;
  #inputs = 0;
  #isStopped = false;

  constructor(
    private readonly scope: Scope,
    private readonly seat: Pick<SeatClient, 'failure'>,
  ) {
    super();
    void this.#keepCurrent();
  }

  /** Whether the app has not even repainted since the last view. */
  get isStill(): boolean {
    return this.#last?.version === this.scope.ports.changes.version;
  }

  /** After input that may have changed something. */
  invalidate(): void {
    const { activity, changes } = this.scope.ports;
    this.#inputs++;

    for (const { pid } of this.scope.windows()) activity.expectPaint(pid);
    changes.notify();
  }

  /** One that has the effects of all input so far. Undefined if the app gives none in time. */
  current({ anew = false } = {}): Promise<AppView | undefined> {
    const wait = async (): Promise<AppView | undefined> => {
      if (anew) await this.#read();
      while (!this.#isCurrent() && !this.#isStopped && performance.now() < deadline) await this.#read();
      return this.#isCurrent() ? this.#last?.view : undefined;
    };
    const deadline = performance.now() + READ_TIMEOUT;
    return withTimeLimit(READ_TIMEOUT, wait());
  }

  stop(): void {
    this.#isStopped = true;
  }

  #layout(): string {
    return JSON.stringify(this.scope.windows().map(({ surfaces }) => surfaces));
  }

  #isCurrent(): boolean {
    return this.#last?.inputs === this.#inputs && this.#last.layout === this.#layout();
  }

  #read(): Promise<void> {
    const read = async (): Promise<void> => {
      const { activity, changes } = this.scope.ports;
      const inputs = this.#inputs;
      await Promise.all(this.scope.windows().map(({ pid }) => activity.acknowledge(pid)));
      const [version, layout] = [changes.version, this.#layout()];
      this.#last = { view: await readView(this.scope, { skipsOcr: true }), inputs, version, layout };
      if (this.#isCurrent() && !this.#isStopped) this.emit('view', this.#last.view);
    };
    this.#reading ??= read()
      // The app's end, or the seat's, is for others to report.
      .catch(() => sleep(MIN_REST))
      .finally(() => {
        this.#reading = undefined;
      });
    return this.#reading;
  }

  async #keepCurrent(): Promise<void> {
    const { changes } = this.scope.ports;
    while (!this.#isStopped && !this.seat.failure) {
      const start = performance.now();
      // A view that input has overtaken was not emitted, and the app may have nothing more to paint.
      await (this.isStill && this.#isCurrent() ? changes.after(changes.version, 1000) : this.#read());
      // The app gets as much time for the person as it spends on being read.
      if (!this.isStill) await sleep(Math.min(Math.max(MIN_REST, performance.now() - start), 200));
    }
  }
}
