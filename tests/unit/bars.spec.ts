import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { grow } from '../../src/model/geometry.js';
import { findBars } from '../../src/model/image/bars.js';
import { blankImage, boundsOf, fillBox } from '../../src/model/image/image.js';
import { forAll } from './support/arbitraries.js';

const [WHITE, GREY] = [250, 120].map((level) => [level, level, level]);
const between = (min, max) => fc.integer({ min, max });
const transpose = ({ x, y, width, height }) => ({ x: y, y: x, width: height, height: width });

function paint(...layers) {
  const image = blankImage({ width: 80, height: 80 });
  for (const [box, colour] of [[boundsOf(image), WHITE], ...layers]) fillBox(image, box, colour);
  return image;
}

test('should find a bar wherever it lies, and only in its own orientation', async () => {
  const bars = fc.record({ x: between(2, 70), y: between(2, 40), width: between(2, 9), height: between(11, 40) });
  await forAll([bars], (bar) => {
    expect(findBars(paint([bar, GREY]), 'vertical')).toEqual([bar]);
    expect(findBars(paint([bar, GREY]), 'horizontal')).toEqual([]);
    expect(findBars(paint([transpose(bar), GREY]), 'horizontal')).toEqual([transpose(bar)]);
  });
});

test('should find a bar that has only an outline, at the edge of the image', () => {
  const bar = { x: 72, y: 10, width: 8, height: 30 };
  expect(findBars(paint([bar, GREY], [grow(bar, -1), WHITE]), 'vertical')).toEqual([bar]);
});

test('should take no hairline, dash or block for a bar', () => {
  for (const size of [
    { width: 1, height: 60 },
    { width: 3, height: 9 },
    { width: 14, height: 60 },
  ])
    expect(findBars(paint([{ x: 20, y: 10, ...size }, GREY]), 'vertical')).toEqual([]);
});
