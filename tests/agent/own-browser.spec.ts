// The test's own seat is the user's desktop, and its Chromium is their browser.
import { mergeTests } from '@playwright/test';
import { CHROMIUM_OFFLINE } from '../support/browsers.js';
import { test as withMcp } from '../support/mcp.js';
import { test as base, expect, failure } from '../support/test.js';

const test = mergeTests(base, withMcp);

const PAGE =
  '<title>Mail</title><input aria-label="To"><input type="password"><button onclick="this.after(\'Sent\')">Send</button>';

test("should reach the user's running Chromium only once they have allowed it", async ({ desktop, mcp }) => {
  test.slow();
  const profile = `${desktop.home}/my profile`;
  const app = await desktop.launch('chromium', {
    chromium: false,
    args: [
      ...[
        ...CHROMIUM_OFFLINE,
        ...(process.getuid() === 0 ? ['--no-sandbox'] : []),
        '--no-first-run',
        '--password-store=basic',
      ],
      ...[
        '--force-renderer-accessibility',
        '--disable-input-event-activation-protection',
        '--ozone-platform=wayland',
        `--user-data-dir=${profile}`,
      ],
      `data:text/html,${encodeURIComponent(PAGE)}`,
    ],
  });
  const answer = (name) => app.getByRole('button', { name, exact: true }).click();
  expect(await mcp.refused('browser', { action: 'attach', profile })).toContain('chrome://inspect/#remote-debugging');
  expect(await failure(app.page())).toContain('chrome://inspect/#remote-debugging');
  await app.window().press('Control+T');
  await app.getByRole('textbox', { name: 'Address' }).fill('chrome://inspect/#remote-debugging');
  await desktop.keyboard.press('Enter');
  await app.getByRole('checkbox', { name: 'Allow remote debugging' }).check();
  await expect(app.getByText(/127\.0\.0\.1:\d+/)).toBeVisible();
  await app.window().press('Control+W');

  const [refusal] = await Promise.all([mcp.refused('browser', { action: 'attach', profile }), answer('Cancel')]);
  expect(refusal).toContain('did not allow the connection');
  const [tabs] = await Promise.all([mcp.ok('browser', { action: 'attach', profile }), answer('Allow')]);
  expect(tabs).toContain('0 "Mail"');
  await mcp.ok('browser', { action: 'fill', selector: '[aria-label=To]', text: 'Ada' });
  expect(await mcp.refused('browser', { action: 'fill', selector: '[type=password]', text: 'x' })).toContain(
    'password field',
  );
  await mcp.ok('browser', { action: 'click', selector: 'role=button[name="Send"]' });
  expect(await mcp.ok('browser', { action: 'snapshot' })).toMatch(/textbox "To": Ada.*Sent/s);
  expect(await mcp.ok('list_steps')).toContain("Left out: click in the user's own browser.");
  await mcp.ok('browser', { action: 'detach' });

  const [page] = await Promise.all([app.page(), answer('Allow')]);
  await expect(page.getByLabel('To')).toHaveValue('Ada');
});
