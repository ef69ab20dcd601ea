// The widget fixture: small pages, each with the same widgets in every toolkit.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { openInChromium, openInFirefox, servePage } from './browsers.js';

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

export const PAGE_OPENERS = {
  'GTK 3': python('gtk3'),
  'GTK 4': python('gtk4'),
  libadwaita: python('adwaita'),
  'Qt 5': python('qt', ['5']),
  'Qt 6': python('qt', ['6']),
  'Qt Quick': python('quick'),
  Chromium: browser(openInChromium),
  Firefox: browser(openInFirefox),
  'GTK 3 on X11': python('gtk3', [], { x11: true }),
  'Qt 5 on X11': python('qt', ['5'], { x11: true }),
};
