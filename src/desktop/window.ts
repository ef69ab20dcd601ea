import type { TimeoutOptions } from '../actions/options.js';
import { WINDOW_ACTIONS } from '../actions/window.js';
import type { Scope } from '../engine/target.js';
import { Locator } from '../locators/locator.js';
import type { SeatWindow } from '../model/window.js';
import type { MenuArguments } from '../selectors/options.js';
import { step } from '../selectors/query.js';

/** A locator for a whole window. */
export class Window extends Locator {
  /** @internal */
  static pinned(scope: Scope, { id, title }: SeatWindow): Window {
    return new Window({ scope, query: [step('windowWithId', id, title)] });
  }

  /** As `app.menu`, in this window's menu bar. */
  menu(...path: MenuArguments): Locator {
    return this.narrow(step('menu', ...path));
  }

  /** The title that the compositor knows. */
  title(options: TimeoutOptions = {}): Promise<string> {
    const { scope, query } = Locator.targetOf(this);
    const isOwn = ({ id }: SeatWindow): boolean => query[0]?.method === 'windowWithId' && query[0].args[0] === id;
    // Listing the user's own windows must not attach to them.
    const foreign = scope.ports.windowManager.foreign.find(isOwn);
    return foreign ? Promise.resolve(foreign.title) : this.perform(WINDOW_ACTIONS.title, options);
  }

  /** Asks the app to close the window, as its close button would. The app may ask back, or refuse. */
  close(options: TimeoutOptions = {}): Promise<void> {
    return this.perform(WINDOW_ACTIONS.close, options);
  }

  /** Raises the window and gives it the keyboard. On a live desktop, the person sees nothing raised. */
  activate(options: TimeoutOptions = {}): Promise<void> {
    return this.perform(WINDOW_ACTIONS.activate, options);
  }

  /** An error if the app does not take that size, as when it is below the window's minimum. */
  resize(width: number, height: number, options: TimeoutOptions = {}): Promise<void> {
    return this.perform(WINDOW_ACTIONS.resize, width, height, options);
  }

  maximize(options: TimeoutOptions = {}): Promise<void> {
    return this.perform(WINDOW_ACTIONS.maximize, options);
  }
}
