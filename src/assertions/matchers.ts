import type { ExpectMatcherState, MatcherReturnType } from '@playwright/test';
import { validateOptions } from '../base/options.js';
import { type Condition, waitForCondition } from '../conditions/condition.js';
import * as state from '../conditions/state.js';
import * as text from '../conditions/text.js';
import { inViewport } from '../conditions/viewport.js';
import { Window } from '../desktop/window.js';
import { Locator } from '../locators/locator.js';
import { assertionCall } from '../locators/operation.js';
import type { TimeoutOptions } from '../locators/pointer.js';
import type { Role } from '../tree/node.js';
import { toMatchAriaSnapshot } from './aria-matcher.js';
import { toPassAccessibilityAudit } from './audit-matcher.js';
import { messageFrom } from './message.js';
import { toHaveScreenshot } from './screenshot-matcher.js';

type Pattern = string | RegExp;
type CaseOptions = TimeoutOptions & { ignoreCase?: boolean };
type This = ExpectMatcherState;
type Result = Promise<MatcherReturnType>;

const OWN_OPTIONS: Record<string, string[]> = {
  toBeVisible: ['visible'],
  toBeAttached: ['attached'],
  toBeEnabled: ['enabled'],
  toBeChecked: ['checked', 'indeterminate'],
  toBeEditable: ['editable'],
  toBeInViewport: ['ratio'],
  toHaveText: ['ignoreCase'],
  toContainText: ['ignoreCase'],
  toHaveAccessibleName: ['ignoreCase'],
  toHaveAccessibleDescription: ['ignoreCase'],
};

async function assert(
  { isNot, timeout: defaultTimeout }: ExpectMatcherState,
  call: string,
  locator: Locator,
  condition: Condition,
  options: TimeoutOptions = {},
): Result {
  const name = call.replace(/\(.*/, '');
  validateOptions(name, options, ['timeout', ...(OWN_OPTIONS[name] ?? [])]);
  const { timeout = defaultTimeout } = options;
  if (!(locator instanceof Locator)) throw new Error(`${call} takes a locator, such as app.window(), and not an App.`);
  const outcome = await waitForCondition(Locator.targetOf(locator), condition, {
    isNot,
    timeout,
    call: assertionCall(name, `${locator}`),
  });
  const lines = [
    `expect(locator).${isNot ? 'not.' : ''}${call} failed\n`,
    `Locator:  ${locator}`,
    `Expected: ${isNot ? 'not ' : ''}${condition.expected}`,
    outcome.received !== undefined && `Received: ${outcome.received}`,
    outcome.timedOut && `Timeout:  ${timeout}ms`,
    outcome.problem && `Error: ${outcome.problem}`,
    outcome.callLog,
  ];
  return { pass: outcome.isMet !== isNot, message: messageFrom(lines) };
}

export const matchers = {
  toHaveScreenshot,
  toMatchAriaSnapshot,
  toPassAccessibilityAudit,
  toBeVisible(this: This, locator: Locator, options?: TimeoutOptions & { visible?: boolean }): Result {
    return assert(this, 'toBeVisible()', locator, state.visible(options?.visible), options);
  },
  toBeHidden(this: This, locator: Locator, options?: TimeoutOptions): Result {
    return assert(this, 'toBeHidden()', locator, state.visible(false), options);
  },
  toBeAttached(this: This, locator: Locator, options?: TimeoutOptions & { attached?: boolean }): Result {
    return assert(this, 'toBeAttached()', locator, state.attached(options?.attached), options);
  },
  toBeEnabled(this: This, locator: Locator, options?: TimeoutOptions & { enabled?: boolean }): Result {
    return assert(this, 'toBeEnabled()', locator, state.enabled(options?.enabled), options);
  },
  toBeDisabled(this: This, locator: Locator, options?: TimeoutOptions): Result {
    return assert(this, 'toBeDisabled()', locator, state.enabled(false), options);
  },
  toBeChecked(
    this: This,
    locator: Locator,
    options?: TimeoutOptions & { checked?: boolean; indeterminate?: boolean },
  ): Result {
    if (options?.indeterminate && options.checked === false)
      throw new Error('toBeChecked cannot take both indeterminate and checked: false.');
    const wanted = options?.indeterminate ? 'mixed' : (options?.checked ?? true);
    return assert(this, 'toBeChecked()', locator, state.checked(wanted), options);
  },
  toBeFocused(this: This, locator: Locator, options?: TimeoutOptions): Result {
    return assert(this, 'toBeFocused()', locator, state.focused(), options);
  },
  toBeEditable(this: This, locator: Locator, options?: TimeoutOptions & { editable?: boolean }): Result {
    return assert(this, 'toBeEditable()', locator, state.editable(options?.editable), options);
  },
  toBeEmpty(this: This, locator: Locator, options?: TimeoutOptions): Result {
    return assert(this, 'toBeEmpty()', locator, text.empty(), options);
  },
  toBeInViewport(this: This, locator: Locator, options?: TimeoutOptions & { ratio?: number }): Result {
    return assert(this, 'toBeInViewport()', locator, inViewport(options?.ratio), options);
  },
  toHaveText(this: This, locator: Locator, expected: Pattern | Pattern[], options?: CaseOptions): Result {
    return assert(
      this,
      'toHaveText(expected)',
      locator,
      text.hasText(expected, { ignoreCase: options?.ignoreCase }),
      options,
    );
  },
  toContainText(this: This, locator: Locator, expected: Pattern | Pattern[], options?: CaseOptions): Result {
    const condition = text.hasText(expected, { ignoreCase: options?.ignoreCase, substring: true });
    return assert(this, 'toContainText(expected)', locator, condition, options);
  },
  toHaveValue(this: This, locator: Locator, expected: Pattern, options?: TimeoutOptions): Result {
    return assert(this, 'toHaveValue(expected)', locator, text.hasValue(expected), options);
  },
  toHaveCount(this: This, locator: Locator, expected: number, options?: TimeoutOptions): Result {
    return assert(this, 'toHaveCount(expected)', locator, state.hasCount(expected), options);
  },
  toHaveRole(this: This, locator: Locator, expected: Role, options?: TimeoutOptions): Result {
    return assert(this, 'toHaveRole(expected)', locator, state.hasRole(expected), options);
  },
  toHaveAccessibleName(this: This, locator: Locator, expected: Pattern, options?: CaseOptions): Result {
    const condition = text.hasName(expected, { ignoreCase: options?.ignoreCase });
    return assert(this, 'toHaveAccessibleName(expected)', locator, condition, options);
  },
  toHaveAccessibleDescription(this: This, locator: Locator, expected: Pattern, options?: CaseOptions): Result {
    const condition = text.hasDescription(expected, { ignoreCase: options?.ignoreCase });
    return assert(this, 'toHaveAccessibleDescription(expected)', locator, condition, options);
  },
  toHaveTitle(this: This, window: Window, expected: Pattern, options?: TimeoutOptions): Result {
    if (!(window instanceof Window))
      throw new Error('toHaveTitle can only be used with a Window, as from app.window().');
    return assert(this, 'toHaveTitle(expected)', window, text.hasTitle(expected), options);
  },
};
