import { orWhenGone } from '../base/errors.js';
import { poll } from '../base/poll.js';
import type { Progress } from '../base/progress.js';
import type { Ports } from './ports.js';

/** A call that has no timeout waits this long for its effect, so that it fails with the cause before its test times out. */
const UNTIMED_EFFECT = 10_000;

/** For an effect that may well not come, after which the action tries another way. */
export const PROBE_TIME = 2000;

/** Resolves to whether `holds` came true within the call's timeout, asking again whenever something changes. */
export async function takesEffect(
  { changes }: Pick<Ports, 'changes'>,
  progress: Progress,
  holds: () => Promise<boolean>,
  limit = progress.timeout === 0 ? UNTIMED_EFFECT : Number.POSITIVE_INFINITY,
): Promise<boolean> {
  const options = { progress, limit, interval: 50, checksAfterDeadline: true };
  return (await poll(changes, options, () => orWhenGone(holds(), false))) ?? false;
}
