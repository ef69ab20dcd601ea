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
  scaleBox,
  subtract,
  translate,
} from '../../model/geometry.js';
import { boundsOf, crop, type Image, sameImage } from '../../model/image/image.js';
import { sameInk } from '../../model/image/ink.js';
import { isInAnyLine, isSure, phraseOf, UNREADABLE, type Word } from '../../model/image/phrases.js';
import { ANIMATION_GAP } from '../../model/input.js';
import { blankNode, type UiNode } from '../../model/node.js';
import { visiblePart } from '../../model/placement.js';
import type { Role } from '../../model/roles.js';
import { type NodeCapture, type OcrReading, type Region, toPixels, toScreen } from '../../model/screen.js';
import { refuseWindowless } from '../../model/states.js';
import { flatten } from '../../model/traversal.js';
import type { NodePixels } from '../../model/widget.js';
import type { SeatWindow } from '../../model/window.js';
import type { Activity } from '../../seat/activity.js';
import type { SeatClient } from '../../seat/client.js';
import { type Damage, isRefusal } from '../../seat/protocol.js';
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

function dropOldest<Key>(map: Map<Key, unknown>, limit: number): void {
  for (const oldest of map.size > limit ? [...map.keys()].slice(0, -limit) : []) map.delete(oldest);
}

/** The part of a capture that lay where `box` lies in another. */
function samePlaceIn(capture: NodeCapture, other: NodeCapture, box: Box): Image {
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
  /** By window, node and language; the least recently used first. */
  readonly #readings = new Map<string, OcrReading>();
  /** By window and regions; the latest last. */
  readonly #regionSearches = new Map<string, RegionSearch>();
  /** The lines that have been read on this desktop. */
  readonly #seen = new Map<string, Word[]>();

  constructor(
    private readonly seat: SeatClient,
    private readonly activity: Activity,
    /** The default for reading text. */
    readonly language: string,
  ) {}

  /** Whether OCR has ever read such a text on this desktop. */
  hasSeen(pattern: string | RegExp, exact?: boolean): boolean {
    return isInAnyLine([...this.#seen.values()], pattern, exact);
  }

  pixelsOf(node: UiNode): NodePixels {
    const { window, box = window.bounds } = node;
    const paints = this.seat.can('claim') ? performance.now() : this.activity.paintsOver(window.id, box);
    const findInk = async (): Promise<Box[]> => {
      const capture = await this.capture(node);
      if (!capture) return [];
      return (await findLines(capture.image, capture.scale)).map((line) => toScreen(capture, line));
    };
    return { stamp: JSON.stringify([box, paints]), findInk };
  }

  /** A window takes in its popups. Undefined if nothing of the node shows. */
  async capture(container: UiNode): Promise<NodeCapture | undefined> {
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

  /** Boxes are within the capture. The reader itself skips the lines whose ink it knows. */
  async read(capture: NodeCapture, language = this.language): Promise<Word[][]> {
    const { container, image, scale } = capture;
    const key = `${container.window.id} ${container.parent ? container.widget?.key : ''} ${language}`;
    const last = this.#readings.get(key);
    const isUnchanged = last && sameImage(last.capture.image, image);
    const fresh = isUnchanged ? last.lines : (await readText(image, scale, language)).lines;
    const lines = last && !isUnchanged ? carryOver(last, capture, fresh) : fresh;
    this.#readings.delete(key);
    this.#readings.set(key, { capture, lines });
    this.#noteSeen(lines);
    dropOldest(this.#readings, MAX_READINGS);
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
    language = this.language,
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
    const last = [...this.#regionSearches.values()].findLast(({ root }) => root.window.id === id);
    if (!last || this.seat.can('claim')) return void caughtUp.catch(() => {});
    const search = (): void => void this.#linesIn(last.root, last.regions).catch(() => {});
    const onDamage = ({ window }: Damage): void => (window === id ? search() : undefined);
    this.seat.once('damage', onDamage);
    caughtUp.then(search, () => {}).finally(() => this.seat.off('damage', onDamage));
  }

  #linesIn(root: UiNode, regions: Region[]): Promise<RegionLines | undefined> {
    const { id, surfaces } = root.window;
    // A live desktop lets a window that nobody sees go unpainted until it is captured.
    const paints = this.seat.can('claim') ? performance.now() : this.activity.paintsOf(id);
    const key = JSON.stringify([id, surfaces, regions]);
    const known = this.#regionSearches.get(key);
    if (known?.paints === paints) return known.lines;
    const lines = this.#findLinesIn(root, regions, known);
    lines.catch(() => this.#regionSearches.delete(key));
    this.#regionSearches.delete(key);
    this.#regionSearches.set(key, { root, regions, paints, lines });
    dropOldest(this.#regionSearches, MAX_REGION_READINGS);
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
    dropOldest(this.#seen, MAX_SEEN_LINES);
  }

  /** An element for a part of a capture. Undefined if that part belongs to a popup over the node. */
  toNode(capture: NodeCapture, role: Role, pixels: Box, text = ''): UiNode | undefined {
    const { container } = capture;
    const { window } = container;
    const box = toScreen(capture, pixels);
    const middle = centre(box);
    const popup = window.surfaces.findLast(({ kind, geometry }) => kind === 'popup' && containsPoint(geometry, middle));
    const around = flatten([container]).filter((node) => {
      const part = node.visible && (!popup || node.surface === popup.id) ? visiblePart(node) : undefined;
      return part && containsPoint(part, middle);
    });
    if (container.parent && around.length === 0) return undefined;
    const parent = around.at(-1) ?? container;
    const node = blankNode(role, window, popup?.id ?? parent.surface, this.seat.screen);
    const pixelMatch = {
      isUnchanged: () => this.#stillShows(capture, intersect(pixels, boundsOf(capture.image)), box),
    };
    if (role === 'img') node.unread = { reason: 'an image is not read: use getByScreenText in it' };
    if (text.includes(UNREADABLE)) node.unread = { reason: 'OCR could not read a word' };
    return Object.assign(node, { name: text, text, box, parent, enabled: parent.enabled, pixelMatch });
  }

  async #stillShows(before: NodeCapture, pixels: Box, box: Box): Promise<boolean> {
    // What moves is elsewhere a moment later.
    if (this.activity.wasJustRepainted(before.container.window.id, box))
      await sleep(Math.max(0, before.at + ANIMATION_GAP - performance.now()));
    const now = await this.capture(before.container);
    return now !== undefined && sameInk(crop(before.image, pixels), samePlaceIn(now, before, pixels));
  }
}
