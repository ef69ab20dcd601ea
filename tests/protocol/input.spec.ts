import { writeFileSync } from 'node:fs';
import { click, expect, moveInto, tap, test } from './harness.js';

test('should deliver buttons and the wheel at the right point', async ({ open, seat }) => {
  const window = await open('Pointer');
  await seat.input(window, moveInto(window, 12, 34), ...click('left'), ...click('right'), {
    type: 'wheel',
    x: 0,
    y: -2,
  });
  await expect
    .poll(window.heard(/press|release|scroll (up|down)/))
    .toEqual(['press 1 12 34', 'release 1 12 34', 'press 3 12 34', 'release 3 12 34', 'scroll up', 'scroll up']);
});

test('should deliver a smooth scroll as a touchpad does, and its end', async ({ open, seat }) => {
  const window = await open('Touchpad');
  await seat.input(window, moveInto(window, 12, 34), ...[2, 0].map((y) => ({ type: 'wheel', smooth: true, x: 0, y })));
  await expect.poll(window.heard(/glide/)).toEqual(['glide 3.0', 'glide stop']);
});

test('should keep a held button on the surface that was pressed', async ({ open, seat }) => {
  const window = await open('Drag');
  const [press, release] = click('left');
  await seat.input(window, moveInto(window, 5, 5), press, moveInto(window, 320, 5), release);
  await expect.poll(window.heard(/release/)).toEqual(['release 1 320 5']);
});

test('should report no motion when a menu opens under a held pointer', async ({ open, seat }) => {
  const window = await open('Combo');
  const [press, release] = click('left');
  await seat.input(window, moveInto(window, 295, 50), press, ...tap('F1'));
  await expect.poll(window.heard(/menu enter/)).not.toEqual([]);
  await seat.input(window, release);
  await expect.poll(() => window.heard(/menu (motion|button)/)()[0]).toBe('menu button-release');
});

test('should deliver to the window that is addressed, though another covers it', async ({ open, seat }) => {
  const [lower, upper] = [await open('Lower'), await open('Upper')];
  await seat.input(lower, moveInto(lower, 50, 50), ...click('left'), ...tap('a'));
  await expect.poll(lower.heard(/press|down/)).toEqual(['press 1 50 50', 'down a']);
  await seat.input(upper, ...tap('b'));
  await expect.poll(upper.heard(/press|down/)).toEqual(['down b']);
});

test('should refuse a press when another surface is under the pointer', async ({ open, seat }) => {
  const window = await open('Guard');
  const [press, release] = click('left');
  const { epoch } = seat.greeting;
  const events = [moveInto(window, 5, 5), { ...press, surface: window.surfaces[0].id + 1000 }, release];
  expect(await seat.refusal('input', { epoch, window: window.id, events })).toBe('wrong_target');
  await seat.input(window, moveInto(window, 6, 6), { ...press, surface: window.surfaces[0].id }, release);
  await expect.poll(window.heard(/press/)).toEqual(['press 1 6 6']);
});

test('should deliver keys with their modifiers', async ({ open, seat }) => {
  const window = await open('Keys');
  const [controlDown, controlUp] = tap('Control_L');
  await seat.input(window, controlDown, ...tap('s'), controlUp, ...tap('S'), ...tap('Return'), ...tap('ß'));
  await expect
    .poll(window.heard(/down/))
    .toEqual(['down Control_L', 'down s control', 'down S', 'down Return', 'down ssharp']);
});

test('should type any text as key events', async ({ open, seat }) => {
  const window = await open('Text');
  const pieces = [
    'aZ<|é€ж世😀',
    String.fromCodePoint(...Array.from({ length: 32 }, (_, index) => 0x4e00 + index)),
    'qwerty',
  ];
  for (const text of pieces) {
    await seat.input(window, { type: 'text', text });
    await seat.call('ping', { window: window.id });
  }
  const typed = () =>
    String.fromCodePoint(
      ...window
        .heard(/character/)()
        .map((line) => Number(line.split(' ')[1])),
    );
  await expect.poll(typed).toBe(pieces.join(''));
});

test('should deliver nothing of a request that has a bad event', async ({ open, seat }) => {
  const window = await open('Atomic');
  const bad = [
    { type: 'teleport' },
    { type: 'move', x: -1, y: 1e300 },
    { type: 'button', button: 'fourth', down: true },
    { type: 'wheel', x: 0, y: 2 ** 53 },
    { type: 'key', key: 'NoSuchKey', down: true },
    { type: 'key', key: '0xffffffff', down: true },
    { type: 'key', key: '', down: true },
    { type: 'text', text: 'a\u0007' },
    { type: 'text', text: 'x'.repeat(33) },
    { type: 'idle', ms: -1 },
    null,
  ];
  const tooMuch = [
    Array(65).fill({ type: 'leave' }),
    Array(2).fill({ type: 'wheel', x: 0, y: 60 }),
    Array(9).fill({ type: 'text', text: '世' }),
  ];
  for (const events of [...bad.map((event) => [...tap('a'), event]), ...tooMuch, 'events']) {
    expect(await seat.refusal('input', { epoch: seat.greeting.epoch, window: window.id, events })).toBe('bad_request');
  }
  await seat.input(window, ...tap('b'));
  await expect.poll(window.heard(/down/)).toEqual(['down b']);
});

