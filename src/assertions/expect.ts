import { expect as base, type Expect } from '@playwright/test';
import { App } from '../desktop/app.js';
import { Locator } from '../locators/locator.js';
import { browserMatchers } from './browser-matchers.js';
import { matchers } from './matchers.js';

/** Sends our locators and apps to our matchers, and all else, Playwright's own locators too, to Playwright's. */
function route(ours: Expect, theirs: Expect): Expect {
  return new Proxy(theirs, {
    apply: (_, __, [actual, message]) =>
      (actual instanceof Locator || actual instanceof App ? ours : theirs)(actual, message),
    get(target, key) {
      if (key === 'soft') return route(ours.soft, theirs.soft);
      if (key === 'configure' || key === 'extend') {
        return (argument: never) => route(ours[key](argument), theirs[key](argument));
      }
      return Reflect.get(target, key);
    },
  });
}

// Without the empty `extend`, new matcher names would leak into Playwright's own `expect`.
export const expect = route(base.extend({}).extend({ ...browserMatchers, ...matchers }), base.extend({})) as Expect<
  typeof matchers
>;
