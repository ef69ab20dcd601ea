// What a page hides from its tree, or names otherwise than it shows, gives no wrong result.
import { CHROMIUM_OFFLINE, openInChromium, openInFirefox, openPage } from '../support/browsers.js';
import { BRIEFLY, expect, failure, test } from '../support/test.js';

const HIDDEN_TEXT = `<style>p { width: 330px; font: 16px sans-serif }</style>
  <p><span aria-hidden="true">Urgent</span> the first of these paragraphs has so many words that it wraps</p>
  <p>And the second one also goes on for longer than its line <span aria-hidden="true">Overdrawn</span></p>
  <p>Payment (<span aria-hidden="true">declined</span>) today</p><h2>Upload<br>failed</h2>`;

const NAMES = `<button aria-label="Close">Dismiss</button><button aria-label="Print"><svg width="9" height="9"></svg></button>
  <div role="tab" aria-label="Settings">Account</div><div role="status" aria-label="Saved" style="height: 20px"></div>
  <progress></progress><div role="progressbar" style="height: 9px"></div><progress value="0"></progress>
  <canvas role="group" aria-label="Chart" width="200" height="40"><p>Sales rose</p><button>Replay</button></canvas>`;

const PICTURE = `<img alt="Icon" width="14" height="14" src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>">`;

