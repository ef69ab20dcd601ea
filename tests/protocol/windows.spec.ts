import { expect, tap, test } from './harness.js';

async function surfaceOfKind(seat, title, kind) {
  const find = async () => (await seat.window(title)).surfaces.find((surface) => surface.kind === kind);
  await expect.poll(find).toBeDefined();
  return find();
}

function expectOnScreen({ x, y, width, height }, { screen }) {
  expect(Math.min(x, y, screen.width - x - width, screen.height - y - height)).toBeGreaterThanOrEqual(0);
}

const middleOf = ({ x, y, width, height }) => ({ x: x + (width >> 1), y: y + (height >> 1) });

test('should describe a window, and keep its title as text', async ({ open, seat }) => {
  const window = await open('"Tïtle"\n\\ 世界');
  expect(window).toMatchObject({ title: '"Tïtle"\n\\ 世界', parent: null, bounds: { width: 300, height: 200 } });
  expect(window.surfaces).toMatchObject([{ kind: 'toplevel', parent: null, geometry: window.bounds, grab: false }]);
  expectOnScreen(window.bounds, seat.greeting);
});

test('should place a window whole on the screen, even one that asks for more', async ({ open, seat }) => {
  await open('Huge', '#f00', seat.greeting.screen.width + 300, seat.greeting.screen.height + 300);
  await expect(async () => expectOnScreen((await seat.window('Huge')).bounds, seat.greeting)).toPass();
});

test('should close a window, and never reuse its id', async ({ open, seat }) => {
  const first = await open('First');
  await seat.call('close', { window: first.id });
  await expect.poll(() => seat.window('First')).toBeUndefined();
  expect((await open('Second')).id).toBeGreaterThan(first.id);
});

test('should list windows bottom first, as the hit test sees them', async ({ open, seat }) => {
  const [lower, upper] = [await open('Lower'), await open('Upper')];
  const point = middleOf(upper.bounds);
  expect(await seat.call('hitTest', point)).toEqual({ window: upper.id, surface: upper.surfaces[0].id });
  expect(await seat.call('hitTest', { ...middleOf(lower.bounds), window: lower.id })).toMatchObject({
    window: lower.id,
  });
  expect(await seat.call('hitTest', { x: -5, y: -5 })).toEqual({ window: null, surface: null });

  await seat.call('activate', { window: lower.id });
  expect((await seat.windows()).at(-1)).toMatchObject({ title: 'Lower', active: true });
});

test('should keep a dialog above its parent', async ({ open, seat }) => {
  const parent = await open('Parent');
  await seat.input(parent, ...tap('F2'));
  await expect.poll(() => seat.window('Parent dialog')).toMatchObject({ parent: parent.id, pid: parent.pid });
  await seat.input(parent, ...tap('a'));
  const titles = (await seat.windows()).map(({ title }) => title);
  expect(titles.filter((title) => title.startsWith('Parent'))).toEqual(['Parent', 'Parent dialog']);
});

test('should give the true place of a popup, and keep it on the screen', async ({ open, seat }) => {
  const window = await open('Wide', '#f00', seat.greeting.screen.width, 200);
  await seat.input(window, ...tap('F1'));
  const popup = await surfaceOfKind(seat, 'Wide', 'popup');
  expect(popup).toMatchObject({ grab: true, parent: window.surfaces[0].id });
  expectOnScreen(popup.geometry, seat.greeting);
  const { x, y } = middleOf(popup.geometry);
  expect(await seat.call('hitTest', { x, y })).toEqual({ window: window.id, surface: popup.id });
  expect((await seat.capture(window)).colourAt(x, y)).toBe('00ff00');
});

test('should shorten a popup that is taller than the screen', async ({ open, seat }) => {
  await seat.input(await open('Long'), ...tap('F5'));
  expectOnScreen((await surfaceOfKind(seat, 'Long', 'popup')).geometry, seat.greeting);
});

test('should give the true place of a subsurface', async ({ open, seat }) => {
  const window = await open('Owner');
  await seat.input(window, ...tap('F3'));
  const { id, bounds } = await surfaceOfKind(seat, 'Owner', 'subsurface');
  expect(Math.abs(middleOf(bounds).x - (window.bounds.x + 110))).toBeLessThanOrEqual(1);
  expect(await seat.call('hitTest', middleOf(bounds))).toEqual({ window: window.id, surface: id });
});

