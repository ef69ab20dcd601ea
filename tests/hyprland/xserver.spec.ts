// The last to run: Hyprland neither restarts an X server that has died nor removes its windows.
import { readFileSync } from 'node:fs';
import { withTimeLimit } from '../../dist/base/clock.js';
import { findHyprland } from '../../dist/session/hyprland.js';
import { connectPlugin } from '../../dist/session/live-session.js';
import { moveInto, tap } from '../protocol/harness.js';
import { expect, hide, query, run, test } from './person.js';

async function findXServer() {
  const [hyprland] = readFileSync(`${findHyprland().folder}/hyprland.lock`, 'utf8').split('\n');
  return Number((await run('ps', ['-o', 'pid=,comm=', '--ppid', hyprland])).output.match(/(\d+) Xwayland/)[1]);
}

test('should wait for an X server that is busy, and type once', async ({ desktop, person }) => {
  const task = await person.open(['Task'], { GDK_BACKEND: 'x11' });
  await person.open(['Diary']);
  await (await desktop.attach({ title: 'Task' })).getByRole('textbox').focus();
  await person.open(['Other'], { GDK_BACKEND: 'x11' });
  const server = await findXServer();
  process.kill(server, 'SIGSTOP');
  const pressed = desktop.keyboard.press('a');
  await withTimeLimit(1500, pressed).finally(() => process.kill(server, 'SIGCONT'));
  await pressed;
  await expect.poll(task.said(/text/)).toEqual(['Task text a']);
});

test("should hold the person's input until a busy X server has given them their window back", async ({ person }) => {
  const task = await person.open(['Task'], { GDK_BACKEND: 'x11' });
  await hide('Task');
  const diary = await person.open(['Diary'], { GDK_BACKEND: 'x11' });
  const server = await findXServer();
  const seat = await connectPlugin(findHyprland());
  const window = seat.foreign.find(({ title }) => title === 'Task');
  // This borrows both devices and changes no property, for which Hyprland itself would wait for the X server.
  const borrow = () => seat.input([moveInto(window, 50, 200), { type: 'key', key: 'a', down: false }], window.id);
  await expect(async () => {
    await borrow();
    expect(
      task
        .said(/focused$/)()
        .at(-1),
    ).toBe('Task focused');
  }).toPass({ intervals: [100], timeout: 30_000 });
  await borrow();
  process.kill(server, 'SIGSTOP');
  try {
    person.press('Shift', 'b');
    // Hyprland has handled the input before each move, and has not frozen.
    await person.focus('Diary');
    seat.close(new Error('done'));
    person.press('c');
    await person.focus('Diary');
    person.press('button');
    await person.focus('Diary');
  } finally {
    process.kill(server, 'SIGCONT');
  }
  const input = ({ said }) => said(/text|Row/)();
  await expect
    .poll(() => [...input(task), ...input(diary)])
    .toEqual(['Diary text B', 'Diary text Bc', expect.stringMatching(/^Diary Row \d+ button-press$/)]);
});

test('should outlive an X server that hangs, and then dies', async ({ person }) => {
  const task = await person.open(['Task'], { GDK_BACKEND: 'x11' });
  const diary = await person.open(['Diary']);
  const seat = await connectPlugin(findHyprland());
  const { id } = seat.foreign.find(({ x11 }) => x11);
  await expect(() => seat.input(tap('a'), id)).toPass({ timeout: 30_000 });
  // Hyprland itself waits for the X server when a window's property changes, as one does with each key.
  await expect.poll(task.text('Task')).toBe('a');
  expect(await seat.ping(id)).toBe(true);
  const server = await findXServer();
  await query('version');
  process.kill(server, 'SIGSTOP');
  const ping = seat.ping(id);
  try {
    expect(await withTimeLimit(2000, ping)).toBeUndefined();
    person.press('a');
    await expect.poll(diary.text('Diary')).toBe('a');
  } finally {
    process.kill(server, 'SIGKILL');
  }
  person.press('b');
  await expect.poll(diary.text('Diary')).toBe('ab');
  expect(await withTimeLimit(2000, ping)).toBeUndefined();
  seat.close(new Error('done'));
});
