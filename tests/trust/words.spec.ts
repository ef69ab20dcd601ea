// `getByText` means the words that it names, also where the tree has one node for them and for their neighbours.
import { join } from 'node:path';
import { openInChromium, openInFirefox, openPage } from '../support/browsers.js';
import { launchSketch } from '../support/fixture-app.js';
import { BRIEFLY, expect, failure, test } from '../support/test.js';

const SPANS = `<div onclick="log(event.target.closest('[data-name]')?.dataset.name)">
  <p><span>Error</span> <span data-name="second">Error</span><span>Error</span> <span hidden>Error</span></p>
  <p><span>Unsave all</span> | <span data-name="save">Save</span> | <span data-name="cafe">Cafe\u0301</span> |
    <span data-name="loud" style="text-transform: uppercase">shout</span> | 😀 <span data-name="after">Rename</span></p>
  <p><span data-name="one"><b>Step</b> done</span>, <span data-name="two"><b>Step</b> done</span> and a good deal more text</p>
  <p><span data-name="left"><a href="#">Bob</a> has left</span> <span>Ann is here, and is going to stay</span></p>
  <h2>Done</h2><p>Not Done</p>
  <div style="width: 200px; height: 60px; overflow: auto; white-space: nowrap">${'<span>Word</span> '.repeat(30)}<span data-name="side">Sideways</span></div>
  <p style="width: 200px">${'<b>Many</b> words. '.repeat(200)}<span>Faraway</span></p></div>`;

const OVERLAPPING = `<style>p { position: absolute; top: 0; margin: 0; width: 300px; background: white }</style>
  <p id="back">One <span>Error</span> here</p><p id="front"><span>Error</span> and then <span>Error</span></p>`;

const frame = (...words) =>
  `<iframe height="50" srcdoc="${words.map((word) => `<span>${word}</span>`).join(' ')}"></iframe>`;

const ODD_LINES = `<h1>Orders</h1><p>Order <span id="status">Failed</span> <select id="size"><option>Small<option>Large</select></p>
  ${frame('Alpha', 'Beta', 'Beta')} ${frame('Alpha', 'Best', 'Beta')}
  <p><label><input type="checkbox"> I agree to <a href="#">the terms</a></label></p>
  <p id="extras"><label><input type="checkbox"> Milk</label></p>
  <p onclick="log('click')"><span>Under</span><span style="position: relative; left: -45px; background: white">Overlay</span></p>
  <p><span>Loading</span><span id="dots"></span> <span>Stop</span></p>
  <script>let step = 0; onload = () => setInterval(() => { dots.textContent = '.'.repeat(step++ % 4) }, 60)</script>`;

const DROPS = `<p><span draggable="true" ondragstart="event.dataTransfer.setData('text/plain', 'card')">Card</span> and others</p>
  <p ondragover="event.preventDefault()" ondrop="event.preventDefault(); log(event.target.textContent)"><span>To do</span> |
  <a href="#">Help</a> <span>Doing it all now</span> | <span>Finished</span></p>`;

