import { launchClient } from '../support/services.js';
import { BRIEFLY, expect, failure, test } from '../support/test.js';

test.use({ portals: true, globalMenu: true });

for (const backend of ['freedesktop', 'gtk', 'portal']) {
  test(`${backend}: should show, replace, withdraw and answer`, async ({ desktop, events }) => {
    const app = await launchClient(desktop, 'gtk3', { env: { GNOTIFICATION_BACKEND: backend, GIO_USE_PORTALS: '1' } });
    const send = async (command) =>
      (await Promise.all([desktop.waitForEvent('notification'), app.menu('Do', command).click()]))[0];
    const first = await send('Notify');
    expect(first).toMatchObject({ title: 'Mail', body: '1 new', actions: ['Archive'] });
    const second = await send('Again');
    expect(desktop.notifications().map(({ body }) => body)).toEqual(['2 new']);
    expect(await failure(first.click())).toContain('closed or replaced');
    expect(await failure(second.click('Arch'))).toContain("The actions are: 'Archive'");
    await second.click('Archive');
    expect([second.isClosed(), desktop.notifications()]).toEqual([true, []]);
    await (await send('Notify')).click();
    await (await send('Notify')).close();
    const last = await send('Notify');
    await app.menu('Do', 'Withdraw').click();
    await expect.poll(() => last.isClosed()).toBe(true);
    expect(events()).toEqual(['zoom q 7', 'new']);
  });
}

test('should answer notify-send, and know when it has gone', async ({ desktop }) => {
  const send = (...args) =>
    Promise.all([desktop.waitForEvent('notification'), desktop.launch('notify-send', { args, waitFor: 'process' })]);
  const [notification, sender] = await send('--action=undo=Undo', '--app-name=Files', '<b>Moved</b>');
  expect(notification).toMatchObject({ title: '<b>Moved</b>', appName: 'Files' });
  await notification.click('Undo');
  expect((await sender.waitForExit()).stdout).toBe('undo\n');
  const [orphan, parent] = await send('--action=undo=Undo', 'Moved');
  await parent.close();
  expect(await failure(orphan.click('Undo'))).toContain('has gone');
});

test('should survive a client that is malformed, and then vanishes', async ({ desktop, events }) => {
  const asked = desktop.waitForEvent('filechooser');
  const rogue = await launchClient(desktop, 'rogue', { waitFor: 'process' });
  await expect
    .poll(events)
    .toEqual([
      ...['Notify InvalidArgs', 'toString UnknownMethod', 'Notify ok', 'CloseNotification ok', 'AddNotification ok'],
      ...['InvalidArgs', 'ok', 'ok'].map((answer) => `RegisterStatusNotifierItem ${answer}`),
      ...['RegisterWindow InvalidArgs', 'GetMenuForWindow InvalidArgs', 'OpenFile InvalidArgs', 'OpenFile ok'],
    ]);
  expect(desktop.notifications()).toMatchObject([
    { title: 'Odd', actions: ['lone'] },
    { title: '', actions: [''] },
  ]);
  const [chooser, item] = [await asked, desktop.tray.item()];
  expect([chooser.filters, chooser.isMultiple(), await item.title(), await item.tooltip()]).toEqual([
    [],
    false,
    'Rogue',
    '',
  ]);
  expect(await failure(expect(item.menu('Any')).toBeHidden(BRIEFLY))).toContain('does not give its exported menu');
  await rogue.close();
  await expect(item).toBeHidden();
  expect(await failure(chooser.cancel())).toContain('its app has closed it');
  const app = await launchClient(desktop, 'qt6');
  await app.menu('File', 'New').click();
  await expect.poll(events).toContain('new');
});
