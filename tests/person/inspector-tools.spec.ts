import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { fixtureApp, pythonApp } from '../support/fixture-app.js';
import { expect, find, open, tool } from '../support/inspector.js';
import { test } from '../support/person.js';
import { spec } from '../support/project.js';

const NOTES = pythonApp(
  'sketch.py',
  'gtk3',
  `said = label('Ready')
def save():
  open('note.txt', 'w').write('Tea'); said.set_text('Saved to ' + os.getcwd()); print('saved', flush=True)
  Gtk.Clipboard.get(Gdk.SELECTION_CLIPBOARD).set_text('note.txt', -1)
button('Save', save); button('Idle'); button('Quit', lambda: os._exit(3))`,
);

const codegen = ({ command, args }) => ['codegen', '-o', 'a.spec.ts', '--', command, ...args];
const button = (name) => `getByRole('button', { name: '${name}', exact: true })`;

test.use({ viewport: { width: 1400, height: 900 }, permissions: ['clipboard-read', 'clipboard-write'] });
test.beforeEach(() => test.slow());

test('should assert outcomes, accept a proposal, remove a step, and record an exit code', async ({ page, project }) => {
  const run = await open(page, project, codegen(NOTES));
  const code = page.locator('#code');
  await expect(page.getByLabel('Status')).toHaveText('Recording to a.spec.ts');
  await page.mouse.click(...(await find(page, button('Idle'))));
  await page.mouse.click(...(await find(page, button('Save'))));
  await expect(page.locator('#proposal')).toContainText("note.txt`, 'utf8') : '').toBe('Tea')");
  await page.screenshot({ path: test.info().outputPath('recording.png') });
  await tool(page, 'Add this assertion').click();
  await page.getByRole('button', { name: /^Remove .*'Idle'/ }).click();
  await expect(code).not.toContainText("name: 'Idle'");
  await page.getByLabel('Path').fill('note.txt');
  for (const [label, written] of [
    ['File', /note.txt.*\n.*note.txt/],
    ['Clipboard', "readText()).toBe('note.txt')"],
    ['Output', "stdout()).toContain('saved')"],
  ]) {
    await page.getByLabel('Outcome', { exact: true }).selectOption(label);
    await tool(page, 'Add').click();
    await expect(code).toContainText(written, { useInnerText: true });
  }
  await page.getByLabel('Contains').fill('lost');
  await tool(page, 'Add').click();
  await expect(page.getByRole('alert')).toHaveText("That text is not in the app's stdout.");

  const saved = await find(page, "getByText('Saved')");
  await tool(page, 'Assert text').click();
  await page.mouse.move(...saved);
  await expect(page.getByRole('tooltip')).toContainText("getByText('Saved to");
  await page.screenshot({ path: test.info().outputPath('picking.png') });
  await page.mouse.click(...saved);
  await expect(code).toContainText(`toHaveText(\`Saved to \${desktop.home}\`)`);
  await find(page, 'window()');
  await tool(page, 'Aria snapshot').click();
  await expect(code).toContainText(`text: Saved to \${desktop.home}`);
  await tool(page, 'Copy').click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('window()');
  await expect(code.locator('.string').first()).toHaveText("'node:fs'");

  await page.mouse.click(...(await find(page, button('Quit'))));
  expect((await run.finished).code).toBe(0);
  await expect(code).toContainText('toMatchObject({ code: 3 })');
  expect((await project.hands(['test'])).output).toContain('1 passed');
});

test('should zoom, keep up with arrow keys, know a closed menu, come back after a lost connection, and finish', async ({
  page,
  project,
}) => {
  const run = await open(page, project, codegen(fixtureApp('gtk3')));
  const url = new URL(run.url);
  const sockets = [];
  let isUp = true;
  const tunnel = createServer((socket) => {
    const onward = isUp && connect(Number(url.port), '127.0.0.1');
    for (const each of [socket, onward || []].flat()) sockets.push(each.on('error', () => {}));
    if (onward) socket.pipe(onward).pipe(socket);
    else socket.destroy();
  });
  await once(tunnel.listen(0, '127.0.0.1').unref(), 'listening');
  await page.goto(`http://127.0.0.1:${tunnel.address().port}${url.pathname}`);

  const widthOfMatch = () =>
    page.locator('#matches').evaluate((marks) => marks.firstElementChild.getBoundingClientRect().width);
  await find(page, button('Bold'));
  const fitted = await widthOfMatch();
  for (const _ of [1, 2]) await tool(page, 'Zoom in').click();
  expect(await widthOfMatch()).toBeGreaterThan(1.2 * fitted);
  await page
    .locator('#matches')
    .evaluate((marks) => marks.firstElementChild.scrollIntoView({ block: 'center', inline: 'center' }));
  await page.mouse.click(...(await find(page, button('Bold'))));
  await expect(page.locator('#code')).toContainText("'Bold'");
  await tool(page, 'Fit the windows').click();
  expect(await widthOfMatch()).toBe(fitted);

  await page.getByLabel('Locator').fill("menu('File', 'Recent', 'Second')");
  await expect(page.getByLabel('Matches')).toContainText('It is in a closed menu');
  await page.getByRole('tree').press('Home');
  for (let count = 0; count < 8; count++) await page.keyboard.press('ArrowDown');
  const ninth = page.getByRole('treeitem').nth(8);
  await expect(page.getByLabel('Locator')).toHaveValue(new RegExp((await ninth.innerText()).split(' ')[1]));
  await expect(ninth).toHaveAttribute('aria-selected', 'true');

  isUp = false;
  for (const socket of sockets) socket.destroy();
  await expect(page.getByLabel('Status')).toHaveText('The connection is lost. Trying again…');
  await expect(page.locator('#stage')).toHaveAttribute('inert');
  isUp = true;
  await expect(page.getByLabel('Status')).toHaveText('Recording to a.spec.ts');
  await tool(page, 'Finish').click();
  expect((await run.finished).code).toBe(0);
  await expect(page.getByLabel('Status')).toHaveText('Finished. The spec is in a.spec.ts.');
  await expect(page.getByRole('alert')).toBeHidden();
  tunnel.close();
});

