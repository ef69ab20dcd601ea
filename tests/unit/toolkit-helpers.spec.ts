import { expect, test } from '@playwright/test';
import { estimatePadding } from '../../src/sources/atspi/toolkits/gtk4/padding.js';
import { joinNeighbours } from '../../src/sources/atspi/toolkits/web/text.js';
import { seeded } from '../support/seeded.js';

const box = (x, y, width, height) => ({ x, y, width, height });

test('should tell padding from unused room', () => {
  expect(estimatePadding(box(0, 0, 100, 34), [box(0, 0, 66, 24)])).toEqual({ x: 17, y: 5 });
  expect(estimatePadding(box(0, 0, 100, 34), [box(30, 5, 40, 24)])).toEqual({ x: 0, y: 0 });
  expect(estimatePadding(box(0, 0, 100, 30), [box(0, 0, 30, 30), box(30, 0, 30, 30)])).toEqual({ x: 0, y: 0 });
  expect(estimatePadding(box(0, 0, 72, 42), [box(0, 0, 30, 30), box(30, 0, 30, 30)])).toEqual({ x: 6, y: 6 });
  expect(estimatePadding(box(0, 0, 100, 100), [box(0, -300, 100, 900)])).toEqual({ x: 0, y: 0 });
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
