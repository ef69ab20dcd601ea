// Finds windows among all of a desktop's apps.

import type { Progress } from '../base/progress.js';
import type { HostAddress } from '../embedded/client.js';
import type { Context } from '../locators/context.js';
import { textMatcher } from '../locators/text-match.js';
import type { SeatWindow } from '../seat/protocol.js';
import type { AppProcess } from './app-process.js';

export interface OwnedWindow {
  process: AppProcess;
  window: SeatWindow;
}

export interface AttachOptions {
  /** Matched as names are. */
  title?: string | RegExp;
  /** The Wayland app id, or the X11 class. Matched whole. */
  appId?: string | RegExp;
  pid?: number;
  /** Joins a host that runs, and reads the app's tree from that. */
  embedded?: HostAddress;
  timeout?: number;
}

/** Oldest first. */
export function ownedWindows(processes: AppProcess[]): OwnedWindow[] {
  return processes
    .flatMap((process) => process.windows().map((window) => ({ process, window })))
    .sort((a, b) => a.window.id - b.window.id);
}

export async function waitFor<T>(context: Context, progress: Progress, find: () => Promise<T | undefined>): Promise<T> {
  for (;;) {
    const beats = context.changes.beats;
    context.seat.check();
    const found = await find();
    if (found) return found;
    progress.throwIfOver();
    await context.changes.after(beats, Math.min(100, progress.remaining));
  }
}

export function findOwner(
  context: Context,
  processes: AppProcess[],
  { title, appId, pid }: AttachOptions,
  progress: Progress,
): Promise<AppProcess> {
  if ([title, appId, pid].every((each) => each === undefined))
    throw new Error('Give a title, an appId or a pid, or a host as "embedded".');
  const hasTitle = textMatcher(title ?? '');
  const hasAppId = textMatcher(appId ?? '', appId !== undefined);
  const describe = ({ window }: OwnedWindow): string => `"${window.title}" (${window.appId}, pid ${window.pid})`;
  return waitFor(context, progress, async () => {
    const all = ownedWindows(processes);
    const matches = all.filter(
      ({ window }) => hasTitle(window.title) && hasAppId(window.appId) && (pid ?? window.pid) === window.pid,
    );
    if (new Set(matches.map(({ process }) => process)).size > 1) {
      throw new Error(`Windows of several apps match: ${matches.map(describe).join(', ')}.`);
    }
    if (matches.length === 0) progress.log(`the windows are: ${all.map(describe).join(', ') || 'none'}`);
    return matches[0]?.process;
  });
}
