import { connectDesktop } from 'hands';
import { registerEvent } from '../../dist/session/dbus/buses.js';
import { connectAccessibilityBus } from '../../dist/session/live-session.js';
import { client, expect, hide, run, test } from './person.js';

const clipboards = async () => [(await run('wl-paste', ['-n'])).output, (await run('wl-paste', ['-np'])).output];

async function useEveryPart(app, { said, text }) {
  await app.getByRole('textbox').fill('Grüße 世界');
  await expect.poll(text('Task')).toBe('Grüße 世界');
  await app.getByRole('button', { name: 'Count' }).click();
  await app.getByRole('button', { name: 'Row 25' }).dblclick();
  await expect.poll(said(/Row/)).toContain('Task Row 25 2button-press');
  await app.getByRole('button', { name: 'Parcel' }).dragTo(app.getByRole('button', { name: 'Basket' }));
  await expect.poll(said(/counted|dropped/)).toEqual(['Task counted', 'Task dropped parcel']);
}

async function askAndAnswer(app, { said }) {
  await app.menu('File', 'Ask').click();
  await expect(app.getByRole('dialog')).toBeVisible();
  expect((await client('Task question')).workspace).toEqual((await client('Task')).workspace);
  await app.getByRole('button', { name: 'Yes' }).click();
  await expect.poll(said(/answered/)).toEqual(['Task answered']);
}

test("should drive an app on a hidden workspace, and leave the person's keys and clipboard", async ({
  desktop,
  person,
}) => {
  const task = await person.open(['Task']);
  await hide('Task');
  const diary = await person.open(['Diary']);
  for (const flags of [[], ['--primary']]) person.start('wl-copy', ['--foreground', ...flags, 'mine']);
  await expect.poll(clipboards).toEqual(['mine', 'mine']);
  const before = await person.state();
  person.key('Shift', true);

  expect(await Promise.all(desktop.windows().map((window) => window.title()))).toEqual(['Task', 'Diary']);
  const app = await desktop.attach({ title: 'Task' });
  const typed = await person.typeDuring(async () => {
    await useEveryPart(app, task);
    await askAndAnswer(app, task);
    const field = app.getByRole('textbox');
    await field.selectText();
    await field.press('Control+X');
    await expect.poll(() => desktop.clipboard.readText()).toBe('Grüße 世界');
    await field.paste('pasted');
    await expect(field).toHaveValue('pasted');
    await expect(app.getByScreenText('pasted')).toBeVisible();
  });
  person.key('Shift', false);
  await app.screenshot({ path: test.info().outputPath('hidden.png') });

  await expect.poll(diary.text('Diary')).toBe(typed.toUpperCase());
  expect(diary.said(/unfocused/)()).toEqual([]);
  expect([await person.state(), await clipboards()]).toEqual([before, ['mine', 'mine']]);
  await expect(app.window().close()).rejects.toThrow('hands closes no such app');
  await app.close();
  await desktop.close();
  expect([task.child.exitCode, task.child.signalCode, (await client('Task')).mapped]).toEqual([null, null, true]);
});

test('should share an app with a person who types in another of its windows', async ({ desktop, person }) => {
  const notes = await person.open(['Task', 'Diary']);
  person.start('wl-copy', ['--foreground', 'mine']);
  const before = await person.state();
  const app = await desktop.attach({ title: 'Task' });
  expect(app.windows()).toHaveLength(1);
  person.key('Shift', true);
  const typed = await person.typeDuring(async () => {
    await app.getByRole('textbox').pressSequentially('one 世 two', { delay: 150 });
    await app.getByRole('button', { name: 'Count' }).click();
    await app.getByRole('textbox').paste('!');
  }, 700);
  person.key('Shift', false);
  await expect.poll(notes.text('Diary')).toBe(typed.toUpperCase());
  expect(notes.text('Task')()).toBe('one 世 two!');
  await askAndAnswer(app, notes);
  await expect
    .poll(() =>
      notes
        .said(/ focused$/)()
        .at(-1),
    )
    .toBe('Diary focused');
  expect(await person.state()).toEqual(before);
  person.press('Control', 'a');
  person.press('Control', 'v');
  await expect.poll(notes.text('Diary')).toBe('mine');
});

test("should lease the X11 focus, and hand it back for the person's keys", async ({ desktop, person }) => {
  const task = await person.open(['Task'], { GDK_BACKEND: 'x11' });
  await hide('Task');
  const diary = await person.open(['Diary'], { GDK_BACKEND: 'x11' });
  const before = await person.state();
  const app = await desktop.attach({ pid: task.child.pid });
  const typed = await person.typeDuring(async () => {
    await app.getByRole('textbox').pressSequentially('One and two', { delay: 150 });
    await app.getByRole('button', { name: 'Count' }).click();
  }, 2500);
  await expect.poll(diary.text('Diary')).toBe(typed);
  expect([task.text('Task')(), task.said(/counted/)()]).toEqual(['One and two', ['Task counted']]);
  await askAndAnswer(app, task);
  await expect(app.getByRole('textbox').paste('x')).rejects.toThrow("X11 apps have only the person's clipboard");
  expect(await person.state()).toEqual(before);
  person.press('z');
  await expect.poll(diary.text('Diary')).toBe(`${typed}z`);
});

test('should leave one listener on the accessibility bus, however often it joins', async () => {
  for (const _ of [1, 2]) await (await connectDesktop()).close();
  const bus = await connectAccessibilityBus();
  const listeners = async () =>
    (await bus.call({ ...registerEvent(''), member: 'GetRegisteredEvents', signature: '', body: [] }))[0];
  await expect.poll(listeners).toHaveLength(1);
  bus.close(new Error('done'));
});

test('should not take the end of an attached app for a clean one', async ({ desktop, person }) => {
  const task = await person.open(['Task']);
  const [window] = desktop.windows();
  await window.getByRole('button', { name: 'Count' }).click();
  const app = await desktop.attach({ title: 'Task' });
  expect(() => desktop.notifications()).toThrow('only of apps that it has launched');
  await expect(window.resize(500, 500)).rejects.toThrow('A live desktop cannot resize');
  for (const method of ['minimize', 'fullscreen', 'restore', 'state'])
    await expect(window[method]()).rejects.toThrow('A live desktop cannot');
  await expect(window.moveTo(5, 5)).rejects.toThrow('A live desktop cannot');
  await expect(window.tap()).rejects.toThrow('On a live desktop, hands has none');
  await expect(window.drop({ data: { 'text/plain': 'a' } })).rejects.toThrow(/A live desktop/);
  task.child.kill('SIGKILL');
  await expect(expect(window).toBeHidden()).rejects.toThrow('cannot tell whether it crashed');
  expect(await app.waitForExit()).toMatchObject({ code: null, signal: null });
});

for (const GDK_BACKEND of ['wayland', 'x11']) {
  test(`should leave no key down, and type into no menu of the person's, on ${GDK_BACKEND}`, async ({
    desktop,
    person,
  }) => {
    const notes = await person.open(['Task', 'Diary'], { GDK_BACKEND });
    const shared = await desktop.attach({ title: 'Diary' });
    await desktop.keyboard.down('Control');
    await shared.close();
    person.press('a');
    await expect.poll(notes.text('Diary')).toBe('a');

    const app = await desktop.attach({ title: 'Task' });
    person.press('F10');
    await expect.poll(notes.said(/menu/)).toContain('Diary menu');
    await expect(() => expect(desktop.keyboard.press('Shift')).rejects.toThrow('the person has a menu open')).toPass({
      timeout: 30_000,
    });
    await app.close();
    expect(await client('Diary question')).toBeUndefined();
  });
}
