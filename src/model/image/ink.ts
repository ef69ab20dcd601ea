import { sameSize } from '../geometry.js';
import { type Image, sameImage } from './image.js';

/** As a share of the contrast. Light letters are smoothed a little otherwise than dark ones. */
const MAX_RESIDUE = 0.3;

const MIN_CONTRAST = 24;

function greys({ data }: Image): Float32Array {
  return new Float32Array(data.length / 4).map(
    (_, at) => ((data[at * 4] ?? 0) + 2 * (data[at * 4 + 1] ?? 0) + (data[at * 4 + 2] ?? 0)) / 4,
  );
}

/** Whether both show the same strokes in the same places, in whatever colours. */
export function sameInk(before: Image, after: Image): boolean {
  if (!sameSize(before, after)) return false;
  if (sameImage(before, after)) return true;
  const [a = [], b = []] = [before, after].map((image) => {
    const values = greys(image);
    const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
    return [...values].map((value) => value - mean);
  });
  const gain =
    a.reduce((sum, value, at) => sum + value * (b[at] ?? 0), 0) / a.reduce((sum, value) => sum + value * value, 0);
  const range = a.reduce((most, value) => Math.max(most, value)) - a.reduce((least, value) => Math.min(least, value));
  const contrast = Math.abs(gain) * range;
  return (
    contrast >= MIN_CONTRAST && a.every((value, at) => Math.abs((b[at] ?? 0) - gain * value) < MAX_RESIDUE * contrast)
  );
}
