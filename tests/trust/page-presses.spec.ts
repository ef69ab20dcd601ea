// A page of Chromium verifies a press as it arrives, and drops one that would go to another element.
import { openPage } from '../support/browsers.js';
import { expect, expectRefusal, test } from '../support/test.js';

const LOGGING = `<script>
  for (const type of ['mousedown', 'mouseup', 'click', 'focusin'])
    document.addEventListener(type, ({ target }) => log(type, target.id), true);
</script><button id="first">First</button>`;

/** The first click leaves the page watched, and known to be unchanged. */
async function open(desktop, events, html) {
  const app = await openPage(desktop, LOGGING + html);
  await app.getByRole('button', { name: 'First' }).click();
  await expect.poll(events).toContain('click first');
  return app;
}

const after = (events) => events().filter((line) => !line.endsWith('first'));

for (const [how, html] of Object.entries({
  'a style': '<style>#save:hover + #cover { display: block }</style><button id="save">Save</button>',
  'a listener': '<button id="save" onmouseenter="cover.hidden = false">Save</button>',
  'a listener around it, a frame later': `<button id="save">Save</button><script>
    document.addEventListener('pointerover', ({ target }) => target === save && requestAnimationFrame(() => setTimeout(() => { cover.hidden = false })));
  </script>`,
})) {
  test(`should drop a press on what the pointer has brought up by ${how}`, async ({ desktop, events }) => {
    const cover =
      '<input id="cover" aria-hidden="true" hidden style="position: fixed; inset: 0; width: 100%; height: 100%">';
    const app = await open(desktop, events, `<style>#cover:hover { display: block }</style>${html}${cover}`);
    const click = (options) => app.getByRole('button', { name: 'Save' }).click(options);
    await expectRefusal(click, /intercepts pointer events/);
    expect(after(events)).toEqual([]);
  });
}

test('should drop a press on an element that the pointer has turned into another', async ({ desktop, events }) => {
  const app = await open(desktop, events, `<button id="save" onmouseenter="textContent = 'Wipe'">Save</button>`);
  await expectRefusal((options) => app.getByRole('button', { name: 'Save' }).click(options), /not found/);
  await app.getByRole('button', { name: 'Wipe' }).click();
  await expect
    .poll(() => after(events).sort())
    .toEqual(['click', 'focusin', 'mousedown', 'mouseup'].map((type) => `${type} save`));
});

test('should click once, after a dropped press, on an element that steps aside', async ({ desktop, events }) => {
  const html = `<button id="save" onmouseenter="style.marginLeft = '200px'">Save</button>`;
  await (await open(desktop, events, html)).getByRole('button', { name: 'Save' }).click();
  await expect.poll(() => after(events).filter((line) => line.startsWith('click'))).toEqual(['click save']);
});

test('should click in a page whose own listener keeps every press to itself', async ({ desktop, events }) => {
  const html = `<button id="save">Save</button><script>
    for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'])
      addEventListener(type, (event) => { event.stopImmediatePropagation(); if (type === 'click') log('kept', event.target.id) }, true);
  </script>`;
  await (await openPage(desktop, html)).getByRole('button', { name: 'Save' }).click();
  await expect.poll(events).toEqual(['kept save']);
});

test('should leave nothing of its watcher for the scripts of a page to see', async ({ desktop, events }) => {
  const html = `<button onclick="log('globals:', Object.getOwnPropertyNames(window).filter((name) => /handsWatcher/.test(name)))">Look</button>`;
  await (await open(desktop, events, html)).getByRole('button', { name: 'Look' }).click();
  await expect.poll(events).toContain('globals: ');
});
