// Where the box that a browser gives is not the place in which its page shows an element.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CHROMIUM_OFFLINE, openInChromium, openInFirefox, openPage } from '../support/browsers.js';
import { BRIEFLY, expect, failure, test } from '../support/test.js';

const shrunk = (place) => `<p>Before <span class="shrunk" style="font-size: 0">Tiny ${place}</span> after</p>
  <div style="display: flex"><button class="shrunk" style="transform: scale(0)">Add ${place}</button><p>Beside</p>
    <button class="shrunk" aria-pressed="false" style="transform: scale(0)">Pin ${place}</button></div>
  <div style="position: relative"><div role="menu" aria-label="Menu ${place}" class="shrunk" style="position: absolute; transform: scale(0)">
    <div role="menuitem">Item</div></div><p>Under</p></div>
  <div style="overflow: auto; height: 30px"><p>First</p><p>Scrolled ${place}</p></div>
  <div style="width: 0; height: 0; position: relative" role="group" aria-label="Anchor ${place}"><button style="position: absolute; left: 400px">Out</button></div>`;

const SHRUNK = `<button onclick="for (const each of document.querySelectorAll('.shrunk')) each.style.transform = each.style.fontSize = ''">Grow</button>
  ${shrunk('near')}<div style="height: 2000px"></div>${shrunk('far')}`;

const folded = (
  place,
) => `<div class="folded" role="alert" aria-label="Alert ${place}">Failed ${place}</div><p>Between</p>
  <div class="folded"><p>Answer ${place}</p><button id="${place}">Reply ${place}</button></div>
  <div style="width: 0; overflow: hidden" class="folded"><a href="#">Drawer ${place}</a></div>
  <section><h2>Question</h2><div class="folded"><p>Inner ${place}</p></div></section><p>Next ${place}</p>
  <div class="folded" style="border: 1px solid"><p>Bordered ${place}</p></div>
  <div class="folded" style="overflow: clip"><p>Clipped ${place}</p></div>
  <div class="folded" role="presentation"><p>Presented ${place}</p></div>
  <div class="folded" style="will-change: transform; height: 60px"><p style="position: absolute">Placed ${place}</p></div>
  <div class="folded"><iframe height="40" srcdoc="Framed ${place}"></iframe></div>
  <div role="group" aria-label="Open" style="height: 0; overflow-x: clip; margin-left: 600px"><button>Spilt ${place}</button></div>
  <a href="#"><span style="float: right">Onward ${place}</span></a>
  <ul style="margin: 0 0 40px 300px" aria-label="Floats ${place}"><li style="float: left">Floating ${place}</li></ul>`;

const FOLDED = `<style>.folded { max-height: 0; overflow: hidden } .open .folded { max-height: none; width: auto !important }</style>
  <button onclick="document.body.className = 'open'">Unfold</button>
  ${folded('near')}<div style="height: 2000px"></div>${folded('far')}`;

const CUT = `<style>.cut { width: 120px; white-space: nowrap; overflow: hidden; text-overflow: ellipsis }</style>
  <p class="cut"><span>Head</span> of a line that is long <span>Tail</span> <a href="#">More</a></p>
  <p class="cut"><button style="width: 240px; border: 0">Half</button></p>
  <div class="cut" style="height: 20px">Around <button style="position: absolute; left: 300px">Absolute</button>
    <button style="position: fixed; left: 500px">Fixed</button></div>
  <div role="group" aria-label="Small" style="width: 5px; height: 5px; margin-bottom: 30px"><button>Spilt</button></div>
  <div style="height: 10px; overflow: hidden; border-bottom: 40px solid"><p><button>Border</button></p></div>
  <div style="clip-path: inset(0 0 100% 0)"><button>Inset</button></div>`;

