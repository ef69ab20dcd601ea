// The last to run: Hyprland neither restarts an X server that has died nor removes its windows.
import { readFileSync } from 'node:fs';
import { withTimeLimit } from '../../dist/base/clock.js';
import { findHyprland } from '../../dist/session/hyprland.js';
import { connectPlugin } from '../../dist/session/live-session.js';
import { tap } from '../protocol/harness.js';
import { expect, query, run, test } from './person.js';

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
