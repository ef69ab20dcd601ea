import { chmodSync, existsSync, readFileSync, statSync } from 'node:fs';
import { createConnection } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pythonApp } from '../support/fixture-app.js';
import { test as base, expect } from '../support/mcp.js';

const test = base.extend({
  /** Runs `hands session`, and gives its JSON. */
  session: async ({ project, sessionEnv }, use) => {
    const session = async (...words) => {
      const { code, output } = await project.hands(['session', '--json', ...words], sessionEnv);
      const reply = JSON.parse(output);
      expect(code).toBe(reply.ok ? 0 : 1);
      return reply;
    };
    await use(session);
    for (const { name } of (await session('list')).data.sessions) await session('stop', name);
  },
});

const codeOf = ({ error }) => error?.code;

test('should keep a desktop between commands, and leave only its trace', async ({ session, project, sessionEnv }) => {
  const { session: identity } = await session('start', 'größe', '--', 'galculator');
  expect(codeOf(await session('start', 'größe'))).toBe('session_exists');
  expect(await session('click', 'größe', '--role', 'button', '--name', '7')).toEqual({
    ok: true,
    text: expect.stringMatching(/= "7"\nStep 2 proposes: /),
    session: identity,
  });
  expect((await project.hands(['session', 'click', 'größe', '{"target":{"name":"8"}}'], sessionEnv)).output).toMatch(
    /^textbox e\d+ = "78"\nStep 3/,
  );
  await session('activate-menu-item', 'größe', '--path', 'View', '--path=Basic Mode');
  expect((await session('screenshot', 'größe', '--marks', '--output', 'a.png')).image).toBe(
    join(project.folder, 'a.png'),
  );
  expect((await session('capabilities', 'größe')).data.tools).toContainEqual(
    expect.objectContaining({ name: 'click', writes: true }),
  );
  for (const words of [
    ['click', 'größe', '--count', 'many'],
    ['click', 'größe', '{bad'],
    ['click'],
    ['status', '../x'],
    ['start', 'x', '--screen', 'big'],
  ])
    expect(codeOf(await session(...words)), words.join(' ')).toBe('bad_arguments');
  expect((await session('start', 'other', '--', 'no-such-program')).error.message).toContain('not installed');

  const folder = join(project.temporary, 'hands-sessions');
  expect(statSync(folder).mode & 0o777).toBe(0o700);
  const garbage = createConnection(join(folder, 'größe.sock'));
  garbage.write('{"verb": 7\n');
  expect(JSON.parse(await text(garbage))).toMatchObject({
    ok: false,
    error: { message: expect.stringContaining('JSON') },
  });
  chmodSync(folder, 0o755);
  expect((await session('status', 'größe')).error.message).toContain('only you can enter');
  chmodSync(folder, 0o700);

  expect((await session('list')).data.sessions).toMatchObject([
    { ...identity, apps: [{ app: 'app', command: 'galculator' }] },
  ]);
  expect(existsSync((await session('stop', 'größe')).data.trace)).toBe(true);
  expect(codeOf(await session('status', 'größe'))).toBe('no_session');
  await expect.poll(() => project.leftovers()).toEqual(['hands-sessions']);
});

test('should clean up a session that was killed, and never act on its replacement', async ({
  session,
  connect,
  project,
}) => {
  await session('start', 's', '--', 'galculator');
  const [mcp, { id, pid }] = [await connect('--session', 's'), (await session('status', 's')).data];
  expect(await mcp.ok('get_app_state')).toContain('"sqrt"');
  process.kill(pid, 'SIGKILL');
  await expect.poll(async () => (await session('list')).data.sessions).toEqual([]);
  expect(existsSync(join(project.temporary, 'hands-sessions/s.sock'))).toBe(false);
  await session('start', 's', '--', 'galculator');
  expect(codeOf(await session('click', 's', '--session-id', id, '--name', '7'))).toBe('wrong_session');
  expect(await mcp.refused('click', { target: { name: '7' } })).toMatch(/^wrong_session/);
  expect((await session('assert', 's', '--role', 'textbox', '--text', '0')).ok).toBe(true);
});

test('should have one writer, pause, and let go of what an owner has left held', async ({
  session,
  connect,
  project,
}) => {
  const log = join(project.folder, 'input.log');
  const { command, args } = pythonApp('probe.py', 'Probe', '#f00', '300', '200');
  await session('start', 's', '--lease', '3000', '--', 'sh', '-c', 'exec "$@" >"$0"', log, command, ...args);
  const lastInput = () => readFileSync(log, 'utf8').trim().split('\n').at(-1);

  const mcp = await connect('--session', 's');
  await mcp.ok('press_key', { key: 'Shift', phase: 'down' });
  expect(codeOf(await session('press_key', 's', '--key', 'a'))).toBe('leased');
  expect((await session('get_app_state', 's')).ok).toBe(true);
  await mcp.client.close();
  await expect.poll(lastInput).toBe('up Shift_L');

  await session('click', 's', '--owner', 'ann', '--role', 'window', '--phase', 'down');
  expect((await session('heartbeat', 's', '--owner', 'ann')).data).toMatchObject({
    lease: { owner: 'ann' },
    held: ['button left'],
  });
  expect(codeOf(await session('heartbeat', 's'))).toBe('leased');
  await expect.poll(lastInput, { timeout: 10_000 }).toMatch(/^release 1/);

  await session('pause', 's');
  expect(codeOf(await session('press_key', 's', '--key', 'a'))).toBe('paused');
  await session('resume', 's');
  await session('press_key', 's', '--key', 'b');
  expect(readFileSync(log, 'utf8')).toMatch(/release 1.*\ndown b\n/);
});
