import { flood } from '../support/flood.js';
import { expect, test } from './harness.js';

test('should greet with its version, capabilities, screen and epoch', async ({ seat }) => {
  expect(seat.greeting).toMatchObject({
    version: 1,
    server: expect.any(String),
    capabilities: expect.any(Array),
    screen: { width: expect.any(Number), height: expect.any(Number), scale: expect.any(Number) },
    epoch: expect.any(Number),
    windows: expect.any(Array),
  });
});

test('should want hello first, in a version that it speaks', async ({ connect }) => {
  const seat = await connect({ greet: false });
  expect(await seat.refusal('windows')).toBe('no_hello');
  expect(await seat.refusal('hello', { version: 999 })).toBe('unsupported_version');
  expect(await seat.refusal('hello', { version: 1, futureField: true })).toBeUndefined();
});

test('should answer a malformed line with an error, and go on', async ({ seat }) => {
  const lines = [
    ['{"id":1,', 'bad_json'],
    ['nonsense', 'bad_json'],
    [Buffer.from([0xff, 0xfe, 0x00]), 'bad_json'],
    ['['.repeat(50_000), 'bad_json'],
    ['{"id":1e999,"method":"windows"}', 'bad_json'],
    ['[]', 'bad_request'],
    ['{"method":"windows"}', 'bad_request'],
    ['{"id":"a","method":"windows"}', 'bad_request'],
    ['{"id":900,"method":5}', 'bad_request'],
    ['{"id":901,"method":"windows","params":[]}', 'bad_request'],
    ['{"id":902,"method":"hitTest","params":{"x":"1"}}', 'bad_request'],
    [`{"id":903,"method":"${'é'.repeat(500)}%s%n"}`, 'unknown_method'],
  ];
  for (const [line, code] of lines) {
    const { error } = await seat.raw(Buffer.concat([Buffer.from(line), Buffer.from('\n')]));
    expect(error, String(line).slice(0, 60)).toEqual({ code, message: expect.any(String) });
  }
  expect(await seat.windows()).toEqual(expect.any(Array));
});

test('should refuse an oversized line before it ends, and go on after it', async ({ seat }) => {
  expect(await seat.raw('x'.repeat(70_000))).toMatchObject({ id: null, error: { code: 'too_large' } });
  seat.socket.write(`${'x'.repeat(5_000_000)}\n`);
  await seat.windows();
  expect(seat.messages.filter((message) => message.error)).toHaveLength(1);
});

test('should take lines in pieces, in batches and with CRLF', async ({ seat }) => {
  seat.socket.write('{"id":801,"method":"windows"}\r\n\n{"id":802,"met');
  await seat.next((message) => message.id === 801 && message.result);
  expect(await seat.raw('hod":"windows"}\n')).toMatchObject({ id: 802, result: {} });
});

test('should refuse every method for a window that does not exist', async ({ seat }) => {
  const params = { window: 2 ** 40, x: 1, y: 1, width: 9, height: 9, epoch: seat.greeting.epoch, events: [] };
  for (const method of ['hitTest', 'input', 'ping', 'capture', 'close']) {
    expect(await seat.refusal(method, params), method).toBe('no_window');
  }
});

test('should serve several clients, and outlive one that vanishes mid-request', async ({ connect, open, seat }) => {
  const other = await connect();
  const window = await open('Shared');
  await other.next((message) => message.event === 'windows' && message.windows.some(({ id }) => id === window.id));
  process.kill(window.pid, 'SIGSTOP');
  void other.send('ping', { window: window.id });
  await other.windows();
  other.socket.end('{"id":');
  process.kill(window.pid, 'SIGCONT');
  expect(await seat.call('ping', { window: window.id })).toEqual({ answered: true });
});

test('should answer random requests, and go on', async ({ open, seat, server }) => {
  const { id } = await open('Target');
  const codes = await flood(server.socket, { seed: 1, count: Number(process.env.FUZZ_REQUESTS ?? 600), windows: [id] });
  expect(codes).toEqual(expect.arrayContaining(['bad_json', 'bad_request', 'no_window']));
  expect(await seat.call('ping', { window: id })).toEqual({ answered: true });
});
