// A browser's pages run in processes of their own, which no ping reaches. They are watched until they are idle.
import { setTimeout as sleep } from 'node:timers/promises';
import { isFamilyRunning } from '../../seat/processes.js';
import type { Application } from './application.js';

/** A page sends its changes with its next frame, at 60 Hz. */
const FRAME_INTERVAL = 18;

/** A page that never goes idle is not waited for beyond this. */
const MAX_BUSY_WAIT = 250;

async function idle(pid: number, deadline: number): Promise<void> {
  // Twice, as work may pass from a thread that is yet to be looked at to one that has been.
  while ((isFamilyRunning(pid) || isFamilyRunning(pid)) && performance.now() < deadline) await sleep(2);
}

export async function waitForPages({ pid }: Application): Promise<void> {
  const deadline = performance.now() + MAX_BUSY_WAIT;
  await idle(pid, deadline);
  await sleep(FRAME_INTERVAL);
  await idle(pid, deadline);
}

/** Resolves once the tree shows what the app's input and repaints so far have done. */
export async function catchUpWithPages(app: Application): Promise<void> {
  if (!app.toolkit.hasPageProcesses || !app.mayLag) return;
  app.mayLag = false;
  if (app.toolkit.flush) {
    await idle(app.pid, performance.now() + MAX_BUSY_WAIT);
    await app.toolkit.flush([...app.frames.values()]);
  }
  await waitForPages(app);
}