test('should resize and maximize, or say that it cannot', async ({ open, seat }) => {
  const { id } = await open('Elastic');
  const can = seat.can('resize');
  expect(await seat.refusal('resize', { window: id, width: 420, height: 310 })).toBe(can ? undefined : 'unsupported');
  await expect.poll(() => seat.window('Elastic')).toMatchObject({ bounds: { width: can ? 420 : 300 } });
  expect(await seat.refusal('resize', { window: id, width: -1, height: 9 })).toBe(can ? 'bad_request' : 'unsupported');
  await seat.send('maximize', { window: id });
  await expect.poll(() => seat.window('Elastic')).toMatchObject({ maximized: can });
});

test('should move, minimize, make full screen and restore a window, or say that it cannot', async ({ open, seat }) => {
  const { id: window, bounds } = await open('Nomad');
  const requests = ['minimize', 'fullscreen', 'restore', 'move'];
  if (!seat.can('arrange')) {
    for (const method of requests) expect(await seat.refusal(method, { window, x: 1, y: 1 })).toBe('unsupported');
    return;
  }
  const expectWindow = (facts) => expect.poll(() => seat.window('Nomad')).toMatchObject(facts);
  const { width, height } = seat.greeting.screen;
  await seat.call('move', { window, x: 20, y: height - 1 });
  const moved = { ...bounds, x: 20, y: height - bounds.height };
  await expectWindow({ bounds: moved, fullscreen: false, minimized: false });
  await seat.call('fullscreen', { window });
  await expectWindow({ bounds: { x: 0, y: 0, width, height }, fullscreen: true });
  await seat.call('minimize', { window });
  await expectWindow({ minimized: true, active: false });
  expect(await seat.call('hitTest', { x: 5, y: 5 })).toEqual({ window: null, surface: null });
  expect((await seat.capture()).colourAt(5, 5)).not.toBe('ff0000');
  await seat.call('restore', { window });
  await expectWindow({ minimized: false, fullscreen: true, active: true });
  await seat.call('restore', { window });
  await expectWindow({ bounds: moved, fullscreen: false });
  for (const x of [-1, width, 0.5, 2 ** 40])
    expect(await seat.refusal('move', { window, x, y: 0 })).toBe('bad_request');
  await seat.call('control', { person: true });
  for (const method of requests) expect(await seat.refusal(method, { window, x: 1, y: 1 })).toBe('taken_over');
});

test('should capture a covered window whole, with its popup', async ({ open, seat }) => {
  const lower = await open('Lower', '#f00');
  const upper = await open('Upper', '#00f', 400, 300);
  const { x, y } = middleOf(lower.bounds);
  const frame = await seat.capture(lower);
  expect(frame).toMatchObject({ format: 'xrgb8888', bounds: lower.bounds });
  expect(frame.colourAt(x, y)).toBe('ff0000');
  if (seat.can('screen-capture'))
    expect((await seat.capture()).colourAt(upper.bounds.x + 9, upper.bounds.y + 9)).toBe('0000ff');

  await seat.input(lower, ...tap('F1'));
  const { geometry } = await surfaceOfKind(seat, 'Lower', 'popup');
  const { bounds } = await seat.capture(lower);
  expect(bounds.x + bounds.width).toBe(geometry.x + geometry.width);
});

test('should announce what was repainted', async ({ open, seat }) => {
  const window = await open('Painter');
  await seat.call('ping', { window: window.id });
  const since = seat.messages.length;
  await seat.input(window, ...tap('F4'));
  const [x, y] = [window.bounds.x + 110, window.bounds.y + 110];
  const covers = (box) => x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;
  await seat.next(
    (message) => message.event === 'damage' && message.window === window.id && message.boxes.some(covers),
    since,
  );
  await expect.poll(async () => (await seat.capture(window)).colourAt(x, y)).toBe('ffffff');
});

test('should answer a ping when the app does, or has gone', async ({ open, seat }) => {
  const window = await open('Sleeper');
  process.kill(window.pid, 'SIGSTOP');
  const since = seat.messages.length;
  const ping = seat.send('ping', { window: window.id });
  await seat.windows();
  expect(seat.messages.slice(since).filter((message) => 'answered' in (message.result ?? {}))).toEqual([]);
  process.kill(window.pid, 'SIGKILL');
  expect((await ping).result).toEqual({ answered: false });
});

test('should know no menu of a window whose app has named none', async ({ open, seat }) => {
  const window = await open('Plain');
  const { result, error } = await seat.send('menus', { window: window.id });
  expect(result ?? error.code).toEqual(seat.can('menus') ? {} : 'unsupported');
  expect(await seat.refusal('menus', { window: window.id + 1000 })).toMatch(/no_window|unsupported/);
});
