import { expect, test } from '@playwright/test';
import { parseChord, typable } from '../../src/model/keys.js';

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
