// The source of nodes for what is found by its pixels, through OCR or image search.

import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { blankNode } from '../../model/draft.js';
import type { NodePixels } from '../../model/driver.js';
import { type Box, centre, containsPoint, intersect, isEmpty, scaleBox, subtract } from '../../model/geometry.js';
import { boundsOf, crop } from '../../model/image/image.js';
import { sameInk } from '../../model/image/ink.js';
import { UNREADABLE, type Word } from '../../model/image/phrases.js';
import { decodePng, readPng } from '../../model/image/png.js';
import { refuseOversized, type Template, toTemplate } from '../../model/image/template.js';
import { ANIMATION_GAP } from '../../model/input.js';
import type { UiNode } from '../../model/node.js';
import { visiblePart } from '../../model/placement.js';
import type { Role } from '../../model/roles.js';
import {
  type ImageSearchOptions,
  type NodeCapture,
  type OcrReading,
  type Pixels,
  type Region,
  toScreen,
  type WantedText,
} from '../../model/screen.js';
import { refuseWindowless } from '../../model/states.js';
import type { TextPattern } from '../../model/text-match.js';
import { flatten } from '../../model/traversal.js';
import type { SeatWindow } from '../../model/window.js';
import type { Activity } from '../../seat/activity.js';
import type { SeatClient } from '../../seat/client.js';
import { isRefusal } from '../../seat/protocol.js';
import { PixelDriver } from './driver.js';
import { findImage } from './image-search.js';
import { OcrCache, samePlaceIn } from './ocr-cache.js';
import { findLines } from './ocr-process.js';

export interface PixelSettings {
  /** The default for reading text. */
  language: string;
  /** What the relative paths of templates start from. */
  baseFolder(): string;
}

export class PixelSource implements Pixels {
  readonly #ocr: OcrCache;

  constructor(
    private readonly seat: SeatClient,
    private readonly activity: Activity,
    private readonly settings: PixelSettings,
  ) {
    this.#ocr = new OcrCache(seat, activity, (node) => this.capture(node));
  }

  isStill(window: SeatWindow): boolean {
    return this.activity.isQuiet([window]);
  }

  waitUntilStill(window: SeatWindow): Promise<void> {
    return this.activity.quiet([window]);
  }

  read(capture: NodeCapture, language = this.settings.language, wanted?: WantedText): Promise<Word[][]> {
    return this.#ocr.read(capture, language, wanted);
  }

  readRegions(
    root: UiNode,
    regions: Region[],
    minAspect: number,
    language = this.settings.language,
  ): Promise<OcrReading | undefined> {
    return this.#ocr.readRegions(root, regions, minAspect, language);
  }

  anticipate(window: SeatWindow, caughtUp: Promise<void>): void {
    this.#ocr.anticipate(window, caughtUp);
  }

  hasSeen(pattern: TextPattern, exact?: boolean): boolean {
    return this.#ocr.hasSeen(pattern, exact);
  }

  async loadTemplate(source: string | Uint8Array, takenAt?: number): Promise<Template> {
    const { screen, scale } = this.seat;
    const path = typeof source === 'string' ? resolve(this.settings.baseFolder(), source) : undefined;
    const name = path ? `The template ${path}` : 'The template';
    const template = toTemplate(
      path ? await readPng(path, 'The template') : decodePng(Buffer.from(source), name),
      name,
    );
    refuseOversized(template, scaleBox(screen, scale), scale / (takenAt ?? scale));
    return template;
  }

  findImage(
    { image, scale }: NodeCapture,
    template: Template,
    options: ImageSearchOptions,
  ): ReturnType<Pixels['findImage']> {
    return findImage(image, template, { ...options, scale });
  }

  pixelsOf(node: UiNode): NodePixels {
    const { window, box = window.bounds } = node;
    const paints = this.seat.isLive ? performance.now() : this.activity.paintsOver(window.id, box);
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
    const driver = new PixelDriver(() => this.#stillShows(capture, intersect(pixels, boundsOf(capture.image)), box));
    const node = blankNode(role, { window, surface: popup?.id ?? parent.surface, clip: this.seat.screen }, driver);
    if (role === 'img') node.unread = { reason: 'an image is not read: use getByScreenText in it' };
    if (text.includes(UNREADABLE)) node.unread = { reason: 'OCR could not read a word' };
    return { ...node, name: text, text, box, parent, enabled: parent.enabled !== false && 'unknown' };
  }

  async #stillShows(before: NodeCapture, pixels: Box, box: Box): Promise<boolean> {
    // What moves is elsewhere a moment later.
    if (this.activity.wasJustRepainted(before.container.window.id, box))
      await sleep(Math.max(0, before.at + ANIMATION_GAP - performance.now()));
    const now = await this.capture(before.container);
    return now !== undefined && sameInk(crop(before.image, pixels), samePlaceIn(now, before, pixels));
  }
}
