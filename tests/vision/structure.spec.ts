import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { launchPython } from '../support/fixture-app.js';
import { PAGE_OPENERS } from '../support/pages.js';
import { BRIEFLY, expect, failure, test } from '../support/test.js';

const FORM = `- button "Press me"
- checkbox "Subscribe" [checked]
- button "Open dialog"
- text: Name
- textbox "Name": "007: #1"
- text: Notes
- textbox "Notes"
- text: "Street:"
- textbox
- text: City
- textbox
- text: Ann
- button "Edit"
- text: Bob
- button "Edit"`;

const pageOf = (app, toolkit) => (/Chromium|Firefox/.test(toolkit) ? app.getByRole('document') : app.window());

for (const toolkit of ['GTK 3', 'GTK 4', 'Qt 5', 'Qt 6', 'Chromium', 'Firefox']) {
  test(`${toolkit}: should give the same snapshot of the same form`, async ({ desktop }) => {
    const page = pageOf(await PAGE_OPENERS[toolkit](desktop, 'form'), toolkit);
    await page.getByLabel('Subscribe').check();
    await page.getByLabel('Name').fill('007: #1');
    await expect(page).toMatchAriaSnapshot(`- /children: deep-equal\n${FORM}`);
    const snapshot = await page.ariaSnapshot();
    expect(snapshot.replace(/^.*\n/, '').replace(/^ {2}/gm, '')).toBe(FORM);
    await expect(page).toMatchAriaSnapshot(snapshot);
  });

  test(`${toolkit}: should find each kind of fault, and leave the app as it was`, async ({ desktop, events }, {
    attachments,
    annotations,
  }) => {
    const page = pageOf(await PAGE_OPENERS[toolkit](desktop, 'faults'), toolkit);
    const name = page.getByLabel('Name');
    await name.fill('abcd');
    for (const key of ['ArrowLeft', 'Shift+ArrowLeft']) await name.press(key);
    const [selection, logged] = [await name.selection(), events()];

    const message = await failure(expect(page).toPassAccessibilityAudit());
    const found = [...message.matchAll(/^ +\d+\) ([\w-]+): (.*\)) /gm)].map(([, rule, locator]) => [rule, locator]);
    expect(found).toEqual([
      ['unnamed-control', expect.stringMatching(/^getByRole\('button'\)\.nth\(\d+\)$/)],
      ['unlabelled-field', expect.stringMatching(/^getByRole\('textbox'\)\.(nth\(\d+\)$|below\()/)],
      ['low-contrast', "getByText('Faint words', { exact: true })"],
      ['unreachable-control', "getByRole('button', { name: 'Mouse only', exact: true })"],
    ]);
    expect(attachments.filter(({ path }) => PNG.sync.read(readFileSync(path)).width > 40)).toHaveLength(4);
    await expect(name).toBeFocused();
    expect(await name.selection()).toEqual(selection);
    expect(events()).toEqual(logged);
    expect(annotations).toEqual([]);
  });
}

test('should let through what is allowed, and no more', async ({ desktop }) => {
  const app = await PAGE_OPENERS['GTK 3'](desktop, 'faults');
  const [faint, mouse] = [app.getByText('Faint words'), app.getByRole('button', { name: 'Mouse only' })];
  const allow = ['unnamed-control', 'unlabelled-field', faint];
  await expect(app).toPassAccessibilityAudit({ allow: [...allow, { rule: 'unreachable-control', locator: mouse }] });
  await expect(app).not.toPassAccessibilityAudit({ allow: [...allow, { rule: 'low-contrast', locator: mouse }] });
  await expect(app.getByLabel('Name')).toPassAccessibilityAudit();
  expect(await failure(expect(app).toPassAccessibilityAudit({ allow: ['contrast'] }))).toContain('there is no rule');
  expect(await failure(expect(app.getByRole('dialog')).not.toPassAccessibilityAudit(BRIEFLY))).toContain('not found');
});

