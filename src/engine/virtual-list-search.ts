// Looks for an element that no node stands for yet, by scrolling through virtualised lists.

import type { Progress } from '../base/progress.js';
import type { Point } from '../model/geometry.js';
import type { UiNode } from '../model/node.js';
import { captionOf } from '../model/node-text.js';
import { visiblePart } from '../model/placement.js';
import type { Ports } from './ports.js';
import { quietPoint, scrollTowards, turnWheel } from './scroll.js';
import { SortedSeek } from './sorted-seek.js';

/** An element that is merely late is given this long, before anything is scrolled on its account. */
const SCROLL_DELAY = 300;

/** A list that has been searched to both ends is left alone for this long. */
const SEARCH_AGAIN_DELAY = 3000;

/** Of a list's rows, the share that were also there before a turn. Too few, and some may have been skipped. */
const MIN_SHARED = 0.05;
const MIN_NOTCHES = 0.25;
/** The share of its made rows that a turn aims to move a list by. Up to half of those that do not show lie behind the view. */
const STRIDE = 0.45;

interface Sweep {
  /** Of the next turn. */
  notches: number;
  /** How many notches are known to skip rows. */
  tooFar: number;
  /** Every row since the last end of the list has been seen. Not so at the start, which may be in the middle. */
  isThorough: boolean;
  last?: { texts: Set<string>; layout: string; topmost?: string };
  endedAt?: number;
}

/** Of a view that scrolls sideways too. Each strip of its columns gets a sweep of its own. */
interface Strips {
  direction: number;
  notches: number;
  /** How many of the view's two sides have been reached. */
  ends: number;
}

function rowsOf({ children }: UiNode): UiNode[] {
  return children
    .filter(({ visible, role }) => visible && role !== 'scrollbar')
    .flatMap((child) => (child.unread?.hasFixedRows ? rowsOf(child) : child));
}

/** The state of one action's search. */
export class VirtualListSearch {
  readonly #startedAt: number;
  readonly #sweeps = new Map<string, Sweep>();
  readonly #strips = new Map<string, Strips>();
  readonly #seeks = new Map<string, SortedSeek>();

  constructor(
    private readonly ports: Ports,
    private readonly progress: Progress,
    /** The text that is looked for, if there is one. */
    private readonly wanted?: string,
  ) {
    this.#startedAt = ports.clock.now();
  }

