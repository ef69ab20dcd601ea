// What selectors and actions can ask of the pixels of a window.

import { HandsError } from '../base/errors.js';
import type { NodePixels } from './driver.js';
import { type Box, scaleBox, translate } from './geometry.js';
import type { Image } from './image/image.js';
import type { Word } from './image/phrases.js';
import type { ImageMatch, Template } from './image/template.js';
import type { UiNode } from './node.js';
import type { Role } from './roles.js';
import type { TextPattern } from './text-match.js';
import type { SeatWindow } from './window.js';

export function validateLanguage(language: string): string {
  if (typeof language === 'string' && language.length < 100 && /^\w+(\+\w+)*$/.test(language)) return language;
  throw new HandsError(
    'invalid_argument',
    `The language is one of Tesseract's codes, as 'deu' or 'eng+rus', not ${JSON.stringify(language)}.`,
  );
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
/** A text that is looked for, as a locator has it. */
export interface WantedText {
  text: string;
  exact?: boolean;
}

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

export interface ImageSearchOptions {
  /** The scale of the screen that the template was taken on, if it is known. */
  takenAt?: number;
  threshold: number;
}

/** The pixels of windows, and what OCR and image search find in them. */
export interface Pixels {
  /** A window takes in its popups. Undefined if nothing of the node shows. */
  capture(node: UiNode): Promise<NodeCapture | undefined>;
  pixelsOf(node: UiNode): NodePixels;
  /** Whether the window has stopped painting. */
  isStill(window: SeatWindow): boolean;
  waitUntilStill(window: SeatWindow): Promise<void>;
  /** The lines of text, with boxes that are within the capture. If `wanted` is found, others may be left out. */
  read(capture: NodeCapture, language?: string, wanted?: WantedText): Promise<Word[][]>;
  /** Reads only the wanted regions of a window, and only lines that are at least `minAspect` times as wide as high. */
  readRegions(root: UiNode, regions: Region[], minAspect: number, language?: string): Promise<OcrReading | undefined>;
  /** Starts on the work of `readRegions` for that window, so that it overlaps the read of its tree. */
  anticipate(window: SeatWindow, caughtUp: Promise<void>): void;
  /** Whether OCR has ever read such a text on this desktop. */
  hasSeen(pattern: TextPattern, exact?: boolean): boolean;
  /** Reads a PNG from its path or its bytes, and checks that it can be searched for. */
  loadTemplate(source: string | Uint8Array, takenAt?: number): Promise<Template>;
  findImage(
    capture: NodeCapture,
    template: Template,
    options: ImageSearchOptions,
  ): Promise<{ matches: ImageMatch[]; best?: ImageMatch }>;
  /** A node for a part of a capture. Undefined if that part belongs to a popup over the captured node. */
  toNode(capture: NodeCapture, role: Role, box: Box, text?: string): UiNode | undefined;
}
