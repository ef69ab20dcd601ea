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

/** In notches: the moves that start a glide, which a view does not follow. Qt Quick takes the last for the start of a drag. */
const NUDGES = { stepwise: [0.001], flick: [0.1, 0.1, 2] };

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

/** A scroll as on a touchpad. It has to be ended, as GTK 4 gives its view all turns of the wheel until then. */
function glide(notches: Point, nudges: number[]): InputEvent[][] {
  const start = nudges.map((nudge) => ({ x: Math.sign(notches.x) * nudge, y: Math.sign(notches.y) * nudge }));
  const parts = [...start, ...split(notches, MAX_WHEEL_NOTCHES), { x: 0, y: 0 }];
  return parts.map((part) => [PAUSE, { type: 'wheel', smooth: true, ...part }]);
}

/** The events of each request. With `isForScrolling` only the distance matters. */
export function wheelRequests(style: WheelStyle, notches: Point, isForScrolling: boolean): InputEvent[][] {
  if (style === 'flick') return isForScrolling ? glide(notches, NUDGES.flick) : [flick(notches)];
  // GTK 4.8 also ignores a wheel that tilts by notches.
  const isFewSteps = notches.x === 0 && Number.isInteger(notches.y) && Math.abs(notches.y) <= MAX_STEPS;
  if (style === 'stepwise' && isForScrolling && !isFewSteps) return glide(notches, NUDGES.stepwise);
  return split(notches, style === 'stepwise' ? 1 : MAX_WHEEL_NOTCHES).map((part) => [{ type: 'wheel', ...part }]);
}
