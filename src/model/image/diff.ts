import pixelmatch from 'pixelmatch';
import { HandsError } from '../../base/errors.js';
import { area, type Point, sameSize } from '../geometry.js';
import { blankImage, crop, type Image, sameImage } from './image.js';
import type { Tolerance } from './tolerance.js';

/** The seat paints the same pixels each time. This is two levels of 255, by which processors round blends differently. */
const ROUNDING = 0.01;

export interface Difference {
  summary: string;
  /** The pixels that differ in red, on a faint copy of the expected image. */
  image: Image;
}

export function validateTolerance(tolerance: Tolerance): void {
  const limits = { threshold: 1, maxDiffPixels: Number.POSITIVE_INFINITY, maxDiffPixelRatio: 1 };
  for (const [name, most] of Object.entries(limits)) {
    const value = tolerance[name as keyof Tolerance] ?? 0;
    if (typeof value !== 'number' || !(value >= 0 && value <= most))
      throw new HandsError(
        'invalid_argument',
        `${name} must be a number ${most === 1 ? 'from 0 to 1' : 'of 0 or more'}, not ${value}.`,
      );
  }
}

/** Undefined if they are alike within the tolerance. Where both limits are given, both hold. */
export function compareImages(expected: Image, actual: Image, tolerance: Tolerance): Difference | undefined {
  if (sameImage(expected, actual)) return undefined;
  const { threshold, maxDiffPixels, maxDiffPixelRatio } = tolerance;
  const [width, height] = [Math.max(expected.width, actual.width), Math.max(expected.height, actual.height)];
  const whole = { x: 0, y: 0, width, height };
  const image = blankImage(whole);
  const count = pixelmatch(crop(expected, whole).data, crop(actual, whole).data, image.data, width, height, {
    threshold: threshold ?? ROUNDING,
    // A comma differs from a point only in pixels that look like anti-aliasing.
    includeAA: threshold === undefined,
  });
  const limits = [maxDiffPixels, maxDiffPixelRatio === undefined ? undefined : maxDiffPixelRatio * area(whole)].filter(
    (limit) => limit !== undefined,
  );
  const ratio = Math.ceil((count / area(whole)) * 100) / 100;
  const faults = [
    !sameSize(expected, actual) &&
      `Expected an image ${expected.width}px by ${expected.height}px, received ${actual.width}px by ${actual.height}px.`,
    count > (limits.length > 0 ? Math.min(...limits) : 0) &&
      `${count} pixels (ratio ${ratio.toFixed(2)} of all image pixels) are different.`,
  ].filter(Boolean);
  return faults.length > 0 ? { summary: faults.join(' '), image } : undefined;
}

export function* changedPixels({ image: { data, width } }: Difference): Generator<Point> {
  for (let at = 0; at < data.length / 4; at++) {
    if (data.readUInt32BE(at * 4) === 0xff0000ff) yield { x: at % width, y: Math.floor(at / width) };
  }
}