test('should void old input and release what is held when it is interrupted', async ({ connect, open, seat }) => {
  const window = await open('Epoch');
  await seat.input(window, tap('a')[0]);
  const { epoch } = await (await connect()).call('interrupt');
  await seat.next((message) => message.event === 'epoch' && message.epoch === epoch);
  const request = { window: window.id, events: tap('b') };
  expect(await seat.refusal('input', { ...request, epoch: seat.greeting.epoch })).toBe('stale_epoch');
  await seat.call('input', { window: window.id, events: tap('c'), epoch });
  await expect.poll(window.heard(/^(down|up)/)).toEqual(['down a', 'up a', 'down c', 'up c']);
});

test('should release what a client held when it disconnects', async ({ connect, open }) => {
  const window = await open('Leaver');
  const other = await connect();
  await other.input(window, tap('Shift_L')[0]);
  other.socket.destroy();
  await expect.poll(window.heard(/^(down|up)/)).toEqual(['down Shift_L', 'up Shift_L']);
});

test('should let a person take over by a press or a key, and then refuse all other input', async ({
  connect,
  open,
  seat,
}) => {
  const [window, person] = [await open('Person'), await connect()];
  if (!seat.can('person')) return expect(await person.refusal('person', { events: tap('c') })).toBe('unsupported');
  await seat.input(window, tap('a')[0]);
  await person.call('person', { events: [moveInto(window, 5, 5), { type: 'wheel', x: 0, y: 1 }] });
  await seat.input(window, ...tap('b'));
  await person.call('person', { events: tap('c') });
  await seat.next(({ event, person }) => event === 'control' && person);
  const { epoch } = await seat.next(({ event }) => event === 'epoch');
  for (const method of ['input', 'activate', 'close', 'interrupt'])
    expect(await seat.refusal(method, { window: window.id, epoch, events: tap('d') })).toBe('taken_over');
  await person.call('control', { person: false });
  expect(await seat.refusal('input', { epoch, events: tap('e') })).toBe('stale_epoch');
  await expect.poll(window.heard(/^(down|up|scroll)/)).toEqual(['down a', 'down b', 'up b', 'up a', 'down c', 'up c']);
});

test('should deliver fingers to the surface that they came down on, or say that it has no touch screen', async ({
  open,
  seat,
}) => {
  const window = await open('Glass');
  const touch = (phase, finger, x, y) => ({ ...moveInto(window, x, y), type: 'touch', phase, finger });
  const refusal = (...events) => seat.refusal('input', { epoch: seat.greeting.epoch, events });
  if (!seat.can('touch')) return expect(await refusal(touch('down', 0, 5, 5))).toBe('unsupported');
  await seat.input(window, touch('down', 0, 5, 6), touch('down', 9, 50, 60));
  await seat.input(window, touch('move', 0, 320, 6));
  await expect.poll(window.heard(/^touch/)).toEqual(['touch-begin 5 6', 'touch-begin 50 60', 'touch-update 320 6']);
  await seat.input(window, { type: 'touch', phase: 'up', finger: 0 });
  await expect.poll(window.heard(/^touch-end/)).toEqual(['touch-end 320 6']);
  for (const event of [
    touch('down', 9, 1, 1),
    touch('down', 10, 1, 1),
    touch('hover', 0, 1, 1),
    touch('down', 0, -9000, 1),
  ])
    expect(await refusal(event)).toBe('bad_request');
  expect(await refusal({ ...touch('down', 0, 1, 1), surface: 9999 })).toBe('wrong_target');
  await seat.call('interrupt');
  await expect.poll(window.heard(/^touch-(cancel|end)/)).toEqual(['touch-end 320 6', 'touch-cancel 50 60']);
});

test("should drag and drop a client's own content, or say that it cannot", async ({ open, seat }, info) => {
  const window = await open('Basket');
  writeFileSync(info.outputPath('text'), 'apple');
  const drag = { epoch: seat.greeting.epoch, files: { 'text/plain': info.outputPath('text') } };
  if (!seat.can('drop')) return expect(await seat.refusal('startDrag', drag)).toBe('unsupported');
  expect(await seat.refusal('startDrag', { ...drag, epoch: 0 })).toBe('stale_epoch');
  expect(await seat.refusal('startDrag', { ...drag, files: { 'text/plain': '/nowhere' } })).toBe('bad_request');
  // The second takes the place of the first.
  for (let count = 0; count < 2; count++) await seat.call('startDrag', drag);
  expect(await seat.call('drag')).toEqual({ begun: 2, active: true, accepted: false });
  await seat.input(undefined, moveInto(window, 11, 20), moveInto(window, 10, 20));
  await expect.poll(() => seat.call('drag')).toMatchObject({ accepted: true });
  await seat.input(undefined, click('left')[1]);
  await expect.poll(window.heard(/drop|press|release/)).toEqual(['drop 10 20 apple']);
  expect(await seat.call('drag')).toMatchObject({ active: false });
});
