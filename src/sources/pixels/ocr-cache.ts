// Reads the text in windows, and remembers it for as long as their pixels stay the same.

import { isDeepStrictEqual } from 'node:util';
import { LRUCache } from 'lru-cache';
import { type Box, containsBox, grow, intersect, overlaps, subtract, translate } from '../../model/geometry.js';
import { boundsOf, crop, type Image, sameImage } from '../../model/image/image.js';
import { sameInk } from '../../model/image/ink.js';
import { isInAnyLine, isSure, phraseOf, type Word } from '../../model/image/phrases.js';
import type { UiNode } from '../../model/node.js';
import {
  type NodeCapture,
  type OcrReading,
  type Pixels,
  type Region,
  toPixels,
  type WantedText,
} from '../../model/screen.js';
import type { SeatWindow } from '../../model/window.js';
import type { Activity } from '../../seat/activity.js';
import type { SeatClient } from '../../seat/client.js';
import type { Damage } from '../../seat/protocol.js';
import { findLines, readLines, readText } from './ocr-process.js';

const MAX_READINGS = 32;
const MAX_REGION_READINGS = 4;
const MAX_SEEN_LINES = 2000;

/** The lines that a window's regions have, and their words, by language and by how many of them were read. */
interface RegionLines {
  capture: NodeCapture;
  boxes: Box[];
  readings: Map<string, Word[][]>;
}

/** A search for lines that began after the window's `paints`. */
interface RegionSearch {
  root: UiNode;
  regions: Region[];
  paints: number;
  lines: Promise<RegionLines | undefined>;
}

/** The part of a capture that lay where `box` lies in another. */
export function samePlaceIn(capture: NodeCapture, other: NodeCapture, box: Box): Image {
  return crop(capture.image, translate(box, subtract(other.origin, capture.origin)));
}

/** OCR may miss under a tint what it read before, so a line that it now misses stays for as long as its strokes do. */
function carryOver(last: OcrReading, capture: NodeCapture, lines: Word[][]): Word[][] {
  const shift = subtract(last.capture.origin, capture.origin);
  let merged = lines;
  for (const old of last.lines.filter((words) => words.some(isSure))) {
    const words = old.map((word) => ({ ...word, box: translate(word.box, shift) }));
    const { box, text } = phraseOf(words);
    const rivals = merged.filter((line) => overlaps(phraseOf(line).box, box));
    const isReadAgain = rivals.some((line) => phraseOf(line).text === text || line.every(isSure));
    // The tail of a comma and an accent lie outside the box of a line that had neither.
    const around = intersect(grow(box, Math.ceil(box.height / 3)), boundsOf(capture.image));
    // A line that has grown has changed, although its old words have not.
    const hasGrown = rivals.some((line) => !containsBox(around, phraseOf(line).box));
    if (isReadAgain || hasGrown || !sameInk(samePlaceIn(last.capture, capture, around), crop(capture.image, around)))
      continue;
    merged = [...merged.filter((line) => !rivals.includes(line)), words];
  }
  return merged;
}

export class OcrCache {
  /** By window, node and language. */
  readonly #readings = new LRUCache<string, OcrReading & { onlyFor?: WantedText }>({ max: MAX_READINGS });
  /** By window and regions. */
  readonly #regionSearches = new LRUCache<string, RegionSearch>({ max: MAX_REGION_READINGS });
  /** The lines that have been read on this desktop, by their text. */
  readonly #seen = new LRUCache<string, Word[]>({ max: MAX_SEEN_LINES });

  constructor(
    private readonly seat: SeatClient,
    private readonly activity: Activity,
    private readonly capture: Pixels['capture'],
  ) {}

  /** Whether OCR has ever read such a text on this desktop. */
  hasSeen(pattern: string | RegExp, exact?: boolean): boolean {
    return isInAnyLine([...this.#seen.values()], pattern, exact);
  }

  /** Boxes are within the capture. The reader itself skips the lines whose ink it knows. */
  async read(capture: NodeCapture, language: string, wanted?: WantedText): Promise<Word[][]> {
    const { container, image, scale } = capture;
    const key = `${container.window.id} ${container.parent ? container.driver.key : ''} ${language}`;
    const last = this.#readings.get(key);
    const hasAll = last && (!last.onlyFor || isDeepStrictEqual(last.onlyFor, wanted));
    if (hasAll && sameImage(last.capture.image, image)) {
      last.capture = capture;
      return last.lines;
    }
    const fresh = await readText(image, scale, language, wanted);
    const lines = last ? carryOver(last, capture, fresh.lines) : fresh.lines;
    this.#readings.set(key, { capture, lines, onlyFor: fresh.isPartial ? wanted : undefined });
    this.#noteSeen(lines);
    return lines;
  }

  /**
   * Reads only the wanted regions of a window, and of those only the lines that are at least `minAspect` times as wide
   * as high. The regions are on the screen. A window that has not been painted since is not captured again.
   */
  async readRegions(
    root: UiNode,
    regions: Region[],
    minAspect: number,
    language: string,
  ): Promise<OcrReading | undefined> {
    const found = await this.#linesIn(root, regions);
    if (!found) return undefined;
    const { capture, boxes, readings } = found;
    const wanted = boxes.filter(({ width, height }) => width >= minAspect * height);
    const key = `${language} ${wanted.length}`;
    const lines = readings.get(key) ?? (await readLines(capture.image, capture.scale, language, wanted));
    readings.set(key, lines);
    this.#noteSeen(lines);
    return { capture: { ...capture, container: root }, lines };
  }

  /**
   * Starts on the regions that the window had last time, which it mostly still has, so that this overlaps the walk of
   * its tree. A browser may paint until it has caught up, and is mostly just waited for after that paint, which is
   * the time to use. What fails here fails again where it is needed.
   */
  anticipate({ id }: SeatWindow, caughtUp: Promise<void>): void {
    const last = this.#regionSearches.find(({ root }) => root.window.id === id);
    if (!last || this.seat.isLive) return void caughtUp.catch(() => {});
    const search = (): void => void this.#linesIn(last.root, last.regions).catch(() => {});
    const onDamage = ({ window }: Damage): void => (window === id ? search() : undefined);
    this.seat.once('damage', onDamage);
    caughtUp.then(search, () => {}).finally(() => this.seat.off('damage', onDamage));
  }

  #linesIn(root: UiNode, regions: Region[]): Promise<RegionLines | undefined> {
    const { id, surfaces } = root.window;
    // A live desktop lets a window that nobody sees go unpainted until it is captured.
    const paints = this.seat.isLive ? performance.now() : this.activity.paintsOf(id);
    const key = JSON.stringify([id, surfaces, regions]);
    const known = this.#regionSearches.get(key);
    if (known?.paints === paints) return known.lines;
    const lines = this.#findLinesIn(root, regions, known);
    lines.catch(() => this.#regionSearches.delete(key));
    this.#regionSearches.set(key, { root, regions, paints, lines });

    return lines;
  }

  async #findLinesIn(root: UiNode, regions: Region[], before?: RegionSearch): Promise<RegionLines | undefined> {
    const capture = await this.capture(root);
    if (!capture) return undefined;
    const { image, scale } = capture;
    // A button that was clicked looks as it did.
    const last = await before?.lines;
    if (last && sameImage(last.capture.image, image)) return { ...last, capture };
    const inImage = regions.map((region) => ({ ...region, ...toPixels(capture, region) }));
    return { capture, boxes: await findLines(image, scale, inImage), readings: new Map() };
  }

  #noteSeen(lines: Word[][]): void {
    for (const line of lines) this.#seen.set(phraseOf(line).text, line);
  }
}
