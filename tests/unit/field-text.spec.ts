import assert from 'node:assert/strict';
import { expect, test } from '@playwright/test';
import { holdsPasted, holdsText } from '../../src/model/field-text.js';
import { seeded } from '../support/seeded.js';

const wordOf = (random, alphabet, length) => Array.from({ length }, () => alphabet[random(alphabet.length)]).join('');

test('should tell a text that a field has reformatted from one that it has changed', () => {
  for (const [wanted, held, spinText] of [
    ['5551234', '555-1234'],
    ['555-123-4567', '(555) 123-4567'],
    ['de89 3704', 'DE89 3704'],
    ['1000', '1,000.00'],
    ['1,5', '1.50'],
    ['007', '7', '0'],
    ['1,250', '1250'],
    ['1250', '1.250'],
    ['12', '12/__/____'],
    ['', '.. :'],
    ['-5', '−5,0'],
    ['5', '$5.00'],
    ['12', 'about 12 px', 'about 0 px'],
    ['a b', 'a\u00a0b'],
    ['', '  -   '],
  ])
    expect(holdsText(wanted, held, { spinText }), `${wanted} as ${held}`).toBe(true);
  for (const [wanted, held] of [
    ['123456', '1234'],
    ['Paris', 'Parisville'],
    ['1.5', '15'],
    ['-5', '5'],
    ['5', '-5'],
    ['5', '.5'],
    ['5', '50'],
    ['1.234', '1.23'],
    ['12', '12 px'],
    ['a b', 'ab'],
    ['a@b.c', 'abc'],
    ['f(', 'f()'],
    ['one\ttwo', 'one    two'],
    ['café', 'cafe'],
    ['', '0'],
    ['', '../'],
    ['etc', '../etc'],
    ['etc', 'etc/'],
    ['1.250', '1250'],
    ['100', '1.00'],
    ['1/2', '12'],
    ['01234', '1234'],
    ['+4915112345678', '4915112345678'],
    ['50%', '50'],
    ['€7', '7'],
  ])
    expect(holdsText(wanted, held), `${wanted} as ${held}`).toBe(false);
  expect(holdsText('1.250', '1250', { language: 'de_DE.UTF-8' })).toBe(true);
  expect(holdsText('1,250', '1250', { language: 'de_DE.UTF-8' })).toBe(false);
});

test('should accept any separators in a word, and no loss or gain of a letter', () => {
  const random = seeded(16);
  for (let round = 0; round < 500; round++) {
    const word = `k${wordOf(random, 'abcXYZ123é', 1 + random(12))}`;
    const at = 1 + random(word.length - 1);
    const [before, after] = [word.slice(0, at), word.slice(at)];
    assert.equal(holdsText(word, (before + wordOf(random, ' -./:', 1 + random(2)) + after).toUpperCase()), true);
    assert.equal(holdsText(word, before + after.slice(1)), false);
    assert.equal(holdsText(word, before + wordOf(random, 'q7', 1) + after), false);
  }
});

test('should take a paste for whole only if all its letters have come', () => {
  const random = seeded(19);
  for (let round = 0; round < 300; round++) {
    const [head, old, tail, text] = [0, 0, 0, 2].map((least) => wordOf(random, 'abc12', least + random(6)));
    const before = { text: head + old + tail, start: head.length, end: head.length + old.length };
    assert.equal(holdsPasted(`${text}\nx`, before, { text: `${head}${text} X${tail}` }), true);
    assert.equal(holdsPasted(`${text}x`, before, { text: head + text + tail }), false);
    assert.equal(holdsPasted(`x${text}`, before, { text: head + tail }), false);
  }
  const takes = (text) => holdsPasted('-1.5\n', { text: 'x=', start: 2, end: 2 }, { text: `x=${text}` });
  expect(['-1.5', '-1,50', '15', '1.5', '-15'].filter(takes)).toEqual(['-1.5', '-1,50']);
});
