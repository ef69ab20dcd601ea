// What selectors and actions can ask of the pixels of a window.

import { type Box, scaleBox, translate } from './geometry.js';
import type { Image } from './image/image.js';
import type { Word } from './image/phrases.js';
import type { UiNode } from './node.js';

export function validateLanguage(language: string): string {
  if (typeof language === 'string' && language.length < 100 && /^\w+(\+\w+)*$/.test(language)) return language;
  throw new Error(`The language is one of Tesseract's codes, as 'deu' or 'eng+rus', not ${JSON.stringify(language)}.`);
}

/** A part of an image, and whether its text is to be read. Later ones lie over earlier ones. */
export interface Region extends Box {
  isWanted: boolean;
  /** Of a text or a control: a toast or a badge that is painted over it is read by itself, whatever is wanted there. */
  mayBeCovered?: boolean;
}

/** What a node showed at one moment. */
export interface NodeCapture {
  container: UiNode;
  image: Image;
  /** The place of the image's corner on the screen, in the screen's own pixels. */
  origin: { x: number; y: number };
  scale: number;
  at: number;
}

/** The boxes of the words are within the capture. */
export interface OcrReading {
  capture: NodeCapture;
  lines: Word[][];
}

/** From the pixels of a capture to the screen. */
export function toScreen({ origin, scale }: NodeCapture, pixels: Box): Box {
  return scaleBox(translate(pixels, origin), 1 / scale);
}

export function toPixels({ origin, scale }: NodeCapture, box: Box): Box {
  return translate(scaleBox(box, scale), { x: -origin.x, y: -origin.y });
}

export const MAX_SCALE = 4;
