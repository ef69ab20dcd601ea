import { assertionCall } from '../../../src/engine/operation.js';
import { Locator } from '../../../src/locators/locator.js';
import { waitForCondition } from '../../../src/matchers/condition.js';
import { MATCHERS } from '../../../src/matchers/registry.js';

/** The error of a call, with its call log apart from its message, and without the counts of repeated lines. */
export async function failureOf(call) {
  const error = await call.then(
    () => Promise.reject(new Error('The call has succeeded.')),
    (error) => error,
  );
  const [message, log = ''] = error.message.split('\nCall log:\n');
  const lines = log.split('\n').filter(Boolean);
  const { code, inputDelivered } = error;
  return { code, inputDelivered, message, log: lines.map((line) => line.replace(/^ {2}- (\d+ × )?/, '')) };
}

/** The code and the message of what a function throws. */
export function refusalOf(run) {
  try {
    run();
  } catch ({ code, message }) {
    return { code, message };
  }
  throw new Error('Nothing was thrown.');
}

export const conditionOf = (name, ...args) => MATCHERS.find((each) => each.name === name).condition(args);

/** Waits for a condition as `expect` does. */
export function outcomeOf(locator, condition, { isNot = false, timeout = 5000 } = {}) {
  return waitForCondition(Locator.targetOf(locator), condition, {
    isNot,
    timeout,
    call: assertionCall('it', { query: [] }),
  });
}

/** Which of a condition and its negation pass: `holds`, `fails`, `neither` or `both`. */
export async function verdictOf(locator, condition) {
  const plain = await outcomeOf(locator, condition, { timeout: 1 });
  const negated = await outcomeOf(locator, condition, { timeout: 1, isNot: true });
  const verdict = ['neither', 'fails', 'holds', 'both'][2 * plain.isMet + negated.isMet];
  return { verdict, received: plain.received, problem: plain.problem };
}
