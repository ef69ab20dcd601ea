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
import { type SeatWindow, type WindowState, windowStateOf } from '../model/window.js';
import { defineAction } from './action.js';
import type { TimeoutOptions } from './options.js';
import { defineRead } from './reads.js';

/** Of each side of the screen. A title bar takes some of it, and a terminal rounds its size to whole characters. */
const MAXIMIZED_SHARE = 0.85;

type WindowAction = (target: Target, progress: Progress, options: TimeoutOptions) => Promise<void>;

interface WindowChange {
  /** The user could not do it while a modal dialog is open. */
  isBlockedByModal?: boolean;
  request(id: number, window: SeatWindow): Promise<unknown>;
  /** What is wrong with the window until the change has been made. */
  pending?(window: SeatWindow): string | undefined;
}

async function changeWindow(target: Target, progress: Progress, change: WindowChange): Promise<void> {
  const { ports } = target.scope;
  const root = await (change.isBlockedByModal ? waitForUnblocked(target, progress) : waitForElement(target, progress));
  refuseWindowless(root);
  const { window } = root;
  await change.request(window.id, window);
  ports.activity.expectPaint(window.pid);
  let pending: string | undefined;
  await takesEffect(ports, progress, async () => {
    await ports.activity.acknowledge(window.pid);
    pending = change.pending?.(ports.seat.window(window.id) ?? window);
    return pending === undefined;
  });
  if (pending) throw new HandsError('no_effect', `The window "${window.title}" ${pending}.`);
  // On X11 a window has its new state before its app has painted it at the new size.
  await ports.activity.settle([window]);
}

function arranger({ scope }: Target, verb: string): WindowManagerPort {
  const { windowManager } = scope.ports;
  if (windowManager.canArrange) return windowManager;
  throw new HandsError('unsupported', `A live desktop cannot ${verb} a window: its layout is the person's.`);
}

function validatePair(names: string, values: number[], least: number): void {
  if (!values.every((each) => Number.isInteger(each) && each >= least))
    throw new HandsError(
      'invalid_argument',
      `${names} must be whole numbers of ${least} or more, not ${JSON.stringify(values)}.`,
    );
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
  const manager = arranger(target, 'resize');
  validatePair('The width and the height', [width, height], 1);
  await changeWindow(target, progress, {
    request: (window) => manager.resize(window, { width, height }),
    pending: ({ bounds }) =>
      sameSize(bounds, { width, height })
        ? undefined
        : `was asked to be ${width}x${height}, but its app made it ${bounds.width}x${bounds.height}`,
  });
}

async function moveTo(target: Target, progress: Progress, x: number, y: number, _: TimeoutOptions): Promise<void> {
  const manager = arranger(target, 'move');
  validatePair('x and y', [x, y], 0);
  const { screen } = manager;
  await changeWindow(target, progress, {
    request(id, window) {
      const { width, height } = window.bounds;
      // A window that fills the screen is restored by the move, to a size that is not known yet.
      if (!window.maximized && !window.fullscreen && (x + width > screen.width || y + height > screen.height))
        throw new HandsError(
          'invalid_argument',
          `At ${x},${y} the ${width}x${height} window would reach beyond the ${screen.width}x${screen.height} screen.`,
        );
      return manager.move(id, { x, y });
    },
    pending: ({ bounds, maximized, fullscreen }) =>
      bounds.x === x && bounds.y === y && !maximized && !fullscreen
        ? undefined
        : `was asked to be at ${x},${y}, but is at ${bounds.x},${bounds.y}`,
  });
}

function fillScreen(how: 'maximize' | 'fullscreen', state: WindowState, words: string): WindowAction {
  return async (target, progress) => {
    const manager = arranger(target, how === 'maximize' ? how : 'fill the screen with');
    await changeWindow(target, progress, {
      request: (window) => manager.change(window, how),
      pending(window) {
        const { width, height } = window.bounds;
        const share = Math.min(width / manager.screen.width, height / manager.screen.height);
        return windowStateOf(window) === state && share >= MAXIMIZED_SHARE
          ? undefined
          : `was not ${words} by its app, and is ${width}x${height}`;
      },
    });
  };
}

async function minimize(target: Target, progress: Progress, _: TimeoutOptions): Promise<void> {
  const manager = arranger(target, 'minimize');
  await changeWindow(target, progress, { request: (window) => manager.change(window, 'minimize') });
}

async function restore(target: Target, progress: Progress, _: TimeoutOptions): Promise<void> {
  const manager = arranger(target, 'restore');
  let before: SeatWindow | undefined;
  await changeWindow(target, progress, {
    request(id, window) {
      before = window;
      return manager.change(id, 'restore');
    },
    pending: (window) =>
      before?.minimized || windowStateOf(window) === 'normal'
        ? undefined
        : `was not restored by its app, and is ${windowStateOf(window)}`,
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
  moveTo: defineAction('moveTo', { title: ([x, y]) => `Move window to ${x},${y}`, run: moveTo }),
  maximize: defineAction('maximize', {
    title: 'Maximize window',
    run: fillScreen('maximize', 'maximized', 'maximized'),
  }),
  fullscreen: defineAction('fullscreen', {
    title: 'Make window full screen',
    run: fillScreen('fullscreen', 'fullscreen', 'made full screen'),
  }),
  minimize: defineAction('minimize', { title: 'Minimize window', run: minimize }),
  restore: defineAction('restore', { title: 'Restore window', run: restore }),
  state: defineAction('state', {
    title: 'Read window state',
    async run(target, progress, _: TimeoutOptions): Promise<WindowState> {
      arranger(target, 'tell the state of');
      const root = await waitForElement(target, progress);
      refuseWindowless(root);
      return windowStateOf(root.window);
    },
  }),
};
