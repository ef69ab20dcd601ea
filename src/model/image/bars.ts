// Finds thin bars on a plain background, such as the thumbs of scroll bars.

import type { Box } from '../geometry.js';
import type { Image } from './image.js';

/** In pixels. What is thinner is a rule or a border, and what is shorter may be part of a letter. */
const MIN_THICKNESS = 2;
const MAX_THICKNESS = 13;
const MIN_LENGTH = 10;

/** In pixels: a rounded end, where a bar is thinner. */
const MAX_CAP = 6;

/** In levels of one channel. A shadow or a gradient changes a background by less. */
const MIN_CONTRAST = 8;

export type Orientation = 'vertical' | 'horizontal';

interface Bar {
  start: number;
  thickness: number;
  firstLine: number;
  length: number;
}

function isAlike(a: number, b: number): boolean {
  const differs = (shift: number): boolean => Math.abs(((a >> shift) & 0xff) - ((b >> shift) & 0xff)) >= MIN_CONTRAST;
  return a === b || !(differs(0) || differs(8) || differs(16));
}

/** Where one line across the image leaves its background for a few pixels, and returns to it or ends. */
function findCrossings(colourAt: (position: number) => number, size: number): [start: number, thickness: number][] {
  const crossings: [number, number][] = [];
  for (let start = 2; start < size; start++) {
    const background = colourAt(start - 1);
    if (isAlike(colourAt(start), background) || !isAlike(colourAt(start - 2), background)) continue;
    // A bar that has only an outline shows the background inside, too.
    for (let end = start + MIN_THICKNESS; end <= Math.min(size, start + MAX_THICKNESS); end++) {
      if (isAlike(colourAt(end - 1), background) || (end < size && !isAlike(colourAt(end), background))) continue;
      crossings.push([start, end - start]);
      break;
    }
  }
  return crossings;
}

export function findBars({ data, width, height }: Image, orientation: Orientation): Box[] {
  const isVertical = orientation === 'vertical';
  const [lines, size] = isVertical ? [height, width] : [width, height];
  const [lineStep, step] = isVertical ? [width * 4, 4] : [4, width * 4];
  const colourAt = (line: number, position: number): number => data.readInt32LE(line * lineStep + position * step);
  const bars: Bar[] = [];
  let open: Bar[] = [];
  for (let line = 0; line < lines; line++) {
    open = findCrossings((position) => colourAt(line, position), size).map(([start, thickness]) => {
      const known = open.find((each) => each.start === start && each.thickness === thickness);
      const bar = known ?? { start, thickness, firstLine: line, length: 0 };
      if (++bar.length === MIN_LENGTH) bars.push(bar);
      return bar;
    });
  }
  // The margin beside a widget looks like a bar from within that widget, but it goes on past the widget's ends.
  const hasEnd = ({ start, thickness, firstLine, length }: Bar): boolean => {
    const side = start + thickness - 1;
    const beyond = [Math.max(0, firstLine - MAX_CAP), Math.min(lines - 1, firstLine + length + MAX_CAP)];
    return beyond.some((line) => !isAlike(colourAt(line, side), colourAt(firstLine + (length >> 1), side)));
  };
  return bars
    .filter(hasEnd)
    .map(({ start, thickness, firstLine, length }) =>
      isVertical
        ? { x: start, y: firstLine, width: thickness, height: length }
        : { x: firstLine, y: start, width: length, height: thickness },
    );
}
