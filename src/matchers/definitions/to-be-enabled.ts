import type { TimeoutOptions } from '../../actions/options.js';
import { isEnabled } from '../../model/states.js';
import { stateMatcher } from '../matcher.js';
import { stateCondition } from '../state.js';

/** The options of `toBeEnabled`. */
export interface ToBeEnabledOptions extends TimeoutOptions {
  /** With `false`, the element has to be disabled. The default is `true`. */
  enabled?: boolean;
}

/**
 * Ensures that the element is enabled. It fails both ways where the toolkit does not report that state.
 *
 * @example
 * ```ts
 * await expect(app.getByRole('button', { name: 'Save' })).toBeEnabled();
 * ```
 */
export const toBeEnabled = stateMatcher<ToBeEnabledOptions>({
  options: ['enabled'],
  condition: ({ enabled = true }) => stateCondition(['enabled', 'disabled'], isEnabled, enabled),
  agent: { enabled: {} },
  inspector: null,
});
