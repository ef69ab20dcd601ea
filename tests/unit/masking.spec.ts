import assert from 'node:assert/strict';
import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { Secrets } from '../../src/model/secrets/secrets.js';
import { maskValue } from '../../src/trace/masking.js';
import { seeded } from '../support/seeded.js';
import { FakeClock } from './fakes/clock.js';
import { topOf } from './fakes/tree.js';
import { field, windowOf } from './fakes/widgets.js';
import { awkwardText, forAll } from './support/arbitraries.js';

const wordOf = (random, alphabet, length) => Array.from({ length }, () => alphabet[random(alphabet.length)]).join('');

test("should mask a password in an address's query, and keep the rest of it", () => {
  const mask = (text) => text.replaceAll('host', '•••');
  expect(maskValue({ url: 'http://host/?password=host' }, mask)).toEqual({ url: 'http://host/?password=•••' });
});

test('should mask a secret anywhere in an address but its host', () => {
  const mask = (text) => text.replaceAll('local', '•••');
  expect(maskValue({ url: 'http://ann:local@localhost/a/local?p=local' }, mask)).toEqual({
    url: 'http://ann:•••@localhost/a/•••?p=•••',
  });
});

test('should leave no half of a secret in any text', () => {
  const random = seeded(17);
  for (let round = 0; round < 500; round++) {
    const secret = wordOf(random, 'bcdXYZ0189-$.*(é', 12 + random(20));
    const secrets = new Secrets();
    secrets.add(secret);
    const half = Math.ceil(secret.length / 2);
    const start = random(secret.length - half + 1);
    const part = secret.slice(start, start + half + random(half));
    const masked = secrets.mask(`${wordOf(random, 'mn ', random(5))}${part}${wordOf(random, 'mn ', random(5))}`);
    assert.match(masked, /^[mn ]*•••[mn ]*$/);
  }
});

test('should leave the words alone that only share some letters with a secret', () => {
  const secrets = new Secrets();
  secrets.add('Password-correct-7', 'Sign in');
  secrets.add('Welcome2030', 'Welcome back');
  const text = 'Password: incorrectly. Welcome back';
  expect(secrets.mask(text)).toBe(text);
  expect(secrets.mask('Welcome2030 or Welcome20')).toBe('••• or •••');
});

test('should mask a secret that a log spells out, and no other line', () => {
  const secrets = new Secrets();
  secrets.add('4a7b');
  expect(secrets.maskOutput('start 7\nkey 4\nidle\nkey a\nkey 7\nkey b')).toBe(
    'start 7\nkey •••\nidle\nkey •••\nkey •••\nkey •••',
  );
  expect(secrets.maskOutput('4\n4a\n4a7\n4a7b')).toBe('•••\n•••\n•••\n•••');
  expect(secrets.maskOutput('row 4\nrow 7')).toBe('row 4\nrow 7');
});

test('should mask a password that a log spells out, wherever the log begins', () => {
  const secret = 'Wq7zebra-Kx9mango';
  const secrets = new Secrets();
  secrets.add(secret);
  const lines = [...secret].map((key) => `key ${key} pressed`);
  for (let start = 0; start <= lines.length - 4; start++)
    expect(new Set(secrets.maskOutput(lines.slice(start).join('\n')).split('\n'))).toEqual(
      new Set(['key ••• pressed']),
    );
});

function secretsWith(...texts) {
  const secrets = new Secrets(new FakeClock());
  for (const text of texts) secrets.add(text);
  return secrets;
}

test('should mask a secret as JSON, code or an address spells it', () => {
  const spellings = ['a\\"b é\'c', 'a\\"b \\u00e9\'c', 'a"b é\\\'c', 'a%22b+%C3%A9%27c', 'a"b \u001b[31mé\'c'];
  expect(spellings.map((text) => secretsWith('a"b é\'c').mask(text))).toEqual(spellings.map(() => '•••'));
});

test('should mask a short secret only where it stands alone', () => {
  expect(secretsWith('ab').mask('ab, cab and "ab"')).toBe('•••, cab and "•••"');
});

test('should take a text for a secret by its field', () => {
  const fields = [
    field('A', '', { password: true }),
    field('API key'),
    field('', '', { placeholder: 'PIN' }),
    field('Spinach'),
  ];
  const masked = topOf(windowOf('Main', ...fields)).children[0].children.map((node) => {
    const secrets = secretsWith();
    secrets.addIfPassword(node, 'Wq7zebra');
    return secrets.mask('Wq7zebra');
  });
  expect(masked).toEqual(['•••', '•••', '•••', 'Wq7zebra']);
});

test('should take free typing for a secret once it shows up in a password field', () => {
  const secrets = secretsWith();
  secrets.watch([{ type: 'text', text: 'ada.l\tWq7zebra' }]);
  secrets.noteInsertion('ada.l', false);
  expect(secrets.mask('ada.l Wq7zebra')).toBe('ada.l Wq7zebra');
  secrets.noteInsertion('•', true);
  expect(secrets.mask('ada.l Wq7zebra')).toBe('ada.l •••');
});

test('should never leave a secret in a masked text', () => {
  // A tab or a line break ends a secret, and one of fewer than four characters is masked only where it stands alone.
  const secret = fc.tuple(awkwardText, awkwardText).map((parts) => `k${parts.join('Z').replace(/[\t\n]/g, '')}9x`);
  return forAll([secret, secret, fc.array(awkwardText, { minLength: 2, maxLength: 4 })], (first, second, around) => {
    const masked = secretsWith(first, second).mask(`${around.join(first)}${second}${JSON.stringify(first)}`);
    assert.deepEqual(
      [first, second, JSON.stringify(first).slice(1, -1)].filter((each) => masked.includes(each)),
      [],
    );
  });
});
