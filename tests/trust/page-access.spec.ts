// The ways in which hands reaches a browser's pages, to ask what their trees do not tell.
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CHROMIUM_OFFLINE, openInFirefox, openPage, servePage } from '../support/browsers.js';
import { expect, failure, test } from '../support/test.js';

const PAGE = `<div onclick="log(event.target.localName)"><span>Save</span>
  <div id="cover" hidden aria-hidden="true" style="position: fixed; inset: 0"></div></div><button onclick="cover.hidden = false">Lock</button>
  <button onclick="alert('Careful')">Warn</button>
  <script>setInterval(() => { debugger }, 50)</script>`;

const COVERED = 'a <div> that is hidden from the tree lies over it';

test('should leave the looks and the profile of Firefox as they are, and no socket open', async ({ desktop }) => {
  const [profile, other] = ['firefox', 'other'].map((name) => join(desktop.home, name));
  const { url } = await servePage(desktop.home, 'Hello');
  const app = await openInFirefox(desktop, url);
  const { session: seat } = desktop.constructor.backendOf(desktop);
  expect(readdirSync(seat.scratch).filter((name) => name.startsWith('firefox'))).toEqual([]);

  // hands adds nothing beside this flag, and without its preferences Firefox ignores it.
  cpSync(join(profile, 'user.js'), join(other, 'user.js'));
  const args = ['--profile', other, '--start-debugger-server', join(desktop.home, 'unused'), url];
  const plain = await desktop.launch('firefox-esr', { args });
  const capture = async (firefox) => {
    await firefox.getByRole('document').getByText('Hello').click();
    return firefox.getByRole('toolbar', { name: 'Navigation' }).screenshot();
  };
  await expect.poll(async () => (await capture(app)).equals(await capture(plain)), { timeout: 15_000 }).toBe(true);

  await app.close();
  expect(readFileSync(join(profile, 'prefs.js'), 'utf8')).not.toMatch(/devtools\.(chrome|debugger)/);
});

test('should ask the window of Firefox that the pointer is in, while another shows an alert', async ({
  desktop,
  events,
}) => {
  let url = '';
  const app = await openPage(desktop, PAGE, (_, address) => {
    url = address;
    return openInFirefox(desktop, url);
  });
  await app.getByRole('document').getByRole('button', { name: 'Lock' }).click();
  const args = ['--profile', join(desktop.home, 'firefox'), '--new-window', url];
  const second = await desktop.launch('firefox', { args });
  await second.getByRole('document').getByText('Save').click();
  await second.getByRole('button', { name: 'Warn' }).click();
  await expect(second.getByRole('dialog')).toContainText('Careful');
  const [first] = app.windows();
  expect(await failure(first.getByRole('document').getByText('Save').click({ timeout: 1500 }))).toContain(COVERED);
  expect(events()).toEqual(['span']);
});

test('should ask Chromium behind a wrapper through the port that the user has opened', async ({ desktop }) => {
  const wrapper = join(desktop.home, 'browser');
  writeFileSync(wrapper, '#!/bin/sh\nexec chromium "$@" 3<&- 4<&-\n', { mode: 0o755 });
  const app = await openPage(desktop, PAGE, (_, url) =>
    desktop.launch(wrapper, { args: [...CHROMIUM_OFFLINE, '--remote-debugging-port=0', `--app=${url}`] }),
  );
  await app.getByText('Save').click();
  await app.getByRole('button', { name: 'Lock' }).click();
  expect(await failure(app.getByText('Save').click({ timeout: 1500 }))).toContain(COVERED);
});

test('should not click while the page is too busy to tell what covers it', async ({ desktop, events }) => {
  const freeze = `<button onclick="setTimeout(() => { for (const end = Date.now() + 6000; Date.now() < end; ); cover.hidden = false })">Freeze</button>`;
  const page = (await openPage(desktop, PAGE + freeze, openInFirefox)).getByRole('document');
  await page.getByRole('button', { name: 'Freeze' }).click();
  const message = await failure(page.getByText('Save').click({ timeout: 8000 }));
  for (const reason of ['the page is too busy to tell', COVERED]) expect(message).toContain(reason);
  expect(events()).toEqual([]);
});
