import type { TimeoutOptions } from '../../actions/options.js';
import { HandsError } from '../../base/errors.js';
import type { UiNode } from '../../model/node.js';
import { reaches, rounded, ViewportShares } from '../../selectors/viewport.js';
import { type Condition, type Finding, ofElement } from '../condition.js';
import { stateMatcher } from '../matcher.js';

/** The options of `toBeInViewport`. */
export interface ToBeInViewportOptions extends TimeoutOptions {
  /** The least share of the element's area that has to show, from 0 to 1. By default any part will do. */
  ratio?: number;
}

function inViewport(ratio = 0): Condition {
  if (!(ratio >= 0 && ratio <= 1))
    throw new HandsError('invalid_argument', `The ratio must be from 0 to 1, not ${ratio}.`);
  const shares = new ViewportShares(ratio);
  const test = (node: UiNode): Finding => {
    const share = shares.get(node);
    if (share instanceof HandsError) throw share;
    return { holds: reaches(share, ratio), received: `viewport ratio ${rounded(share)}` };
  };
  const expected = ratio > 0 ? `at least ${ratio} of it in the viewport` : 'in the viewport';
  return {
    ...ofElement(expected, test, { whenAbsent: false }),
    isAboutViewport: true,
    inspect: (matches, gaps) => shares.ask(matches, gaps),
  };
}

/**
 * Ensures that at least a part of the element is on the screen, and is neither scrolled out of view nor cut off by a
 * container.
 *
 * @example
 * ```ts
 * await expect(app.getByText('Row 500')).toBeInViewport({ ratio: 1 });
 * ```
 */
export const toBeInViewport = stateMatcher<ToBeInViewportOptions>({
  options: ['ratio'],
  condition: ({ ratio }) => inViewport(ratio),
  agent: null,
  inspector: null,
});
