import { expect, test } from 'hands';

test.use({ desktopScope: 'file', offline: true, systemBus: true, launch: { command: 'galculator' } });

const press = (app, name) => app.getByRole('button', { name, exact: true }).click();

test.beforeAll(({ app }) => press(app, '7'));

test('should share a launched app, and restart it', async ({ app }) => {
  await expect(app.getByRole('textbox')).toHaveText('7');
  await app.restart();
  await press(app, '8');
  await expect(app.getByRole('textbox')).toHaveText('8');
});

test('should run commands without a network, and with a system bus', async ({ desktop }) => {
  const { stdout } = await desktop.run('cat', { args: ['/proc/net/dev'] });
  expect(stdout.match(/\w+(?=:)/g)).toEqual(['lo']);
  const args = ['--system', '--print-reply', '--dest=org.freedesktop.DBus', '/', 'org.freedesktop.DBus.ListNames'];
  expect(await desktop.run('dbus-send', { args })).toMatchObject({ code: 0 });
});
