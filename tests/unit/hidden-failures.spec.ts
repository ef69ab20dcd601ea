import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { findHiddenFailures } from '../../src/desktop/process/hidden-failures.js';
import { forAll } from './support/arbitraries.js';

const WRAPPER = 1;

const main = (more = {}) => ({ shows: 'main window', ...more });
const dialog = (more = {}) => ({ shows: 'only dialogs', ...more });
const treeless = (more = {}) => more;

/** The processes get the ids 2, 3 and so on. One with an `end` has ended with that code or signal. */
function verdicts(...processes) {
  const [owners, statuses] = [new Map(), new Map()];
  for (const [index, { end, parents = [], ...owner }] of processes.entries()) {
    const pid = index + 2;
    owners.set(pid, { lineage: [pid, ...parents, WRAPPER], command: 'app', predecessors: [], ...owner });
    if (end !== undefined)
      statuses.set(pid, typeof end === 'number' ? { code: end, signal: null } : { code: null, signal: end });
  }
  return findHiddenFailures(owners, statuses).map(({ counts }) => counts);
}

for (const [title, processes, expected] of [
  ['a clean exit', [main({ end: 0 })], []],
  ['the usual code of an error', [main({ end: 1 })], ['at once']],
  ['that code before a restart', [main({ end: 1 }), main({ predecessors: [2] })], ['at once']],
  ['another code', [main({ end: 3 })], ['without a restart']],
  ['the code of an app that has no tree', [treeless({ end: 1 })], ['without a restart']],
  ['a code before a restart', [main({ end: 81 }), main({ predecessors: [2], command: 'updated' })], []],
  ['a restart whose tree is unread', [main({ end: 81 }), treeless({ predecessors: [2] })], []],
  ['a restart that begins with a dialog', [main({ end: 81 }), dialog({ predecessors: [2] })], []],
  [
    'a code before the dialog of another program',
    [main({ end: 3 }), dialog({ predecessors: [2], command: 'zenity' })],
    ['without a restart'],
  ],
  [
    'a code before another program',
    [main({ end: 3 }), treeless({ predecessors: [2], command: 'xmessage' })],
    ['without a restart'],
  ],
  ['a code beside an app that was already there', [main({ end: 3 }), main()], ['without a restart']],
  ['the answer of the only dialog', [dialog({ end: 1 })], ['once the app has ended']],
  ['the answer of one of two dialogs', [dialog({ end: 1 }), dialog({ predecessors: [2] })], []],
  ['the code of a helper', [main(), main({ end: 1, parents: [2] })], []],
  ['the dismissal of a helper', [main(), main({ end: 'SIGPIPE', parents: [2] })], []],
  ['a broken pipe of the app', [main({ end: 'SIGPIPE' })], ['at once']],
]) {
  test(`should judge ${title}`, () => expect(verdicts(...processes)).toEqual(expected));
}

test('should count each fault at once, whatever else has run', async () => {
  const process = fc.record({
    shows: fc.constantFrom('main window', 'only dialogs', undefined),
    parents: fc.subarray([2]),
    predecessors: fc.subarray([2, 3]),
    end: fc.constantFrom('SIGSEGV', 'SIGABRT', 0, undefined),
  });
  await forAll([fc.array(process, { maxLength: 4 })], (processes) => {
    const faults = processes.filter(({ end }) => typeof end === 'string');
    expect(verdicts(...processes)).toEqual(faults.map(() => 'at once'));
  });
});
