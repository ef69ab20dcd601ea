// Finds windows among all of a desktop's apps.

import { HandsError } from '../base/errors.js';
import type { Progress } from '../base/progress.js';
import { textMatcher } from '../model/text-match.js';
import type { SeatWindow } from '../model/window.js';
import type { Backend } from './backend.js';
import type { AttachOptions } from './desktop-options.js';
import type { AppProcess } from './process/app-process.js';
import { claim } from './process/attached.js';
import { waitFor } from './wait-for.js';

export interface OwnedWindow {
  process: AppProcess;
  window: SeatWindow;
}

/** Oldest first. */
export function ownedWindows(processes: AppProcess[]): OwnedWindow[] {
  return processes
    .flatMap((process) => process.windows().map((window) => ({ process, window })))
    .sort((a, b) => a.window.id - b.window.id);
}

export function findOwner(
  backend: Backend,
  processes: AppProcess[],
  { title, appId, pid }: AttachOptions,
  progress: Progress,
): Promise<AppProcess> {
  if ([title, appId, pid].every((each) => each === undefined))
    throw new HandsError('invalid_argument', 'Give a title, an appId or a pid, or a host as "embedded".');
  const hasTitle = textMatcher(title ?? '');
  const hasAppId = textMatcher(appId ?? '', appId !== undefined);
  const describe = (window: SeatWindow): string => `"${window.title}" (${window.appId}, pid ${window.pid})`;
  return waitFor(backend.ports, progress, async () => {
    const owners = new Map(ownedWindows(processes).map(({ process, window }) => [window, process]));
    const all = [...owners.keys(), ...backend.seat.foreign];
    const matches = all.filter(
      (window) => hasTitle(window.title) && hasAppId(window.appId) && (pid ?? window.pid) === window.pid,
    );
    const appOf = (window: SeatWindow): unknown =>
      owners.get(window)?.isAttached === false ? owners.get(window) : window.pid;
    if (new Set(matches.map(appOf)).size > 1)
      throw new HandsError('ambiguous', `Windows of several apps match: ${matches.map(describe).join(', ')}.`);
    if (matches.length === 0) progress.log(`the windows are: ${all.map(describe).join(', ') || 'none'}`);
    let owner: AppProcess | undefined;
    for (const window of matches) owner = owners.get(window) ?? (await claim(backend, processes, window));
    return owner;
  });
}
