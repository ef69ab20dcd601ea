import type { Progress } from '../base/progress.js';
import type { Context } from '../engine/context.js';

export async function waitFor<T>(context: Context, progress: Progress, find: () => Promise<T | undefined>): Promise<T> {
  for (;;) {
    const version = context.changes.version;
    context.seat.check();
    const found = await find();
    if (found) return found;
    progress.throwIfOver();
    await context.changes.after(version, Math.min(100, progress.remaining));
  }
}
