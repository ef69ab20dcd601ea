import assert from 'node:assert/strict';
import { runInNewContext } from 'node:vm';
import { test } from '@playwright/test';
import { asLiteral, distanceWithin } from '../../src/model/text.js';
import { seeded } from '../support/seeded.js';

const wordOf = (random, alphabet, length) => Array.from({ length }, () => alphabet[random(alphabet.length)]).join('');

test('should write any text as a literal that gives it back', () => {
  const random = seeded(1);
  const alphabet = [...'\'"\\\n\r\t`$ a{}é😀\u2028\0'];
  for (let round = 0; round < 300; round++) {
    const text = Array.from({ length: random(8) }, () => alphabet[random(alphabet.length)]).join('');
    assert.equal(runInNewContext(asLiteral(text)), text);
  }
});

test('should count the edits that put one text inside another', () => {
  const random = seeded(18);
  for (let round = 0; round < 300; round++) {
    const [part, edits] = [wordOf(random, 'abcdef', 4 + random(8)), random(3)];
    const changed = [...part].fill('x', 1, 1 + edits).join('');
    assert.equal(distanceWithin(part, `zz${changed}z`), edits);
  }
});
