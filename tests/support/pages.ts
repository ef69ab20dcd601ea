// The widget fixture: small pages, each with the same widgets in every toolkit.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CHROMIUM_OFFLINE, openInChromium, openInFirefox, servePage } from './browsers.js';

const APPS = fileURLToPath(new URL('../apps', import.meta.url));

export function python(module, args = [], options = {}) {
  return (desktop, page) =>
    desktop.launch('/usr/bin/python3', { args: ['-B', '-m', `pages.${module}`, ...args, page], cwd: APPS, ...options });
}

function browser(open) {
  return async (desktop, page) => {
    const { url } = await servePage(desktop.home, `<script>${readFileSync(`${APPS}/pages/web.js`)}</script>`);
    return open(desktop, `${url}#${page}`);
  };
}

const ELECTRON = fileURLToPath(new URL('../electron/app', import.meta.url));

function openInElectron(desktop, url) {
  return desktop.launch('npx', { args: ['--no', 'electron', '.', ...CHROMIUM_OFFLINE, url], cwd: ELECTRON });
}

const SWT = '/usr/share/java/swt4.jar';

/** The folder of the Java fixtures' classes, which are compiled once for each state of their sources. */
function compileJava() {
  const sources = readdirSync(`${APPS}/pages/java`).map((name) => `${APPS}/pages/java/${name}`);
  const hash = createHash('sha256').update(sources.map((path) => readFileSync(path)).join());
  const classes = join(tmpdir(), `hands-fixtures-${process.getuid()}-${hash.digest('hex').slice(0, 12)}`);
  if (existsSync(classes)) return classes;
  const own = mkdtempSync(classes);
  execFileSync('javac', ['-d', own, '-cp', SWT, ...sources]);
  // The other worker may have been faster.
  if (existsSync(classes)) rmSync(own, { recursive: true });
  else renameSync(own, classes);
  return classes;
}

function java(name) {
  return (desktop, page) => desktop.launch('java', { args: ['-cp', `${compileJava()}:${SWT}`, name, page] });
}

export const WEB_VIEWS = {
  'WebKitGTK on GTK 3': python('webkit', ['3']),
  'WebKitGTK on GTK 4': python('webkit', ['4']),
  'QtWebEngine 5': python('webengine', ['5']),
  'QtWebEngine 6': python('webengine', ['6']),
};

export const PAGE_OPENERS = {
  'GTK 3': python('gtk3'),
  'GTK 4': python('gtk4'),
  libadwaita: python('adwaita'),
  'Qt 5': python('qt', ['5']),
  'Qt 6': python('qt', ['6']),
  'Qt Quick': python('quick', ['6', 'quick']),
  Kirigami: python('quick', ['5', 'kirigami']),
  Chromium: browser(openInChromium),
  Electron: browser(openInElectron),
  Firefox: browser(openInFirefox),
  ...Object.fromEntries(Object.entries(WEB_VIEWS).map(([name, open]) => [name, browser(open)])),
  'GTK 2': python('gtk2'),
  Swing: java('SwingPages'),
  SWT: java('SwtPages'),
  wxWidgets: python('wx_widgets'),
  'GTK 3 on X11': python('gtk3', [], { x11: true }),
  'Qt 5 on X11': python('qt', ['5'], { x11: true }),
};
