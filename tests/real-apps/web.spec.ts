import { CHROMIUM_OFFLINE, openInChromium, openInFirefox, servePage } from '../support/browsers.js';
import { expect, failure, test } from '../support/test.js';

const PAGE = `<div id="veil" style="position: fixed; z-index: 1; inset: 0 0 auto; height: 60px" hidden></div>
  <button onclick="document.title = 'clicked'">Under</button>
  <p id="prose" style="margin-top: 80px; width: 150px">Some <b>bo</b>ld text, and then <a href="#" onclick="document.title = 'followed'">a wrapped</a> link</p>
  <button onclick="veil.hidden = false">Cover</button> <input placeholder="Search" disabled> <button hidden>Gone</button>
  <label><input type="checkbox"> Agree</label>
  <button onclick="count.textContent++; count.style.height = count.textContent * 40 + 'px'">More</button>
  <div id="count">0</div> <button onclick="document.title = 'moved ' + count.textContent">Mover</button>
  <div role="group" style="height: 40px; overflow: auto"><div style="height: 40px">In view</div>
    <div style="height: 20px" onclick="document.title = 'edge'">At the edge</div></div>
  <button style="clip-path: inset(0 0 90% 0)">Clipped</button>
  <div role="tablist" style="height: 900px"><span role="tab" onclick="document.title = 'tabbed'">Tab</span></div>`;

for (const open of [openInChromium, openInFirefox]) {
  test(`${open.name}: should read a page as Playwright does, and never click where an element is not`, async ({
    desktop,
  }) => {
    const app = await open(desktop, (await servePage(desktop.home, PAGE)).url);
    const button = (name) => app.getByRole('document').getByRole('button', { name, exact: true });
    await expect(app.getByTestId('prose')).toHaveText('Some bold text, and then a wrapped link');
    await expect(app.getByText('then a wrapped')).toHaveRole('paragraph');
    await expect(app.getByPlaceholder('Search', { exact: true })).toBeDisabled();
    await expect(button('Gone')).toBeHidden();
    await app.getByText('Agree').click();
    await expect(app.getByLabel('Agree')).toBeChecked();
    await app.getByRole('link').click();
    await expect(app.window()).toHaveTitle(/^followed/);

    await app.getByRole('tab', { name: 'Tab', exact: true }).click();
    await expect(app.window()).toHaveTitle(/^tabbed/);
    await app.getByText('At the edge').click();
    await expect(app.window()).toHaveTitle(/^edge/);
    expect(await failure(button('Clipped').click({ timeout: 1000 }))).toContain('lies over it');

    for (const count of [1, 2, 3]) {
      await button('More').click();
      await button('Mover').click();
      await expect(app.window()).toHaveTitle(new RegExp(`^moved ${count}`));
    }

    await button('Cover').click();
    expect(await failure(button('Under').click({ timeout: 1500 }))).toContain('lies over it');
    await expect(app.window()).toHaveTitle(/^moved 3/);
  });
}

test('Chromium: should click under the shadow of an info bar', async ({ desktop }) => {
  // As root, hands would switch the bar off.
  const flags = [
    '--no-sandbox',
    '--force-renderer-accessibility',
    '--ozone-platform=wayland',
    '--disable-gpu',
    '--no-first-run',
    '--password-store=basic',
  ];
  const page = '--app=data:text/html,<button onclick="this.append(1)">A</button>';
  const app = await desktop.launch('chromium', { chromium: false, args: [...CHROMIUM_OFFLINE, ...flags, page] });
  await expect(app.getByRole('alert')).toContainText('unsupported command-line flag');
  await app
    .getByRole('document')
    .getByRole('button')
    .click({ position: { x: 5, y: 2 }, timeout: 10_000 });
  await expect(app.getByRole('document')).toHaveText('A1');
});
