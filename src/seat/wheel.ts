// How a turn of the wheel is sent, so that each toolkit scrolls by about as much.

import type { Point } from '../model/geometry.js';
import type { InputEvent } from '../model/input.js';
import { MAX_WHEEL_NOTCHES } from './protocol.js';

/** `stepwise`: it has to paint between two requests. `flick`: it scrolls by how fast the wheel turns, not by how far. */
export type WheelStyle = 'plain' | 'stepwise' | 'flick';

/** Between two notches, in milliseconds, for a flick as long as one notch. */
const FLICK_INTERVAL = 200;

/** Beyond this many notches, a paint for each takes longer than a glide does. */
const MAX_STEPS = 10;

/** In notches: too little to move a view by a pixel. */
const NUDGE = 0.001;

/** A glide whose events lie this far apart has no speed at its end, and so does not coast. */
const PAUSE: InputEvent = { type: 'idle', ms: 1000 };

/** A few notches, at the speed that coasts about as far as all of them would scroll. The distance is its square. */
function flick({ x, y }: Point): InputEvent[] {
  const count = Math.max(Math.abs(x), Math.abs(y));
  const notch: InputEvent[] = [
    { type: 'idle', ms: Math.ceil(FLICK_INTERVAL / Math.sqrt(count)) },
    { type: 'wheel', x: Math.sign(x), y: Math.sign(y) },
  ];
  return count === 0 ? [] : Array.from({ length: count <= 1 ? 1 : 4 }, () => notch).flat();
}

function split({ x, y }: Point, most: number): Point[] {
  const part = (total: number, index: number): number =>
    Math.sign(total) * Math.max(0, Math.min(most, Math.abs(total) - index * most));
  const length = Math.ceil(Math.max(Math.abs(x), Math.abs(y)) / most);
  return Array.from({ length }, (_, index) => ({ x: part(x, index), y: part(y, index) }));
}

/** GTK 4 takes the first event only as the start of a smooth scroll, and gives its view all others until the end. */
function glide(notches: Point): InputEvent[][] {
  const start = { x: Math.sign(notches.x) * NUDGE, y: Math.sign(notches.y) * NUDGE };
  const parts = [start, ...split(notches, MAX_WHEEL_NOTCHES), { x: 0, y: 0 }];
  return parts.map((part) => [PAUSE, { type: 'wheel', smooth: true, ...part }]);
}

/** The events of each request. With `isForScrolling` only the distance matters. */
export function wheelRequests(style: WheelStyle, notches: Point, isForScrolling: boolean): InputEvent[][] {
  if (style === 'flick') return [flick(notches)];
  // GTK 4.8 also ignores a wheel that tilts by notches.
  const isFewSteps = notches.x === 0 && Number.isInteger(notches.y) && Math.abs(notches.y) <= MAX_STEPS;
  if (style === 'stepwise' && isForScrolling && !isFewSteps) return glide(notches);
  return split(notches, style === 'stepwise' ? 1 : MAX_WHEEL_NOTCHES).map((part) => [{ type: 'wheel', ...part }]);
}
