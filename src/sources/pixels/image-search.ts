// What getByImage looks for, and the search at the scales that it may have been taken at.

import { area } from '../../model/geometry.js';
import type { Image } from '../../model/image/image.js';
import type { ImageMatch, Template } from '../../model/image/template.js';
import { addon } from '../../setup/native/addon.js';

/** The scales of the screens that a template is taken to come from, if it does not match at the screen's own. */
const USUAL_SCALES = [1, 2, 1.5];

/** In logical pixels. What is smaller looks like too many things once it is blurred, so its scale has to be given. */
const MIN_GUESSED = { side: 20, area: 800 };

/** At another scale lookalikes come closer, so a place counts only if it is about as good as the best. */
const RESCALED_MARGIN = 0.02;

/** `scale` is the frame's, and `takenAt` the template's if it is known. */
export async function findImage(
  frame: Image,
  { image, isShape }: Template,
  { scale, takenAt, threshold }: { scale: number; takenAt?: number; threshold: number },
): Promise<{ matches: ImageMatch[]; best?: ImageMatch }> {
  const search = (source: number): Promise<ImageMatch[]> =>
    addon().matchImage(frame, image, { zoom: scale / source, scale, isShape, threshold });
  const own = (takenAt ?? scale) === scale ? await search(scale) : [];
  const matches = own.filter(({ score }) => score >= threshold);
  if (matches.length > 0) return { matches, best: own[0] };

  const isLargeEnough = (source: number): boolean =>
    Math.min(image.width, image.height) >= MIN_GUESSED.side * source && area(image) >= MIN_GUESSED.area * source ** 2;
  const sources = takenAt ? [takenAt] : USUAL_SCALES.filter(isLargeEnough);
  const others = await Promise.all(sources.filter((each) => each !== scale).map(search));
  const [places = []] = others.sort((a, b) => (b[0]?.score ?? 0) - (a[0]?.score ?? 0));
  const least = Math.max(threshold, (places[0]?.score ?? 0) - RESCALED_MARGIN);
  const [best] = [...own, ...places].sort((a, b) => b.score - a.score);
  return { matches: places.filter(({ score }) => score >= least), best };
}
