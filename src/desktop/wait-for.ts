import { pollOrTimeOut } from '../base/poll.js';
import type { Progress } from '../base/progress.js';
import type { Ports } from '../engine/ports.js';

/** Polls until `find` has a result, and fails at once if the compositor or a bus dies. */
export function waitFor<T>(
  { changes, health }: Pick<Ports, 'changes' | 'health'>,
  progress: Progress,
  find: () => Promise<T | undefined | false> | T | undefined | false,
): Promise<T> {
  return pollOrTimeOut(changes, { progress }, () => {
    health.check();
    return find();
  });
}
