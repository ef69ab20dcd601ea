// The actions on a whole window, which go through the compositor and not through the pointer.

import { HandsError } from '../base/errors.js';
import type { Progress } from '../base/progress.js';
import { takesEffect } from '../engine/effect.js';
import { waitForUnblocked } from '../engine/modality.js';
import type { Ports, WindowManagerPort } from '../engine/ports.js';
import type { Target } from '../engine/target.js';
import { waitForElement } from '../engine/wait.js';
import { sameSize } from '../model/geometry.js';
import { refuseWindowless } from '../model/states.js';
import type { SeatWindow } from '../model/window.js';
import { defineAction } from './action.js';
import type { TimeoutOptions } from './options.js';
import { defineRead } from './reads.js';

/** Of each side of the screen. A title bar takes some of it, and a terminal rounds its size to whole characters. */
const MAXIMIZED_SHARE = 0.85;

interface WindowChange {
  /** The user could not do it while a modal dialog is open. */
  isBlockedByModal?: boolean;
  request(window: number): Promise<unknown>;
  /** What is wrong with the window until the change has been made. */
  pending?(window: SeatWindow): string | undefined;
}

async function changeWindow(target: Target, progress: Progress, change: WindowChange): Promise<void> {
  const { ports } = target.scope;
  const root = await (change.isBlockedByModal ? waitForUnblocked(target, progress) : waitForElement(target, progress));
  refuseWindowless(root);
  const { window } = root;
  await change.request(window.id);
  ports.activity.expectPaint(window.pid);
  let pending: string | undefined;
  await takesEffect(ports, progress, async () => {
    await ports.activity.acknowledge(window.pid);
    pending = change.pending?.(ports.seat.window(window.id) ?? window);
    return pending === undefined;
  });
  if (pending) throw new HandsError('no_effect', `The window "${window.title}" ${pending}.`);
}

function resizer({ scope }: Target, verb: string): WindowManagerPort {
  const { windowManager } = scope.ports;
  if (windowManager.canResize) return windowManager;
  throw new HandsError('unsupported', `A live desktop cannot ${verb} a window: its layout is the person's.`);
}

function isLastOfItsApp({ seat, windowManager }: Pick<Ports, 'seat' | 'windowManager'>, id: number): boolean {
  const others = [...seat.windows, ...windowManager.foreign].filter((each) => each.id !== id && each.parent === null);
  return !others.some(({ pid }) => pid === seat.window(id)?.pid);
}

function close(target: Target, progress: Progress, _: TimeoutOptions): Promise<void> {
  const { ports, isAttached } = target.scope;
  return changeWindow(target, progress, {
    isBlockedByModal: true,
    request(window) {
      if (isAttached && isLastOfItsApp(ports, window))
        throw new HandsError(
          'unsupported',
          'It is the last window of an app that hands has not started, and hands closes no such app.',
        );
      return ports.windowManager.close(window);
    },
  });
}

async function resize(
  target: Target,
  progress: Progress,
  width: number,
  height: number,
  _: TimeoutOptions,
): Promise<void> {
  const manager = resizer(target, 'resize');
  if (![width, height].every((side) => Number.isInteger(side) && side > 0))
    throw new HandsError(
      'invalid_argument',
      `The width and the height must be whole numbers, not ${JSON.stringify([width, height])}.`,
    );
  await changeWindow(target, progress, {
    request: (window) => manager.resize(window, { width, height }),
    pending: ({ bounds }) =>
      sameSize(bounds, { width, height })
        ? undefined
        : `was asked to be ${width}x${height}, but its app made it ${bounds.width}x${bounds.height}`,
  });
}

async function maximize(target: Target, progress: Progress, _: TimeoutOptions): Promise<void> {
  const manager = resizer(target, 'maximize');
  await changeWindow(target, progress, {
    request: (window) => manager.maximize(window),
    pending: ({ maximized, bounds: { width, height } }) =>
      maximized && Math.min(width / manager.screen.width, height / manager.screen.height) >= MAXIMIZED_SHARE
        ? undefined
        : `was not maximized by its app, and is ${width}x${height}`,
  });
}

export const WINDOW_ACTIONS = {
  title: defineRead('title', ({ window }) => window.title),
  close: defineAction('close', { title: 'Close window', run: close }),
  activate: defineAction('activate', {
    title: 'Activate window',
    run: (target, progress, _: TimeoutOptions) =>
      changeWindow(target, progress, { request: (window) => target.scope.ports.seat.activate(window) }),
  }),
  resize: defineAction('resize', { title: ([width, height]) => `Resize window to ${width}x${height}`, run: resize }),
  maximize: defineAction('maximize', { title: 'Maximize window', run: maximize }),
};
