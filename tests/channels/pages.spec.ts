import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { mergeTests } from '@playwright/test';
import { CHROMIUM_OFFLINE, openInChromium } from '../support/browsers.js';
import { launchFixture } from '../support/fixture-app.js';
import { test as mcpTest } from '../support/mcp.js';
import { spec } from '../support/project.js';
import { test as base, expect, failure } from '../support/test.js';
import { openServed, readTrace, snapshotOf } from '../support/traces.js';

const PAGE = `<meta charset="utf-8"><title>Shop</title><output></output>
<button onclick="fetch('/price').then((reply) => reply.text()).then((price) => { document.querySelector('output').value = confirm('Pay ' + price + '?') })">Buy</button>`;

const test = mergeTests(base, mcpTest).extend({
  url: async ({ trace: _ }, use) => {
    const server = createServer(({ url }, response) =>
      url === '/price' ? response.writeHead(404).end() : response.setHeader('content-type', 'text/html').end(PAGE),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    await use(`http://127.0.0.1:${server.address().port}/`);
    server.close().closeAllConnections();
  },
});

test('should click in a page, answer its native dialog, and show both in one trace', async ({ project, page, url }) => {
  test.slow();
  const body = `test('pays', async ({ app }) => {
    const page = await app.page();
    await page.route('**/price', (route) => route.fulfill({ body: '9 €' }));
    const buying = page.locator('button').click();
    await expect(app.getByText('Pay 9 €?')).toBeVisible();
    await app.getByRole('button', { name: 'OK', exact: true }).click();
    await buying;
    await expect(page.locator('output')).toHaveText('true');
  });`;
  project.write({ 'a.spec.ts': spec({ command: 'chromium', args: [...CHROMIUM_OFFLINE, `--app=${url}`] }, body) });
  const { status, error, attachments } = await project.resultOf(['--trace=on', '--output=out']);
  expect(status, error?.message).toBe('passed');
  await openServed(page, project, ['show-trace', attachments.find(({ name }) => name === 'trace').path]);
  await page.getByRole('treeitem', { name: /^Click.*locator\('button'\)/ }).click();
  await expect(snapshotOf(page).locator('button')).toHaveText('Buy');
  await page.getByRole('treeitem', { name: /^Click.*OK/ }).click();
  await expect(snapshotOf(page).getByRole('button', { name: 'OK' })).toBeAttached();
});

test('should reach pages through the port that it is asked to open, also behind a wrapper', async ({
  desktop,
  url,
}) => {
  const wrapper = join(desktop.home, 'wrapper');
  writeFileSync(wrapper, '#!/usr/bin/python3\nimport subprocess, sys\nsubprocess.run(["chromium", *sys.argv[1:]])', {
    mode: 0o755,
  });
  const wrapped = await desktop.launch(wrapper, {
    args: [...CHROMIUM_OFFLINE, '--remote-debugging-port=0', url],
    chromium: true,
  });
  await expect(await wrapped.page()).toHaveTitle('Shop');
  await wrapped.close();
  expect(await failure(wrapped.page({ timeout: 500 }))).toContain('has ended');

  await openInChromium(desktop, url, {
    args: [
      ...CHROMIUM_OFFLINE,
      '--remote-debugging-port=0',
      `--user-data-dir=${desktop.home}/b`,
      `${url}c`,
      `${url}b`,
      `${url}a`,
    ],
  });
  const attached = await desktop.attach({ title: 'Shop' });
  expect((await attached.pages()).map((page) => page.url())).toEqual([`${url}a`, `${url}b`, `${url}c`]);
  expect(await failure((await launchFixture(desktop)).page())).toContain('has no DevTools connection');
});

test('should give an agent the tabs, their content and their requests, in its trace too', async ({
  mcp,
  project,
  url,
}) => {
  test.slow();
  const browser = (action, more) => mcp.ok('browser', { action, ...more });
  await mcp.ok('launch_app', { command: 'chromium', args: [...CHROMIUM_OFFLINE, 'about:blank'] });
  expect(await browser('navigate', { url })).toBe(`0 "Shop" ${url}`);
  expect(await browser('html', { selector: 'output' })).toBe('<output></output>');
  expect(await browser('evaluate', { expression: "fetch('/price').then(({ status }) => [status])" })).toBe('[404]');
  expect(await browser('network')).toContain(`GET ${url}price 404`);
  expect(await browser('open', { url: `${url}2` })).toContain(`1 "Shop" ${url}2`);
  expect(await mcp.refused('browser', { action: 'reload' })).toMatch(/^ambiguous/);
  await mcp.ok('save_trace', { path: 'a.zip' });
  await browser('close', { tab: 1 });
  await mcp.ok('assert', { target: { name: 'Buy' } });
  await mcp.ok('export_test', { path: 'a.spec.ts' });
  await mcp.ok('close_app');
  await mcp.ok('save_trace', { path: 'a.zip' });
  const calls = (await readTrace(join(project.folder, 'a.zip'))).ofType('before').map(({ method }) => method);
  expect(calls).toEqual(expect.arrayContaining(['launch', 'goto', 'close', 'toBeVisible']));
  expect((await project.hands(['test'])).output).toContain('1 passed');
});

test('should connect once the dialog that kept a page from answering has closed', async ({ desktop }) => {
  const app = await openInChromium(desktop, 'data:text/html,<script>alert(1)</script><title>Late</title>');
  await expect(app.getByRole('button', { name: 'OK' })).toBeVisible();
  expect(await failure(app.page({ timeout: 1000 }))).toContain('shows a dialog');
  await app.getByRole('button', { name: 'OK' }).click();
  await expect(await app.page()).toHaveTitle('Late');
});
