// A browser's pages run in processes of their own, which no ping reaches. They are watched until they are idle.

import { setTimeout as sleep } from 'node:timers/promises';
import { pollAtIntervals } from '../../base/poll.js';
import type { ProcessFacts } from './app-link.js';

/** A page sends its changes with its next frame, at 60 Hz. */
const FRAME_INTERVAL = 18;

/** A page that never goes idle is not waited for beyond this. */
const MAX_BUSY_WAIT = 250;

export async function waitUntilIdle(
  process: ProcessFacts,
  deadline = performance.now() + MAX_BUSY_WAIT,
  threads?: RegExp,
): Promise<void> {
  await pollAtIntervals({ limit: deadline - performance.now(), interval: 2 }, () => !process.isBusy(threads));
}

export async function waitForPages(process: ProcessFacts): Promise<void> {
  const deadline = performance.now() + MAX_BUSY_WAIT;
  await waitUntilIdle(process, deadline);
  await sleep(FRAME_INTERVAL);
  await waitUntilIdle(process, deadline);
}
