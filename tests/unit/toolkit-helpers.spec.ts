import { expect, test } from '@playwright/test';
import { withoutMarkup, withoutMnemonic } from '../../src/sources/atspi/toolkits/markup.js';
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

test('should give the text that a label with markup shows', () => {
  expect(withoutMarkup('<html><head><style>b{}</style></head><b>Tea</b> &amp; cake<br>1 < 2</html>')).toBe(
    'Tea & cake 1 < 2',
  );
});

test('should take the mark of a mnemonic out of any label, and keep a doubled one', () => {
  const random = seeded(11);
  for (let round = 0; round < 200; round++) {
    const mark = random(2) ? '&' : '_';
    const [before, after] = [0, 1].map(() => Array.from({ length: random(8) }, () => 'a &_'[random(4)]).join(''));
    const doubled = (text) => text.replaceAll(mark, mark + mark);
    expect(withoutMnemonic(`${doubled(before)}${mark}x${doubled(after)}`, mark)).toBe(`${before}x${after}`);
  }
});
