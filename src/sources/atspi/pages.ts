// A browser's pages run in processes of their own, which no ping reaches. They are watched until they are idle.
import { setTimeout as sleep } from 'node:timers/promises';
import { isRunning, threadsOfFamily } from '../../base/processes.js';
import type { Application } from './application.js';

/** A page sends its changes with its next frame, at 60 Hz. */
const FRAME_INTERVAL = 18;

/** A page that never goes idle is not waited for beyond this. */
const MAX_BUSY_WAIT = 250;

/** Listing an app's threads costs more than looking at them, so a list serves for this long. */
const THREAD_LIST_AGE = 250;

const threadLists = new WeakMap<Application, { threads: string[]; at: number }>();
/** The last of each app, which a second look at the same time has to wait for too. */
const flushes = new WeakMap<Application, Promise<void>>();

function isBusy(app: Application): boolean {
  let list = threadLists.get(app);
  if (!list || performance.now() - list.at > THREAD_LIST_AGE) {
    list = { threads: threadsOfFamily(app.pid), at: performance.now() };
    threadLists.set(app, list);
  }
  // Twice, as work may pass from a thread that is yet to be looked at to one that has been.
  return list.threads.some(isRunning) || list.threads.some(isRunning);
}

async function idle(app: Application, deadline: number): Promise<void> {
  while (isBusy(app) && performance.now() < deadline) await sleep(2);
}

export async function waitForPages(app: Application): Promise<void> {
  const deadline = performance.now() + MAX_BUSY_WAIT;
  await idle(app, deadline);
  await sleep(FRAME_INTERVAL);
  await idle(app, deadline);
}

async function flushPages(app: Application): Promise<void> {
  if (app.toolkit.flush) {
    await idle(app, performance.now() + MAX_BUSY_WAIT);
    await app.toolkit.flush([...app.frames.values()]);
  }
  await waitForPages(app);
}

/** Resolves once the tree shows what the app's input and repaints so far have done. */
export async function catchUpWithPages(app: Application): Promise<void> {
  if (!app.toolkit.hasPageProcesses) return;
  if (!app.mayLag) return flushes.get(app);
  app.mayLag = false;
  const flush = flushPages(app);
  flushes.set(
    app,
    flush.catch(() => {}),
  );
  await flush;
}
