// When a launched app counts as started: a window that is no splash screen can take input, and has its tree.

import { withTimeLimit } from '../../base/clock.js';
import { orWhenGone, TimeoutError } from '../../base/errors.js';
import { poll } from '../../base/poll.js';
import type { Progress } from '../../base/progress.js';
import type { Scope } from '../../engine/target.js';
import { sameBox } from '../../model/geometry.js';
import { TREE_GRACE } from '../../model/snapshot.js';
import { flatten } from '../../model/traversal.js';
import { type SeatWindow, toplevelOf } from '../../model/window.js';
import type { Backend } from '../backend.js';

/** A window that only looks like a splash screen, and stays alone for this long, is the app. */
const SPLASH_GRACE = 10_000;

const PASSIVE_ROLES = new Set(['window', 'dialog', 'generic', 'group', 'text', 'img', 'progressbar', 'separator']);

/** Wayland has no word for a splash screen. It has no title bar, and nothing in it to act on. */
async function looksLikeSplash(backend: Backend, window: SeatWindow): Promise<boolean> {
  if (backend.embeddedHosts.linkOf(window)) return false;
  if (await backend.tree.isSplash(window)) return true;
  const { bounds, geometry } = toplevelOf(window);
  const hasShadow = !sameBox(bounds, geometry);
  if (window.decorated || window.maximized || hasShadow) return false;
  const { windows } = await backend.tree.read([window], new Set(['outline']), false);
  return flatten(windows).every((node) => PASSIVE_ROLES.has(node.role));
}

/** `age` gives the milliseconds since the window was first seen. */
async function stageOf(
  backend: Backend,
  scope: Scope,
  window: SeatWindow,
  age: () => number,
): Promise<'splash' | 'ready' | 'starting'> {
  const { tree } = backend;
  const { activity } = scope.ports;
  if (window.splash) return 'splash';
  await activity.acknowledge(window.pid);
  const hasTree = await tree.covers(window);
  if (hasTree && age() < SPLASH_GRACE && (await looksLikeSplash(backend, window))) return 'splash';
  if (!scope.windows().some(({ id }) => id === window.id)) return 'starting';
  if (hasTree || age() > TREE_GRACE) return 'ready';
  if (!(await tree.read([window], new Set(['outline']), false)).windows[0]?.isTreeless) return 'starting';
  await activity.quiet([window]);
  return 'ready';
}

async function findSplashScreens(
  backend: Backend,
  scope: Scope,
  progress: Progress,
): Promise<SeatWindow[] | undefined> {
  const { changes, clock } = scope.ports;
  const firstSeen = new Map<number, number>();
  return poll(changes, { limit: progress.remaining, interval: 20 }, async () => {
    await scope.confirm();
    if (scope.describeEnd()) return [];
    const splashScreens: SeatWindow[] = [];
    for (const window of scope.windows()) {
      if (!firstSeen.has(window.id)) firstSeen.set(window.id, clock.now());
      const age = (): number => clock.now() - (firstSeen.get(window.id) ?? 0);
      // If the app ends in the middle of a question, the next round tells how.
      const stage = await orWhenGone(stageOf(backend, scope, window, age), 'starting');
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
  throw new TimeoutError(`${progress.timeoutError().message} The app ${cause}.`);
}
