import type { Role } from '../model/roles.js';
import type { ImageOptions, RoleOptions, ScreenTextOptions, TextOptions } from '../selectors/options.js';
import { type Step, step } from '../selectors/query.js';

/** An app, a window or an element: something to find elements in. */
export abstract class Searchable<Found> {
  /** @internal */
  protected abstract narrow(step: Step): Found;

  /** Leaves out hidden elements, but not those that are only scrolled away. */
  getByRole(role: Role, options?: RoleOptions): Found {
    return this.narrow(step('getByRole', role, options));
  }

  /** Matches an element's text, or its name if it has no text. Leaves out hidden elements. Reads the screen where a window has no tree. */
  getByText(text: string | RegExp, options?: ScreenTextOptions): Found {
    return this.narrow(step('getByText', text, options));
  }

  /** Reads the screen by OCR, also where there is a tree. */
  getByScreenText(text: string | RegExp, options?: ScreenTextOptions): Found {
    return this.narrow(step('getByScreenText', text, options));
  }

  /** Matches what looks like a PNG, given as its bytes or as a path from the config's folder. */
  getByImage(image: string | Uint8Array, options?: ImageOptions): Found {
    return this.narrow(step('getByImage', image, options));
  }

  /** Gives the field that has this label or name. Never the label itself. */
  getByLabel(text: string | RegExp, options?: TextOptions): Found {
    return this.narrow(step('getByLabel', text, options));
  }

  getByPlaceholder(text: string | RegExp, options?: TextOptions): Found {
    return this.narrow(step('getByPlaceholder', text, options));
  }

  /** Only for what the trace viewer's picker gives: `'#button-7'` is `getByRole('button').nth(7)`. */
  locator(selector: string): Found {
    return this.narrow(step('locator', selector));
  }

  /** Matches the accessible id. An error if the toolkit exposes none. */
  getByTestId(id: string | RegExp): Found {
    return this.narrow(step('getByTestId', id));
  }
}
