import { refuseUnknownOptions } from './base/options.js';
import type { Progress } from './base/progress.js';
import { Desktop } from './desktop/desktop.js';
import { Secrets, type StepRunner } from './locators/context.js';
import { Activity } from './seat/activity.js';
import { Input } from './seat/input.js';
import { startPrivateSeat } from './seat/private-seat.js';
import { SEAT_OPTIONS, type SeatOptions, seatSettings } from './seat/settings.js';
import { AtspiTree } from './tree/atspi/tree.js';

export interface DesktopOptions extends SeatOptions {
  /** The default timeout of actions, in milliseconds; 0 means none. For `startDesktop` it is 30 seconds. */
  actionTimeout?: number;
}

/** What the test runner adds to a desktop. */
export interface Host {
  baseFolder: string;
  runStep: StepRunner;
}

export async function openDesktop(options: DesktopOptions, { baseFolder, runStep }: Host): Promise<Desktop> {
  refuseUnknownOptions('startDesktop', options, [...SEAT_OPTIONS, 'actionTimeout']);
  const { actionTimeout = 30_000 } = options;
  const seat = await startPrivateSeat(seatSettings(options, baseFolder));
  try {
    const changes = seat.pulse;
    const tree = await AtspiTree.start(seat.accessibilityBus, seat.client, changes);
    const activity = new Activity(seat.client, changes);
    const input = new Input(seat.client, activity, tree);
    const records = {
      secrets: new Secrets(),
      seenUnblocked: new Set<string>(),
      running: new Set<Progress>(),
      reported: new WeakSet<Error>(),
    };
    return new Desktop(
      { seat, tree, input, activity, changes, timeout: actionTimeout, runStep, ...records },
      baseFolder,
    );
  } catch (error) {
    await seat.close();
    throw error;
  }
}

/** Starts a private desktop without the test runner. `close()` ends it, and so does the end of this process. */
export function startDesktop(options: DesktopOptions = {}): Promise<Desktop> {
  return openDesktop(options, { baseFolder: process.cwd(), runStep: (_, body) => body() });
}
