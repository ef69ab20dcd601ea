import type { Role } from '../model/roles.js';
import {
  byImage,
  byScreenText,
  byTextOrPixels,
  type ImageOptions,
  type ScreenTextOptions,
} from '../selectors/pixels/pixel-steps.js';
import type { Selector } from '../selectors/query.js';
import { byLabel, byPlaceholder } from '../selectors/steps/by-label.js';
import { byRole, type RoleOptions } from '../selectors/steps/by-role.js';
import { byTestId } from '../selectors/steps/by-test-id.js';
import type { TextOptions } from '../selectors/steps/finder.js';
import { byIndex } from '../selectors/steps/indexed.js';
import type { Locator } from './locator.js';

/** An app, a window or an element: something to find elements in. */
export abstract class Searchable {
  /** @internal */
  protected abstract narrow(selector: Selector): Locator;

  /** Leaves out hidden elements, but not those that are only scrolled away. */
  getByRole(role: Role, options?: RoleOptions): Locator {
    return this.narrow(byRole(role, options));
  }

  /** Matches an element's text, or its name if it has no text. Leaves out hidden elements. Reads the screen where a window has no tree. */
  getByText(text: string | RegExp, options?: ScreenTextOptions): Locator {
    return this.narrow(byTextOrPixels(text, options));
  }

  /** Reads the screen by OCR, also where there is a tree. */
  getByScreenText(text: string | RegExp, options?: ScreenTextOptions): Locator {
    return this.narrow(byScreenText(text, options));
  }

  /** Matches what looks like a PNG, given as its bytes or as a path from the config's folder. */
  getByImage(image: string | Uint8Array, options?: ImageOptions): Locator {
    return this.narrow(byImage(image, options));
  }

  /** Gives the field that has this label or name. Never the label itself. */
  getByLabel(text: string | RegExp, options?: TextOptions): Locator {
    return this.narrow(byLabel(text, options));
  }

  getByPlaceholder(text: string | RegExp, options?: TextOptions): Locator {
    return this.narrow(byPlaceholder(text, options));
  }

  /** Only for what the trace viewer's picker gives: `'#button-7'` is `getByRole('button').nth(7)`. */
  locator(selector: string): Locator {
    return this.narrow(byIndex(selector));
  }

  /** Matches the accessible id. An error if the toolkit exposes none. */
  getByTestId(id: string | RegExp): Locator {
    return this.narrow(byTestId(id));
  }
}
