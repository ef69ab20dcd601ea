import { stripVTControlCharacters } from 'node:util';
import { test as base, expect } from 'hands';
import { loggedEvents } from './fixture-app.js';

export { expect };

export const test = base.extend({
  /** What the fixture app has logged, but for the pointer's comings and goings. */
  events: ({ desktop }, use) => use(() => loggedEvents(desktop.home).filter((line) => !line.startsWith('enter'))),
  button: ({ app }, use) => use((name) => app.getByRole('button', { name, exact: true })),
  menuItem: ({ app }, use) => use((name) => app.getByRole('menuitem', { name, exact: true })),
});

/** The message with which a promise rejects. */
export async function failure(promise) {
  const error = await promise.then(
    () => undefined,
    (reason) => reason,
  );
  if (!error) throw new Error('It was expected to fail, but it passed.');
  return stripVTControlCharacters(error.message);
}

/** For what is expected to time out. */
export const BRIEFLY = { timeout: 200 };

/**
 * Expects an action that is safe to repeat to fail with `cause` once its time is up. A busy machine may not come as far
 * as the cause in a short time, so a timeout that lacks it earns one longer attempt.
 */
export async function expectRefusal(attempt, cause) {
  const message = await failure(attempt({ timeout: 400 }));
  const isCutShort = message.includes('Timeout 400ms') && !cause.test(message);
  expect(isCutShort ? await failure(attempt({ timeout: 3000 })) : message).toMatch(cause);
}

/** For an action that ends its app. It passes if it is over first, and may otherwise fail only with `cause`. */
export const mayFailWith = (promise, cause) => promise.catch(({ message }) => expect(message).toContain(cause));
