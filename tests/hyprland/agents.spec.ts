import { readFileSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { client, expect, HANDS, hands, run, test } from './person.js';

test('should let an agent and a session each drive a window of their own', async ({ person }) => {
  const [one, two] = [await person.open(['One']), await person.open(['Two'])];
  await person.open(['Diary']);
  const before = await person.state();
  const cwd = test.info().outputPath();
  const session = async (verb, ...words) => {
    const { code, output } = await hands(['session', verb, 'live', ...words], { cwd });
    expect(code, verb).toBe(0);
    return output;
  };
  // The SDK passes on few variables, and this session's bus is not in the usual place.
  const env = { DBUS_SESSION_BUS_ADDRESS: process.env.DBUS_SESSION_BUS_ADDRESS };
  const mcp = new Client({ name: 'test', version: '1' });
  await mcp.connect(
    new StdioClientTransport({ command: process.execPath, args: [HANDS, 'mcp', '--seat', 'hyprland'], cwd, env }),
  );
  const call = async (name, input = {}) => {
    const { content, isError } = await mcp.callTool({ name, arguments: input });
    expect(isError, content[0].text).toBeFalsy();
    return content[0].text;
  };

  expect(await call('list_windows')).toContain('not attached: "One"');
  expect(await call('attach_app', { title: 'One' })).toContain('"Count"');
  await session('start', '--seat', 'hyprland');
  await session('attach_app', '--title', 'Two');
  await call('type_text', { text: 'first' });
  await session('type_text', '--text', 'second');
  await call('press_key', { key: 'x' });
  await expect.poll(() => [one.text('One')(), two.text('Two')()]).toEqual(['firstx', 'second']);
  await call('export_test', { path: 'a.spec.ts' });
  expect(readFileSync(`${cwd}/a.spec.ts`, 'utf8')).toMatch(/seat: 'hyprland'.*desktop\.attach\(\{ title: 'One' \}\)/s);
  expect(await call('close_app')).toContain('still running');
  await Promise.all([mcp.close(), session('stop')]);
  expect([await client('One'), await client('Two')]).toMatchObject([{ mapped: true }, { mapped: true }]);
  expect(await person.state()).toEqual(before);
});

test('should say what to switch on for a window that has no tree', async ({ person }) => {
  await person.open(['Mute'], { NO_AT_BRIDGE: '1' });
  const status = ['/org/a11y/bus', 'org.freedesktop.DBus.Properties.Set', 'string:org.a11y.Status', 'string:IsEnabled'];
  await run('dbus-send', ['--print-reply', '--dest=org.a11y.Bus', ...status, 'variant:boolean:false']);
  const { checks } = JSON.parse((await hands(['doctor', '--json'])).output);
  expect(checks.slice(-2)).toMatchObject([
    { ok: false, cure: expect.stringContaining('toolkit-accessibility true') },
    { name: '"notes.py" has a tree', cure: 'restart it without NO_AT_BRIDGE' },
  ]);
});
