import type { Progress } from '../base/progress.js';
import { orWhenGone } from '../session/dbus/bus-errors.js';
import type { Context } from './context.js';

/** A call that has no timeout waits this long for its effect, so that it fails with the cause before its test times out. */
const UNTIMED_EFFECT = 10_000;

/** For an effect that may well not come, after which the action tries another way. */
export const PROBE_TIME = 2000;

/** Resolves to whether `holds` came true within the call's timeout, asking again whenever something changes. */
export async function takesEffect(
  { changes }: Context,
  progress: Progress,
  holds: () => Promise<boolean>,
  limit = progress.timeout === 0 ? UNTIMED_EFFECT : Number.POSITIVE_INFINITY,
): Promise<boolean> {
  for (const deadline = performance.now() + limit; ; ) {
    const [version, isLastChance] = [changes.version, performance.now() > deadline || progress.remaining <= 0];
    if (await orWhenGone(holds(), false)) return true;
    if (isLastChance) return false;
    progress.throwIfAborted();
    await changes.after(version, 50);
  }
}
