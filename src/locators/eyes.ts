// Looks at the pixels of windows, and remembers the text that it has read there.

import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Box,
  centre,
  containsBox,
  containsPoint,
  grow,
  intersect,
  isEmpty,
  overlaps,
  subtract,
  translate,
} from '../base/geometry.js';
import { type Activity, ANIMATION_GAP } from '../seat/activity.js';
import type { SeatClient } from '../seat/client.js';
import { isRefusal } from '../seat/protocol.js';
import { blankNode, flatten, type Role, type UiNode } from '../tree/node.js';
import { boundsOf, crop, type Image, sameImage, scaleBox } from '../vision/image.js';
import { sameInk } from '../vision/ink.js';
import { readText, type Word } from '../vision/ocr.js';
import { isSure, phraseOf, UNREADABLE } from '../vision/phrases.js';
import { visiblePart } from './actionability.js';
import { refuseWindowless } from './hosted.js';

const MAX_READINGS = 32;
const MAX_SEEN_LINES = 2000;

/** What a node showed at one moment. */
export interface Glimpse {
  container: UiNode;
  image: Image;
  /** The place of the image's corner on the screen, in the screen's own pixels. */
  origin: { x: number; y: number };
  scale: number;
  at: number;
}

interface Reading {
  glimpse: Glimpse;
  lines: Word[][];
}

/** The part of a glimpse that lay where `box` lies in another. */
function samePlaceIn(glimpse: Glimpse, other: Glimpse, box: Box): Image {
  return crop(glimpse.image, translate(box, subtract(other.origin, glimpse.origin)));
}

/** OCR may miss under a tint what it read before, so a line stays as it was read for as long as its strokes do. */
function carryOver(last: Reading, glimpse: Glimpse, lines: Word[][]): Word[][] {
  const shift = subtract(last.glimpse.origin, glimpse.origin);
  let merged = lines;
  for (const old of last.lines.filter((words) => words.some(isSure))) {
    const words = old.map((word) => ({ ...word, box: translate(word.box, shift) }));
    const { box, text } = phraseOf(words);
    const rivals = merged.filter((line) => overlaps(phraseOf(line).box, box));
    const isReadAgain = rivals.some(
      (line) => phraseOf(line).text === text || (!old.every(isSure) && line.every(isSure)),
    );
    // A line that has grown has changed, although its old words have not.
    const hasGrown = rivals.some((line) => !containsBox(grow(box, 2 * glimpse.scale), phraseOf(line).box));
    if (isReadAgain || hasGrown || !sameInk(samePlaceIn(last.glimpse, glimpse, box), crop(glimpse.image, box)))
      continue;
    merged = [...merged.filter((line) => !rivals.includes(line)), words];
  }
  return merged;
}

export class Eyes {
  /** By window, node and language; the least recently used first. */
  readonly #readings = new Map<string, Reading>();
  /** The lines that have been read on this desktop. */
  readonly #seen = new Map<string, Word[]>();

  constructor(
    private readonly seat: SeatClient,
    private readonly activity: Activity,
    /** The default for reading text. */
    readonly language: string,
  ) {}

  get linesSeen(): Word[][] {
    return [...this.#seen.values()];
  }

  /** A window takes in its popups. Undefined if nothing of the node shows. */
  async glimpse(container: UiNode): Promise<Glimpse | undefined> {
    refuseWindowless(container);
    const { scale } = this.seat;
    const part = visiblePart(container);
    if (container.parent && !part) return undefined;
    const at = performance.now();
    const frame = await this.seat
      .capture(container.window.id)
      .catch((error) => (isRefusal(error, 'no_window') ? undefined : Promise.reject(error)));
    if (!frame) return undefined;
    const whole = scaleBox(frame.bounds, scale);
    if (!container.parent || !part) return { container, image: frame, origin: whole, scale, at };
    const origin = intersect(scaleBox(part, scale), whole);
    if (isEmpty(origin)) return undefined;
    return { container, image: crop(frame, { ...origin, ...subtract(origin, whole) }), origin, scale, at };
  }

  /** Boxes are within the glimpse. The reader itself skips the lines whose ink it knows. */
  async read(glimpse: Glimpse, language = this.language): Promise<Word[][]> {
    const { container, image, scale } = glimpse;
    const key = `${container.window.id} ${container.parent ? container.widget?.key : ''} ${language}`;
    const last = this.#readings.get(key);
    const isUnchanged = last && sameImage(last.glimpse.image, image);
    const fresh = isUnchanged ? last.lines : (await readText(image, scale, language)).lines;
    const lines = last && !isUnchanged ? carryOver(last, glimpse, fresh) : fresh;
    this.#readings.delete(key);
    this.#readings.set(key, { glimpse, lines });
    for (const line of lines) this.#seen.set(phraseOf(line).text, line);
    for (const [map, limit] of [
      [this.#readings, MAX_READINGS],
      [this.#seen, MAX_SEEN_LINES],
    ] as const) {
      for (const oldest of [...map.keys()].slice(0, -limit)) map.delete(oldest);
    }
    return lines;
  }

  /** An element for a part of a glimpse. Undefined if that part belongs to a popup over the node. */
  toNode(glimpse: Glimpse, role: Role, pixels: Box, text = ''): UiNode | undefined {
    const { container, origin, scale } = glimpse;
    const { window } = container;
    const box = scaleBox(translate(pixels, origin), 1 / scale);
    const middle = centre(box);
    const popup = window.surfaces.findLast(({ kind, geometry }) => kind === 'popup' && containsPoint(geometry, middle));
    const around = flatten([container]).filter((node) => {
      const part = node.visible && (!popup || node.surface === popup.id) ? visiblePart(node) : undefined;
      return part && containsPoint(part, middle);
    });
    if (container.parent && around.length === 0) return undefined;
    const parent = around.at(-1) ?? container;
    const node = blankNode(role, window, popup?.id ?? parent.surface, this.seat.screen);
    const sighting = { isUnchanged: () => this.#stillShows(glimpse, intersect(pixels, boundsOf(glimpse.image)), box) };
    if (role === 'img') node.unread = { reason: 'an image is not read: use getByScreenText in it' };
    if (text.includes(UNREADABLE)) node.unread = { reason: 'OCR could not read a word' };
    return Object.assign(node, { name: text, text, box, parent, enabled: parent.enabled, sighting });
  }

  async #stillShows(before: Glimpse, pixels: Box, box: Box): Promise<boolean> {
    // What moves is elsewhere a moment later.
    if (this.activity.wasJustRepainted(before.container.window.id, box))
      await sleep(Math.max(0, before.at + ANIMATION_GAP - performance.now()));
    const now = await this.glimpse(before.container);
    return now !== undefined && sameInk(crop(before.image, pixels), samePlaceIn(now, before, pixels));
  }
}
