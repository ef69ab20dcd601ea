import assert from 'node:assert/strict';
import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { describeShare, mergeParts } from '../../src/coverage/coverage.js';
import { html } from '../../src/model/html.js';
import { forAll } from './support/arbitraries.js';

const command = (name, used = false) => ({ app: 'a', window: '', kind: 'menu command', role: 'menuitem', name, used });

const anyCommands = fc.array(
  fc
    .tuple(fc.array(fc.constantFrom('File', 'Open'), { minLength: 1, maxLength: 3 }), fc.boolean())
    .map((facts) => command(...facts)),
);

test('should give the same coverage however the tests were ordered and split', () =>
  forAll([anyCommands, anyCommands], (some, others) =>
    assert.deepEqual(mergeParts([...some, ...others]), mergeParts([...mergeParts(others), ...mergeParts(some)])),
  ));

test('should count a command as used if any test has used it, and no item that only opens a menu', () => {
  const seen = [['File'], ['File', 'Open'], ['File', 'Quit']].map((name) => command(name));
  expect(describeShare(mergeParts([...seen, command(['File', 'Open'], true)]))).toBe('1 of 2 menu commands');
});

test('should keep any text out of the markup of a page', () =>
  forAll([fc.string({ unit: fc.constantFrom(...'<>&"\'a/ ') })], (text) =>
    assert.match(html`<a title="${text}">${[text]}</a>`.markup, /^<a title="([^<>"]*)">\1<\/a>$/),
  ));
