import { launchClient } from '../support/services.js';
import { BRIEFLY, expect, failure, test } from '../support/test.js';

const IN_TRAY = { args: ['tray'], waitFor: 'tray' };

for (const toolkit of ['gtk3', 'qt5', 'qt6']) {
  test(`${toolkit}: should test an app that lives in the tray`, async ({ desktop, events }) => {
    const app = await launchClient(desktop, toolkit, IN_TRAY);
    const item = desktop.tray.item('Services');
    expect([await item.status(), await item.title(), app.windows()]).toEqual(['active', 'Services', []]);
    await item.menu('More', 'Mute').check();
    await expect(item.menu('More', 'Mute')).toBeChecked();
    expect(await failure(item.menu('Shwo').click(BRIEFLY))).toContain("the entries there are: 'More', 'Show'");
    expect(await failure(desktop.tray.item('Other').activate(BRIEFLY))).toContain("the tray has: 'Services'");
    await item.click({ button: 'right' });
    await expect(item).toMatchAriaSnapshot('- button "Services":\n  - menu:\n    - menuitem "Show"');
    await item.getByRole('menuitem', { name: 'Show' }).click();
    await app.window().close();
    await expect(app.window()).toBeHidden();
    await item.menu('Show').click();
    await expect(app.getByText('Content')).toBeVisible();
    await item.menu('Quit').click();
    await expect(item).toBeHidden();
    expect([(await app.waitForExit()).code, events()]).toEqual([0, ['mute True']]);
  });
}

test("should read Qt's tooltip, activate its icon, and click its message", async ({ desktop, events }) => {
  await launchClient(desktop, 'qt6', IN_TRAY);
  const item = desktop.tray.item();
  expect(await item.tooltip()).toBe('All quiet');
  await item.activate();
  await item.click({ button: 'middle' });
  const shown = desktop.waitForEvent('notification');
  await item.menu('Notify').click();
  expect(await shown).toMatchObject({ title: 'Mail', body: '1 new' });
  await (await shown).click();
  await expect.poll(events).toEqual(['activated 3', 'activated 4', 'message']);
});

test("should open an indicator's menu when it is activated, and read its status", async ({ desktop }) => {
  await launchClient(desktop, 'gtk3', IN_TRAY);
  const item = desktop.tray.item('Services');
  await item.activate();
  await item.getByText('Alert').click();
  await expect.poll(() => item.status()).toBe('needs-attention');
});

test('should say what a launch has shown instead', async ({ desktop }) => {
  expect(await failure(desktop.launch('true', { waitFor: 'tray' }))).toContain('before it showed a tray icon');
  const launch = failure(launchClient(desktop, 'qt6', { args: ['tray'], timeout: 3000 }));
  expect(await launch).toContain("{ waitFor: 'tray' }");
});

test('should not take the icon of an app that has crashed for hidden', async ({ desktop }) => {
  const app = await launchClient(desktop, 'qt6', IN_TRAY);
  process.kill(app.pid, 'SIGSEGV');
  expect(await failure(expect(desktop.tray.item()).toBeHidden())).toContain('SIGSEGV');
  await app.waitForExit();
});

test('should use one icon while the app of another hangs', async ({ desktop, events }) => {
  const frozen = await launchClient(desktop, 'rogue', { waitFor: 'tray' });
  await launchClient(desktop, 'qt6', IN_TRAY);
  await desktop.tray.item('Rogue').waitFor();
  process.kill(frozen.pid, 'SIGSTOP');
  await desktop.tray.item('Services').activate();
  await expect.poll(events).toContain('activated 3');
  expect(await failure(expect(desktop.tray.item('Rogue')).toBeHidden(BRIEFLY))).toContain('is not responding');
});
