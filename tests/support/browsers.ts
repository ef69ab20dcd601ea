import { once } from 'node:events';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

/** With the last flag no name resolves, whatever the others leave switched on. */
export const CHROMIUM_OFFLINE = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

const FIREFOX_OFFLINE = {
  'network.dns.disabled': true,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.trr.mode': 5,
  'dom.push.connection.enabled': false,
  'app.normandy.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'termsofuse.bypassNotification': true,
  'browser.preonboarding.enabled': false,
  'browser.aboutwelcome.enabled': false,
  'browser.startup.homepage_override.mstone': 'ignore',
  'browser.shell.checkDefaultBrowser': false,
  'browser.translations.enable': false,
  // These only make it start with less work.
  'browser.newtab.preload': false,
  'browser.newtabpage.enabled': false,
  'dom.ipc.processPrelaunch.enabled': false,
  'fission.autostart': false,
  'extensions.webextensions.remote': false,
  'extensions.enabledScopes': 1,
  'network.process.enabled': false,
  'browser.safebrowsing.malware.enabled': false,
  'browser.safebrowsing.phishing.enabled': false,
  'toolkit.telemetry.unified': false,
  'datareporting.healthreport.uploadEnabled': false,
  'browser.region.update.enabled': false,
  'browser.ml.enable': false,
  'nimbus.rollouts.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'gfx.webrender.software': true,
};

export function openInChromium(desktop, url, options = {}) {
  return desktop.launch('chromium', { args: [...CHROMIUM_OFFLINE, `--app=${url}`], ...options });
}

export function openInFirefox(desktop, url, { args = [], ...options } = {}) {
  const profile = join(desktop.home, 'firefox');
  const lines = Object.entries(FIREFOX_OFFLINE).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`);
  mkdirSync(profile, { recursive: true });
  writeFileSync(join(profile, 'user.js'), lines.join(''));
  return desktop.launch('firefox-esr', { args: ['--profile', profile, ...args, url], ...options });
}

/** Serves one page on loopback, and adds what it posts to the home's events.log. */
export async function servePage(home, html) {
  const server = createServer(async (request, response) => {
    const isLog = request.method === 'POST';
    if (isLog) appendFileSync(join(home, 'events.log'), `${(await text(request)).replaceAll('\n', '\\n')}\n`);
    response.setHeader('content-type', 'text/html; charset=utf-8');
    response.end(isLog ? '' : `<!doctype html><html lang="en"><title>Widgets</title><body>${html}`);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close() };
}

/** A page whose scripts can call `log`. */
export async function openPage(desktop, html, open = openInChromium) {
  const log = `<script>const log = (...words) => fetch('/', { method: 'POST', body: words.join(' ') });</script>`;
  return open(desktop, (await servePage(desktop.home, log + html)).url);
}
