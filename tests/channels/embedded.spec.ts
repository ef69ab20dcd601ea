import { PNG } from 'pngjs';
import { reserveHost } from '../../dist/desktop/launch/embedded.js';
import { fixtureApp, hostApp, launchFixture, UNICODE } from '../support/fixture-app.js';
import { launchHost, notesApp, test } from '../support/hosts.js';
import { BRIEFLY, expect, failure, mayFailWith } from '../support/test.js';

const TODO = 'examples/canvas/todo.js';

test.use({ launch: fixtureApp('embedded') });

test('should use the real pointer and keyboard, and take real screenshots', async ({ app, button, events }) => {
  await button('Row 35').click();
  await app.getByLabel('Subscribe').check();
  expect(await failure(app.getByLabel('Stubborn').check({ timeout: 1500 }))).toContain('did not change its state');
  for (const text of ['Grace', 'Ada']) await app.getByLabel('Name').fill(text);
  await app.getByLabel('Password').fill('hunter2');
  await app.getByLabel('Name').pressSequentially(' L');
  await button('Bold').press('Enter');
  expect(events().filter((line) => !/^(Name|Password)/.test(line))).toEqual(['click Row 35', 'click Bold']);
  await expect(app.getByLabel('Name')).toHaveValue('Ada L');
  expect(await app.getByLabel('Password').textContent()).toBe('•••••••');
  expect(await failure(app.getByLabel('Serial').fill('x', { force: true, timeout: 1500 }))).toContain(
    'did not take the input',
  );
  expect(await failure(app.getByLabel('Name').selection())).toContain('does not tell what is selected');

  const [box, png] = [await button('Bold').boundingBox(), PNG.sync.read(await button('Bold').screenshot())];
  expect([png.width, png.height, ...png.data.subarray(0, 3)]).toEqual([box.width, box.height, 0x70, 0x70, 0x70]);
  await button('Open window').click();
  await button('In second window').click();
  expect(events().at(-1)).toBe('click In second window');
});

for (const delivery of [undefined, 'semantic', 'virtual']) {
  test(`should act only as a person could, with the delivery ${delivery}`, async ({ app, button, events }) => {
    await button('Row 30').click({ delivery });
    await app.getByLabel('Code').fill('ab', { delivery });
    await app.getByLabel('Code').pressSequentially('cd', { delivery });
    await app.getByLabel('Code').press('Backspace', { delivery });
    await expect(app.getByLabel('Code')).toHaveValue('abc');
    expect(await failure(button('Disabled').click({ delivery, ...BRIEFLY }))).toContain('not enabled');
    await button('Open dialog').click({ delivery });
    expect(await failure(button('Bold').click({ delivery, ...BRIEFLY }))).toContain('modal dialog "Question"');
    expect(events().filter((line) => line.startsWith('click'))).toEqual(['click Row 30', 'click Open dialog']);
    await button('OK').click({ delivery });
    await mayFailWith(button('Crash').click({ delivery }), 'SIGSEGV');
    expect(await failure(expect(button('OK')).toBeHidden())).toContain('SIGSEGV');
    await app.waitForExit();
  });
}

test('should drive a host with no window, and invent no picture of it', async ({ desktop }) => {
  const app = await launchHost(desktop, TODO, '--headless');
  await app.getByLabel('Title').fill(UNICODE);
  await app.getByLabel('Title').press('Enter');
  await app.getByTestId('todo-1').check();
  expect(await app.invoke('todo.list')).toEqual([{ id: 1, title: UNICODE, done: true }]);
  await expect(app).toMatchAriaSnapshot('- window "To do":\n  - button "Add" [disabled]\n  - status "0 left"');
  const tick = app.getByRole('checkbox');
  for (const attempt of [
    () => app.screenshot(),
    () => tick.screenshot(),
    () => expect(app).toHaveScreenshot('none.png'),
    () => expect(tick).not.toBeInViewport(),
    () => expect(app.getByScreenText('Add')).toBeHidden(),
    () => tick.hover(),
    () => tick.dblclick(),
    () => tick.focus(),
    () => app.window().maximize(),
  ])
    expect(await failure(attempt())).toContain('has no window on this desktop');
  expect(await failure(app.getByLabel('Title').press('a', { delivery: 'virtual' }))).toContain('virtual_unavailable');
  expect(await failure(app.getByLabel('Title').press('Control+K'))).toContain('Use app.keybinding');
});

test('should run commands, and dangerous keybindings only once confirmed', async ({ desktop }) => {
  const app = await launchHost(desktop, TODO);
  expect(await app.invoke('todo.add', { title: 'Tea' })).toEqual({ id: 1 });
  expect(await failure(app.invoke('todo.add', {}))).toContain('A to-do needs a title.');
  expect(await failure(app.invoke('toString'))).toContain('there are: todo.add, todo.list');
  expect(await app.keybindings()).toContainEqual({
    id: 'app.quit',
    chord: 'ctrl-q',
    scope: 'focused',
    dangerous: true,
  });
  expect(await failure(app.keybinding('todo.clean'))).toContain('It has: todo.clear (focused)');
  for (const id of ['todo.clear', 'app.quit']) expect(await failure(app.keybinding(id))).toContain('needs "confirm"');
  await expect(app.getByRole('checkbox')).toHaveText('Tea');
  await app.keybinding('app.quit', { confirm: true });
  expect(await app.waitForExit()).toMatchObject({ code: 0 });
});

test('should attach to a host that runs, in the seat or outside it', async ({ desktop, serve }) => {
  const { address, token } = await reserveHost();
  const { command, args } = hostApp(TODO);
  const env = { GPUI_AGENT: 'on', GPUI_AGENT_ADDR: address, GPUI_AGENT_TOKEN: token };
  await desktop.launch(command, { args, env, waitFor: 'process' });
  await desktop.attach({ title: 'To do' });
  const inside = await desktop.attach({ embedded: { address, token } });
  expect(PNG.sync.read(await inside.getByTestId('title').screenshot()).width).toBe(160);

  const notes = notesApp();
  const outside = await desktop.attach({ embedded: await serve(notes, { idleTime: 50 }) });
  await outside.getByRole('button').click();
  await new Promise((resolve) => setTimeout(resolve, 200));
  await outside.getByRole('button').click();
  await outside.close();
  expect(notes.calls).toEqual(['click save', 'click save']);
  expect(await failure(expect(outside.getByRole('button')).toBeHidden())).toContain('has been closed');
});

test('should fail a fill that a host with no window has not taken', async ({ desktop, serve }) => {
  const notes = notesApp();
  const app = await desktop.attach({
    embedded: await serve({ ...notes, setValue: (id, value) => notes.setValue(id, value.replace(/\D/g, '')) }),
  });
  expect(await failure(app.getByRole('textbox').fill('abc', { timeout: 500 }))).toContain('did not take the input');
  expect(await failure(app.getByRole('textbox').fill('2a', { timeout: 500 }))).toContain("holds '2' in place of '2a'");
  await app.getByRole('textbox').fill('1');
  await expect(app.getByRole('textbox')).toHaveValue('1');
});

test('should say so when an app is no host', async ({ desktop }) => {
  expect(await failure(desktop.launch('galculator', { embedded: true, timeout: 500 }))).toMatch(
    /No host listens at 127\.0\.0\.1:\d+/,
  );
  const app = await launchFixture(desktop);
  expect(await failure(app.invoke('a'))).toContain('Launch it with { embedded: true }');
  expect(await failure(app.getByText('Pad').click({ delivery: 'semantic' }))).toContain('is for embedded hosts');
});