for (const [browser, open] of Object.entries({ Chromium: openInChromium, Firefox: openInFirefox })) {
  test(`should see hidden text within a line, and go by text and not by names, in ${browser}`, async ({ desktop }) => {
    const page = (await openPage(desktop, HIDDEN_TEXT + NAMES, open)).getByRole('document');
    for (const text of ['Urgent', 'Overdrawn', 'declined']) await expect(page.getByText(text)).toHaveCount(1);
    await expect(page.getByText('so many words')).toHaveCount(1);
    await expect(page.getByText('Upload failed')).toHaveCount(1);
    await expect(page.getByRole('heading').filter({ hasText: 'Upload failed' })).toHaveText('Upload failed');

    await expect(page.getByRole('button', { name: 'Close' })).toHaveText('Dismiss');
    await expect(page.getByRole('button', { name: 'Close' })).not.toHaveText('Close');
    await expect(page.getByText('Print')).toHaveRole('button');
    await expect(page.getByRole('tab')).toHaveText('Account');
    await expect(page.getByRole('tab')).not.toHaveText('Settings');
    await expect(page.getByRole('status')).toBeEmpty();

    const bars = page.getByRole('progressbar');
    for (const index of [0, 1]) expect(await failure(bars.nth(index).inputValue())).toContain('indeterminate');
    await expect(bars.last()).toHaveValue('0');

    for (const text of ['Sales rose', 'Replay']) await expect(page.getByText(text)).toBeHidden();
    const replay = page.getByRole('button', { name: 'Replay' });
    await expect(replay).toBeAttached();
    for (const expectation of [expect(replay), expect(replay).not])
      expect(await failure(expectation.toBeVisible(BRIEFLY))).toContain('does not tell whether the button');
  });

  test(`should find a phrase as it shows, and an element by its aria-label, in ${browser}`, async ({ desktop }) => {
    const app = await openPage(
      desktop,
      `<p>Disk ${PICTURE} full</p><p style="text-transform: uppercase">Straße saved</p><p>Masse</p>
      <p>Total <span style="position: absolute; width: 1px; height: 1px; overflow: hidden; clip: rect(0 0 0 0)">price is</span> overdue</p>
      <p style="width: 140px">Do <b>not</b> pay for what runs on to the next line</p>
      <button aria-label="Close">${PICTURE}</button> <button>Print</button>
      <nav aria-labelledby="trail"><h2 id="trail">Trail</h2></nav>
      <input aria-label="Search"><button aria-label="Search now">Go</button>
      <div contenteditable role="textbox" aria-label="Message" oninput="log('input')">${PICTURE}</div>`,
      open,
    );
    const page = app.getByRole('document');
    for (const text of ['Disk full', 'straße saved', 'Total overdue']) {
      await expect(page.getByText(text)).toHaveRole(text.includes('ß') ? 'text' : 'paragraph');
      await expect(page.getByRole('paragraph').filter({ hasText: text })).toHaveCount(1);
    }
    await expect(page).toContainText('Disk full');
    for (const text of ['Maße', 'Do pay']) await expect(page.getByText(text)).toBeHidden();

    await expect(page.getByLabel('Close')).toHaveRole('button');
    await expect(page.getByLabel('Trail').getByRole('heading')).toBeVisible();
    await expect(page.getByLabel('Search')).toHaveRole('textbox');
    for (const name of ['Print', 'Icon']) await expect(page.getByLabel(name)).toBeHidden();

    const message = page.getByLabel('Message');
    await expect(message).not.toBeEmpty();
    await message.clear();
    await expect(message).toBeEmpty();
    await expect(message.getByRole('img')).toHaveCount(0);
  });

  test(`should not call a row, a span or a placeholder absent that shows in ${browser}`, async ({ desktop }) => {
    const html = `<table border="1"><tr><th>Name</th></tr><tr><td>Alice Smith</td><td><button aria-label="Remove">x</button></td></tr></table>
      <div><span>Edit</span> | Copy</div><ul><li><span>Delete</span> <span>12</span></li></ul><p>Not Done</p><h2>Done</h2>
      <label>Email <input placeholder="Email"></label> <label>Phone <input></label>`;
    const page = (await openPage(desktop, html, open)).getByRole('document');
    await expect(page.getByRole('row', { name: 'Smith Remove' })).toHaveAccessibleName('Alice Smith Remove');
    await expect(page.getByRole('row', { name: 'Bob' })).toBeHidden();
    await expect(page.getByPlaceholder('Email')).toBeVisible();
    await expect(page.getByPlaceholder('Phone')).toBeHidden();
    for (const span of [page.getByText('Edit', { exact: true }), page.getByText(/^Delete$/)])
      await expect(span).toBeVisible();
    await expect(page.getByRole('paragraph').getByText('Done', { exact: true })).toBeHidden();
  });

  test(`should not call a control absent that lies behind a modal dialog in ${browser}`, async ({ desktop }) => {
    const html = `<a href="#" aria-label="Home">⌂</a><input aria-label="Name" id="name"><button>Delete</button>
      <span id="badge" aria-hidden="true">●</span><progress hidden></progress>
      <button><svg aria-label="Trash" width="9" height="9"></svg></button><iframe srcdoc="<input type='range'>"></iframe>
      <dialog id="sure"><p><template shadowrootmode="open"><button>Cancel</button></template></p></dialog><script>onkeydown = () => sure.showModal()</script>`;
    const page = (await openPage(desktop, html, open)).getByRole('document').first();
    await expect(page.getByTestId('other')).toBeHidden();
    const refusal = (absence) => failure(absence({ timeout: 700 }));
    expect(await refusal(expect(page.getByTestId('badge')).toBeHidden)).toContain('leaves out of the tree');
    await desktop.keyboard.press('a');
    await expect(page.getByRole('dialog').getByRole('button')).toHaveCount(1);
    expect(await failure(page.getByRole('button').count())).toContain('behind its modal dialog');
    const behind = [page.getByRole('link', { name: 'Home' }), page.getByRole('slider'), page.getByLabel('Name')];
    for (const each of [...behind, page.getByRole('button', { name: 'Trash', exact: true })])
      expect(await refusal(expect(each).toBeHidden)).toContain('behind its modal dialog');
    expect(await refusal(expect(page.getByTestId('name')).toBeHidden)).toContain('leaves out of the tree');
    for (const absent of [
      page.getByRole('progressbar'),
      page.getByRole('link', { name: 'Help' }),
      page.getByLabel('Age'),
    ])
      await expect(absent).toBeHidden();
    await expect(page.getByRole('button', { name: 'Cancel' })).toHaveCount(1);
  });

  test(`should scroll past a section that is taller than the window in ${browser}`, async ({ desktop, events }) => {
    const section = `<article>${'<p style="height: 300px">Text</p>'.repeat(8)}</article>`;
    const app = await openPage(
      desktop,
      `<body style="margin: 0">${section}<button onclick="log('end')">Finish</button>`,
      open,
    );
    await app.getByRole('button', { name: 'Finish' }).click();
    await expect.poll(events).toEqual(['end']);
  });

  test(`should not click a page behind its alert in ${browser}`, async ({ desktop, events }) => {
    const html = `<button onclick="alert('Careful')">Warn</button><p style="margin-top: 200px" onclick="log('go')">Proceed</p>`;
    const app = await openPage(desktop, html, open);
    await app.getByRole('button', { name: 'Warn' }).click();
    await expect(app.getByRole('dialog')).toContainText('Careful');
    await expect(app.getByText('Proceed')).toBeVisible();
    expect(await failure(app.getByText('Proceed').click({ timeout: 1500 }))).toMatch(/modal dialog|lies over it/);
    await app.getByRole('button', { name: 'OK', exact: true }).click();
    await app.getByText('Proceed').click();
    await expect.poll(events).toEqual(['go']);
  });
}

