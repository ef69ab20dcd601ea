import { refuseUnknownOptions } from './base/options.js';
import type { Progress } from './base/progress.js';
import { Desktop } from './desktop/desktop.js';
import { Secrets, type StepRunner } from './locators/context.js';
import { Activity } from './seat/activity.js';
import { Input } from './seat/input.js';
import { startPrivateSeat } from './seat/private-seat.js';
import { AtspiTree } from './tree/atspi/tree.js';

const MAX_SCREEN_SIDE = 8192;

export interface ScreenOptions {
  /** The default is 1600. */
  width?: number;
  /** The default is 1000. */
  height?: number;
  /** Only 1 is supported. */
  scale?: number;
}

export interface DesktopOptions {
  screen?: ScreenOptions;
  /** The default timeout of actions, in milliseconds; 0 means none. For `startDesktop` it is 30 seconds. */
  actionTimeout?: number;
}

/** What the test runner adds to a desktop. */
export interface Host {
  baseFolder: string;
  runStep: StepRunner;
}

export async function openDesktop(options: DesktopOptions, { baseFolder, runStep }: Host): Promise<Desktop> {
  refuseUnknownOptions('startDesktop', options, ['screen', 'actionTimeout']);
  const { screen = {}, actionTimeout = 30_000 } = options;
  refuseUnknownOptions('screen', screen, ['width', 'height', 'scale']);
  const { width = 1600, height = 1000, scale = 1 } = screen;
  if (![width, height].every((side) => Number.isInteger(side) && side > 0 && side <= MAX_SCREEN_SIDE)) {
    throw new Error(`The screen's sides must be whole numbers from 1 to ${MAX_SCREEN_SIDE}, not ${width}x${height}.`);
  }
  if (scale !== 1) throw new Error(`The screen's scale must be 1, not ${scale}.`);

  const seat = await startPrivateSeat({ width, height });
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
