// Joins pictures of a view that was scrolled down between them.
import { createHash } from 'node:crypto';
import { blankImage, boundsOf, crop, draw, type Image, sameImage } from './image.js';
import { refuseHuge } from './png.js';

/** In logical pixels: how far a scroll bar may reach in from a side. */
const BAR_WIDTH = 24;

/** Of the rows that two pictures share, how many may differ: those under a shadow or a floating button. */
const MAX_MISFIT = 0.4;

const MIN_SCROLLED_SHARE = 0.3;
const MIN_TELLING_ROWS = 4;

/** Shifts whose misfits differ by less fit equally well. */
const TIE = 0.005;

export interface Strip {
  image: Image;
  /** How far the view had been scrolled. */
  offset: number;
}

interface Fit {
  shift: number;
  /** Of the rows that tell anything, the share that differ. */
  misfit: number;
  rows: number;
}

function barWidth({ width }: Image, scale: number): number {
  return Math.min(Math.round(BAR_WIDTH * scale), width >> 2);
}

function rowKeys(image: Image, scale: number): string[] {
  const bar = barWidth(image, scale);
  return Array.from({ length: image.height }, (_, y) => {
    const row = image.data.subarray((y * image.width + bar) * 4, ((y + 1) * image.width - bar) * 4);
    return createHash('sha1').update(row).digest('base64');
  });
}

/** False if little more has changed than the glow at an end. A blank view shows it by its scroll bar alone. */
export function looksScrolled(before: Image, after: Image, scale: number): boolean {
  const [old, now] = [rowKeys(before, scale), rowKeys(after, scale)];
  const telling = now.flatMap((key, y) =>
    y > 0 && (key !== now[y - 1] || old[y] !== old[y - 1]) ? [key !== old[y]] : [],
  );
  if (telling.length === 0) return !sameImage(before, after);
  return telling.filter(Boolean).length > telling.length * MIN_SCROLLED_SHARE;
}

/** Whether something wider than a caret has changed at either side. */
export function barLooksMoved(before: Image, after: Image, scale: number): boolean {
  const { width, height } = before;
  const bar = barWidth(before, scale);
  const changedIn = (left: number, y: number): number =>
    Array.from({ length: bar }, (_, x) => (y * width + left + x) * 4).filter(
      (at) => before.data.readUInt32BE(at) !== after.data.readUInt32BE(at),
    ).length;
  return Array.from({ length: height }).some((_, y) => [0, width - bar].some((x) => changedIn(x, y) >= 5 * scale));
}

/**
 * By how many pixels `lower` can be scrolled beyond `upper`: the best of `told` if that fits, or else all that fit best.
 * Blank or repeated content has several.
 */
export function findShifts(upper: Image, lower: Image, scale: number, told: number[]): number[] {
  const [above, below] = [rowKeys(upper, scale), rowKeys(lower, scale)];
  // A header or a border stays where it is.
  const moves = (key: string, y: number): boolean => key !== below[y];
  const [top, bottom] = [above.findIndex(moves), above.findLastIndex(moves)];
  const fitAt = (shift: number): Fit => {
    let [rows, misfits] = [0, 0];
    for (let y = Math.max(0, top); y + shift <= bottom; y++) {
      const fits = below[y] === above[y + shift];
      // A row like the one before it says nothing new.
      if (fits && below[y] === below[y - 1]) continue;
      rows++;
      if (!fits) misfits++;
    }
    return { shift, misfit: misfits / Math.max(rows, 1), rows };
  };
  const bestOf = (fits: Fit[]): number[] => {
    const least = Math.min(MAX_MISFIT, ...fits.map(({ misfit }) => misfit));
    return fits.filter(({ misfit }) => misfit <= least + TIE).map(({ shift }) => shift);
  };
  const [confirmed] = bestOf(told.flatMap((each) => [Math.round(each), Math.floor(each), Math.ceil(each)]).map(fitAt));
  if (confirmed !== undefined) return [confirmed];
  const all = Array.from({ length: Math.floor(above.length * 0.8) }, (_, index) => fitAt(index + 1));
  return bestOf(all.filter(({ rows }) => rows >= MIN_TELLING_ROWS));
}

/** The columns that are left once those of a scroll bar, which do not move with the content, are cut off. */
function contentColumns(strips: Strip[], scale: number): { x: number; width: number } {
  const [{ image: first }] = strips as [Strip];
  const { width, height } = first;
  const bar = barWidth(first, scale);
  const keys = strips.map(({ image }) => rowKeys(image, scale));
  const isBar = (x: number): boolean =>
    strips.some((lower, index) => {
      const upper = strips[index - 1];
      const shift = lower.offset - (upper?.offset ?? 0);
      let misfits = 0;
      for (let y = 0; upper && y + shift < height; y++) {
        if (keys[index]?.[y] !== keys[index - 1]?.[y + shift]) continue;
        const [a, b] = [(y * width + x) * 4, ((y + shift) * width + x) * 4];
        if (lower.image.data.readUInt32BE(a) !== upper.image.data.readUInt32BE(b)) misfits++;
      }
      return misfits > 4 * scale;
    });
  const steps = Array.from({ length: bar }, (_, step) => bar - step);
  const left = steps.find((step) => isBar(step - 1)) ?? 0;
  const right = steps.find((step) => isBar(width - step)) ?? 0;
  return { x: left, width: width - left - right };
}

/** Top first. `left` is how much was cut off that side. */
export function stitch(strips: Strip[], scale: number): { image: Image; left: number } {
  const [{ image: first }] = strips as [Strip];
  const { x, width } = contentColumns(strips, scale);
  const size = { width, height: first.height + (strips.at(-1)?.offset ?? 0) };
  refuseHuge(size, 'The full page');
  const whole = blankImage(size);
  for (const [index, { image, offset }] of strips.entries()) {
    // The seam lies in the middle of what two share, clear of headers and footers.
    const top = index === 0 ? 0 : (image.height - offset + (strips[index - 1]?.offset ?? 0)) >> 1;
    draw(whole, crop(image, { ...boundsOf(image), x, width, y: top, height: image.height - top }), {
      x: 0,
      y: offset + top,
    });
  }
  return { image: whole, left: x };
}
