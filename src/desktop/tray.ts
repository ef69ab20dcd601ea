import { createTarget } from '../actions/menu.js';
import type { TimeoutOptions } from '../actions/options.js';
import { TRAY_ACTIONS } from '../actions/tray.js';
import type { Scope } from '../engine/target.js';
import { Locator } from '../locators/locator.js';
import type { MenuArguments, TextOptions } from '../selectors/options.js';
import { step } from '../selectors/query.js';

/**
 * A locator for a tray icon. It has all the methods of `Locator`. The icon has the role `button`, and counts as hidden
 * while its status is `'passive'`.
 */
export class TrayItem extends Locator {
  /** Returns a locator for a command in the icon's menu. It works like `app.menu`. */
  menu(...path: MenuArguments): Locator {
    return this.narrow(step('menu', ...path));
  }

  /** Does what a left click on the icon does. If the icon has only a menu, that opens the menu. */
  activate(options: TimeoutOptions = {}): Promise<void> {
    return this.perform(TRAY_ACTIONS.activate, options);
  }

  /** Returns the icon's title. */
  title(options: TimeoutOptions = {}): Promise<string> {
    return this.perform(TRAY_ACTIONS.title, options);
  }

  /** Returns the heading and the text of the icon's tooltip, each on its own line. */
  tooltip(options: TimeoutOptions = {}): Promise<string> {
    return this.perform(TRAY_ACTIONS.tooltip, options);
  }

  /** Returns the icon's status. A passive icon is hidden, but you can still use it. */
  status(options: TimeoutOptions = {}): Promise<'active' | 'passive' | 'needs-attention'> {
    return this.perform(TRAY_ACTIONS.status, options);
  }
}

/** The desktop's system tray, which hosts StatusNotifierItem icons. See docs/desktop.md#tray. */
export class Tray {
  readonly #scope: Scope;

  /** @internal */
  constructor(scope: Scope) {
    this.#scope = scope;
  }

  /**
   * Returns a locator for the icon with the given title, or with that id if it has no title. A string matches a
   * substring, ignoring case, unless `exact` is set. Without a title, the locator matches any icon.
   *
   * @example
   * ```ts
   * await desktop.tray.item('My Agent').menu('Preferences...').click();
   * ```
   */
  item(title?: string | RegExp, options: TextOptions = {}): TrayItem {
    return new TrayItem(createTarget(this.#scope, [step('trayItem', title, options)]));
  }
}