const OVERLAYS = `<style>body { font: 16px sans-serif } div { position: relative } [aria-hidden] { position: absolute }</style>
  <div><p style="width: 500px">${'No upload has ever failed in all of these words. '.repeat(12)}</p>
  <b aria-hidden="true" style="top: 30px; left: 60px; background: #333; color: #fff; padding: 10px">Upload failed</b>
  <span aria-hidden="true" style="top: 80px; left: 250px; background: #fff; border: 1px solid; padding: 4px">Try again</span></div>
  <div><button style="font: inherit; padding: 10px 30px">Cart</button>
  <span aria-hidden="true" style="top: -8px; left: 60px; background: #c00; color: #fff; border-radius: 12px; padding: 2px 6px">New</span></div>
  <div><input type="number" value="5" style="font: inherit"><span aria-hidden="true" style="left: 60px">Too small</span></div>
  <div><input type="password" value="x" style="font: inherit"><span aria-hidden="true" style="left: 60px">Caps Lock</span></div>
  <p>Payment <span aria-hidden="true" style="position: static">declined</span></p>`;

for (const [browser, open] of Object.entries({ Chromium: openInChromium, Firefox: openInFirefox })) {
  test(`should see what lies over the text of the tree in ${browser}`, async ({ desktop }) => {
    const page = (await openPage(desktop, OVERLAYS, open)).getByRole('document');
    for (const text of ['Upload failed', 'Try again', 'New', 'Too small', 'Caps Lock', 'Payment declined'])
      await expect(page.getByText(text)).toBeVisible();
    await expect(page.getByText('Upload done')).toBeHidden();
  });
}

const LINES = `<div style="height: 900px"></div><p style="width: 150px">The first line is long<br>and <a href="#">next</a> to it</p>
  <p onclick="log(event.target.localName)">Before <b>bold</b> <button>Go</button> after that</p>
  <iframe height="50" srcdoc="<button onclick='top.eval(&quot;log&quot;)(&quot;framed&quot;)'>Pay</button>"></iframe><br>
  <textarea rows="6" cols="60">${'An entry\n'.repeat(200)}</textarea>
  <span aria-hidden="true" style="position: relative; left: -200px; top: -40px">Over the limit</span>`;

const openInTab = (desktop, url) => desktop.launch('chromium', { args: [...CHROMIUM_OFFLINE, url] });

test.describe('at twice the scale', () => {
  test.use({ screen: { width: 1100, height: 700, scale: 2 } });

  for (const [browser, open] of Object.entries({ 'a tab of Chromium': openInTab, Firefox: openInFirefox })) {
    test(`should know where the text of a scrolled page lies in ${browser}`, async ({ desktop, events }) => {
      const page = (await openPage(desktop, LINES, open)).getByRole('document');
      await page.getByRole('textbox').scrollIntoViewIfNeeded();
      await expect(page.getByText('Over the limit')).toBeVisible();
      const { pixels } = desktop.constructor.backendOf(desktop).ports;
      // What the tree accounts for has not been read.
      expect(['An entry', 'first line', 'after that'].filter((text) => pixels.hasSeen(text))).toEqual([]);
      await page.getByText('after that').click();
      await page.getByRole('button', { name: 'Pay' }).click();
      await expect.poll(events).toEqual(['p', 'framed']);
    });
  }
});

const MARKED = `<input aria-label="Name" value="Ann" required><a href="#" aria-current="page">Home</a>
  <input type="range" aria-label="Share" min="0.1" max="0.7" step="0.1" value="0.5">
  <table><tr><th aria-sort="ascending">Price</th><th aria-sort="none">Size</th><tr><td>1<td>2</table>`;

const MARKED_BASELINE = `
  - /match: exact
  - document "Widgets":
    - textbox "Name" [required]: Ann
    - link "Home" [current=page]
    - slider "Share" [min=0.1] [max=0.7]: 0.5
    - table:
      - row:
        - columnheader "Price" [sort=ascending]
        - columnheader "Size"
      - row:
        - cell "1"
        - cell "2"`;

for (const [browser, open] of Object.entries({ Chromium: openInChromium, Firefox: openInFirefox })) {
  test(`should notice what is required, current or sorted in ${browser}`, async ({ desktop }) => {
    const page = (await openPage(desktop, MARKED, open)).getByRole('document');
    await expect(page).toMatchAriaSnapshot(MARKED_BASELINE);
    for (const state of [' [required]', ' [current=page]', ' [min=0.1]', ' [sort=ascending]']) {
      const stale = expect(page).toMatchAriaSnapshot(MARKED_BASELINE.replace(state, ''), BRIEFLY);
      expect(await failure(stale)).toContain(state);
    }
  });
}

const GIVEN_ROLES = ['switch', 'form', 'group', 'log', 'marquee', 'math', 'timer'];

