import { orWhenGone } from '../seat/bus-errors.js';
import type { Context } from './context.js';

/** An app has this long to show the effect of input that it has acknowledged, as through an idle handler. */
const EFFECT_GRACE = 2000;

/** Resolves to whether `holds` came true, asking again whenever something changes. */
export async function takesEffect({ changes }: Context, holds: () => Promise<boolean>): Promise<boolean> {
  for (const deadline = performance.now() + EFFECT_GRACE; ; ) {
    const [beats, isLastChance] = [changes.beats, performance.now() > deadline];
    if (await orWhenGone(holds(), false)) return true;
    if (isLastChance) return false;
    await changes.after(beats, 50);
  }
}
