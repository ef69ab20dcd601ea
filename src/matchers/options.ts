import type { TimeoutOptions } from '../actions/options.js';

/** The options of the matchers that compare a text. */
export interface TextAssertionOptions extends TimeoutOptions {
  /** Whether upper and lower case count as the same. It overrides the flag `i` of a regular expression. */
  ignoreCase?: boolean;
}

/** The options of `toHaveText` and `toContainText`. */
export interface ShownTextAssertionOptions extends TextAssertionOptions {
  /** This option is accepted but has no effect, because hands always compares the text that shows. */
  useInnerText?: boolean;
}
