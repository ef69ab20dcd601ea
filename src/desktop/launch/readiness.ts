// When a launched app counts as started: a window that is no splash screen can take input, and has its tree.

import { withTimeLimit } from '../../base/clock.js';
import { orWhenGone, TimeoutError } from '../../base/errors.js';
import { poll } from '../../base/poll.js';
import type { Progress } from '../../base/progress.js';
import type { Scope } from '../../engine/target.js';
import { describeStacks } from '../../engine/watchdog.js';
import { sameBox } from '../../model/geometry.js';
import { TREE_GRACE } from '../../model/snapshot.js';
import { flatten } from '../../model/traversal.js';
import { type SeatWindow, toplevelOf } from '../../model/window.js';
import type { Backend } from '../backend.js';

/** A window that only looks like a splash screen, and makes no progress for this long, is the app. */
const SPLASH_GRACE = 10_000;

const PASSIVE_ROLES = new Set(['window', 'dialog', 'generic', 'group', 'text', 'img', 'progressbar', 'separator']);

/**
 * Wayland has no word for a splash screen. It has no title bar, and nothing in it to act on. Gives a text that changes
 * as it makes progress, and undefined for any other window.
 */
async function progressOfSplash(backend: Backend, scope: Scope, window: SeatWindow): Promise<string | undefined> {
  if (backend.embeddedHosts.linkOf(window)) return undefined;
  const paints = String(scope.ports.activity.paintsOf(window.id));
  if (await backend.tree.isSplash(window)) return paints;
  const { bounds, geometry } = toplevelOf(window);
  const hasShadow = !sameBox(bounds, geometry);
  if (window.decorated || window.maximized || hasShadow) return undefined;
  const nodes = flatten((await backend.tree.read([window], new Set(['outline']), 'cached')).windows);
  if (!nodes.every(({ role }) => PASSIVE_ROLES.has(role))) return undefined;
  // A clock or a meter changes for ever, but only in its digits.
  const words = nodes.map(({ name }) => name.replace(/\d/g, '')).join();
  return nodes.some(({ role }) => role === 'progressbar') ? paints : words;
}

/** What is known of one window of the app. */
interface Sighting {
  readonly since: number;
  progress?: { text: string; since: number };
}

async function isLiveSplash(backend: Backend, scope: Scope, window: SeatWindow, seen: Sighting): Promise<boolean> {
  const text = await progressOfSplash(backend, scope, window);
  if (text === undefined) return false;
  const now = scope.ports.clock.now();
  if (seen.progress?.text !== text) seen.progress = { text, since: now };
  return now - seen.progress.since < SPLASH_GRACE;
}

async function stageOf(
  backend: Backend,
  scope: Scope,
  window: SeatWindow,
  seen: Sighting,
): Promise<'splash' | 'ready' | 'starting'> {
  const { tree } = backend;
  const { activity, clock } = scope.ports;
  if (window.splash) return 'splash';
  await activity.acknowledge(window.pid);
  const hasTree = await tree.covers(window);
  if (hasTree && (await isLiveSplash(backend, scope, window, seen))) return 'splash';
  if (!scope.windows().some(({ id }) => id === window.id)) return 'starting';
  if (hasTree || clock.now() - seen.since > TREE_GRACE) return 'ready';
  if (!(await tree.read([window], new Set(['outline']), 'cached')).windows[0]?.isTreeless) return 'starting';
  await activity.quiet([window]);
  return 'ready';
}

async function findSplashScreens(
  backend: Backend,
  scope: Scope,
  progress: Progress,
): Promise<SeatWindow[] | undefined> {
  const { changes, clock } = scope.ports;
  const sightings = new Map<number, Sighting>();
  return poll(changes, { limit: progress.remaining, interval: 20 }, async () => {
    await scope.confirm();
    if (scope.describeEnd()) return [];
    const splashScreens: SeatWindow[] = [];
    for (const window of scope.windows()) {
      const seen = sightings.get(window.id) ?? { since: clock.now() };
      sightings.set(window.id, seen);
      // If the app ends in the middle of a question, the next round tells how.
      const stage = await orWhenGone(stageOf(backend, scope, window, seen), 'starting');
      if (stage === 'ready') return splashScreens;
      if (stage === 'splash') splashScreens.push(window);
    }
    return undefined;
  });
}

/** Resolves to the splash screens that are still open. */
export async function waitUntilReady(backend: Backend, scope: Scope, progress: Progress): Promise<SeatWindow[]> {
  const splashScreens = await withTimeLimit(progress.remaining, findSplashScreens(backend, scope, progress));
  if (splashScreens) return splashScreens;
  const cause = scope.windows().every(({ splash }) => splash)
    ? 'showed only a splash screen'
    : 'showed a window but is not responding';
  const stacks = await describeStacks(scope.ports, scope.windows()[0]?.pid);
  throw new TimeoutError(`${progress.timeoutError().message} The app ${cause}.${stacks}`);
}
