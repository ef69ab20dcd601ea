// Seeded random requests, well and badly formed, for any server of the seat protocol.
import { once } from 'node:events';
import { createConnection } from 'node:net';
import { createInterface } from 'node:readline';

const ODD = [
  null,
  true,
  -1,
  0,
  0.5,
  2 ** 31,
  2 ** 53,
  -1e308,
  '',
  '\u0000',
  '%n',
  '\ud800',
  'é'.repeat(3000),
  [],
  {},
  [[]],
];
const METHODS =
  `input input input input hitTest capture ping activate windows drag hello interrupt claim release resize maximize
  menus clipboardTypes clipboardRead clipboardWrite watch`.split(/\s+/);

function requests(seed, windows) {
  let state = seed;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (state >>> 8) % limit;
  };
  const pick = (list) => list[below(list.length)];
  const spoil = (fields) =>
    Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, below(25) ? value : pick(ODD)]));
  const event = () => {
    const type = pick(['move', 'move', 'leave', 'button', 'button', 'wheel', 'key', 'text', 'ime', 'idle']);
    const [x, y] = type === 'wheel' ? [below(3), -below(3)] : [below(800), below(600)];
    const key = pick(['a', 'Shift_L', 'Control_L', 'Escape', 'F1', 'F3', '<AD01>', 'ж']);
    const details = {
      button: pick(['left', 'right']),
      down: below(2) === 0,
      text: pick(['ab', '世']),
      commit: 'a',
      preedit: '',
    };
    return { type, ...(below(4) ? { x, y, key, ms: 5, ...details } : spoil({ type, x, y, key, ms: 5, ...details })) };
  };
  return (id, epoch) => {
    const [window, events] = [pick([...windows, ...windows, undefined]), Array.from({ length: below(5) }, event)];
    const rest = {
      x: below(800),
      y: below(600),
      width: 300,
      height: 300,
      scale: 1,
      version: 1,
      pid: 2 ** 22,
      type: 'text/plain',
    };
    const files = { [pick(['text/plain', ...ODD])]: pick(['/etc/os-release', '/dev/zero', ...ODD]) };
    const params = spoil({ window, epoch, events, files });
    const line = Buffer.from(
      JSON.stringify({ id, method: pick(METHODS), params: { ...(below(3) ? rest : spoil(rest)), ...params } }),
    );
    if (below(8) === 0) line[below(line.length)] = below(256);
    return below(30) ? line : line.subarray(0, 1 + below(line.length));
  };
}

/** Resolves to the error codes that came back, once the server has answered a last request. */
export async function flood(path, { seed, count, windows, midway = () => {} }) {
  const [socket, next, codes] = [createConnection(path), requests(seed, windows), new Set()];
  const replies = createInterface({ input: socket });
  let epoch = 0;
  replies.on('line', (line) => {
    const { id, error, result, ...event } = JSON.parse(line);
    epoch = event.epoch ?? result?.epoch ?? epoch;
    if (error) codes.add(error.code);
    if (id === -(2 ** 40)) replies.emit('greeted');
  });
  socket.on(
    'close',
    () => replies.listenerCount('greeted') > 0 && replies.emit('error', new Error('The server has gone.')),
  );
  for (let id = 0; id <= count; id++) {
    if (id % 20 === 0 || id === count) {
      socket.write(`{"id":${-(2 ** 40)},"method":"hello","params":{"version":1}}\n`);
      await once(replies, 'greeted');
    }
    if (id === count >> 1) midway();
    if (id < count) socket.write(Buffer.concat([next(id, epoch), Buffer.from('\n')]));
  }
  socket.destroy();
  return [...codes];
}