for (const [browser, open] of Object.entries({ Chromium: openInChromium, Firefox: openInFirefox })) {
  test(`should find each element of a line by itself in ${browser}`, async ({ desktop, events }) => {
    const page = (await openPage(desktop, SPANS, open)).getByRole('document');
    const exactly = (text) => page.getByText(text, { exact: true });
    await expect(page.getByText('Error')).toHaveCount(3);
    await expect(page.getByText(/\bError\b/)).toHaveText(['Error', 'Error', 'Error']);
    await expect(page.getByText('Step done')).toHaveText(['Step done', 'Step done']);
    await expect(page.getByText(/^Rename$|^Save$/)).toHaveText(['Save', 'Rename']);
    await expect(exactly('Rename').or(exactly('Save'))).toHaveText(['Save', 'Rename']);
    await expect(exactly('Rename').and(page.getByText('name'))).toHaveCount(1);
    await expect(exactly('Bob has left').getByRole('link')).toHaveText('Bob');
    await expect(exactly('Step done').last().getByText('Step', { exact: true })).toHaveCount(1);
    await expect(exactly('Done')).toHaveCount(1);
    await expect(page.getByText('Faraway')).not.toBeInViewport();
    expect(await failure(page.getByText('Save').click())).toContain('strict mode violation');
    const targets = [page.getByText('Error').nth(1), ...['Save', 'Café', 'SHOUT', 'Rename'].map(exactly)];
    targets.push(exactly('Step done').last(), page.getByText('Bob has left'), page.getByText('Sideways'));
    for (const target of targets) await target.click();
    await expect.poll(events).toEqual(['second', 'save', 'cafe', 'loud', 'after', 'two', 'left', 'side']);
  });

  test(`should tell the elements of two lines that overlap in ${browser}`, async ({ desktop }) => {
    const app = await openPage(desktop, OVERLAPPING, open);
    await expect(app.getByTestId('back').getByText('Error')).toHaveCount(1);
    await expect(app.getByTestId('front').getByText('Error')).toHaveCount(2);
  });

  test(`should find a span by its id, in its own frame, and while it moves in ${browser}`, async ({
    desktop,
    events,
  }) => {
    const page = (await openPage(desktop, ODD_LINES, open)).getByRole('document').first();
    await expect(page.getByTestId('status')).toHaveText('Failed');
    await expect(page.getByRole('heading').getByTestId('status')).toBeHidden();
    await page.getByTestId('size').selectOption('Large');
    await expect(page.getByText('Beta', { exact: true })).toHaveCount(3);
    await expect(page.getByText('I agree')).toHaveCount(1);
    expect((await page.getByTestId('extras').textContent()).trim()).toBe('Milk');
    expect(await failure(page.getByText('Under').click({ timeout: 1500 }))).toContain('lies over it');
    expect(await failure(expect(page.getByText('Stop', { exact: true })).toBeHidden({ timeout: 2000 }))).toMatch(
      /Received: visible|are moving/,
    );
    expect(events()).toEqual([]);
  });

  test(`should find a table that has no headers, and an alertdialog, in ${browser}`, async ({ desktop }) => {
    const html = `<table><tr><td colspan="2">Ann<td>Active<tr><td>Bob<td>Smith<td>Locked</table>
      <table role="presentation"><tr><td>Layout</table><div role="alertdialog">Sure?</div>`;
    const page = (await openPage(desktop, html, open)).getByRole('document');
    await expect(page.getByRole('row')).toHaveCount(2);
    await expect(page.getByRole('row', { name: 'Bob Smith' }).getByRole('cell')).toHaveText(['Bob', 'Smith', 'Locked']);
    await expect(page.getByRole('table').cell(0, 2)).toHaveText('Active');
    await expect(page.getByRole('dialog')).toHaveText('Sure?');
  });

  test(`should not call the rest of a paragraph absent from its first words in ${browser}`, async ({ desktop }) => {
    const app = await openPage(desktop, '<p>Saved with <a href="#">3 errors</a></p>', open);
    const message = app.getByText('Saved');
    await expect(message).not.toContainText('warnings');
    await expect(message.getByText('warnings')).toBeHidden();
    expect(await failure(expect(message).not.toContainText('errors', BRIEFLY))).toContain('"Saved with 3 errors"');
    for (const inner of [message.getByText('errors'), message.filter({ hasText: 'errors' })])
      expect(await failure(inner.count())).toContain('may be in the same element');
  });

  test(`should find a text that runs on through elements with nodes in ${browser}`, async ({ desktop }) => {
    const html = `<p>Errors (<span id="count">3</span>)</p><div style="display: flex"><span>$</span><span>80</span></div>
      <div><div>Room 1</div><div>2 beds</div></div>`;
    const page = (await openPage(desktop, html, open)).getByRole('document');
    for (const text of ['Errors (3)', '$80']) await expect(page.getByText(text, { exact: true })).toHaveCount(1);
    await expect(page.getByRole('paragraph')).toHaveText('Errors (3)');
    expect(await failure(expect(page).not.toContainText('$80', BRIEFLY))).toMatch(/Received: .*\$80/);
    await expect(page.getByText('Room 12')).toBeHidden();
  });

  test(`should drop on the element that has the words in ${browser}`, async ({ desktop, events }) => {
    const page = (await openPage(desktop, DROPS, open)).getByRole('document');
    for (const column of ['Finished', 'To do']) await page.getByText('Card').dragTo(page.getByText(column));
    await expect.poll(events).toEqual(['Finished', 'To do']);
  });
}

test('should refuse to count the elements of a line if Firefox cannot be asked', async ({ desktop, events }) => {
  // hands adds nothing beside this flag, and without its preferences Firefox ignores it.
  const flags = ['--start-debugger-server', join(desktop.home, 'unused')];
  const app = await openPage(desktop, SPANS, (_, url) => openInFirefox(desktop, url, { args: flags }));
  const page = app.getByRole('document');
  await page.getByText('Rename').click();
  await expect.poll(events).toEqual(['after']);
  const doubt = 'does not tell which elements make up the text';
  expect(await failure(page.getByText('Error').count())).toContain(doubt);
  expect(await failure(expect(page.getByText('Save', { exact: true })).toBeHidden({ timeout: 1500 }))).toContain(doubt);
  await expect(page.getByText('Faraway')).toHaveCount(1);
});

