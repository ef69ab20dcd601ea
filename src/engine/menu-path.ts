// Keeps the menus that lead to an element open for as long as an operation needs them.

import { withTimeLimit } from '../base/clock.js';
import { Progress } from '../base/progress.js';
import type { Scope, Target } from './target.js';

const CLEAN_UP_LIMIT = 2000;

export async function reopenMenu({ menuPath }: Target, progress: Progress): Promise<void> {
  await menuPath?.close(progress);
  await menuPath?.open(progress);
}

/** Closes what a failed operation has opened, if that can be done at once. The failure is what gets reported. */
export async function cleanUpAfterFailure(scope: Scope, close: (progress: Progress) => Promise<void>): Promise<void> {
  const { clock } = scope.ports;
  if (scope.windows().length === 0) return;
  await withTimeLimit(CLEAN_UP_LIMIT, close(new Progress(CLEAN_UP_LIMIT, clock)), clock).catch(() => {});
}

/** For a search inside a menu item, which needs its submenu open too. */
export function withSubmenu(target: Target): Target {
  return { ...target, menuPath: target.submenuPath ?? target.menuPath, submenuPath: undefined };
}

/** Runs an operation with the menus open that lead to the target. `closesItself` is for one that activates the element. */
export async function withMenuOpen<T>(
  { scope, menuPath }: Target,
  progress: Progress,
  body: () => Promise<T>,
  { closesItself = false, force = false } = {},
): Promise<T> {
  if (!menuPath) return body();
  try {
    await menuPath.open(progress, force);
    const result = await body();
    if (!closesItself) await menuPath.close(progress);
    return result;
  } catch (error) {
    await cleanUpAfterFailure(scope, menuPath.close);
    throw error;
  }
}
