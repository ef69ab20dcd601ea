// Runs an action in every toolkit. Where one cannot work, the test is that it says why.
import { test } from 'hands';
import { loggedEvents } from './fixture-app.js';
import { PAGE_OPENERS } from './pages.js';
import { expect, failure } from './test.js';

const NO_IME = 'lack the protocol text-input-v3';

/** By action and toolkit: part of the error. With `unless`, the action works in some versions of the toolkit. */
const LIMITS = {};

/** By toolkit: the actions for whose widget it has no counterpart. */
const NO_SUCH_WIDGET = { 'Qt Quick': ['selectOption: list', 'expand, collapse', 'cell'] };

export function action(title, pageName, body) {
  test.describe(title, () => {
    for (const [toolkit, open] of Object.entries(PAGE_OPENERS)) {
      if (NO_SUCH_WIDGET[toolkit]?.includes(title)) continue;
      test(toolkit, async ({ desktop }, { annotations }) => {
        const app = await open(desktop, pageName);
        const page = /Chromium|Firefox/.test(toolkit) ? app.getByRole('document') : app;
        const button = (name) => page.getByRole('button', { name, exact: true });
        const logged = (line) => expect.poll(() => loggedEvents(desktop.home).at(-1)).toBe(line);
        const run = body({ app, desktop, page, button, logged });
        const limit = LIMITS[title]?.[toolkit];
        if (!limit) return run;
        expect(await failure(run)).toContain(limit);
        annotations.push({ type: 'limit', description: limit });
      });
    }
  });
}
