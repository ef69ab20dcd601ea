import { expect, test } from '@playwright/test';
import { joinNeighbours } from '../../src/sources/atspi/toolkits/web/text.js';
import { seeded } from '../support/seeded.js';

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
