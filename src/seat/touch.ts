// The paths of the fingers in a gesture on the touch screen.

import type { Point } from '../model/geometry.js';
import type { InputEvent } from '../model/input.js';

/** Where one finger comes down, and where it is lifted. */
export interface Stroke {
  from: Point;
  to: Point;
}

/** The fingers lie side by side, `distance` apart at the start. */
export function pinchStrokes({ x, y }: Point, scale: number, distance: number): Stroke[] {
  return [-0.5, 0.5].map((side) => ({
    from: { x: x + side * distance, y },
    to: { x: x + side * distance * scale, y },
  }));
}

/** The events of each frame. With no steps, the fingers are lifted where they came down. */
export function touchFrames(strokes: Stroke[], steps: number, surface?: number): InputEvent[][] {
  const frameAt = (phase: 'down' | 'move', share: number): InputEvent[] =>
    strokes.map(({ from, to }, finger) => ({
      type: 'touch',
      phase,
      finger,
      x: from.x + (to.x - from.x) * share,
      y: from.y + (to.y - from.y) * share,
      ...(phase === 'down' && { surface }),
    }));
  return [
    frameAt('down', 0),
    ...Array.from({ length: steps }, (_, index) => frameAt('move', (index + 1) / steps)),
    strokes.map((_, finger) => ({ type: 'touch', phase: 'up', finger })),
  ];
}
