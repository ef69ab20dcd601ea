// Runs an action in every toolkit. Where one cannot work, the test is that it says why.
import { execFileSync } from 'node:child_process';
import { test } from 'hands';
import { loggedEvents } from './fixture-app.js';
import { PAGE_OPENERS } from './pages.js';
import { expect, failure } from './test.js';

const NO_IME = 'lack the protocol text-input-v3';

const NO_CHOICES = 'does not expose the choices';

/** By action and toolkit: part of the error that it gives. */
const LIMITS = {
  ime: {
    'Qt 5': NO_IME,
    ...(qt6Minor() < 7 && { 'Qt 6': NO_IME, 'Qt Quick': NO_IME }),
    'GTK 3 on X11': NO_IME,
    'Qt 5 on X11': NO_IME,
  },
  performAction: qt6Minor() < 8 ? { 'Qt Quick': 'often ignores' } : {},
  'selectOption: editable combo box': { 'GTK 4': NO_CHOICES, libadwaita: NO_CHOICES },
};

function qt6Minor() {
  const version = execFileSync('dpkg-query', ['--show', `--showformat=\${Version}`, 'qt6-wayland']);
  return Number(`${version}`.split('.')[1]);
}

/** By toolkit: the actions for whose widget it has no counterpart. */
const NO_SUCH_WIDGET = { 'Qt Quick': ['selectOption: list', 'expand, collapse', 'cell'] };

/** These are slow to start, or much like another, so `npm test` runs only the actions in which they differ. */
const OWN_WAYS = {
  libadwaita: /Unicode|paste|modal|: combo/,
  'Qt 5': /: combo|long combo|drag/,
  'Qt Quick': /click|Unicode|modal|perform|: combo|slider|tabs|menu|drag/,
  Firefox: /Unicode|near|selectText|tooltip|: combo|menu|nested|cell/,
  'GTK 3 on X11': /Unicode|paste|ime|tooltip|modal|: combo|menu|drag/,
  'Qt 5 on X11': /Unicode|layout|: combo|expand|menu|drag/,
};

export function action(title, pageName, body) {
  test.describe(title, () => {
    for (const [toolkit, open] of Object.entries(PAGE_OPENERS)) {
      if (NO_SUCH_WIDGET[toolkit]?.includes(title)) continue;
      const tag = (OWN_WAYS[toolkit]?.test(title) ?? true) ? [] : ['@table-only'];
      test(toolkit, { tag }, async ({ desktop }, { annotations }) => {
        const app = await open(desktop, pageName);
        const page = /Chromium|Firefox|Web/.test(toolkit) ? app.getByRole('document') : app;
        const button = (name) => page.getByRole('button', { name, exact: true });
        const logged = (line) => expect.poll(() => loggedEvents(desktop.home).at(-1)).toBe(line);
        const run = body({ app, desktop, page, button, logged });
        const limit = LIMITS[title]?.[toolkit];
        if (!limit) return run;
        const error = await failure(run);
        expect(error).toContain(limit);
        annotations.push({ type: 'limit', description: error.split('\n')[0] });
      });
    }
  });
}
