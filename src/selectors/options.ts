// The options of the methods that make locators.

import type { TextPattern } from '../model/text-match.js';

export interface TextOptions {
  /** Match the whole text, in its own case. Ignored for a regular expression. */
  exact?: boolean;
}

export interface RoleOptions extends TextOptions {
  name?: string | RegExp;
  description?: string | RegExp;
  checked?: boolean;
  disabled?: boolean;
  expanded?: boolean;
  pressed?: boolean;
  selected?: boolean;
  /** Also match what is in closed menus and on other tabs, where the toolkit lists it. */
  includeHidden?: boolean;
}

export interface ScreenTextOptions extends TextOptions {
  /** One of Tesseract's codes, such as `deu` or `eng+rus`. The default is the option `ocrLanguage`. */
  language?: string;
}

export interface ImageOptions {
  /** The least score that counts as a match, from 0 to 1. The default is 0.8. */
  threshold?: number;
  /** The scale of the screen that it was taken on. By default the screen's own is tried, and then 1, 2 and 1.5. */
  scale?: number;
}

export interface DistanceOptions {
  /** In pixels between the two elements' edges. The default is 50 for `near`, and otherwise none. */
  maxDistance?: number;
}

export interface MenuOptions {
  /** By default a menu bar that shows is opened by the `pointer`, and otherwise the `exported` menu is used. */
  via?: 'pointer' | 'exported';
}

export type MenuArguments = TextPattern[] | [...TextPattern[], MenuOptions];

export interface WindowOptions extends TextOptions {
  title?: string | RegExp;
}

/** A desktop's choices have no values apart from their labels, so `value` is the same as `label`. */
export type Choice = string | { label?: string; value?: string; index?: number };
