import { EventEmitter } from 'node:events';
import { expect, test } from '@playwright/test';
import { commandOf } from '../../src/desktop/launch/desktop-entries.js';
import { claim } from '../../src/desktop/process/attached.js';
import { Instrumentation } from '../../src/engine/instrumentation.js';
import { parseChord } from '../../src/model/keys.js';
import { chordOfTrigger, makeUpChord } from '../../src/model/triggers.js';
import { pinchStrokes, touchFrames } from '../../src/seat/touch.js';
import { formatStacks } from '../../src/session/stacks.js';
import { seeded } from '../support/seeded.js';

test('should pinch by the scale around the centre, and lift each finger that it has put down', () => {
  const random = seeded(7);
  for (let round = 0; round < 200; round++) {
    const [centre, scale, steps] = [{ x: random(900), y: random(900) }, (random(400) + 1) / 100, random(20) + 1];
    const frames = touchFrames(pinchStrokes(centre, scale, random(200) + 1), steps);
    const gap = ([left, right]) => right.x - left.x;
    expect(gap(frames.at(-2)) / gap(frames[0])).toBeCloseTo(scale);
    for (const [left, right] of frames.slice(0, -1)) expect((left.x + right.x) / 2).toBeCloseTo(centre.x);
    expect(frames.map((frame) => frame.map(({ phase, finger }) => phase + finger).join())).toEqual([
      'down0,down1',
      ...Array(steps).fill('move0,move1'),
      'up0,up1',
    ]);
  }
});

test('should name the keys of a trigger, and know them in any order and on either side', () => {
  const triggers = ['CTRL+SHIFT+a', 'LOGO+Return', 'alt+space', 'CTRL+plus', 'F12', 'NUM+a', 'CTRL+nonsense', ''];
  expect(triggers.map(chordOfTrigger)).toEqual([
    ...['Control+Shift+a', 'Meta+Enter', 'Alt+Space', 'Control++', 'F12'],
    ...[undefined, undefined, undefined],
  ]);
  const pressed = ['Shift+ControlRight+A', 'Control+A', 'Control+Shift+Alt+A', 'Control+Shift+B'];
  expect(pressed.map((chord) => makeUpChord(parseChord(chord), 'Control+Shift+a'))).toEqual([
    true,
    false,
    false,
    false,
  ]);
});

test('should list like threads once, and the first in full', () => {
  const thread = (heading, name, depth) => [
    heading,
    ...Array.from({ length: depth }, (_, index) => `  #${index} ${name}`),
  ];
  const workers = Array.from({ length: 30 }, () => thread('Thread "pool":', 'wait', 40));
  const lines = formatStacks([thread('Main thread "app":', 'spin', 40), ...workers].flat()).split('\n');
  expect([lines.length, lines[40], lines[41]]).toEqual([
    58,
    '  #39 spin',
    'Thread "pool", and 29 more with the same stack:',
  ]);
  const many = Array.from({ length: 100 }, (_, index) => thread('Thread "t":', `f${index}`, 9));
  expect(formatStacks(many.flat()).split('\n').slice(150)).toEqual(['(further threads are left out)']);
  expect(formatStacks([])).toBe('');
});

test('should fill in the field codes of a desktop entry', () => {
  const entry = { name: 'My App', path: '/a.desktop' };
  for (const [exec, args, words] of [
    [
      ['app', '%U', '-x'],
      ['a', 'b'],
      ['app', 'a', 'b', '-x'],
    ],
    [['app', '%f', '%i', '%d', ''], [], ['app', '']],
    [
      ['app', '--open=%f', '%k'],
      ['a', 'b'],
      ['app', '--open=a', '/a.desktop', 'b'],
    ],
    [['app', '100%%f', '%c'], ['a'], ['app', '100%f', 'My App', 'a']],
  ])
    expect(commandOf({ ...entry, exec }, args)).toEqual(words);
});

test('should take up a window of a live desktop, and let go of it without a signal', async () => {
  const requests = [];
  const window = { id: 1, pid: process.pid, appId: 'notes', title: '' };
  const seat = Object.assign(new EventEmitter(), { windows: [window], request: async (name) => requests.push(name) });
  const app = await claim({ seat, ports: { instrumentation: new Instrumentation() } }, [], window);
  expect(app.windows()).toEqual([window]);
  await app.kill();
  expect([app.windows(), app.crash, requests]).toEqual([[], undefined, ['claim', 'release']]);
});
