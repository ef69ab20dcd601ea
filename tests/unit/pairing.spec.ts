import assert from 'node:assert/strict';
import { expect, test } from '@playwright/test';
import { pairFrames, zoomOf } from '../../src/sources/atspi/pairing.js';
import { plainToolkit } from '../../src/sources/atspi/toolkits/plain.js';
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

const box = { x: 0, y: 0, width: 300, height: 200 };

function windowOf(id, facts) {
  return { id, title: '', active: false, surfaces: [{ id, kind: 'toplevel', bounds: box, geometry: box }], ...facts };
}

function frameOf(name = '', ...states) {
  const toolkit = plainToolkit('plain');
  return { name, extents: box, states: new Set(states), object: { dialect: toolkit, app: { toolkit, zoom: 1 } } };
}

const newApp = () => ({ frames: new Map(), guessed: new Set() });

test('should make no guess where titles tell windows apart', () => {
  const [app, frames] = [newApp(), [frameOf('Two'), frameOf('One')]];
  pairFrames(app, [windowOf(1, { title: 'One' }), windowOf(2, { title: 'Two' })], frames);
  expect(app.frames.get(1)).toBe(frames[1].object);
  expect([...app.guessed]).toEqual([]);
});

test('should take a pair that rests on the focus for a guess', () => {
  const [app, frames] = [newApp(), [frameOf('', 'active'), frameOf()]];
  pairFrames(app, [windowOf(1), windowOf(2, { active: true })], frames);
  expect(app.frames.get(2)).toBe(frames[0].object);
  expect([...app.guessed].sort()).toEqual([1, 2]);
});

test('should take it for a guess that a late window gets the frame which a guess has left', () => {
  const [app, frames] = [newApp(), [frameOf(), frameOf()]];
  pairFrames(app, [windowOf(1)], frames);
  pairFrames(app, [windowOf(1), windowOf(2)], frames);
  expect([...app.guessed]).toEqual([1, 2]);
});
