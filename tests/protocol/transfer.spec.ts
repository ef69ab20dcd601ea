import { rmSync, writeFileSync } from 'node:fs';
import { drain } from '../../dist/seat/clipboard.js';
import { expect, tap, test } from './harness.js';

test('should serve the clipboard that a client has written, after its file has gone', async ({ seat }, testInfo) => {
  const path = testInfo.outputPath('content');
  writeFileSync(path, 'é'.repeat(100_000));
  await seat.call('clipboardWrite', { files: { 'text/x-test': path } });
  rmSync(path);
  expect(await seat.call('clipboardTypes')).toEqual({ types: ['text/x-test'], reads: 0 });
  const pipe = await seat.call('clipboardRead', { type: 'text/x-test' });
  expect(`${await drain(pipe.path, 10_000)}`).toBe('é'.repeat(100_000));
  expect((await seat.call('clipboardTypes')).reads).toBe(1);

  expect(await seat.refusal('clipboardRead', { type: 'text/other' })).toBe('no_data');
  for (const files of [[], { a: 5 }, { a: path }, { a: '/' }]) {
    expect(await seat.refusal('clipboardWrite', { files })).toBe('bad_request');
  }
  expect((await seat.call('clipboardTypes')).types).toEqual(['text/x-test']);
});

test('should refuse an input method where no field has the focus', async ({ open, seat }) => {
  const { id } = await open('Plain');
  const refusal = (commit) =>
    seat.refusal('input', { epoch: seat.greeting.epoch, window: id, events: [{ type: 'ime', commit, preedit: '' }] });
  expect([await refusal('x'), await refusal('x'.repeat(4001))]).toEqual([
    seat.can('ime') ? 'no_text_input' : 'unsupported',
    'bad_request',
  ]);
});

test('should take a key by its place, and know of no drag', async ({ open, seat }) => {
  const window = await open('Places');
  await seat.input(window, ...tap('<AD01>'));
  await expect.poll(window.heard(/down/)).toEqual(['down q']);
  expect(await seat.refusal('input', { epoch: seat.greeting.epoch, events: tap('<NOPE>') })).toBe('bad_request');
  expect(await seat.call('drag')).toMatchObject({ active: false, accepted: false });
});

test('should open one X11 display, however often it is asked', async ({ seat }) => {
  const { display } = await seat.call('x11');
  expect(display).toMatch(/^:\d+$/);
  expect(await seat.call('x11')).toEqual({ display });
});