test('should match in part, by expression and by state, and wait', async ({ desktop }) => {
  const app = await PAGE_OPENERS['GTK 3'](desktop, 'form');
  await app.getByLabel('Name').fill('/usr/');
  for (const snapshot of [
    '- button /^Press/\n- text: /^B.b$/',
    '- window "Widgets":\n  - checkbox [checked=false]\n  - textbox [active]: /usr/',
    '- textbox "Notes": ""',
    await app.ariaSnapshot(),
  ])
    await expect(app).toMatchAriaSnapshot(snapshot);
  const literal = await app.getByLabel('Name').ariaSnapshot();
  await app.getByLabel('Name').fill('a usr b');
  for (const snapshot of [
    '- text: Bob\n- text: Ann',
    '- button "Press"',
    '- checkbox [checked]',
    '- textbox "Name": ""',
    '- textbox "Name": []',
    '- window:\n  - /children: equal\n  - button "Press me"',
    literal,
  ])
    await expect(app).not.toMatchAriaSnapshot(snapshot);
  expect(await failure(expect(app).toMatchAriaSnapshot('- button "Gone"', BRIEFLY))).toMatch(
    /- - button "Gone"\n\+ - window "Widgets":/,
  );
  await Promise.all([
    expect(app).toMatchAriaSnapshot('- dialog "Question":\n  - button "OK"'),
    app.getByText('Open dialog').click(),
  ]);
});

test('should refuse a snapshot that could never match, also under not', async ({ desktop }) => {
  const app = await PAGE_OPENERS['GTK 3'](desktop, 'form');
  for (const [snapshot, cause] of [
    ['- button\n- buton "OK"', 'at line 2: a snapshot has no role "buton"'],
    ['- button [chequed]', 'there is no state [chequed]'],
    ['- button [checked=yes]', '[checked] cannot be "yes"'],
    ['- slider [max=ten]', '[max] cannot be "ten"'],
    ['- columnheader [sort]', '[sort] cannot be "true"'],
    ['- button "OK', 'is not of the form'],
    ['- button /(/', 'Invalid regular expression'],
    ['- dialog:\n  - text: /(/', 'Invalid regular expression'],
    ['button "OK"', 'expected a list'],
    ['- link:\n  - /href: x', 'there is no property /href'],
    ['- dialog:\n\t- button', 'at line 2: Tabs are not allowed'],
    ['[]', 'it has no entry'],
    ['- textbox: #00ff00', 'is a comment'],
    ['', 'The snapshot is empty'],
  ])
    expect(await failure(expect(app).not.toMatchAriaSnapshot(snapshot))).toContain(cause);
});

test('should not take a part of a tree for all of it', async ({ desktop }) => {
  const app = await launchPython(desktop, 'large.py', 'rows', '60000');
  expect(await app.ariaSnapshot()).toMatch(/#.* more than 50000 cells/);
  await expect(app).toMatchAriaSnapshot('- cell "Line 2"');
  expect(await failure(expect(app).not.toMatchAriaSnapshot('- cell "Line 59999"', BRIEFLY))).toContain(
    'too many to read',
  );
});

test('should report what lies beyond a keyboard trap, and a button that shows nothing', async ({ desktop }) => {
  const app = await PAGE_OPENERS['GTK 3'](desktop, 'traps');
  const message = await failure(expect(app).toPassAccessibilityAudit());
  for (const rule of ['low-contrast', 'unreachable-control'])
    expect(message).toContain(`${rule}: getByRole('button', { name: 'Ghost'`);
});

test('should say what its Tab keys have changed', async ({ desktop }, { annotations }) => {
  const app = await launchPython(desktop, 'selecting.py');
  await expect(app).toPassAccessibilityAudit({ allow: ['low-contrast', 'unnamed-control', 'unlabelled-field'] });
  expect(annotations).toEqual([{ type: 'changed by an audit', description: expect.stringContaining('[selected]') }]);
  // GTK complains if it is asked for the caret of what has no text.
  const exit = app.waitForExit();
  await app.close();
  expect((await exit).stderr).not.toContain('CRITICAL');
});
