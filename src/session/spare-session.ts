// Starts the session of a worker's next test while the present one runs. Tests in a row mostly have the same options.

import { isDeepStrictEqual } from 'node:util';
import { backgroundClock } from '../base/clock.js';
import { startPrivateSession } from './private-session.js';
import type { Session } from './session.js';
import type { SeatSettings } from './settings.js';
import type { ToolkitSetup } from './toolkit-setup.js';

/** By then the test is mostly waiting for its app to start. In milliseconds. */
const START_DELAY = 25;

/** The others read files as they start, which a hook may write just before its test. */
function dependsOnNoFiles({ homeTemplate, services, gsettings, useRealHome, confine }: SeatSettings): boolean {
  return !homeTemplate && !services?.length && !gsettings && !useRealHome && !confine;
}

export class SpareSession {
  /** All that the last session was made from. */
  #basis: unknown;
  /** Undefined if it has failed to start. The next attempt then gives the error. */
  #spare: Promise<Session | undefined> | undefined;
  #cancelTimer = (): void => {};

  /** As `startPrivateSession`. No test has used the session before. */
  async take(settings: SeatSettings, toolkits: readonly ToolkitSetup[]): Promise<Session> {
    const basisNow = (): unknown => ({ settings, env: { ...process.env } });
    const basis = basisNow();
    const isRepeated = isDeepStrictEqual(basis, this.#basis) && dependsOnNoFiles(settings);
    this.#basis = basis;
    const session = (await this.#takeSpare(isRepeated)) ?? (await startPrivateSession(settings, toolkits));
    const prepare = (): void => {
      if (isDeepStrictEqual(basisNow(), basis))
        this.#spare ??= startPrivateSession(settings, toolkits).catch(() => undefined);
    };
    // A worker that runs a single test, or never two alike, starts none in vain.
    if (isRepeated) this.#cancelTimer = backgroundClock.setTimer(START_DELAY, prepare);
    return session;
  }

  async close(): Promise<void> {
    await this.#takeSpare(false);
  }

  async #takeSpare(isWanted: boolean): Promise<Session | undefined> {
    const starting = this.#spare;
    this.#cancelTimer();
    this.#spare = undefined;
    const spare = await starting;
    const isAlive = await spare?.confirm().then(
      () => true,
      () => false,
    );
    if (isWanted && isAlive) return spare;
    await spare?.close();
    return undefined;
  }
}
