import { once } from 'node:events';
import { get } from 'node:http';

import { fixtureApp, pythonApp } from '../support/fixture-app.js';
import { expect, find, open, tool } from '../support/inspector.js';
import { test } from '../support/person.js';
import { spec } from '../support/project.js';

test('should record a password that is marked, in a window with no tree', async ({ page, project }) => {
  const { command, args } = pythonApp('treeless.py', 'form');
  const run = await open(page, project, ['codegen', '-o', 'a.spec.ts', '--', command, ...args]);
  await tool(page, 'Password').click();
  await expect(tool(page, 'Password')).toHaveAttribute('aria-pressed', 'true');
  await page.getByLabel('Screen').focus();
  await page.keyboard.type('open sesamx');
  await page.keyboard.press('Backspace');
  await page.keyboard.type('e\nplain');
  await expect(page.locator('#code')).toContainText("pressSequentially('plain')");
  await expect(tool(page, 'Password')).toHaveAttribute('aria-pressed', 'false');
  process.kill(run.pid, 'SIGINT');
  const { output } = await run.finished;
  expect(project.read('a.spec.ts').match(/(?<=window\(\)\.).*/g)).toEqual([
    'pressSequentially(PASSWORD, { secret: true });',
    "press('Enter');",
    "pressSequentially('plain');",
  ]);
  expect(output).not.toContain('sesam');
});

test('should record with no display, pick, and add assertions that pass', async ({ page, project }) => {
  test.slow();
  const { command, args } = fixtureApp('gtk3');
  const run = await open(page, project, ['codegen', '-o', 'my specs/a.spec.ts', '--', command, ...args]);
  await page.mouse.click(...(await find(page, "getByLabel('Name')")));
  await page.keyboard.type(`<b>\${é}\``);
  await page.keyboard.press('Shift+Escape');
  await expect(page.getByRole('treeitem', { name: `textbox Name = <b>\${é}\`` })).toBeVisible();
  await tool(page, 'Value').click();
  await expect(page.locator('#code')).toContainText('toHaveValue');
  // An assertion that is slow to arrive keeps its place before the next click.
  const slowRequest = new Promise((resolve) => page.route('**/assert', resolve, { times: 1 }));
  await tool(page, 'Aria snapshot').click();

  const tick = await find(
    page,
    'app.getByRole("checkbox").filter({ hasText: /^sub/i }).rightOf(app.getByText("Bold"))',
  );
  await page.mouse.click(...tick);
  await (await slowRequest).continue();
  await tool(page, 'Checked').click();
  await tool(page, 'Pick').click();
  await page.mouse.click(...tick);
  await expect(page.getByLabel('Locator')).toHaveValue("getByRole('checkbox', { name: 'Subscribe' })");
  await page.getByRole('tree').press('ArrowUp');
  await expect(page.getByLabel('Locator')).toHaveValue("getByRole('button', { name: 'Bold' })");
  for (const kind of ['Text', 'Visible']) await tool(page, kind).click();
  await expect(page.locator('#code')).toContainText('toBeVisible');
  await tool(page, 'Value').click();
  const fieldBefore = await page.getByLabel('Locator').boundingBox();
  await expect(page.getByRole('alert')).toContainText('Not a field');
  expect(await page.getByLabel('Locator').boundingBox()).toEqual(fieldBefore);
  await tool(page, 'Record').click();
  await expect(page.getByRole('alert')).toBeHidden();

  const statusFor = async (url, headers) => (await once(get(url, { headers }), 'response'))[0].resume().statusCode;
  expect(await statusFor(run.url)).toBe(200);
  expect(await statusFor(run.url.replace(/\w\/$/, 'x/'))).toBe(403);
  for (const headers of [{ host: 'example.test' }, { origin: 'http://example.test' }])
    expect(await statusFor(run.url, headers)).toBe(403);
  expect((await fetch(`${run.url}tree`, { method: 'POST', body: '{}' })).status).toBe(403);

  process.kill(run.pid, 'SIGINT');
  expect((await run.finished).code).toBe(0);
  await expect(page.getByLabel('Status')).toHaveText('Finished. The spec is in my specs/a.spec.ts.');
  expect(project.read('my specs/a.spec.ts').match(/(?<=\)\.)(fill|check|to\w+)/g)).toEqual([
    ...['fill', 'toHaveValue', 'toMatchAriaSnapshot', 'check', 'toBeChecked', 'toHaveText', 'toBeVisible'],
  ]);
  expect((await project.hands(['test'])).output).toContain('1 passed');
  expect(project.leftovers()).toEqual([]);
});

test('should pause, step and resume a test, whose time stands still', async ({ page, project }) => {
  const body = `test('adds', async ({ app, desktop }) => {
    const key = (name) => app.getByRole('button', { name, exact: true });
    await key('1').click();
    await desktop.pause();
    await key('3').click();
    await expect(app.getByRole('textbox')).toHaveText('123');
  });`;
  project.write({ 'a.spec.ts': spec({ command: 'galculator' }, body) });
  await page.emulateMedia({ colorScheme: 'dark' });
  const run = await open(page, project, ['test', '--debug']);
  const status = page.getByLabel('Status');
  await expect(status).toContainText('Paused at: Launch');
  await page.keyboard.press('F10');
  await expect(status).toHaveText(/^Paused at: Click .*'1'.*a\.spec\.ts:5/);
  await tool(page, 'Resume').click();
  await expect(status).toContainText('Paused at: Pause');
  await tool(page, 'Record').click();
  await page.mouse.click(...(await find(page, "getByRole('button', { name: '2', exact: true })")));
  await expect(page.locator('#code')).toHaveText("await app.getByRole('button', { name: '2', exact: true }).click();");
  await tool(page, 'Resume').click();
  expect((await run.finished).output).toContain('1 passed');
  expect((await project.hands(['test'], { CI: '1' })).output).toContain('nobody would resume it');
});

test('should have a button for a matcher of the registry', async ({ page, project }) => {
  const list = `rows = Gtk.ListBox(); [rows.insert(Gtk.Label(label=text), -1) for text in ['Apple', 'Pear']]
add(rows, 'Fruit'); rows.select_row(rows.get_row_at_index(1))`;
  const { command, args } = pythonApp('sketch.py', 'gtk3', list);
  const run = await open(page, project, ['codegen', '-o', 'a.spec.ts', '--', command, ...args]);
  await find(page, "getByLabel('Fruit')");
  await tool(page, 'Values').click();
  await expect(page.locator('#code')).toContainText("await expect(app.getByLabel('Fruit')).toHaveValues(['Pear']);");
  process.kill(run.pid, 'SIGINT');
  await run.finished;
  expect((await project.hands(['test'])).output).toContain('1 passed');
});
