// A click on an element of a page waits while another element would get it, also one that has no node in the tree.
import { openInChromium, openInFirefox, openPage } from '../support/browsers.js';
import { expect, failure, test } from '../support/test.js';

const COVERED = `<div onclick="log(event.target.id || event.target.textContent)"><span>Plain</span> <input id="tick" type="checkbox" aria-label="Tick">
  <div id="tab" role="tab" style="display: inline-block; padding: 8px">Padded</div>
  <span id="tight" role="checkbox" aria-checked="false">Tight</span> <button>Save</button> <a href="#">More</a>
  <iframe height="50" srcdoc="<button onclick='top.eval(&quot;log&quot;)(&quot;framed&quot;)'>Pay</button>"></iframe>
  <div id="card" onclick="0"><span style="pointer-events: none">Passes</span></div>
  <div id="cover" aria-hidden="true" style="position: fixed; inset: 0; background: #0003"></div></div>
  <script>onkeydown = () => cover.remove()</script>`;

const LOOKALIKES = `<style>.slot { position: relative; width: 200px } .slot > :last-child { position: absolute; inset: 0 }</style>
  <div onclick="log(event.target.id)">
  <div class="slot"><div id="locked" role="button">Locked</div><div id="shield"></div></div>
  <button id="icon" aria-label="Print"><svg id="glyph" aria-hidden="true" width="30" height="30"></svg></button>
  <div class="slot"><button id="under">Under</button><div aria-hidden="true" style="pointer-events: none"></div></div>
  <label class="slot" style="display: block"><input id="styled" type="checkbox">Styled<span id="tick" aria-hidden="true"></span></label>
  <label><input id="tiny" type="checkbox" style="position: absolute; width: 1px; height: 1px; clip: rect(0, 0, 0, 0)"><span
    id="knob" aria-hidden="true" style="display: inline-block; width: 30px; height: 16px"></span>Dark</label>
  <div id="host"><template shadowrootmode="open"><button><slot></slot></button></template><b id="slotted">Slotted</b></div></div>`;

const UNLISTED = `<div onclick="log(event.target.id)"><table border="1"><tr><th>Name</th></tr><tr><td id="row">Alice</td></tr></table>
  <div id="host"><template shadowrootmode="open">Words</template></div> <span id="tick" role="checkbox" aria-checked="false"><b id="bold">Tick</b></span>
  <div id="cover" aria-hidden="true" style="position: fixed; inset: 0"></div></div>
  <script>
    var innerWidth = 560; const innerHeight = 160; function Text() {} function Element() {} JSON.stringify = null;
    setInterval(() => { document.title = Date.now() }, 100); onkeydown = () => cover.remove();
  </script>`;

const ODD_SHAPES = `<div onclick="log(event.target.dataset.name)">
  <div><span data-name="edit">Edit</span> | <span data-name="delete">Delete</span> | <span data-name="copy">Copy</span></div>
  <p style="width: 30ch; font-family: monospace">aaaaaaaaaa bbbbbbbbbbbb <span data-name="wrapped" role="button">wrap here</span> cccccccccc</p>
  <svg width="200" height="100"><a href="#" aria-label="Go"><circle data-name="circle" cx="40" cy="40" r="30" /></a></svg>
  <ul><li><span data-name="inbox">Inbox</span> <span>12</span></li></ul>
  <table border="1"><tr><td><span data-name="view">View</span> <span>Remove for good</span></td></tr></table>
  <div style="width: 200px">${'Many words. '.repeat(200)}<span data-name="far">Faraway</span></div></div>`;

for (const [browser, open] of Object.entries({ Chromium: openInChromium, Firefox: openInFirefox })) {
  test(`should find a cover whatever the page's scripts declare in ${browser}`, async ({ desktop, events }) => {
    const page = (await openPage(desktop, UNLISTED, open)).getByRole('document');
    const targets = [page.getByRole('row', { name: 'Alice' }), page.getByText('Words'), page.getByRole('checkbox')];
    await expect(page.getByTestId('nothing')).toBeHidden();
    for (const target of targets) expect(await failure(target.click({ timeout: 1500 }))).toContain('lies over it');
    await desktop.keyboard.press('Escape');
    for (const target of targets) await target.click();
    await expect.poll(events).toEqual(['row', 'host', 'bold']);
  });

  test(`should click one of several spans, a button that wraps and an SVG link in ${browser}`, async ({
    desktop,
    events,
  }) => {
    const page = (await openPage(desktop, ODD_SHAPES, open)).getByRole('document');
    for (const text of ['Edit', /Cop./]) await page.getByText(text).click();
    for (const role of ['button', 'link']) await page.getByRole(role).click();
    for (const text of ['Inbox', 'View', 'Faraway']) await page.getByText(text).click();
    await expect.poll(events).toEqual(['edit', 'copy', 'wrapped', 'circle', 'inbox', 'view', 'far']);
  });

  test(`should not click through a cover that is hidden from the tree in ${browser}`, async ({ desktop, events }) => {
    const page = (await openPage(desktop, COVERED, open)).getByRole('document').first();
    const targets = ['Plain', 'Padded', 'Tight', 'Save', 'More', 'Pay'].map((text) => page.getByText(text));
    targets.push(page.getByLabel('Tick'));
    // The first question to a page takes longer than the others.
    await expect(page.getByTestId('nothing')).toBeHidden();
    for (const target of targets) expect(await failure(target.click({ timeout: 1200 }))).toContain('lies over it');
    expect(await failure(targets[0].hover({ timeout: 1200 }))).toContain('a <div> that is hidden from the tree');
    await desktop.keyboard.press('Escape');
    for (const target of [...targets, page.getByText('Passes')]) await target.click();
    await expect.poll(events).toEqual(['Plain', 'tab', 'tight', 'Save', 'More', 'framed', 'tick', 'card']);
  });

  test(`should tell a cover from a part of the element in ${browser}`, async ({ desktop, events }) => {
    const page = (await openPage(desktop, LOOKALIKES, open)).getByRole('document');
    for (const name of ['Print', 'Under', 'Slotted']) await page.getByRole('button', { name }).click();
    for (const name of ['Styled', 'Dark']) await page.getByRole('checkbox', { name }).check();
    expect(await failure(page.getByRole('button', { name: 'Locked' }).click({ timeout: 1200 }))).toContain('lies over');
    await expect.poll(events).toEqual(['glyph', 'under', 'slotted', 'tick', 'styled', 'knob', 'tiny']);
  });
}

test('should name a dialog with aria-modal as what blocks a click in Firefox', async ({ desktop, events }) => {
  const app = await openPage(
    desktop,
    `<div onclick="log(event.target.id)"><button id="save">Save</button><div id="layer">
    <div id="cover" aria-hidden="true" style="position: fixed; inset: 0; background: #0003"></div>
    <div role="dialog" aria-modal="true" aria-label="Terms" style="position: fixed; left: 300px; top: 200px">
    <button id="agree" onclick="layer.remove()">Agree</button></div></div></div>`,
    openInFirefox,
  );
  const [save, agree] = ['Save', 'Agree'].map((name) => app.getByRole('document').getByRole('button', { name }));
  await expect(agree).toBeVisible();
  expect(await failure(save.click({ timeout: 1200 }))).toContain('the modal dialog "Terms" blocks');
  await agree.click();
  await save.click();
  await expect.poll(events).toEqual(['agree', 'save']);
});
