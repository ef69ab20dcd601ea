// Runs an action in every toolkit. Where one cannot work, the test is that it says why.
import { execFileSync } from 'node:child_process';
import { test } from 'hands';
import { loggedEvents } from './fixture-app.js';
import { PAGE_OPENERS, WEB_VIEWS } from './pages.js';
import { expect, failure } from './test.js';

const NO_IME = 'lack the protocol text-input-v3';

/** Some limits show as a wait that ends without a match. */
const ACTION_TIMEOUT = 20_000;

const WEB_ENGINES = ['QtWebEngine 5', 'QtWebEngine 6'];

const inAll = (toolkits, limit) => Object.fromEntries(toolkits.map((name) => [name, limit]));

/** By action and toolkit: part of the error that it gives. */
const LIMITS = {
  ime: inAll(
    [
      ...['Qt 5', 'QtWebEngine 5', 'GTK 2', 'Swing', 'Kirigami', 'GTK 3 on X11', 'Qt 5 on X11'],
      ...(qt6Minor() < 7 ? ['Qt 6', 'Qt Quick', 'QtWebEngine 6'] : []),
    ],
    NO_IME,
  ),
  performAction: {
    ...inAll(['Kirigami', ...(qt6Minor() < 8 ? ['Qt Quick'] : [])], 'often ignores'),
    ...inAll(WEB_ENGINES, 'no action that stands for a click'),
  },
  'switch row': inAll(WEB_ENGINES, 'calls a switch a button'),
  'scroll: long or virtualised list': inAll(WEB_ENGINES, 'element(s) not found'),
};

function qt6Minor() {
  const version = execFileSync('dpkg-query', ['--show', `--showformat=\${Version}`, 'qt6-wayland']);
  return Number(`${version}`.split('.')[1]);
}

const GTK_3 = ['GTK 3', 'GTK 3 on X11'];
const GTK_4 = ['GTK 4', 'libadwaita'];
const QT = ['Qt 5', 'Qt 6', 'Qt 5 on X11'];
const QUICK = ['Qt Quick', 'Kirigami'];
const WEB = ['Chromium', 'Electron', 'Firefox', ...Object.keys(WEB_VIEWS)];
const ALL = Object.keys(PAGE_OPENERS);

const allBut = (...toolkits) => ALL.filter((name) => !toolkits.includes(name));

/** By action: the toolkits whose fixture has its widget, where not all do. */
const HAS_WIDGET = {
  'selectOption: list': allBut(...QUICK),
  // It shows no suggestions for a field with a datalist.
  'selectOption: editable combo box': allBut('QtWebEngine 5'),
  dragTo: allBut('GTK 2', 'Kirigami'),
  ...inAll(['menu', 'context menu', 'scroll: nested views', 'phrase in a document'], allBut('Kirigami')),
  ...inAll(['expand, collapse', 'cell', 'cell editor', 'table that scrolls sideways'], allBut('Kirigami')),
  'submenu that opens on hover': allBut(...GTK_4),
  'switch row': [...GTK_3, ...GTK_4, ...WEB, ...QUICK],
  'dialog that scrolls over a text view': ['libadwaita', ...WEB, ...QUICK],
  'fill: date': [...QT, ...WEB, 'Swing', 'SWT', 'wxWidgets'],
  'fill: time': [...QT, ...WEB, 'SWT', 'wxWidgets'],
  'table from right to left': allBut(...QUICK, 'wxWidgets'),
  'tree rows of a column view': GTK_4,
  'MDI children': [...QT, 'Swing'],
  splitter: allBut(...WEB, 'Kirigami'),
  'names without mnemonics or markup': [...GTK_3, ...GTK_4, ...QT, 'Qt Quick', 'Swing'],
};

/** These are slow to start, or much like another, so `npm test` runs only the actions in which they differ. */
const OWN_WAYS = {
  libadwaita: /Unicode|paste|modal|: combo|switch/,
  'Qt 5': /: combo|long combo|drag/,
  'Qt Quick': /click|Unicode|modal|perform|: combo|slider|tabs|^menu|context menu$|drag|mnemonics/,
  Kirigami: /layout/,
  Chromium: /^(?!submenu|check boxes|switch|dialog|cell editor|fill:|table |phrase)/,
  Electron: /^$/,
  Firefox: /Unicode|selectText|^menu|^cell$/,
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

/** The line of the error that names the limit, without its count in the call log. */
function describeLimit(error, limit) {
  const lines = error.split('\n');
  const line = lines.findLast((each) => each.includes(limit)).replace(/^\s*- (\d+ × )?/, '');
  return lines[0].includes(limit) ? lines[0] : `A timeout, with "${line}" in the call log.`;
}

export function action(title, pageName, body) {
  test.describe(title, () => {
    test.use({ actionTimeout: ACTION_TIMEOUT });
    for (const [toolkit, open] of Object.entries(PAGE_OPENERS)) {
      if (!(HAS_WIDGET[title] ?? ALL).includes(toolkit)) continue;
      const tag = (OWN_WAYS[toolkit]?.test(title) ?? true) ? [] : ['@table-only'];
      const limit = LIMITS[title]?.[toolkit];
      test(toolkit, { tag }, async ({ desktop }, { annotations }) => {
        const app = await open(desktop, pageName);
        const page = WEB.includes(toolkit) ? app.getByRole('document') : app;
        const button = (name) => page.getByRole('button', { name, exact: true });
        const logged = (line) => expect.poll(() => loggedEvents(desktop.home).at(-1)).toBe(line);
        const run = body({ app, desktop, page, button, logged });
        if (!limit) return run;
        const error = await failure(run);
        expect(error).toContain(limit);
        annotations.push({ type: 'limit', description: describeLimit(error, limit) });
      });
    }
  });
}
