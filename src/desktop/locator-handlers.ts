// What `app.addLocatorHandler` has registered, and the running of it.

import { isDeepStrictEqual } from 'node:util';
import type { Progress } from '../base/progress.js';
import { releaseInput } from '../engine/input-lock.js';
import { readQuery } from '../engine/read-query.js';
import type { Interruptions, Target } from '../engine/target.js';
import { waitUntil } from '../engine/wait.js';
import { detailsOf } from '../selectors/evaluate.js';
import { printQuery } from '../selectors/print.js';

export interface LocatorHandler {
  target: Target;
  run(): Promise<unknown>;
  timesLeft: number;
  waitsUntilHidden: boolean;
}

async function isVisible(target: Target): Promise<boolean> {
  for (const freshness of ['cached', 'fresh'] as const) {
    const { matches } = await readQuery(target, { details: detailsOf(target.query), freshness });
    if (!matches.some(({ visible }) => visible)) return false;
  }
  return true;
}

function waitUntilHidden(target: Target, progress: Progress): Promise<void> {
  const waitingFor = `the locator handler has finished; waiting for ${printQuery(target.query)} to be hidden`;
  return waitUntil(target, progress, {
    isStrict: false,
    ignoresUnseen: true,
    judge: ({ matches }) => (matches.some(({ visible }) => visible) ? { waitingFor } : { value: undefined }),
  });
}

export class LocatorHandlers implements Interruptions {
  #handlers: LocatorHandler[] = [];
  /** The calls that a handler makes set off no other. */
  #isRunning = false;

  add(handler: LocatorHandler): void {
    this.#handlers.push(handler);
  }

  remove({ query }: Target): void {
    this.#handlers = this.#handlers.filter(({ target }) => !isDeepStrictEqual(target.query, query));
  }

  async handle(progress: Progress): Promise<void> {
    for (const handler of this.#handlers) {
      const { target } = handler;
      if (this.#isRunning || handler.timesLeft === 0 || !(await isVisible(target))) continue;
      // Another call may have started it in the meantime.
      if (this.#isRunning || handler.timesLeft === 0) continue;
      progress.log(`found ${printQuery(target.query)}, so its locator handler runs`);
      handler.timesLeft--;
      releaseInput(target.scope.ports, progress);
      this.#isRunning = true;
      try {
        await handler.run();
        if (handler.waitsUntilHidden) await waitUntilHidden(target, progress);
      } finally {
        this.#isRunning = false;
      }
    }
  }
}
