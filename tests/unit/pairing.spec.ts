import assert from 'node:assert/strict';
import { test } from '@playwright/test';
import { zoomOf } from '../../src/sources/atspi/pairing.js';
import { seeded } from '../support/seeded.js';

test('should take a window for scaled only if both its sides are, by one factor', () => {
  const zoomFor = (frame, bounds) =>
    zoomOf(
      { zoom: 1, frames: new Map(), toolkit: { frameBox: (surface) => surface.bounds } },
      [{ id: 1, x11: true, surfaces: [{ kind: 'toplevel', bounds }] }],
      [{ object: {}, extents: { x: 0, y: 0, ...frame } }],
    );
  const random = seeded(11);
  for (let round = 0; round < 500; round++) {
    const [width, height] = [300 + random(900), 300 + random(600)];
    const zoom = (15 + random(50)) / 20;
    const scaled = { width: Math.round(width * zoom), height: Math.round(height * zoom) };
    assert.equal(zoomFor({ width, height }, scaled), zoom);
    assert.equal(zoomFor({ width, height }, { width: width + 1 + random(400), height }), 1);
    assert.equal(zoomFor({ width, height }, { width: width + 6, height: height + 6 }), 1);
  }
});