for (const [browser, open] of Object.entries({ Chromium: openInChromium, Firefox: openInFirefox })) {
  test(`should take nothing for visible that has no size in ${browser}`, async ({ desktop }) => {
    const page = (await openPage(desktop, SHRUNK, open)).getByRole('document');
    const shrunkAt = (place) => [
      page.getByText(`Tiny ${place}`),
      page.getByRole('button', { name: `Add ${place}` }),
      page.getByRole('button', { name: `Pin ${place}` }),
      page.getByRole('menu', { name: `Menu ${place}` }),
    ];
    for (const place of ['near', 'far']) {
      await expect(page.getByText(`Scrolled ${place}`)).toBeVisible();
      await expect(page.getByRole('group', { name: `Anchor ${place}` }).getByRole('button')).toBeVisible();
      for (const element of shrunkAt(place)) await expect(element).toBeHidden();
    }
    await page.getByRole('button', { name: 'Grow' }).click();
    for (const element of ['near', 'far'].flatMap(shrunkAt)) await expect(element).toBeVisible();
  });

  test(`should take nothing for visible that is folded away in ${browser}`, async ({ desktop }) => {
    const page = (await openPage(desktop, FOLDED, open)).getByRole('document').first();
    const foldedAt = (place) => [
      page.getByRole('alert', { name: `Alert ${place}` }),
      page.getByText(`Failed ${place}`),
      page.getByText(`Answer ${place}`),
      ...['Inner', 'Bordered', 'Clipped', 'Presented', 'Placed', 'Framed'].map((text) =>
        page.getByText(`${text} ${place}`),
      ),
      page.getByTestId(place),
      page.getByRole('link', { name: `Drawer ${place}` }),
    ];
    for (const place of ['near', 'far']) {
      await expect(page.getByRole('list', { name: `Floats ${place}` })).toBeVisible();
      await expect(page.getByRole('link', { name: `Onward ${place}` })).toBeVisible();
      for (const text of ['Floating', 'Next', 'Spilt']) await expect(page.getByText(`${text} ${place}`)).toBeVisible();
      for (const element of foldedAt(place)) await expect(element).toBeHidden();
    }
    expect(await page.getByText('Clipped near').isVisible()).toBe(false);
    await page.getByText('Clipped near').waitFor({ state: 'hidden' });
    await expect(page.getByRole('button')).toHaveText(['Unfold', 'Spilt near', 'Spilt far']);
    await page.getByRole('button', { name: 'Unfold' }).click();
    for (const element of ['near', 'far'].flatMap(foldedAt)) await expect(element).toBeVisible();
  });

  test(`should notice in an exact snapshot that an accordion has opened in ${browser}`, async ({ desktop }) => {
    const html = `<button onclick="fold.style.maxHeight = 'none'">Why</button><div id="fold" style="max-height: 0; overflow: hidden"><p>Because</p></div>`;
    const page = (await openPage(desktop, html, open)).getByRole('document');
    const closed = '- /match: exact\n- document "Widgets":\n  - button "Why"';
    await expect(page).toMatchAriaSnapshot(closed);
    await expect(page).toMatchAriaSnapshot('- paragraph: Because');
    await page.getByRole('button').click();
    await expect(page).toMatchAriaSnapshot(`${closed}\n  - paragraph: Because`);
    await expect(page).not.toMatchAriaSnapshot(closed);
  });

  test(`should take nothing behind an ellipsis to be in the viewport in ${browser}`, async ({ desktop }) => {
    const page = (await openPage(desktop, CUT, open)).getByRole('document');
    for (const text of ['Head', 'Absolute', 'Fixed']) await expect(page.getByText(text)).toBeInViewport();
    await expect(page.getByText('Spilt')).toBeInViewport({ ratio: 1 });
    for (const text of ['Tail', 'Border', 'Inset']) await expect(page.getByText(text)).not.toBeInViewport();
    await expect(page.getByRole('link')).not.toBeInViewport();
    const words = page.getByText(/Head|Tail|Fixed|Inset/);
    await expect(words.filter({ inViewport: true })).toHaveText([/Head/, /Fixed/]);
    await expect(words.filter({ inViewport: false })).toHaveText([/Tail/, /Inset/]);
    const half = page.getByRole('button', { name: 'Half' });
    expect(await failure(expect(half).toBeInViewport({ ratio: 1, ...BRIEFLY }))).toMatch(/viewport ratio 0\.(5|49)/);
  });
}