test('should show the source, the next target, the call log and the failure, at one address for the run', async ({
  page,
  project,
}) => {
  const body = `test('first', async ({ app, desktop }) => {
  const other = await desktop.launch('galculator');
  await other.window().moveTo(0, 0);
  await app.getByRole('button', { name: 'Idle' }).click();
});`;
  project.write({
    'a.spec.ts': spec(NOTES, body),
    'b.spec.ts': spec(
      NOTES,
      "test.use({ trace: 'on' });\ntest('second', async ({ app }) => {\n  await expect(app.getByText('Gone')).toBeVisible({ timeout: 300 });\n});",
    ),
  });
  const run = await open(page, project, ['test', '--debug']);
  const [status, line] = [page.getByLabel('Status'), page.locator('#source [aria-current]')];
  await expect(status).toHaveText(/^Paused at: Launch .*\(a.spec.ts:3\)$/);
  for (const number of [4, 5, 6]) {
    await page.keyboard.press('F10');
    await expect(status).toHaveText(new RegExp(`^Paused at: .*:${number}\\)$`));
  }
  await expect(line).toContainText("name: 'Idle'");
  await expect(page.locator('#target div')).toHaveCount(1);

  await tool(page, 'Record').click();
  const seven = await find(page, `other.${button('7')}`);
  await page.mouse.click(...seven);
  await page.mouse.click(...(await find(page, `app.${button('Save')}`)));
  await expect(page.locator('#code pre')).toHaveText([`await other.${button('7')}.click();`, /^await app.*'Save'/]);
  await tool(page, 'Pick').click();
  await page.mouse.click(...seven);
  await expect(page.getByLabel('Locator')).toHaveValue(`other.${button('7')}`);
  await page.screenshot({ path: test.info().outputPath('paused.png') });
  await page.getByLabel('Screen').focus();
  await page.keyboard.press('F8');

  await expect(status).toHaveText(/^Paused at: Launch .*\(b.spec.ts:4\)$/);
  await tool(page, 'Resume').click();
  await expect(status).toHaveText('Failed (b.spec.ts:5)');
  await expect(line).toContainText("getByText('Gone')");
  await expect(page.locator('#failure')).toContainText('toBeVisible() failed');
  await expect(page.locator('#log')).toContainText("waiting for getByText('Gone')");
  await find(page, "getByText('Ready')");
  await page.screenshot({ path: test.info().outputPath('failed.png') });
  await tool(page, 'Resume').click();
  const { output } = await run.finished;
  expect(output).toMatch(/1 failed.*1 passed/s);
  expect(new Set(output.match(/(?<=inspector is at )\S+/g))).toEqual(new Set([run.url]));
  await expect(status).toHaveText('The desktop has closed.');
});

test('should leave the spec alone if its port is in use', async ({ project }) => {
  const other = createServer();
  await once(other.listen(0, '127.0.0.1'), 'listening');
  const { port } = other.address();
  project.write({ 'a.spec.ts': 'mine' });
  const env = { DISPLAY: '', WAYLAND_DISPLAY: '', HANDS_INSPECTOR_PORT: String(port) };
  expect(await project.hands(codegen(NOTES), env).finally(() => other.close())).toEqual({
    code: 1,
    output: `hands: The inspector's port ${port} is in use. Set HANDS_INSPECTOR_PORT to another, or unset it.\n`,
  });
  expect([project.read('a.spec.ts'), project.leftovers()]).toEqual(['mine', []]);
});
