import { createTarget } from '../actions/menu.js';
import type { TimeoutOptions } from '../actions/options.js';
import { TRAY_ACTIONS } from '../actions/tray.js';
import type { Scope } from '../engine/target.js';
import { Locator } from '../locators/locator.js';
import type { TrayFacts } from '../model/node.js';
import type { MenuArguments, TextOptions } from '../selectors/options.js';
import { step } from '../selectors/query.js';

/** A locator for a tray icon. It has the role `button`, and is hidden while its status is `passive`. */
export class TrayItem extends Locator {
  /** As `app.menu`, in the icon's menu. */
  menu(...path: MenuArguments): Locator {
    return this.narrow(step('menu', ...path));
  }

  /** What a left click does. */
  activate(options: TimeoutOptions = {}): Promise<void> {
    return this.perform(TRAY_ACTIONS.activate, options);
  }

  title(options: TimeoutOptions = {}): Promise<string> {
    return this.perform(TRAY_ACTIONS.title, options);
  }

  /** Its heading and its text, a line each. */
  tooltip(options: TimeoutOptions = {}): Promise<string> {
    return this.perform(TRAY_ACTIONS.tooltip, options);
  }

  status(options: TimeoutOptions = {}): Promise<TrayFacts['status']> {
    return this.perform(TRAY_ACTIONS.status, options);
  }
}

export class Tray {
  readonly #scope: Scope;

  /** @internal */
  constructor(scope: Scope) {
    this.#scope = scope;
  }

  /** The icon with that title, matched as names are. Without one, any icon. */
  item(title?: string | RegExp, options: TextOptions = {}): TrayItem {
    return new TrayItem(createTarget(this.#scope, [step('trayItem', title, options)]));
  }
}