const LINKS = `'<a href="terms">Terms</a> or <a href="policy">the whole of our privacy policy</a> or <a href="help">Help</a>'`;
const TWINS = `'<a href="no">Do not save</a> or <a href="yes">Save</a>, and to undo it press <a href="undo">Undo</a>'`;
const GTK_LINKS = `def links(text):
    widget = label(text); widget.set_xalign(0); widget.connect('activate-link', lambda _, link: log(link) or True)
links(${LINKS}); links('<a href="manual">Manual</a>'); links(${TWINS})`;
const QT_LINKS = `for text in (${LINKS}, '<a href="manual">Manual</a>', ${TWINS}): label(text).linkActivated.connect(log)`;

for (const [toolkit, code] of Object.entries({ gtk3: GTK_LINKS, gtk4: GTK_LINKS, qt6: QT_LINKS })) {
  test(`should click the link that has the words in a label of ${toolkit}`, async ({ desktop, events }) => {
    const app = await launchSketch(desktop, toolkit, code);
    for (const text of ['Terms', /Hel./, 'privacy', 'Manual', /Save/, 'Undo']) await app.getByText(text).click();
    expect(await failure(app.getByText('Save').click({ timeout: 700 }))).toContain(
      "several links of the text may have 'save'",
    );
    expect(await failure(app.getByText('Help', { exact: true }).count())).toContain('look like a link');
    await expect(app.getByText('press', { exact: true })).toBeHidden();
    await expect.poll(events).toEqual(['terms', 'help', 'policy', 'manual', 'yes', 'undo']);
  });
}

test('should scroll to a link in a QTextBrowser, and not call it absent', async ({ desktop, events }) => {
  const code = `view = add(QTextBrowser(openLinks=False, anchorClicked=lambda url: log(url.toString())))
view.setHtml('<table><tr><td>😀<td>Index</table>' + ${LINKS} + '<p><a href="other">Another link that fills much of its line, over and over</a></p>' * 60 + '<a href="end">Imprint</a>')`;
  const app = await launchSketch(desktop, 'qt6', code);
  expect(await failure(expect(app.getByRole('link', { name: 'Terms' })).toBeHidden(BRIEFLY))).toContain(
    'may hold a link',
  );
  for (const text of ['Help', 'Imprint', 'Terms']) await app.getByText(text).click();
  await expect.poll(events).toEqual(['help', 'end', 'terms']);
});

test('should click a log that has the words many times', async ({ desktop }) => {
  for (const [toolkit, code] of Object.entries({
    gtk3: `view = Gtk.TextView(editable=False); view.get_buffer().set_text('Error in line\\n' * 99); add(Gtk.ScrolledWindow(child=view, vexpand=True, shadow_type=1))`,
    qt6: `add(QPlainTextEdit('Error in line\\n' * 99, readOnly=True))`,
  })) {
    const app = await launchSketch(desktop, toolkit, `field('Search')\n${code}`);
    await app.getByText('Error').click();
    await expect(app.getByText('Error')).toBeFocused();
  }
});

test('should click a link in the table of a QTextBrowser', async ({ desktop, events }) => {
  const code = `view = add(QTextBrowser(openLinks=False, anchorClicked=lambda url: log(url.toString())))
view.setHtml('<p>Pick one</p><table cellpadding="12"><tr><td><a href="a">Alpha</a><td><a href="b">Beta</a><tr><td><a href="g">Gamma</a></table>')`;
  const app = await launchSketch(desktop, 'qt6', code);
  for (const text of ['Beta', 'Gamma', 'Alpha']) await app.getByText(text).click();
  await expect.poll(events).toEqual(['b', 'g', 'a']);
});

test('should place words that OCR cannot read by their order, or else refuse a click among links', async ({
  desktop,
  events,
}) => {
  const code = `label('<a href="yes">Согласен</a> <a href="no">Никогда больше</a>').linkActivated.connect(log)
label('<a href="one">שלום</a> <a href="two">להתראות</a>').linkActivated.connect(log)
label('טקסט פשוט').mousePressEvent = lambda _: log('plain')`;
  const app = await launchSketch(desktop, 'qt6', code);
  expect(await failure(app.getByText('שלום').click({ timeout: 1500 }))).toContain('may have several links');
  for (const text of ['Согласен', 'Никогда', 'פשוט']) await app.getByText(text).click();
  await expect.poll(events).toEqual(['yes', 'no', 'plain']);
});

test('should refuse a click on a link that an ellipsis stands for', async ({ desktop, events }) => {
  const code = `text = label('<a href="first">First</a> ' + 'and so on ' * 30 + '<a href="last">Last</a>'); text.set_ellipsize(3); text.set_max_width_chars(20)
text.connect('activate-link', lambda _, link: log(link) or True)`;
  const app = await launchSketch(desktop, 'gtk3', code);
  expect(await failure(app.getByText('Last').click({ timeout: 1000 }))).toContain('may have several links');
  await app.getByText('First').click();
  await expect.poll(events).toEqual(['first']);
});
