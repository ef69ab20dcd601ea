import { expect, test } from '@playwright/test';
import { ChangeSignal } from '../../src/base/change-signal.js';
import { pause, withTimeLimit } from '../../src/base/clock.js';
import { HandsError } from '../../src/base/errors.js';
import { poll, pollOrTimeOut } from '../../src/base/poll.js';
import { Progress } from '../../src/base/progress.js';
import { FakeClock } from './fakes/clock.js';
import { failureOf } from './support/outcomes.js';

let clock: FakeClock;
let changes: ChangeSignal;
test.beforeEach(() => {
  clock = new FakeClock();
  changes = new ChangeSignal(clock);
});

/** The times at which a poll that never succeeds begins its checks. */
async function timesOf(options, during = () => {}) {
  const times = [];
  await poll(changes, options, async (attempt) => {
    times.push(clock.now());
    await during(attempt);
  });
  return times;
}

test('should check at each interval, and last at the limit', async () => {
  expect(await timesOf({ limit: 250 })).toEqual([0, 100, 200, 250]);
});

test('should check once if there is no time', async () => {
  expect(await timesOf({ limit: 0 })).toEqual([0]);
});

test("should end at the call's deadline if that comes before the limit", async () => {
  const options = { limit: 900, progress: new Progress(50, clock), interval: (attempt) => 10 * (attempt + 1) };
  expect(await timesOf(options)).toEqual([0, 10, 30, 50]);
});

test('should check at once after a change', async () => {
  clock.setTimer(30, () => changes.notify());
  expect(await timesOf({ limit: 150 })).toEqual([0, 30, 130, 150]);
});

test('should not miss a change that comes during a check', async () => {
  expect(await timesOf({ limit: 100 }, (attempt) => attempt === 0 && changes.notify())).toEqual([0, 0, 100]);
});

test('should check once more after a check that outlasts the deadline, only if asked to', async () => {
  expect(await timesOf({ limit: 50, checksAfterDeadline: true }, () => pause(clock, 80))).toEqual([0, 80]);
  expect(await timesOf({ limit: 50 }, () => pause(clock, 80))).toEqual([160]);
});

test('should take 0 for a result, but not false', async () => {
  expect(await poll(changes, {}, (attempt) => attempt === 2 && 0)).toBe(0);
  expect(clock.now()).toBe(200);
});

test("should throw the call's timeout, or the reason why it was aborted", async () => {
  const waitWith = (progress) => failureOf(pollOrTimeOut(changes, { progress }, () => false));
  expect(await waitWith(new Progress(300, clock))).toMatchObject({
    code: 'timeout',
    message: 'Timeout 300ms exceeded.',
  });
  const endless = new Progress(0, clock);
  clock.setTimer(1000, () => endless.abort(new HandsError('app_crashed', 'It crashed.')));
  expect(await waitWith(endless)).toMatchObject({ code: 'app_crashed', message: 'It crashed.' });
});

test('should give up on a promise at its time limit', async () => {
  const after = (delay) => pause(clock, delay).then(() => 'done');
  expect([await withTimeLimit(50, after(49), clock), await withTimeLimit(50, after(51), clock)]).toEqual([
    'done',
    undefined,
  ]);
});
