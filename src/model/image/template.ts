// The picture that getByImage looks for.

import { HandsError } from '../../base/errors.js';
import type { Box, Size } from '../geometry.js';
import { colourAt, colourDistance, type Image, type Rgb } from './image.js';

/** In levels of a channel. */
const MIN_CONTRAST = 8;

export interface Template {
  image: Image;
  /** As errors call it. */
  name: string;
  /** It has one colour, and its outline is in its alpha channel, as a symbolic icon's is. */
  isShape: boolean;
}

export interface ImageMatch {
  box: Box;
  /** From 0 to 1. */
  score: number;
}

export function toTemplate(image: Image, name: string): Template {
  let first: Rgb | undefined;
  let hasClearPixel = false;
  for (let at = 0; at < image.width * image.height; at++) {
    const alpha = image.data[at * 4 + 3] ?? 0;
    hasClearPixel ||= alpha < 128;
    if (alpha <= 230) continue;
    first ??= colourAt(image, at, 0);
    if (colourDistance(first, colourAt(image, at, 0)) >= MIN_CONTRAST) return { image, name, isShape: false };
  }
  if (first && hasClearPixel) return { image, name, isShape: true };
  throw new HandsError(
    'invalid_argument',
    `${name} is blank: it ${first ? 'has only one colour' : 'is transparent'}, and would match anything.`,
  );
}

export function refuseOversized({ image, name }: Template, screen: Size, zoom: number): void {
  if (image.width * zoom <= screen.width && image.height * zoom <= screen.height) return;
  throw new HandsError(
    'invalid_argument',
    `${name} is ${image.width}x${image.height}, which is larger than the screen of ${screen.width}x${screen.height}. If it was taken at another scale, pass { scale }.`,
  );
}
