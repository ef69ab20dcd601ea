import type { TimeoutOptions } from '../actions/options.js';

/** The options of the matchers that compare a text. */
export interface TextAssertionOptions extends TimeoutOptions {
  /** Whether upper and lower case count as the same. If it is given, it also replaces a regular expression's flag `i`. */
  ignoreCase?: boolean;
}
