import { expect, test } from '@playwright/test';
import { queryOf } from '../../src/agent/targets.js';
import { evaluate } from '../../src/selectors/evaluate.js';
import { Gaps } from '../../src/selectors/gaps.js';
import { topOf } from './fakes/tree.js';
import { box, virtualList, widget, windowOf } from './fakes/widgets.js';

test('should count the index of a target among the rows in the viewport, if it asks for those', () => {
  const rows = Object.entries({ Above: -100, First: 10, Second: 40 }).map(([name, y]) =>
    widget('listitem', { name, box: box(0, y) }),
  );
  const [top, gaps] = [topOf(windowOf('Main', virtualList(...rows))), new Gaps()];
  const matches = evaluate(queryOf({ role: 'listitem', inViewport: true, nth: 1 }), top, gaps);
  expect(matches.map(({ name }) => name)).toEqual(['Second']);
  expect([gaps.reason, gaps.unseen.size]).toEqual([undefined, 0]);
});
