// What record-trees.ts records. Each scene opens an app, and brings it into the state in which its tree is read.

import type { App } from '../../src/desktop/app.js';
import type { Desktop } from '../../src/desktop/desktop.js';
import type { DesktopOptions } from '../../src/desktop/desktop-options.js';
import { openInChromium, openInFirefox, servePage } from './browsers.js';
import { launchFixture } from './fixture-app.js';
import { PAGE_OPENERS } from './pages.js';

interface Scene {
  options?: DesktopOptions;
  open(desktop: Desktop): Promise<App>;
}

/** It has an element for each of the repairs that browsers need most. */
const WEB_PAGE = `<h2>Order</h2>
  <p>Read the <a href="#terms">terms</a> first.</p>
  <ul><li>Apples</li><li>Pears</li></ul>
  <label>Name <input id="name" value="Ann"></label>
  <label>Serial <input value="A-1" readonly></label>
  <label>Day <input type="date" value="2024-03-09"></label>
  <label>Colour <select><option>Red<option selected>Green</select></label>
  <label><input type="checkbox" checked>Subscribe</label>
  <button disabled>Send</button>
  <canvas width="60" height="30"><p>Fallback</p></canvas>
  <div role="list" aria-label="Results"><div role="listitem" aria-posinset="1" aria-setsize="500">First result</div></div>`;

function fixture(toolkit: string): Scene {
  return { open: (desktop) => launchFixture(desktop, toolkit) };
}

function page(toolkit: keyof typeof PAGE_OPENERS, name: string, prepare?: (app: App) => Promise<void>): Scene {
  return {
    async open(desktop) {
      const app = await PAGE_OPENERS[toolkit](desktop, name);
      await prepare?.(app);
      return app;
    },
  };
}

function webPage(openBrowser: typeof openInChromium): Scene {
  return {
    async open(desktop) {
      const app = await openBrowser(desktop, (await servePage(desktop.home, WEB_PAGE)).url);
      await app.getByText('First result').waitFor();
      return app;
    },
  };
}

const openFileMenu = (app: App): Promise<void> => app.getByRole('menuitem', { name: 'File' }).click();

export const SCENES: Record<string, Scene> = {
  'gtk3-fixture': fixture('gtk3'),
  'gtk3-menu': page('GTK 3', 'menus', openFileMenu),
  'gtk4-fixture': fixture('gtk4'),
  'gtk4-menu': page('GTK 4', 'menus', openFileMenu),
  'gtk4-list': page('GTK 4', 'long'),
  'adwaita-dialog': page('libadwaita', 'form', async (app) => {
    await app.getByRole('button', { name: 'Open dialog' }).click();
    await app.getByRole('button', { name: 'OK' }).waitFor();
  }),
  'qt5-fixture': fixture('qt5'),
  'qt6-fixture': fixture('qt6'),
  'qt6-menu': page('Qt 6', 'menus', openFileMenu),
  'quick-ranges': page('Qt Quick', 'ranges'),
  'quick-list': page('Qt Quick', 'long'),
  'chromium-page': webPage(openInChromium),
  'firefox-page': webPage(openInFirefox),
  'libreoffice-writer': {
    options: { homeTemplate: 'examples/libreoffice-home', screen: { width: 800, height: 600 } },
    async open(desktop) {
      const app = await desktop.launch('lowriter');
      await app.getByRole('document').getByRole('paragraph').pressSequentially('First words');
      return app;
    },
  },
};
