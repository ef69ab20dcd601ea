import { expect, test } from '@playwright/test';
import { certainPart, exactShift, ownInk, sharesInView, shiftOf, sweep } from '../../src/model/drift.js';
import { area, containsBox, intersect, isEmpty, translate } from '../../src/model/geometry.js';
import { mostPadding } from '../../src/sources/atspi/toolkits/gtk4/positions.js';
import { seeded } from '../support/seeded.js';

const box = (x, y, width, height) => ({ x, y, width, height });
const WINDOW = box(0, 0, 5000, 5000);

/** Nested columns, each node with its true box and the one that GTK reports, which lacks its ancestors' padding. */
function randomColumn(random, parent, corner, lost, depth) {
  const node = { parent, clip: WINDOW, unknown: {}, children: [] };
  const padding = { x: random(30), y: random(30) };
  let [width, height] = [40 + random(60), 20 + random(20)];
  if (depth > 0) {
    const inner = { x: lost.x + padding.x, y: lost.y + padding.y };
    height = padding.y;
    for (let count = 1 + random(3); count > 0; count--) {
      const child = randomColumn(random, node, { x: corner.x + padding.x, y: corner.y + height }, inner, depth - 1);
      node.children.push(child);
      height += child.truth.height + random(8);
      width = Math.max(width, padding.x + child.truth.width);
    }
    [width, height] = [width + random(60), height + random(60)];
  }
  node.truth = box(corner.x, corner.y, width, height);
  node.box = box(corner.x - lost.x, corner.y - lost.y, width, height);
  return node;
}

function withDrifts(node, drift = { x: 0, y: 0 }) {
  node.unknown.drift = drift;
  const most = mostPadding(
    node.box,
    node.children.map((child) => child.box),
  );
  return [node, ...node.children.flatMap((child) => withDrifts(child, { x: drift.x + most.x, y: drift.y + most.y }))];
}

test('should never take a part of the screen for certain that the element does not cover', () => {
  const random = seeded(18);
  let placed = 0;
  for (let round = 0; round < 300; round++) {
    const nodes = withDrifts(randomColumn(random, undefined, { x: 0, y: 0 }, { x: 0, y: 0 }, 1 + random(3)));
    const leaves = nodes.filter(({ children }) => children.length === 0);
    const inkOf = ({ truth }) => box(truth.x + random(10), truth.y + random(8), 30, 12);
    const landmarks = leaves.filter(() => random(2)).map((node) => ({ node, ink: inkOf(node) }));
    for (const node of nodes) {
      const shift = shiftOf(node, landmarks);
      expect(containsBox(sweep(node.box, shift), node.truth), `round ${round}`).toBe(true);
      const exact = exactShift(shift);
      for (const axis of exact ? ['x', 'y'] : [])
        expect(Math.abs(node.box[axis] + exact[axis] - node.truth[axis]), `round ${round}`).toBeLessThanOrEqual(2);
      const part = certainPart(node, shift);
      if (part) expect(containsBox(node.truth, part), `round ${round}`).toBe(true);
      if (part && leaves.includes(node)) placed++;
    }
  }
  expect(placed).toBeGreaterThan(500);
});

test('should take no text for an element that a namesake may have, and no landmarks that disagree', () => {
  const parent = { unknown: {} };
  const row = (y, drift) => ({ parent, box: box(0, y, 100, 20), unknown: { drift: { x: 0, y: drift } } });
  const inks = [box(5, 24, 30, 12), box(5, 44, 30, 12)];
  const [near, far] = [
    [row(20, 5), row(40, 5)],
    [row(0, 30), row(20, 30)],
  ];
  expect(ownInk(near[0], inks, near)).toBe(inks[0]);
  expect(ownInk(far[0], inks, far)).toBeUndefined();
  const landmarks = [
    { node: far[0], ink: box(5, 0, 30, 12) },
    { node: far[1], ink: box(5, 56, 30, 12) },
  ];
  expect(shiftOf(far[0], landmarks)).toEqual(shiftOf(far[0], []));
});

test('should bound the share of a box that shows, for every shift that it may have', () => {
  const random = seeded(7);
  const randomBox = () => box(random(60), random(60), 1 + random(40), 1 + random(40));
  for (let round = 0; round < 300; round++) {
    const [own, clip, most] = [randomBox(), randomBox(), { x: random(12), y: random(12) }];
    const shares = Array.from({ length: (most.x + 1) * (most.y + 1) }, (_, index) => {
      const part = intersect(translate(own, { x: index % (most.x + 1), y: Math.floor(index / (most.x + 1)) }), clip);
      return isEmpty(part) ? 0 : area(part) / area(own);
    });
    const [low, high] = sharesInView(own, clip, { least: { x: 0, y: 0 }, most });
    expect(low, `round ${round}`).toBeCloseTo(Math.min(...shares), 9);
    expect(high, `round ${round}`).toBeCloseTo(Math.max(...shares), 9);
  }
});
