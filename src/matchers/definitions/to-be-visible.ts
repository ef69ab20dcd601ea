import type { TimeoutOptions } from '../../actions/options.js';
import { stateMatcher } from '../matcher.js';
import { visibility } from '../state.js';

/** The options of `toBeVisible`. */
export interface ToBeVisibleOptions extends TimeoutOptions {
  /** With `false`, the element has to be hidden or absent. The default is `true`. */
  visible?: boolean;
}

/**
 * Ensures that the locator matches an element that is visible. As in Playwright, an element counts as visible even if
 * it is scrolled out of view, transparent or covered by another.
 *
 * @example
 * ```ts
 * await expect(app.getByRole('dialog')).toBeVisible();
 * ```
 */
export const toBeVisible = stateMatcher<ToBeVisibleOptions>({
  options: ['visible'],
  condition: ({ visible = true }) => visibility(visible),
  agent: { visible: {} },
  inspector: { label: 'Visible', optionsFor: () => ({}) },
});
