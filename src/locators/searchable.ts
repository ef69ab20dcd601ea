import type { Role } from '../model/roles.js';
import type { ImageOptions, RoleOptions, ScreenTextOptions, TextOptions } from '../selectors/options.js';
import { type Step, step } from '../selectors/query.js';

/**
 * An app, a window or an element in which you can find elements. `App` and `Locator` both have these methods. Each
 * returns a locator at once, and the search happens when that locator is used.
 *
 * A string matches any part of a text, ignoring case, unless you pass `exact: true`. See docs/reference.md#locators.
 */
export abstract class Searchable<Found> {
  /** @internal */
  protected abstract narrow(step: Step): Found;

  /**
   * Locates elements by their ARIA role, and optionally by their name, description and states. It leaves out hidden
   * elements, but not those that are only scrolled out of view. An unknown role is an error. See
   * docs/reference.md#roles.
   *
   * @example
   * ```ts
   * await app.getByRole('button', { name: 'Save' }).click();
   * await expect(app.getByRole('checkbox', { checked: true })).toHaveCount(2);
   * ```
   */
  getByRole(role: Role, options?: RoleOptions): Found {
    return this.narrow(step('getByRole', role, options));
  }

  /**
   * Locates elements by their own text, or by their name if they have no text. The text of a field is its content. It
   * leaves out hidden elements, but not those that are only scrolled out of view.
   *
   * If the accessibility tree has no match, or the window has no tree, it uses OCR to find text that the app only
   * paints. See docs/pixels.md#when-pixels-are-used.
   *
   * @example
   * ```ts
   * await expect(app.getByText(/\d+ files copied/)).toBeVisible();
   * ```
   */
  getByText(text: string | RegExp, options?: ScreenTextOptions): Found {
    return this.narrow(step('getByText', text, options));
  }

  /**
   * Locates text on the screen by OCR, even if the window has an accessibility tree. See docs/pixels.md#text.
   *
   * @example
   * ```ts
   * await app.getByRole('tabpanel').getByScreenText('Start').click();
   * ```
   */
  getByScreenText(text: string | RegExp, options?: ScreenTextOptions): Found {
    return this.narrow(step('getByScreenText', text, options));
  }

  /**
   * Locates the parts of the screen that look like a PNG. Give the PNG as bytes, or as a path relative to the config
   * file's folder. See docs/pixels.md#images.
   *
   * @example
   * ```ts
   * await app.getByImage('icons/print.png').click();
   * ```
   */
  getByImage(image: string | Uint8Array, options?: ImageOptions): Found {
    return this.narrow(step('getByImage', image, options));
  }

  /**
   * Locates a control by its label. It matches the control, and never the label itself.
   *
   * A field, range, check box, radio button, list or table matches by its label or its name, or else by the text that
   * lies before or above it. Any other element matches only by a label that the app has associated with it. If none of
   * these matches is visible, an element of a web page also matches by its `aria-label` or a similar attribute. Hidden
   * elements match only if no visible element does.
   *
   * @example
   * ```ts
   * await app.getByLabel('Street').fill('Main Street 1');
   * ```
   */
  getByLabel(text: string | RegExp, options?: TextOptions): Found {
    return this.narrow(step('getByLabel', text, options));
  }

  /**
   * Locates a field by its placeholder text. Hidden fields match only if no visible field does.
   *
   * @example
   * ```ts
   * await app.getByPlaceholder('Search').fill('tea');
   * ```
   */
  getByPlaceholder(text: string | RegExp, options?: TextOptions): Found {
    return this.narrow(step('getByPlaceholder', text, options));
  }

  /**
   * Locates an element by a selector from the trace viewer's picker. `'#button-7'` means the same as
   * `getByRole('button').nth(7)`. There are no other selectors.
   */
  locator(selector: string): Found {
    return this.narrow(step('locator', selector));
  }

  /**
   * Locates elements by their accessible id. A string must match the whole id. Using the locator is an error if the
   * toolkit exposes no ids. See docs/toolkits.md.
   *
   * @example
   * ```ts
   * await app.getByTestId('save').click();
   * ```
   */
  getByTestId(id: string | RegExp): Found {
    return this.narrow(step('getByTestId', id));
  }
}