for (const [browser, open] of Object.entries({ Chromium: openInChromium, Firefox: openInFirefox })) {
  test(`should find an element by the role that its page has given it in ${browser}`, async ({ desktop, events }) => {
    const html = `${GIVEN_ROLES.map((role) => `<div role="${role}" id="${role}">A ${role}</div>`).join('')}
      <form aria-label="Order"><input type="checkbox" role="switch" aria-label="Gift" onchange="log(checked)"></form>`;
    const page = (await openPage(desktop, html, open)).getByRole('document');
    for (const role of GIVEN_ROLES) {
      await expect(page.getByRole(role).first()).toHaveText(`A ${role}`);
      await expect(page.getByTestId(role)).toHaveRole(role);
    }
    const gift = page.getByRole('form', { name: 'Order' }).getByRole('switch', { name: 'Gift' });
    await gift.check();
    await expect(gift).toBeChecked();
    await expect(page.getByRole('switch', { checked: true })).toHaveCount(1);
    await expect.poll(events).toEqual(['true']);
  });
}

const ODD_STATES = `<select aria-label="Size"><option selected disabled>Choose<option>Small</select>
  <select aria-label="Town" disabled><option>None<optgroup label="North"><option>Oslo<option selected>Umeå</select>
  <input type="month" aria-label="Expiry" value="2020-03">
  <fieldset disabled><legend><label><input type="checkbox" onchange="log('ship', checked)"> Ship</label></legend><input aria-label="Street"><a href="#">Terms</a></fieldset>
  <input type="date" aria-label="Arrival" value="2024-05-06" min="2024-05-01" max="2024-05-31">
  <input type="time" aria-label="Slot" value="14:30" min="13:00" max="17:00">
  <div role="group" aria-disabled="true"><button>Muted</button></div>
  <div role="tree"><div role="treeitem" aria-checked="false" onclick="this.ariaChecked = true; log('ticked')">Fonts</div></div>
  <p>Main Street 1<br>Oslo</p>`;

for (const [browser, open] of Object.entries({ Chromium: openInChromium, Firefox: openInFirefox })) {
  test(`should read the states that a tree gives in a roundabout way in ${browser}`, async ({ desktop, events }) => {
    const page = (await openPage(desktop, ODD_STATES, open)).getByRole('document');
    await expect(page.getByLabel('Size')).toHaveValue('Choose');
    await expect(page.getByLabel('Town')).toHaveValue('Umeå');
    await expect(page.getByLabel('Expiry')).toHaveValue('2020-03');
    await page.getByLabel('Expiry').fill('2031-11');
    await expect(page.getByLabel('Expiry')).toHaveValue('2031-11');
    await expect(page.getByLabel('Arrival')).toHaveValue('2024-05-06');
    await page.getByLabel('Arrival').fill('2024-05-08');
    await expect(page.getByLabel('Slot')).toHaveValue('14:30');
    await page.getByLabel('Slot').fill('15:15');
    await expect(page.getByLabel('Street')).toBeDisabled();
    await expect(page.getByRole('link', { name: 'Terms' })).toBeEnabled();
    await expect(page.getByRole('button', { name: 'Muted' })).toBeDisabled();
    await page.getByRole('checkbox', { name: 'Ship' }).check();
    await expect(page.getByRole('treeitem')).not.toBeChecked();
    await page.getByRole('treeitem').check();
    await expect.poll(events).toEqual(['ship true', 'ticked']);
    expect(await page.getByRole('paragraph').ariaSnapshot()).toBe('- paragraph: Main Street 1 Oslo');
  });
}

test('should match a stored snapshot that has no space for a line break', async ({ desktop }) => {
  const app = await openPage(desktop, '<p>Main Street 1<br>Oslo</p>');
  await expect(app).toMatchAriaSnapshot('- paragraph: Main Street 1Oslo');
  const exact = expect(app.getByRole('paragraph')).toMatchAriaSnapshot(
    '- /match: exact\n- paragraph: Main Street 1Oslo',
    BRIEFLY,
  );
  expect(await failure(exact)).toContain('paragraph: Main Street 1 Oslo');
});

test("should leave Chromium's own hint out of the name of a picture, also in a stored snapshot", async ({
  desktop,
}) => {
  const picture = `data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='60' height='60'/>`;
  const app = await openPage(desktop, `<a href="#"><img alt="Logo" src="${picture}"></a>`);
  for (const role of ['img', 'link']) await expect(app.getByRole(role)).toHaveAccessibleName('Logo');
  await expect(app).toMatchAriaSnapshot('- img "Logo. To get missing image descriptions, open the context menu."');
});

test('should find what overflows a container that has only a test id', async ({ desktop }) => {
  const html = `<div data-testid="form" style="height: 60px"><p>Mail</p><p style="position: absolute; top: 200px">Error</p></div><p>End</p>`;
  const form = (await openPage(desktop, html)).getByTestId('form');
  await expect(form.getByText('Error')).toBeVisible();
  await expect(form.getByText('End')).toBeHidden();
});
