// While the user has taken over the seat, calls wait, and that time does not count against their timeouts.

import { HandsError, hasCode } from '../base/errors.js';
import { poll } from '../base/poll.js';
import type { Progress } from '../base/progress.js';
import type { TakeoverPolicy } from './instrumentation.js';
import type { Ports } from './ports.js';

type TakeoverPorts = Pick<Ports, 'seat' | 'changes' | 'health' | 'instrumentation'>;

export async function waitOutTakeover(ports: TakeoverPorts, progress: Progress): Promise<void> {
  const { seat, changes, health, instrumentation } = ports;
  if (!seat.takeover) return;
  const reason = `${seat.takeover}; waiting until they continue`;
  progress.log(reason);
  const isOver = (): boolean => {
    if (!seat.takeover) return true;
    health.check();
    if (progress.wasExpired)
      throw new HandsError('taken_over', `${progress.timeoutError().message} A person had taken over the seat.`);
    return false;
  };
  const resume = instrumentation.suspend(reason);
  await progress.whilePaused(() => poll(changes, { interval: 1000 }, isOver)).finally(resume);
}

/** Runs `attempt`, and again after a takeover unless that would do something twice. */
export async function retryAfterTakeover<T>(
  ports: TakeoverPorts & Pick<Ports, 'input'>,
  progress: Progress,
  policy: TakeoverPolicy | undefined,
  attempt: () => Promise<T>,
): Promise<T> {
  const { seat, input } = ports;
  const stopListening = seat.onTakeover(() => {
    progress.isInterrupted ||= seat.takeover !== undefined && policy !== 'continue';
  });
  try {
    for (;;) {
      await waitOutTakeover(ports, progress);
      progress.isInterrupted = false;
      const { deliveries } = input;
      try {
        return await attempt();
      } catch (error) {
        if (!hasCode(error, 'taken_over') && !progress.isInterrupted) throw error;
        if (input.deliveries === deliveries || policy === 'repeat') continue;
        await waitOutTakeover(ports, progress);
        throw new HandsError(
          'taken_over',
          'A person took over the seat when a part of this had been done, so the rest was dropped.',
        );
      }
    }
  } finally {
    stopListening();
  }
}
