// Tells the text of a link from plain text by its looks: it is coloured, or underlined.

import { type Box, intersect } from '../geometry.js';
import { boundsOf, colourAt, colourDistance, type Image, type Rgb } from './image.js';

/** In levels of a channel. */
const MIN_CONTRAST = 60;

/** In logical pixels: wider than any letter, and how far below its text a line may lie. */
const UNDERLINE = { length: 24, reach: 3 };

function chromaOf(colour: Rgb): number {
  return Math.max(...colour) - Math.min(...colour);
}

/** `words` is in the image's pixels. The tint of the image's corner is no colour of a text. */
export function mayBeLink(image: Image, scale: number, words: Box = boundsOf(image)): boolean {
  const reach = Math.round(UNDERLINE.reach * scale);
  const part = intersect({ ...words, height: words.height + reach }, boundsOf(image));
  const minLength = Math.min(UNDERLINE.length * scale, 0.9 * words.width);
  const tint = chromaOf(colourAt(image, 0, 0));
  for (let { y } = part; y < part.y + part.height; y++) {
    const beside = y + reach < image.height ? y + reach : y - reach;
    for (let [x, length] = [part.x, 0]; x < part.x + part.width; x++) {
      const colour = colourAt(image, x, y);
      length = colourDistance(colour, colourAt(image, x, beside)) > MIN_CONTRAST ? length + 1 : 0;
      if (length >= minLength || chromaOf(colour) - tint > MIN_CONTRAST) return true;
    }
  }
  return false;
}