  /** Scrolls once, and says whether to read again at once. `unseen` are virtualised lists, and nodes that have no position until they show. */
  async step(unseen: UiNode[]): Promise<boolean> {
    if (this.ports.clock.now() - this.#startedAt < SCROLL_DELAY) return false;
    for (const node of unseen) {
      const key = node.driver.key ?? '';
      const known = this.#sweeps.get(key);
      if (known?.endedAt && this.ports.clock.now() - known.endedAt < SEARCH_AGAIN_DELAY) continue;
      if (node.unread && node.unread.deferred !== 'rows') continue;
      if (!visiblePart(node)) {
        this.progress.log(await scrollTowards(this.ports, this.progress, node));
        return false;
      }
      if (!node.unread?.sideways && !node.unread?.hasFixedRows && (await this.#leap(node, key))) return true;
      const isAtTop = node.unread?.startsAtTop === true;
      const sweep =
        known && !known.endedAt
          ? known
          : { notches: isAtTop ? 1 : -1, tooFar: Number.POSITIVE_INFINITY, isThorough: isAtTop };
      this.#sweeps.set(key, sweep);
      const sideways = node.unread?.sideways;
      if (sideways === 'only') sweep.endedAt = this.ports.clock.now();
      else await this.#turn(node, sweep);
      if (sweep.endedAt !== undefined && sideways && (await this.#nextStrip(node, key)))
        return this.#sweeps.delete(key);
      return sweep.last !== undefined;
    }
    return false;
  }

  /** Scrolls sideways by less than the view's width. False once both sides have been reached. */
  async #nextStrip(list: UiNode, key: string): Promise<boolean> {
    const view = visiblePart(list);
    const point = view && quietPoint(view, list);
    if (!view || !point) return false;
    const strips = this.#strips.get(key) ?? { direction: 1, notches: 1, ends: 0 };
    this.#strips.set(key, strips);
    // The part at the side that is scrolled to stays in view, and tells how far a turn has gone.
    const parts = rowsOf(list).filter(visiblePart);
    const sorted = parts.toSorted((a, b) => strips.direction * ((b.box?.x ?? 0) - (a.box?.x ?? 0)));
    const marks = list.unread?.hasFixedRows ? sorted : sorted.slice(0, 1);
    const locate = (): Promise<(Point | undefined)[]> => Promise.all(marks.map(({ driver }) => driver.locate()));
    const before = await locate();
    this.progress.log('scrolling sideways through a view that makes its columns on demand');
    await turnWheel(this.ports, this.progress, list, { view, point }, { x: strips.direction * strips.notches, y: 0 });
    const after = await locate();
    const distances = before.map((from, at) => (from && after[at] ? Math.abs(from.x - after[at].x) : view.width));
    const moved = marks.length > 0 ? Math.max(...distances) : view.width;
    if (moved === 0) Object.assign(strips, { direction: -strips.direction, ends: strips.ends + 1 });
    else if (moved < view.width / 3) strips.notches *= 2;
    else if (moved >= view.width && !list.unread?.hasFixedRows) strips.notches /= 2;
    if (strips.ends === 2) this.#strips.delete(key);
    return strips.ends < 2;
  }

  async #leap(list: UiNode, key: string): Promise<boolean> {
    const view = visiblePart(list);
    const point = view && quietPoint(view, list);
    if (!this.wanted || !point || point.isInTheWay) return false;
    const seek = this.#seeks.get(key) ?? new SortedSeek(this.wanted);
    this.#seeks.set(key, seek);
    const notches = seek.next(rowsOf(list).filter(visiblePart).map(captionOf));
    if (notches === 0) return false;
    this.progress.log('scrolling through a list that makes its rows on demand');
    await turnWheel(this.ports, this.progress, list, { view, point }, { x: 0, y: notches });
    return true;
  }

  async #turn(list: UiNode, sweep: Sweep): Promise<void> {
    const view = visiblePart(list);
    const point = view && quietPoint(view, list);
    if (!view || !point) return;
    const rows = rowsOf(list);
    const names = rows.map(captionOf);
    const texts = new Set(names);
    const top = rows.findIndex(visiblePart);
    const layout = JSON.stringify([names, rows.map(({ box }) => box?.y)]);
    const { last } = sweep;
    const shared = last && [...texts].filter((text) => last.texts.has(text)).length / texts.size;
    const size = Math.abs(sweep.notches);
    let next = size;
    if (last?.layout === layout) {
      if (sweep.isThorough) {
        sweep.endedAt = this.ports.clock.now();
        this.progress.log('scrolled through a list from end to end, and no row of it matched');
        return;
      }
      [next, sweep.isThorough] = [-size, true];
    } else if (shared !== undefined && shared < MIN_SHARED && size > MIN_NOTCHES) {
      [next, sweep.tooFar, sweep.isThorough] = [size >= 2 ? size >> 1 : size / 2, size, false];
    } else if (last && !list.unread?.hasFixedRows) {
      // If the row that was at the top is no longer among those made, the step is large enough.
      const before = names.indexOf(last.topmost ?? '');
      const moved = before < 0 ? rows.length : Math.abs(top - before);
      const faster = Math.floor(
        size * Math.min(8, (STRIDE * (rows.length + rows.filter(visiblePart).length * 0.8)) / moved),
      );
      next = Math.max(size, Math.min(faster, Math.floor(sweep.tooFar * 0.6)));
    }
    sweep.notches = Math.sign(sweep.notches) * next;
    sweep.last = { texts, layout, topmost: names[top] };
    this.progress.log('scrolling through a list that makes its rows on demand');
    await turnWheel(this.ports, this.progress, list, { view, point }, { x: 0, y: sweep.notches });
  }
}