const UNASKED = `<style>.folded { max-height: 0; overflow: clip } .open .folded { max-height: none } div { margin-bottom: 60px }</style>
  <button onclick="document.body.className = 'open'">Unfold</button> <button aria-label="Icon" style="width: 30px; height: 30px"></button>
  <button style="pointer-events: none; font-size: 18px">Untouchable</button>
  <div></div><div class="folded" role="presentation"><button>Reply</button></div><div></div>
  <p style="width: 120px; white-space: nowrap; overflow: hidden; text-overflow: ellipsis">Head of a line that is long <a href="#">More</a></p>
  <div role="group" aria-label="Holder" style="height: 30px"><button style="transform: scale(0)">Shrunk</button></div>
  <div style="height: 2000px"></div><button>Far</button>`;

const WITHOUT_CONNECTION = {
  Chromium(desktop, url) {
    const wrapper = join(desktop.home, 'browser');
    writeFileSync(wrapper, '#!/bin/sh\nexec chromium "$@" 3<&- 4<&-\n', { mode: 0o755 });
    return desktop.launch(wrapper, { args: [...CHROMIUM_OFFLINE, `--app=${url}`], chromium: true });
  },
  // hands adds nothing beside this flag, and without its preferences Firefox ignores it.
  Firefox: (desktop, url) =>
    openInFirefox(desktop, url, { args: ['--start-debugger-server', join(desktop.home, 'unused')] }),
};

for (const [browser, open] of Object.entries(WITHOUT_CONNECTION)) {
  test(`should not guess what shows in a page of ${browser} that cannot be asked`, async ({ desktop }) => {
    const page = (await openPage(desktop, UNASKED, open)).getByRole('document');
    const button = (name) => page.getByRole('button', { name });
    for (const name of ['Unfold', 'Icon', 'Untouchable']) {
      await expect(button(name)).toBeVisible();
      await expect(button(name)).toBeInViewport();
    }
    await expect(button('Icon')).toBeInViewport({ ratio: 1 });
    await expect(page.getByRole('group', { name: 'Holder' })).toBeVisible();
    await expect(button('Shrunk')).toBeHidden();
    await expect(button('Far')).not.toBeInViewport();

    const unknown = 'its page does not tell whether it is folded away';
    expect(await failure(expect(button('Reply')).toBeVisible(BRIEFLY))).toContain(unknown);
    expect(await failure(expect(button('Reply')).toBeHidden(BRIEFLY))).toContain(unknown);
    expect(await failure(button('Reply').waitFor(BRIEFLY))).toContain(unknown);
    expect(await failure(button('Far').isVisible())).toContain(unknown);
    for (const element of [button('Reply'), page.getByRole('link')])
      expect(await failure(expect(element).toBeInViewport(BRIEFLY))).toMatch(
        /does not tell how much|viewport ratio 0\n/,
      );

    await button('Unfold').click();
    await expect(button('Reply')).toBeVisible();
    await button('Far').scrollIntoViewIfNeeded();
    await expect(button('Far')).toBeVisible();
  });
}

test('should wait for a busy page to tell what it has folded away', async ({ desktop }) => {
  const html = `<button onclick="setTimeout(() => { for (const end = Date.now() + 6000; Date.now() < end; ); })">Freeze</button>
    <div style="max-height: 0; overflow: hidden"><button>Reply</button></div>`;
  const page = (await openPage(desktop, html, openInFirefox)).getByRole('document');
  await page.getByRole('button', { name: 'Freeze' }).click();
  const message = await failure(expect(page.getByRole('button', { name: 'Reply' })).toBeVisible({ timeout: 7000 }));
  expect(message).toContain('the page is too busy to tell what it folds away');
  await expect(page.getByRole('button')).toHaveText(['Freeze']);
});

test('should tick a check box that a page has shrunk to nothing, through its label', async ({ desktop, events }) => {
  const html = `<style>input { position: absolute; width: 0; height: 0; margin: 0; opacity: 0 }</style>
    <p style="width: 80px"><label style="display: block"><input type="checkbox" onchange="log('dark', checked)">Dark</label></p>`;
  await (await openPage(desktop, html)).getByRole('checkbox', { name: 'Dark' }).check();
  await expect.poll(events).toEqual(['dark true']);
});
