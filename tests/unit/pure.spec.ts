import { runInNewContext } from 'node:vm';
import { expect, test } from '@playwright/test';
import { parseChord, typable } from '../../src/model/keys.js';
import { inReadingOrder } from '../../src/model/reading-order.js';
import { asLiteral } from '../../src/model/text.js';
import { textMatcher } from '../../src/model/text-match.js';
import { estimatePadding } from '../../src/sources/atspi/toolkits/gtk4/padding.js';
import { maskValue } from '../../src/trace/masking.js';
import { seeded } from '../support/seeded.js';

const box = (x, y, width, height) => ({ x, y, width, height });

test("should match text by Playwright's rules, with either ellipsis", () => {
  const cases = [
    ['save', false, 'Save As…', true],
    ['Save  As...', true, ' Save As… ', true],
    ['Save As…', true, 'Save As...', true],
    ['save as...', true, 'Save As...', false],
    ['Save', true, 'Save As', false],
    ['a.c', false, 'abc', false],
    ['café', true, 'cafe\u0301', true],
    [/As\.\.\.$/, false, 'Save As…', true],
    [/^save/, false, 'Save', false],
  ];
  for (const [pattern, exact, text, matches] of cases)
    expect(textMatcher(pattern, exact)(text), `${pattern}`).toBe(matches);
});

test('should write any text as a literal that gives it back', () => {
  const random = seeded(1);
  const alphabet = [...'\'"\\\n\r\t`$ a{}é😀\u2028\0'];
  for (let round = 0; round < 300; round++) {
    const text = Array.from({ length: random(8) }, () => alphabet[random(alphabet.length)]).join('');
    expect(runInNewContext(asLiteral(text))).toBe(text);
  }
});

test('should read any shuffled grid row by row', () => {
  const random = seeded(2);
  for (let round = 0; round < 100; round++) {
    const columns = 1 + random(5);
    const cells = Array.from({ length: 1 + random(20) }, (_, index) =>
      box((index % columns) * 50, Math.floor(index / columns) * 40 + random(5), 45, 25 + random(10)),
    );
    const shuffled = cells
      .map((cell) => [random(1000), cell])
      .sort(([a], [b]) => a - b)
      .map(([, cell]) => cell);
    expect(inReadingOrder(shuffled, (cell) => cell)).toEqual(cells);
  }
});

test('should leave siblings without a position where they are', () => {
  const boxes = { b: box(0, 50, 9, 9), a: box(0, 0, 9, 9) };
  expect(inReadingOrder(['x', 'b', 'y', 'a'], (name) => boxes[name])).toEqual(['x', 'a', 'y', 'b']);
});

test("should parse Playwright's shortcuts", () => {
  expect(parseChord('Control+Shift+KeyT')).toEqual(['Control_L', 'Shift_L', '<AD05>']);
  expect(parseChord('ControlOrMeta++')).toEqual(['Control_L', '+']);
  expect(parseChord('+')).toEqual(['+']);
  for (const chord of ['', 'Ctrl+S', 'Control+', 'constructor', 'F25'])
    expect(() => parseChord(chord)).toThrow('Unknown key');
});

test('should refuse text that no key gives', () => {
  expect(typable('a\r\n😀\t')).toBe('a\n😀\t');
  for (const text of ['\0', '\u001b', '\u0085', '\ud83d']) expect(() => typable(text)).toThrow('cannot be typed');
});

test('should tell padding from unused room', () => {
  expect(estimatePadding(box(0, 0, 100, 34), [box(0, 0, 66, 24)])).toEqual({ x: 17, y: 5 });
  expect(estimatePadding(box(0, 0, 100, 34), [box(30, 5, 40, 24)])).toEqual({ x: 0, y: 0 });
  expect(estimatePadding(box(0, 0, 100, 30), [box(0, 0, 30, 30), box(30, 0, 30, 30)])).toEqual({ x: 0, y: 0 });
  expect(estimatePadding(box(0, 0, 72, 42), [box(0, 0, 30, 30), box(30, 0, 30, 30)])).toEqual({ x: 6, y: 6 });
  expect(estimatePadding(box(0, 0, 100, 100), [box(0, -300, 100, 900)])).toEqual({ x: 0, y: 0 });
});

test("should mask a password in an address's query, and keep the rest of it", () => {
  const mask = (text) => text.replaceAll('host', '•••');
  expect(maskValue({ url: 'http://host/?password=host' }, mask)).toEqual({ url: 'http://host/?password=•••' });
});
