import { HandsError } from '../base/errors.js';
import { runOperation } from '../engine/operation.js';
import type { Scope } from '../engine/target.js';
import type { BoundShortcut } from '../session/shell/portal-shortcuts.js';
import type { Backend } from './backend.js';

/**
 * A shortcut that an app has registered with the portal, and that works whichever window has the focus. See
 * docs/desktop.md#global-shortcuts.
 */
export class GlobalShortcut {
  /** The id that the app has given it. */
  readonly id: string;
  /** What the app tells the user that it does. */
  readonly description: string;
  /** The keys that the app has proposed, such as `Control+Alt+k`. Pressing them activates the shortcut. */
  readonly keys: string | undefined;
  readonly #scope: Scope;
  readonly #backend: Backend;
  readonly #bound: BoundShortcut;

  /** @internal */
  constructor(scope: Scope, backend: Backend, bound: BoundShortcut) {
    this.#scope = scope;
    this.#backend = backend;
    this.#bound = bound;
    this.id = bound.id;
    this.description = bound.description;
    this.keys = bound.keys;
  }

  /** Tells the app that the shortcut was pressed and released. This also works for one that has no keys. */
  activate(options?: never): Promise<void> {
    const { shell, input } = this.#backend;
    const call = {
      api: 'globalShortcut.activate',
      title: 'Activate shortcut',
      subject: this.id,
      optionNames: [],
      options,
    };
    return runOperation(this.#scope, call, async () => {
      this.#scope.check();
      if (!shell.portal?.shortcuts.bound.includes(this.#bound))
        throw new HandsError('not_found', 'Its app has given the shortcut up.');
      for (const isDown of [true, false]) await input.sendCommand(this.#bound.pid, () => this.#bound.signal(isDown));
    });
  }
}
