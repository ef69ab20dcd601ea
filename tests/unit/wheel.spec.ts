import { expect, test } from '@playwright/test';
import { MAX_WHEEL_NOTCHES } from '../../src/seat/protocol.js';
import { wheelRequests } from '../../src/seat/wheel.js';
import { seeded } from '../support/seeded.js';

const turnsOf = (...args) =>
  wheelRequests(...args)
    .flat()
    .filter(({ type }) => type === 'wheel');

test('should turn the wheel by all of the notches, in parts that a seat takes, and end each glide', () => {
  const random = seeded(5);
  for (let round = 0; round < 300; round++) {
    const notches = { x: random(2) * (random(600) - 300), y: random(600) - 300 };
    const turns = turnsOf(['plain', 'stepwise'][random(2)], notches, random(2) === 1);
    for (const axis of ['x', 'y']) {
      expect(turns.reduce((sum, turn) => sum + turn[axis], 0)).toBeCloseTo(notches[axis]);
      expect(Math.max(0, ...turns.map((turn) => Math.abs(turn[axis])))).toBeLessThanOrEqual(MAX_WHEEL_NOTCHES);
    }
    if (turns[0]?.smooth) expect(turns.at(-1)).toMatchObject({ x: 0, y: 0, smooth: true });
  }
});

test("should never stand in for a user's own turn of the wheel with a touchpad", () => {
  for (const style of ['plain', 'stepwise', 'flick'])
    expect(turnsOf(style, { x: 0, y: 40 }, false).filter(({ smooth }) => smooth)).toEqual([]);
});
