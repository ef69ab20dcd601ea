import { expect, test } from '@playwright/test';
import { Progress } from '../../src/base/progress.js';
import { holdsPasted, holdsText } from '../../src/model/field-text.js';
import { findDoubt } from '../../src/model/image/phrases.js';
import { Secrets } from '../../src/model/secrets/secrets.js';
import { distanceWithin } from '../../src/model/text.js';
import { recipeFrom } from '../../src/recipes/recipe.js';
import { zoomOf } from '../../src/sources/atspi/pairing.js';
import { joinNeighbours } from '../../src/sources/atspi/toolkits/web/text.js';
import { splitPackets } from '../../src/sources/pages/firefox-protocol.js';
import { maskValue } from '../../src/trace/masking.js';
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
    expect(holdsText(word, (before + wordOf(random, ' -./:', 1 + random(2)) + after).toUpperCase())).toBe(true);
    expect(holdsText(word, before + after.slice(1))).toBe(false);
    expect(holdsText(word, before + wordOf(random, 'q7', 1) + after)).toBe(false);
  }
});

test('should take a paste for whole only if all its letters have come', () => {
  const random = seeded(19);
  for (let round = 0; round < 300; round++) {
    const [head, old, tail, text] = [0, 0, 0, 2].map((least) => wordOf(random, 'abc12', least + random(6)));
    const before = { text: head + old + tail, start: head.length, end: head.length + old.length };
    expect(holdsPasted(`${text}\nx`, before, { text: `${head}${text} X${tail}` })).toBe(true);
    expect(holdsPasted(`${text}x`, before, { text: head + text + tail })).toBe(false);
    expect(holdsPasted(`x${text}`, before, { text: head + tail })).toBe(false);
  }
  const takes = (text) => holdsPasted('-1.5\n', { text: 'x=', start: 2, end: 2 }, { text: `x=${text}` });
  expect(['-1.5', '-1,50', '15', '1.5', '-15'].filter(takes)).toEqual(['-1.5', '-1,50']);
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
    expect(masked).toMatch(/^[mn ]*•••[mn ]*$/);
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

test('should doubt an absence only where an unsure reading comes near the text', () => {
  const line = (...words) => [
    words.map(([text, confidence, rivals], index) => ({
      text,
      confidence,
      rivals,
      box: { x: 50 * index, y: 0, width: 45, height: 10 },
    })),
  ];
  expect(findDoubt(line(['Payment', 0.96], ['faiIcd', 0.4]), 'Payment failed')).toBe('Payment faiIcd');
  expect(findDoubt(line(['Total', 0.96], ['158', 0, ['158', '150']]), /150$/)).toBe('Total 158');
  expect(findDoubt(line(['9,', 0.9], ['167', 0.9]), '9,167')).toBe('9, 167');
  expect(findDoubt(line(['Order', 0.96], ['2048', 0.96]), 'Order 2049')).toBeUndefined();
  expect(findDoubt(line(['Years', 0.96], ['@@', 0.2]), 'Pears')).toBeUndefined();
  expect(findDoubt(line(['Thanks', 0.3]), 'Error')).toBeUndefined();
});

test('should count the edits that put one text inside another', () => {
  const random = seeded(18);
  for (let round = 0; round < 300; round++) {
    const [part, edits] = [wordOf(random, 'abcdef', 4 + random(8)), random(3)];
    const changed = [...part].fill('x', 1, 1 + edits).join('');
    expect(distanceWithin(part, `zz${changed}z`)).toBe(edits);
  }
});

test('should count the lines of a retry in a call log', () => {
  const progress = new Progress(0);
  progress.log('waiting');
  for (let retry = 0; retry < 3; retry++) for (const line of ['opening', 'disabled', 'closing']) progress.log(line);
  expect(progress.callLog).toEqual(['waiting', '3 × opening', '3 × disabled', '3 × closing']);
});

test('should refuse a recipe whose only check is null', () => {
  const recipeWith = (checks) => () =>
    recipeFrom({ name: 'r', steps: [{ id: 's', op: 'assert', target: 't', ...checks }] });
  expect(recipeWith({ name: null })).toThrow('the field "name" is null');
  expect(recipeWith({ name: null, value: 'x' })().steps).toHaveLength(1);
  expect(recipeWith({ name: null, value: null, role: null })().steps).toHaveLength(1);
});

test('should join the characters of a run into stretches that leave out each gap', () => {
  const random = seeded(7);
  for (let round = 0; round < 200; round++) {
    const direction = random(2) ? 1 : -1;
    const [characters, stretches] = [[], []];
    for (let [count, x, y] = [1 + random(5), 0, 0]; count > 0; count--) {
      const start = x;
      for (let length = 1 + random(9); length > 0; length--) {
        const width = 3 + random(9);
        characters.push({ x: Math.min(x, x + direction * width), y, width, height: 18 });
        x += direction * width;
      }
      stretches.push({ x: Math.min(start, x), y, width: Math.abs(x - start), height: 18 });
      if (random(2)) x += direction * (4 + random(40));
      else y += 18;
    }
    expect(joinNeighbours(characters)).toEqual(stretches);
  }
});

test('should take a window for scaled only if both its sides are, by one factor', () => {
  const zoomFor = (frame, bounds) =>
    zoomOf(
      { zoom: 1, frames: new Map(), toolkit: { frameBox: (surface) => surface.bounds } },
      [{ id: 1, x11: true, surfaces: [{ kind: 'toplevel', bounds }] }],
      [{ object: {}, extents: { x: 0, y: 0, ...frame } }],
    );
  const random = seeded(11);
  for (let round = 0; round < 500; round++) {
    const [width, height] = [300 + random(900), 300 + random(600)];
    const zoom = (15 + random(50)) / 20;
    const scaled = { width: Math.round(width * zoom), height: Math.round(height * zoom) };
    expect(zoomFor({ width, height }, scaled)).toBe(zoom);
    expect(zoomFor({ width, height }, { width: width + 1 + random(400), height })).toBe(1);
    expect(zoomFor({ width, height }, { width: width + 6, height: height + 6 })).toBe(1);
  }
});

test("should read Firefox's packets wherever the stream is cut", () => {
  const random = seeded(41);
  const alphabet = [...'12:"é😀{'];
  for (let round = 0; round < 200; round++) {
    const sent = Array.from({ length: 1 + random(4) }, () => ({
      from: Array.from({ length: random(12) }, () => alphabet[random(alphabet.length)]).join(''),
    }));
    const texts = sent.map((packet) => JSON.stringify(packet));
    const stream = Buffer.from(texts.map((text) => `${Buffer.byteLength(text)}:${text}`).join(''));
    const received = [];
    let rest = Buffer.alloc(0);
    for (let at = 0, size = 0; at < stream.length; at += size) {
      size = 1 + random(30);
      const [packets, after] = splitPackets(Buffer.concat([rest, stream.subarray(at, at + size)]));
      received.push(...packets);
      rest = after;
    }
    expect([received, rest.length]).toEqual([sent, 0]);
  }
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
