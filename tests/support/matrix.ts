// Runs an action in every toolkit. Where one cannot work, the test is that it says why.
import { execFileSync } from 'node:child_process';
import { test } from 'hands';
import { loggedEvents } from './fixture-app.js';
import { PAGE_OPENERS, WEB_VIEWS } from './pages.js';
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

const GTK_3 = ['GTK 3', 'GTK 3 on X11'];
const GTK_4 = ['GTK 4', 'libadwaita'];
const QT = ['Qt 5', 'Qt 6', 'Qt 5 on X11'];
const WEB = ['Chromium', 'Firefox', ...Object.keys(WEB_VIEWS)];
const ALL = Object.keys(PAGE_OPENERS);

const allBut = (...toolkits) => ALL.filter((name) => !toolkits.includes(name));

/** By action: the toolkits whose fixture has its widget, where not all do. */
const HAS_WIDGET = {
  'selectOption: list': allBut('Qt Quick'),
  'expand, collapse': allBut('Qt Quick'),
  cell: allBut('Qt Quick'),
  dragTo: allBut('GTK 2'),
  'submenus of button and context menus': allBut('GTK 2'),
  'submenu that opens on hover': allBut('GTK 2', ...GTK_4),
  'switch row': [...GTK_3, ...GTK_4, ...WEB, 'Qt Quick'],
  'dialog that scrolls over a text view': ['libadwaita', ...WEB, 'Qt Quick'],
  'cell editor': allBut('GTK 2', 'Qt Quick', 'SWT'),
  'fill: date': [...QT, ...WEB, 'Swing', 'wxWidgets'],
  'fill: time': [...QT, ...WEB],
  'table that scrolls sideways': allBut('Qt Quick'),
  'table from right to left': allBut('Qt Quick', 'wxWidgets'),
  'tree rows of a column view': GTK_4,
  'MDI children': [...QT, 'Swing'],
  splitter: allBut(...WEB),
  'names without mnemonics or markup': [...GTK_3, ...GTK_4, ...QT, 'Qt Quick', 'Swing'],
};

/** These are slow to start, or much like another, so `npm test` runs only the actions in which they differ. */
const OWN_WAYS = {
  libadwaita: /Unicode|paste|modal|: combo|switch/,
  'Qt 5': /: combo|long combo|drag/,
  'Qt Quick': /click|Unicode|modal|perform|: combo|slider|tabs|^menu|context menu$|drag|mnemonics/,
  Chromium: /^(?!submenu|check boxes|switch|dialog|cell editor|fill:|table |phrase)/,
  Firefox: /Unicode|near|selectText|tooltip|: combo|^menu|context menu$|nested|^cell$/,
  'WebKitGTK on GTK 3': /^click/,
  'WebKitGTK on GTK 4': /^click/,
  'QtWebEngine 5': /^$/,
  'QtWebEngine 6': /^click/,
  'GTK 2': /^menu/,
  Swing: /^menu/,
  SWT: /^$/,
  wxWidgets: /^$/,
  'GTK 3 on X11': /Unicode|paste|^ime|tooltip|modal|: combo|^menu|context menu$|drag/,
  'Qt 5 on X11': /Unicode|layout|: combo|expand|^menu|context menu$|drag/,
};

export function action(title, pageName, body) {
  test.describe(title, () => {
    for (const [toolkit, open] of Object.entries(PAGE_OPENERS)) {
      if (!(HAS_WIDGET[title] ?? ALL).includes(toolkit)) continue;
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
