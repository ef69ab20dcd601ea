import { expect, test } from '@playwright/test';
import { linesThatMayHold } from '../../src/model/image/line-shapes.js';

test('should leave out a narrow line, unless a text may wrap into it', () => {
  const line = (x, y, width) => ({ x, y, width, height: 12 });
  const [wide, wrapped, icon, beside] = [line(0, 0, 80), line(0, 18, 14), line(0, 100, 12), line(200, 18, 12)];
  expect(linesThatMayHold('Export as', [wide, wrapped, icon, beside])).toEqual([wide, wrapped]);
  expect(linesThatMayHold('OK', [wide, wrapped, icon, beside])).toHaveLength(4);
});
