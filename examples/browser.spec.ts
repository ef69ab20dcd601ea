import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'hands';

const PAGE = `<!doctype html><meta charset="utf-8"><title>Order</title>
  <label>Name <input id="who"></label>
  <label>Size <select id="size"><option>Small<option>Large</select></label>
  <div style="height: 3000px"></div>
  <button onclick="done.textContent = size.value + ' for ' + who.value">Order</button> <output id="done"></output>`;

const OFFLINE = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];

// hands adds the flags that Chromium and Electron need.
test('Chromium takes an order', async ({ desktop }) => {
  const file = join(desktop.home, 'order.html');
  await writeFile(file, PAGE);
  const app = await desktop.launch('chromium', { args: [...OFFLINE, `--app=${pathToFileURL(file)}`] });

  await app.getByLabel('Name').fill('Zoë 😀');
  await app.getByLabel('Size').selectOption('Large');
  await app.getByRole('button', { name: 'Order' }).click();
  await expect(app.getByText('Large for Zoë 😀')).toBeVisible();

  // The same page, through Playwright.
  const page = await app.page();
  await expect(page.locator('#size')).toHaveValue('Large');
});
