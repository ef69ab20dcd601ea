// While a person has the seat, calls wait, and their time does not count.
import { TakenOverError } from '../base/errors.js';
import type { Progress } from '../base/progress.js';
import { isRefusal } from '../seat/protocol.js';
import type { Context } from './context.js';
import type { Call } from './instrumentation.js';

/** These send no input, and could not be started again. */
const GOES_ON = /^(desktop\.(launch|attach|waitForEvent|pause)|app\.(close|waitForExit|pages?))$/;

/** These have the same result however much of them has been done before. */
const REPEATABLE = /\.(fill|clear|check|uncheck|selectOption|setValue|selectText|focus|hover|dragTo|expand|collapse)$/;

export async function waitOutTakeover({ seat, changes, host }: Context, progress: Progress): Promise<void> {
  if (!seat.client.hasPerson) return;
  const why = `${seat.client.takeover}; waiting until they continue`;
  progress.log(why);
  const resume = host.suspend(why);
  await progress
    .whilePaused(async () => {
      while (seat.client.hasPerson) {
        seat.check();
        if (progress.wasExpired)
          throw new Error(`${progress.timeoutError().message} A person had taken over the seat.`);
        await changes.after(changes.version, 1000);
      }
    })
    .finally(resume);
}

/** Runs `attempt`, and again after a takeover unless that would do something twice. */
export async function retryAfterTakeover<T>(
  context: Context,
  progress: Progress,
  call: Call,
  attempt: () => Promise<T>,
): Promise<T> {
  const { client } = context.seat;
  await context.beforeCall?.(call);
  const interrupt = (): void => {
    progress.isInterrupted ||= client.hasPerson && !GOES_ON.test(call.api);
  };
  client.on('control', interrupt);
  try {
    for (;;) {
      await waitOutTakeover(context, progress);
      progress.isInterrupted = false;
      const { effects } = client;
      try {
        return await attempt();
      } catch (error) {
        if (!(error instanceof TakenOverError || progress.isInterrupted || isRefusal(error, 'taken_over'))) throw error;
        if (client.effects === effects || REPEATABLE.test(call.api) || call.api.startsWith('expect.')) continue;
        await waitOutTakeover(context, progress);
        throw new Error('A person took over the seat when a part of this had been done, so the rest was dropped.');
      }
    }
  } finally {
    client.off('control', interrupt);
  }
}
