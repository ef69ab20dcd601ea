import { expect, test } from '@playwright/test';
import { pause } from '../../src/base/clock.js';
import { HandsError } from '../../src/base/errors.js';
import { appWith } from './fakes/app.js';
import { button, field, label } from './fakes/widgets.js';
import { failureOf } from './support/outcomes.js';

const WAITING = "waiting for getByRole('button')";

test('should see a late element as soon as it is announced', async () => {
  const app = appWith();
  app.after(1234, () => app.add(button('OK')));
  expect([await app.getByRole('button').textContent(), app.now]).toEqual(['OK', 1234]);
});

test('should see a late element that is not announced within 100 ms', async () => {
  const app = appWith();
  app.ports.clock.setTimer(1000, () => app.add(button('OK')));
  await app.getByRole('button').waitFor();
  expect(app.now).toBe(1040);
});

test('should wait for an element to hide, and then to go', async () => {
  const ok = button('OK');
  const app = appWith(ok);
  app.after(300, () => Object.assign(ok, { visible: false }));
  app.after(700, () => app.remove(ok));
  const locator = app.getByRole('button', { includeHidden: true });
  await locator.waitFor({ state: 'hidden' });
  expect(app.now).toBe(300);
  await locator.waitFor({ state: 'detached' });
  expect(app.now).toBe(700);
});

test('should believe a changing tree only once three reads agree', async () => {
  const app = appWith();
  const counts = [1, 2, 2, 3, 3, 3, 4];
  app.ports.tree.isSettled = false;
  app.ports.tree.beforeRead = () => {
    app.ports.tree.roots[0].children = Array.from({ length: counts.shift() }, () => button('OK'));
  };
  expect([await app.getByRole('button').count(), counts]).toEqual([3, [4]]);
});

test('should not take a passing twin in a changing tree for an ambiguity', async () => {
  const old = button('Old');
  const app = appWith(old, button('New'));
  app.ports.tree.isSettled = false;
  app.after(10, () => app.remove(old));
  expect(await app.getByRole('button').textContent()).toBe('New');
});

test('should not take an element for absent while a window is opening', async () => {
  const app = appWith();
  app.ports.activity.isOpening = () => true;
  expect((await failureOf(app.getByRole('button').waitFor({ state: 'hidden' }))).log).toContain(
    'not all matches are known: a window or a popup is opening',
  );
});

test('should time out with a call log that counts the retries and suggests a near miss', async () => {
  const app = appWith(button('Save'));
  const error = await app
    .getByRole('button', { name: 'Sove' })
    .click()
    .catch((error) => error);
  expect([error.name, error.code, error.inputDelivered, app.now]).toEqual(['TimeoutError', 'timeout', false, 5000]);
  expect(error.message).toBe(`locator.click: Timeout 5000ms exceeded.
Call log:
  - waiting for getByRole('button', { name: 'Sove' })
  - 58 × element(s) not found
  - did you mean getByRole('button', { name: 'Save', exact: true })
`);
});

test('should explain an absence by a hidden element, or by the roles that there are', async () => {
  const hintFor = async (widget) => (await failureOf(appWith(widget).getByRole('button').click())).log.at(-1);
  expect(await hintFor(button('OK', { visible: false }))).toBe(
    'button "OK" exists but is hidden: is it in a closed menu or on another tab?',
  );
  expect(await hintFor(label('OK'))).toBe('nothing has that role; the roles here are: text, window');
});

test('should wait without end for a timeout of 0', async () => {
  const app = appWith();
  app.after(20_000, () => app.add(button('OK')));
  await app.getByRole('button').waitFor({ timeout: 0 });
  expect(app.now).toBe(20_000);
});

test('should wait for an app that gives no reply just now', async () => {
  const app = appWith(button('OK'));
  app.ports.tree.beforeRead = () => app.now < 240 && Promise.reject(new HandsError('no_reply', 'no reply'));
  expect([await app.getByRole('button').textContent(), app.now]).toEqual(['OK', 240]);
});

test('should end a wait as soon as the app exits or crashes', async () => {
  const [exiting, crashing] = [appWith(), appWith()];
  exiting.after(300, () => Object.assign(exiting, { end: 'The app has exited.' }));
  expect(await failureOf(exiting.getByRole('button').click())).toMatchObject({
    code: 'app_exited',
    message: 'locator.click: The app has exited.',
  });
  crashing.after(400, () =>
    Object.assign(crashing.ports.health, { failure: new HandsError('app_crashed', 'SIGSEGV') }),
  );
  expect(await failureOf(crashing.getByRole('button').click())).toMatchObject({
    code: 'app_crashed',
    message: 'locator.click: SIGSEGV',
  });
  expect([exiting.now, crashing.now]).toEqual([300, 400]);
});

test('should give up on a hung app a second after the deadline', async () => {
  const app = appWith(button('OK'));
  app.ports.tree.beforeRead = () => new Promise(() => {});
  app.ports.seat.isHung = true;
  expect(await failureOf(app.getByRole('button').click({ timeout: 450 }))).toMatchObject({
    code: 'not_responding',
    message: `locator.click: Timeout 450ms exceeded. The app of the window "Main" (pid 8388608) is not responding and has stopped answering: it is hung or busy.`,
  });
  expect(app.now).toBe(1500);
});

test('should let a slow read that began in time finish', async () => {
  const app = appWith(button('OK'));
  app.ports.tree.beforeRead = () => pause(app.ports.clock, 3000);
  expect(await app.getByRole('button').textContent({ timeout: 100 })).toBe('OK');
});

test('should end a cancelled call with what it was waiting for', async () => {
  const app = appWith();
  app.after(300, () => app.ports.calls.cancel('The test has ended.'));
  expect(await failureOf(app.getByRole('button').click())).toEqual({
    code: 'cancelled',
    inputDelivered: false,
    message: 'locator.click: The test has ended.',
    log: [WAITING, 'element(s) not found'],
  });
});

test.describe('takeover', () => {
  function takeOver(app, duration) {
    app.ports.seat.setTakeover('the user has the seat');
    app.after(duration, () => app.ports.seat.setTakeover(undefined));
  }

  test('should hold a call back, without counting that time', async () => {
    const app = appWith(button('OK'));
    takeOver(app, 60_000);
    await app.getByRole('button').click({ timeout: 100 });
    expect([app.inputs, app.now]).toEqual([['left click on OK'], 60_000]);
  });

  test('should go on with the rest of the timeout afterwards', async () => {
    const app = appWith();
    app.after(300, () => takeOver(app, 10_000));
    const { code, log } = await failureOf(app.getByRole('button').click({ timeout: 1000 }));
    expect([code, app.now]).toEqual(['timeout', 11_000]);
    expect(log).toContain('the user has the seat; waiting until they continue');
  });

  test('should repeat an interrupted fill from its start', async () => {
    const name = field('Name');
    const app = appWith(name);
    app.ports.input.onInput = () => app.inputs.length === 1 && takeOver(app, 1000);
    await app.getByLabel('Name').fill('ab');
    expect([name.value, app.inputs]).toEqual(['ab', ['type a', 'press Control+A', 'type a', 'type b']]);
  });

  test('should drop the rest of an action that cannot be repeated', async () => {
    const app = appWith(button('OK'));
    app.ports.input.onInput = () => takeOver(app, 1000);
    expect(await failureOf(app.getByRole('button').click({ modifiers: ['Shift'] }))).toMatchObject({
      code: 'taken_over',
      inputDelivered: true,
      message: 'locator.click: A person took over the seat when a part of this had been done, so the rest was dropped.',
    });
    expect(app.inputs).toEqual(['hold Shift']);
  });
});
