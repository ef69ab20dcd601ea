import { menuTarget } from '../actions/menu.js';
import type { TimeoutOptions } from '../actions/options.js';
import { takesEffect } from '../engine/effect.js';
import { waitForUnblocked } from '../engine/modality.js';
import type { Scope } from '../engine/target.js';
import { waitForElement } from '../engine/wait.js';
import { Locator } from '../locators/locator.js';
import type { UiNode } from '../model/node.js';
import { refuseWindowless } from '../model/states.js';
import { asLiteral } from '../model/text.js';
import { textMatcher } from '../model/text-match.js';
import type { SeatWindow } from '../model/window.js';
import type { SeatClient } from '../seat/client.js';
import type { Capability } from '../seat/protocol.js';
import { optionsCode, type TextOptions } from '../selectors/steps/finder.js';
import type { MenuArguments } from '../selectors/steps/menu.js';
import { mainWindow, pickWindows } from '../selectors/steps/refiners.js';

export interface WindowOptions extends TextOptions {
  title?: string | RegExp;
}

interface Change {
  needs?: Capability;
  /** A person cannot do it while a modal dialog is open. */
  isBlockedByModal?: boolean;
  request(seat: SeatClient, window: number): Promise<unknown>;
  /** What is wrong with the window until the change has been made. */
  pending?(window: SeatWindow, seat: SeatClient): string | undefined;
}

/** Of each side of the screen. A title bar takes some of it, and a terminal rounds its size to whole characters. */
const MAXIMIZED_SHARE = 0.85;

function isLastOfItsApp(seat: SeatClient, id: number): boolean {
  const others = [...seat.windows, ...seat.foreign].filter((each) => each.id !== id && each.parent === null);
  return !others.some(({ pid }) => pid === seat.window(id)?.pid);
}

/** A locator for a whole window. */
export class Window extends Locator {
  #pinned: number | undefined;

  /** @internal */
  static matching(scope: Scope, { title, exact }: WindowOptions): Window {
    if (title === undefined) return new Window({ scope, query: [mainWindow()] });
    const matches = textMatcher(title, exact);
    const pick = (windows: UiNode[]): UiNode[] => windows.filter((node) => matches(node.window.title));
    return new Window({ scope, query: [pickWindows(`window(${optionsCode({ title, exact })})`, pick)] });
  }

  /** @internal */
  static pinned(scope: Scope, { id, title }: SeatWindow): Window {
    const pick = (windows: UiNode[]): UiNode[] => windows.filter((node) => node.window.id === id);
    const window = new Window({ scope, query: [pickWindows(`window({ title: ${asLiteral(title)} })`, pick)] });
    window.#pinned = id;
    return window;
  }

  /** As `app.menu`, in this window's menu bar. */
  menu(...path: MenuArguments): Locator {
    const { scope, query } = Locator.targetOf(this);
    return new Locator(menuTarget(scope, query, path));
  }

  /** The title that the compositor knows. */
  title(options: TimeoutOptions = {}): Promise<string> {
    // Listing the person's windows must not take them up.
    const foreign = Locator.targetOf(this).scope.context.seat.client.foreign.find(({ id }) => id === this.#pinned);
    if (foreign) return Promise.resolve(foreign.title);
    return this.perform('title', 'Read title', options, async (target, progress) => {
      return (await waitForElement(target, progress)).window.title;
    });
  }

  /** Asks the app to close the window, as its close button would. The app may ask back, or refuse. */
  close(options: TimeoutOptions = {}): Promise<void> {
    return this.#change('close', 'Close window', options, {
      isBlockedByModal: true,
      request: (seat, window) => {
        if (Locator.targetOf(this).scope.isAttached && isLastOfItsApp(seat, window))
          throw new Error('It is the last window of an app that hands has not started, and hands closes no such app.');
        return seat.request('close', { window });
      },
    });
  }

  /** Raises the window and gives it the keyboard. On a live desktop, the person sees nothing raised. */
  activate(options: TimeoutOptions = {}): Promise<void> {
    return this.#change('activate', 'Activate window', options, {
      request: (seat, window) => seat.request('activate', { window }),
    });
  }

  /** An error if the app does not take that size, as when it is below the window's minimum. */
  resize(width: number, height: number, options: TimeoutOptions = {}): Promise<void> {
    return this.#change('resize', `Resize window to ${width}x${height}`, options, {
      needs: 'resize',
      request: (seat, window) => {
        if (![width, height].every((side) => Number.isInteger(side) && side > 0))
          throw new Error(`The width and the height must be whole numbers, not ${JSON.stringify([width, height])}.`);
        return seat.request('resize', { window, width, height });
      },
      pending: ({ bounds }) =>
        bounds.width === width && bounds.height === height
          ? undefined
          : `was asked to be ${width}x${height}, but its app made it ${bounds.width}x${bounds.height}`,
    });
  }

  maximize(options: TimeoutOptions = {}): Promise<void> {
    return this.#change('maximize', 'Maximize window', options, {
      needs: 'resize',
      request: (seat, window) => seat.request('maximize', { window }),
      pending: ({ maximized, bounds: { width, height } }, { screen }) =>
        maximized && Math.min(width / screen.width, height / screen.height) >= MAXIMIZED_SHARE
          ? undefined
          : `was not maximized by its app, and is ${width}x${height}`,
    });
  }

  #change(method: string, title: string, options: TimeoutOptions, change: Change): Promise<void> {
    return this.perform(method, title, options, async (target, progress) => {
      const { context } = target.scope;
      const { client } = context.seat;
      if (change.needs && !client.can(change.needs))
        throw new Error(`A live desktop cannot ${method} a window: its layout is the person's.`);
      const root = change.isBlockedByModal
        ? await waitForUnblocked(target, progress)
        : await waitForElement(target, progress);
      refuseWindowless(root);
      const { window } = root;
      await change.request(client, window.id);
      context.activity.expectPaint(window.pid);
      let pending: string | undefined;
      await takesEffect(context, progress, async () => {
        await context.activity.acknowledge(window.pid);
        pending = change.pending?.(client.window(window.id) ?? window, client);
        return pending === undefined;
      });
      if (pending) throw new Error(`The window "${window.title}" ${pending}.`);
    });
  }
}
