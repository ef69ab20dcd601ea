import { stripVTControlCharacters } from 'node:util';
import { test as base } from 'hands';
import { loggedEvents } from './fixture-app.js';

export { expect } from 'hands';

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
