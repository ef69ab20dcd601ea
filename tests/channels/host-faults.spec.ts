import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { serveHost } from 'hands/host';
import { HostClient } from '../../dist/sources/gpui/protocol/client.js';
import { notesApp, TOKEN, test } from '../support/hosts.js';
import { expect, failure } from '../support/test.js';

const FAULTS = {
  'sends garbage': [(socket) => socket.write('<html>\n'), 'is not JSON: "<html>"'],
  'sends an endless line': [(socket) => socket.write('x'.repeat(2 ** 20 + 1)), 'limit of 1 MiB'],
  'answers another request': [(socket) => socket.write('{"v":2,"id":"x","ok":true}\n'), 'with the id "x"'],
  'closes midway': [(socket) => socket.end('{"v":2,"id":'), 'closed the connection before it had answered'],
};

for (const [fault, [commit, message]] of Object.entries(FAULTS)) {
  test(`should prove nothing, and send nothing twice, when a host ${fault}`, async ({ desktop, rogue }) => {
    let faultyOp = 'click';
    const { embedded, requests } = await rogue(({ op }, socket) => op === faultyOp && [commit(socket)]);
    const app = await desktop.attach({ embedded });
    expect(await failure(app.getByTestId('save').click())).toMatch(new RegExp(`${message}.*not sent again`));
    expect(requests.filter(({ op }) => op === 'click')).toHaveLength(1);
    faultyOp = 'snapshot';
    expect(await failure(expect(app.getByTestId('other')).toBeHidden())).toContain(message);
  });
}

test('should name a host that stalls, or whose tree breaks the protocol', async ({ desktop, rogue }) => {
  const stalled = await desktop.attach({ embedded: (await rogue(({ op }) => op === 'snapshot')).embedded });
  expect(await failure(expect(stalled.getByTestId('other')).toBeHidden({ timeout: 100 }))).toContain(
    'did not answer "snapshot"',
  );
  const { embedded } = await rogue((_, __, sound) => void sound.tree.nodes.unshift({ id: 7 }));
  expect(await failure((await desktop.attach({ embedded })).ariaSnapshot())).toContain('(nodes.0.id: ');
});

test('should authenticate as the protocol says, and keep to loopback', async ({ desktop, rogue, serve }) => {
  const { embedded, requests } = await rogue(() => {});
  await expect((await desktop.attach({ embedded })).getByRole('button')).toBeEnabled();
  expect(new Set(requests.map(({ auth }) => auth))).toEqual(
    new Set(['63860b002dde9a4e06581b79c69be737271325be28f194f258c85929f35deb65']),
  );
  expect(requests.map(({ id }) => id)).toEqual(requests.map((_, index) => `${index + 1}`));
  expect(await failure(new HostClient(embedded).request({ op: 'hover', target: 'save' }))).toContain(
    'does not offer hover',
  );

  const { address } = await serve(notesApp());
  expect(await failure(desktop.attach({ embedded: { address, token: 'other' } }))).toContain('has another token');
  expect(await failure(desktop.attach({ embedded: { address } }))).toContain('needs a token');
  // Only the constructor, which connects to nothing.
  for (const host of [{ token: TOKEN }, { allowRemote: true }])
    expect(() => new HostClient({ address: '192.0.2.1:1', ...host })).toThrow('is not loopback');
  expect(() => new HostClient({ address: 'localhost:1' })).toThrow('must be numeric');
});

test('serveHost should be off unless it is switched on, and then need a token', async () => {
  const on = { GPUI_AGENT: 'YES', GPUI_AGENT_ADDR: '127.0.0.1:0' };
  expect(await serveHost(notesApp(), { GPUI_AGENT_TOKEN: TOKEN })).toBeUndefined();
  expect(await failure(serveHost(notesApp(), on))).toContain('GPUI_AGENT_TOKEN must be set');
  expect(
    await failure(serveHost(notesApp(), { ...on, GPUI_AGENT_TOKEN: TOKEN, GPUI_AGENT_ADDR: '192.0.2.1:1' })),
  ).toContain('not loopback');
});

test("serveHost should enforce the protocol's limits, and keep a password", async ({ serve }) => {
  const host = await serve({ name: 'a', tree: () => [{ id: 'pin', role: 'password', name: 'PIN', value: '4711' }] });
  const open = () => connect(Number(host.address.split(':')[1]), '127.0.0.1').on('error', () => {});
  for (const [line, error] of [
    ['{"v":2,"id":"1","op":"swipe"}', 'bad json'],
    ['{"v":1,"id":"1","op":"hello"}', 'unsupported protocol version 1 (want 2)'],
    [`{"v":2,"id":"1","op":"hello","token":"${TOKEN}"}`, 'token must not be sent on the wire'],
    ['{"v":2,"id":"1","op":"hello"}', 'automation token required'],
    ['x'.repeat(2 ** 20 + 1), 'bad request'],
  ]) {
    const socket = open();
    socket.write(`${line}\n`);
    expect(await text(socket)).toContain(`"error":"${error}`);
  }
  const client = new HostClient(host);
  expect(JSON.stringify(await client.snapshot())).not.toContain('4711');
  await client.request({ op: 'assert', target: 'pin', value: '4711' });
  expect(await failure(client.request({ op: 'assert', target: 'pin', value: '0' }))).toBe(
    'node `pin` value: expected (secret), got (secret)',
  );
  for (let count = 1; count < 32; count++) await once(open(), 'data');
  expect(await text(open())).toBe('');
});
