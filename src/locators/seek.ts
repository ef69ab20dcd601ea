// Looks for an element that no node stands for yet, by scrolling through the lists that make their rows on demand.
import type { Progress } from '../base/progress.js';
import { textOf, type UiNode } from '../tree/node.js';
import { visiblePart } from './actionability.js';
import type { Context } from './context.js';
import { quietPoint, scrollTowards, turnWheel } from './scroll.js';

/** An element that is merely late is given this long, before anything is scrolled on its account. */
const PATIENCE = 300;

/** A list that has been searched to both ends is left alone for this long. */
const REST = 3000;

interface Sweep {
  /** Of the next turn. Down first, then up. */
  notches: number;
  /** How many notches are known to skip rows. */
  tooFar: number;
  last?: { texts: Set<string>; layout: string };
  endedAt?: number;
}

/** The state of one action's search. */
export class Seeker {
  readonly #startedAt = performance.now();
  readonly #sweeps = new Map<string, Sweep>();

  constructor(
    private readonly context: Context,
    private readonly progress: Progress,
  ) {}

  /** Scrolls once. `unseen` are lists with unmade rows, and nodes that have no position until they show. */
  async step(unseen: UiNode[]): Promise<void> {
    if (performance.now() - this.#startedAt < PATIENCE) return;
    for (const node of unseen) {
      const key = node.widget?.key ?? '';
      const known = this.#sweeps.get(key);
      if (known?.endedAt && performance.now() - known.endedAt < REST) continue;
      if (node.unread && node.unread.unmade !== 'rows') continue;
      if (!visiblePart(node)) {
        this.progress.log(await scrollTowards(this.context, this.progress, node));
        return;
      }
      const sweep = known && !known.endedAt ? known : { notches: 1, tooFar: Number.POSITIVE_INFINITY };
      this.#sweeps.set(key, sweep);
      return this.#turn(node, sweep);
    }
  }

  async #turn(list: UiNode, sweep: Sweep): Promise<void> {
    const view = visiblePart(list);
    const point = view && quietPoint(view, list);
    if (!view || !point) return;
    const turn = (y: number): Promise<void> =>
      turnWheel(this.context, this.progress, list, { view, point }, { x: 0, y });
    const rows = list.children.filter(({ visible, role }) => visible && role !== 'scrollbar');
    const texts = new Set(rows.map((row) => row.name || textOf(row)));
    const layout = JSON.stringify(rows.map((row) => [row.name || textOf(row), row.box?.y]));
    const { last } = sweep;
    const shared = last && [...texts].filter((text) => last.texts.has(text)).length / texts.size;
    if (last?.layout === layout) {
      if (sweep.notches < 0) {
        sweep.endedAt = performance.now();
        this.progress.log('scrolled through a list from end to end, and no row of it matched');
        return;
      }
      sweep.notches = -sweep.notches;
    } else if (shared !== undefined && shared < 0.05 && Math.abs(sweep.notches) > 1) {
      // Rows may have been skipped, so this turn is taken back.
      await turn(-sweep.notches);
      sweep.tooFar = Math.abs(sweep.notches);
      sweep.notches = Math.trunc(sweep.notches / 2);
    } else if (shared !== undefined && shared > 0.5) {
      const faster = Math.floor(Math.abs(sweep.notches) * Math.min(4, 0.75 / (1 - shared)));
      if (faster < sweep.tooFar) sweep.notches = Math.sign(sweep.notches) * faster;
    }
    if (shared === undefined || shared >= 0.05 || Math.abs(sweep.notches) === 1) sweep.last = { texts, layout };
    this.progress.log('scrolling through a list that makes its rows on demand');
    await turn(sweep.notches);
  }
}
