// The options and results of App's methods.

import type { TimeoutOptions } from '../actions/options.js';

/** The result of `app.waitForExit` and `desktop.run`. */
export interface ExitResult {
  /** The exit code. It is null if a signal ended the app, or if any of its processes crashed. */
  code: number | null;
  /** The signal that ended the app, or null if it exited by itself. */
  signal: NodeJS.Signals | null;
  /** The app's standard output. hands keeps at least the last 4 million characters. */
  stdout: string;
  /** The app's standard error. hands keeps at least the last 4 million characters. */
  stderr: string;
}

/** An action that a GTK app exports over D-Bus, as `app.actions` returns it. */
export interface ExportedAction {
  /** The name with its prefix, such as `app.quit` or `win.save`. */
  name: string;
  /** Whether the action can be activated now. */
  enabled: boolean;
  /** The D-Bus signature of the action's parameter, if it takes one. */
  parameterType?: string;
  /** The action's current state, if it has one. */
  state?: unknown;
}

/** The options of `app.keybinding`. */
export interface KeybindingOptions extends TimeoutOptions {
  /** This must be `true` to run a keybinding that the app marks as dangerous, or one that quits the app. */
  confirm?: boolean;
  /** The scope of the keybinding. You need it only if the id is bound in both scopes. */
  scope?: 'focused' | 'global';
  /** Makes the call fail unless the keybinding has these keys, such as `ctrl-n`. */
  chord?: string;
}

/** The options of `app.addLocatorHandler`. */
export interface LocatorHandlerOptions {
  /** How many times the handler may run. By default there is no limit. */
  times?: number;
  /** With `true`, hands does not wait for the locator to be hidden after the handler has run. */
  noWaitAfter?: boolean;
}
