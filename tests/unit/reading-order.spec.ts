import assert from 'node:assert/strict';
import { expect, test } from '@playwright/test';
import { inReadingOrder } from '../../src/model/reading-order.js';
import { seeded } from '../support/seeded.js';

const box = (x, y, width, height) => ({ x, y, width, height });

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
    assert.deepEqual(
      inReadingOrder(shuffled, (cell) => cell),
      cells,
    );
  }
});

test('should leave siblings without a position where they are', () => {
  const boxes = { b: box(0, 50, 9, 9), a: box(0, 0, 9, 9) };
  expect(inReadingOrder(['x', 'b', 'y', 'a'], (name) => boxes[name])).toEqual(['x', 'a', 'y', 'b']);
});
