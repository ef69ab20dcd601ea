import type { TimeoutOptions } from '../actions/options.js';
import { WINDOW_ACTIONS } from '../actions/window.js';
import type { Scope } from '../engine/target.js';
import { Locator } from '../locators/locator.js';
import type { SeatWindow, WindowState } from '../model/window.js';
import type { MenuArguments } from '../selectors/options.js';
import { step } from '../selectors/query.js';

/**
 * A locator for a whole window. It has all the methods of `Locator`. A window has no title bar unless its app draws
 * one.
 *
 * If several windows with the same title and size appear together, the first action in one of them activates each in
 * turn, because hands has no other way to distinguish them.
 */
export class Window extends Locator {
  /** @internal */
  protected override readonly owner = 'window';

  /** @internal */
  static pinned(scope: Scope, { id, title }: SeatWindow): Window {
    return new Window({ scope, query: [step('windowWithId', id, title)] });
  }

  /** Returns a locator for a command in this window's menu bar. It works like `app.menu`. */
  menu(...path: MenuArguments): Locator {
    return this.narrow(step('menu', ...path));
  }

  /** Returns the window's title, as the compositor knows it. */
  title(options: TimeoutOptions = {}): Promise<string> {
    const { scope, query } = Locator.targetOf(this);
    const isOwn = ({ id }: SeatWindow): boolean => query[0]?.method === 'windowWithId' && query[0].args[0] === id;
    // Listing the user's own windows must not attach to them.
    const foreign = scope.ports.windowManager.foreign.find(isOwn);
    return foreign ? Promise.resolve(foreign.title) : this.perform(WINDOW_ACTIONS.title, options);
  }

  /**
   * Asks the app to close the window, as its close button would. The app may ask for confirmation, or refuse.
   *
   * @example
   * ```ts
   * await app.window({ title: 'Preferences' }).close();
   * ```
   */
  close(options: TimeoutOptions = {}): Promise<void> {
    return this.perform(WINDOW_ACTIONS.close, options);
  }

  /** Raises the window and gives it the keyboard focus. On a live desktop, the user does not see it being raised. */
  activate(options: TimeoutOptions = {}): Promise<void> {
    return this.perform(WINDOW_ACTIONS.activate, options);
  }

  /**
   * Resizes the window to a size in logical pixels. It fails if the app does not take that size, for example because it
   * is below the window's minimum.
   *
   * @example
   * ```ts
   * await app.window().resize(800, 600);
   * ```
   */
  resize(width: number, height: number, options: TimeoutOptions = {}): Promise<void> {
    return this.perform(WINDOW_ACTIONS.resize, width, height, options);
  }

  /** Maximises the window, and fails if the app does not comply. */
  maximize(options: TimeoutOptions = {}): Promise<void> {
    return this.perform(WINDOW_ACTIONS.maximize, options);
  }

  /** Makes the window full screen, and fails if the app does not comply. */
  fullscreen(options: TimeoutOptions = {}): Promise<void> {
    return this.perform(WINDOW_ACTIONS.fullscreen, options);
  }

  /** Minimises the window with its dialogs. They and their elements are hidden until `restore` or `activate`. */
  minimize(options: TimeoutOptions = {}): Promise<void> {
    return this.perform(WINDOW_ACTIONS.minimize, options);
  }

  /**
   * Shows a minimised window as it was before. Any other window goes back to the size and the place that it had before
   * it was maximised or made full screen.
   */
  restore(options: TimeoutOptions = {}): Promise<void> {
    return this.perform(WINDOW_ACTIONS.restore, options);
  }

  /**
   * Moves the window's top left corner to a position on the screen. All of the window has to fit on the screen there.
   *
   * @example
   * ```ts
   * await app.window().moveTo(0, 0);
   * ```
   */
  moveTo(x: number, y: number, options: TimeoutOptions = {}): Promise<void> {
    return this.perform(WINDOW_ACTIONS.moveTo, x, y, options);
  }

  /**
   * Returns whether the window is minimised, maximised or full screen. `boundingBox` returns its place and its size.
   *
   * @example
   * ```ts
   * await app.window().press('F11');
   * await expect.poll(() => app.window().state()).toBe('fullscreen');
   * ```
   */
  state(options: TimeoutOptions = {}): Promise<WindowState> {
    return this.perform(WINDOW_ACTIONS.state, options);
  }
}
