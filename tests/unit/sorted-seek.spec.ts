import { expect, test } from '@playwright/test';
import { SortedSeek, sideOfRows } from '../../src/engine/sorted-seek.js';
import { seeded } from '../support/seeded.js';

const rows = (start, count) => Array.from({ length: count }, (_, index) => `Row ${start + index}`);

test('should tell on which side of sorted rows a text lies, by their numbers and in either order', () => {
  expect(['Row 100', 'Row 2', 'Row 11'].map((text) => sideOfRows(rows(9, 6), text))).toEqual([1, -1, 0]);
  expect(['Row 100', 'Row 2'].map((text) => sideOfRows(rows(9, 6).toReversed(), text))).toEqual([-1, 1]);
});

test('should tell no side for rows that are few, equal or in no order', () => {
  for (const shown of [rows(1, 4), Array(6).fill('a'), ['a', 'c', 'b', 'd', 'e']])
    expect(sideOfRows(shown, 'z')).toBe(0);
});

test('should bring any row of a sorted list near in a few leaps, and then stop for good', () => {
  const random = seeded(19);
  for (let round = 0; round < 300; round++) {
    const [count, shown, rowsPerNotch] = [100 + random(20_000), 8 + random(20), 1 + random(4)];
    const wanted = random(count);
    const seek = new SortedSeek(`Row ${wanted}`);
    let [top, leaps] = [random(count - shown), 0];
    for (let notches = seek.next(rows(top, shown)); notches !== 0; notches = seek.next(rows(top, shown))) {
      top = Math.max(0, Math.min(count - shown, top + notches * rowsPerNotch));
      leaps++;
    }
    expect(leaps).toBeLessThan(30);
    expect(Math.abs(wanted - top)).toBeLessThan(2 * shown);
    expect(seek.next(rows(count + 1, shown))).toBe(0);
  }
});
