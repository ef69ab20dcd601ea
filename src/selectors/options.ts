// The options of the methods that make locators.

import type { TextPattern } from '../model/text-match.js';

/** The option of the methods that locate something by a text. */
export interface TextOptions {
  /** Requires a string to match the whole text, including its case. It is ignored for a regular expression. */
  exact?: boolean;
}

/** The options of `getByRole`. An element has to meet all that are given. */
export interface RoleOptions extends TextOptions {
  /** Matches the accessible name. A row that has no name matches by the names of its cells. */
  name?: string | RegExp;
  /** Matches the accessible description, which is often the tooltip. */
  description?: string | RegExp;
  /** Matches only checked elements if it is `true`, and only unchecked ones if it is `false`. */
  checked?: boolean;
  /** Matches only disabled elements if it is `true`, and only enabled ones if it is `false`. */
  disabled?: boolean;
  /** Matches only expanded elements if it is `true`, and only collapsed ones if it is `false`. */
  expanded?: boolean;
  /** Matches headings by their level, and the items of a tree or a nested list by their depth. Both count from 1. */
  level?: number;
  /** Matches toggle buttons by whether they are pressed. */
  pressed?: boolean;
  /** Matches elements such as tabs, rows and list items by whether they are selected. */
  selected?: boolean;
  /** Also matches hidden elements, such as those in closed menus and on other tabs, if the toolkit exposes them. */
  includeHidden?: boolean;
}

/** The options of `getByText` and `getByScreenText`. */
export interface ScreenTextOptions extends TextOptions {
  /** The language for OCR, as a Tesseract code such as `deu` or `eng+rus`. The default is the option `ocrLanguage`. */
  language?: string;
}

/** The options of `getByImage`. */
export interface ImageOptions {
  /** The lowest score that counts as a match, from 0 to 1. The default is 0.8. */
  threshold?: number;
  /**
   * The scale of the screen on which the image was captured. By default, hands tries the scale of the current screen,
   * and then 1, 2 and 1.5.
   */
  scale?: number;
}

/** The options of `near`, `leftOf`, `rightOf`, `above` and `below`. */
export interface DistanceOptions {
  /**
   * The greatest distance between the edges of the two elements, in logical pixels. The default is 50 for `near`. The
   * other methods have no limit by default.
   */
  maxDistance?: number;
}

/** The options of the `menu` methods, which follow the path. */
export interface MenuOptions {
  /**
   * With `'pointer'`, hands opens the menus by clicking. With `'exported'`, it uses the menu that the app exports over
   * D-Bus. By default, it clicks if the window shows a menu bar. See docs/desktop.md#exported-menus.
   */
  via?: 'pointer' | 'exported';
}

/** The path to a menu command, optionally followed by options. Each part is a whole name or a regular expression. */
export type MenuArguments = TextPattern[] | [...TextPattern[], MenuOptions];

/** The options of `app.window`. */
export interface WindowOptions extends TextOptions {
  /** Matches the window's title. A string matches a substring, ignoring case, unless `exact` is set. */
  title?: string | RegExp;
}

/** An item for `locator.selectOption`. A string is the item's whole label. */
export type Choice = string | ChoiceOptions;

/** An item for `locator.selectOption`, identified by its label or its position. */
export interface ChoiceOptions {
  /** The item's whole label. */
  label?: string;
  /** This means the same as `label`, because the items of a desktop app have no separate values. */
  value?: string;
  /** The item's position among the visible items, counting from 0. It is an error in a table with several columns. */
  index?: number;
}
