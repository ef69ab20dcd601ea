import { inspect } from 'node:util';
import { HandsError } from '../base/errors.js';
import { runOperation } from '../engine/operation.js';
import { setSystemTime } from '../session/services/fake-time.js';
import type { Backend } from './backend.js';
import { bareScope } from './scopes.js';

/** The date and the time that the desktop's programs see. It needs libfaketime. See docs/services.md#the-clock. */
export class Clock {
  readonly #backend: Backend;

  /** @internal */
  constructor(backend: Backend) {
    this.#backend = backend;
  }

  /**
   * Sets the time for the programs that start from now on. Their time goes on from there, and their timers run as
   * usual. An app that is already running keeps its time until `app.restart()`. A number counts milliseconds since 1970.
   *
   * @example
   * ```ts
   * await desktop.clock.setSystemTime('2031-12-31T23:59:50Z');
   * const calendar = await desktop.launch('gnome-calendar');
   * ```
   */
  setSystemTime(time: Date | string | number, options?: never): Promise<void> {
    const { ports, session } = this.#backend;
    const call = { api: 'clock.setSystemTime', title: 'Set system time', optionNames: [], options };
    return runOperation(bareScope(ports), call, async () => {
      const isTime = time instanceof Date || typeof time === 'string' || typeof time === 'number';
      const wanted = isTime ? new Date(time).getTime() : Number.NaN;
      if (!(wanted >= 0))
        throw new HandsError('invalid_argument', `The time must be a date from 1970 on, not ${inspect(time)}.`);
      await setSystemTime(session, wanted);
    });
  }
}
