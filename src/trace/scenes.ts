// What the desktop showed at a moment: a frame of its windows, and the tree of one app over it.

import { type Box, enclose } from '../base/geometry.js';
import { within } from '../base/pulse.js';
import type { Context, Scope } from '../locators/context.js';
import { capture } from '../locators/screenshot.js';
import type { SeatWindow } from '../seat/protocol.js';
import type { UiNode } from '../tree/node.js';
import type { StoredFrame } from './frame-worker.js';
import { storeFrame, waitForRoom } from './frames.js';
import { type Html, overlayOf } from './overlay.js';

/** A tree that takes longer to read is laid only over the snapshot of a failure, which waits this much longer. */
const TREE_PATIENCE = { usual: 1000, onFailure: 5000 };

export interface Frame {
  /** The part of the screen that it shows. */
  area: Box;
  /** Undefined if there is no window, or the file could not be written. */
  stored: Promise<StoredFrame | undefined>;
}

export interface Scene extends Frame {
  overlay: Html;
}

function areaOf(windows: SeatWindow[]): Box {
  return enclose(
    windows.flatMap(({ surfaces }) =>
      surfaces.filter(({ kind }) => kind !== 'subsurface').map(({ geometry }) => geometry),
    ),
  );
}

/** Takes nothing anew while nothing has changed. */
export class Scenes {
  #frame: { paints: number; windows: SeatWindow[]; taken: Promise<Frame> } | undefined;
  #scene: { key: string; taken: Promise<Scene> } | undefined;
  #isTreeSlow = false;

  constructor(
    private readonly context: Context,
    private readonly folder: string,
    private readonly listener: { onFrame(frame: Frame): void; onProblem(error: unknown): void },
  ) {}

  frame(): Promise<Frame> {
    const { paints } = this.context.activity;
    const { windows } = this.context.seat.client;
    if (this.#frame?.paints !== paints || this.#frame.windows !== windows)
      this.#frame = { paints, windows, taken: this.#takeFrame(windows) };
    return this.#frame.taken;
  }

  /** Of the scope's app, or of the active one. Locators start from an app, so no other may be counted. */
  async scene(scope: Scope, isFailure = false): Promise<Scene> {
    const { activity, changes, seat } = this.context;
    const own = (): SeatWindow[] => {
      const given = scope.windows();
      const pids = new Set(
        (given.length > 0 ? given : seat.client.windows.filter(({ active }) => active)).map(({ pid }) => pid),
      );
      return seat.client.windows.filter(({ pid }) => pids.has(pid));
    };
    await activity.settle(own());
    const windows = own();
    const key = `${changes.beats} ${windows.map(({ id }) => id)} ${isFailure && this.#isTreeSlow}`;
    if (this.#scene?.key !== key) this.#scene = { key, taken: this.#takeScene(windows, isFailure) };
    return this.#scene.taken;
  }

  async #takeFrame(windows: SeatWindow[]): Promise<Frame> {
    const { client } = this.context.seat;
    const blank = { area: client.screen, stored: Promise.resolve(undefined) };
    if (windows.length === 0) return blank;
    await waitForRoom();
    const area = areaOf(windows);
    // A window or the seat may have gone, which the call itself reports.
    const taken = await capture(
      client,
      windows.map(({ id }) => id),
      {},
      area,
    ).catch(() => undefined);
    if (!taken) return blank;
    const frame = {
      area,
      stored: storeFrame(this.folder, taken.image, true).catch((error) => void this.listener.onProblem(error)),
    };
    this.listener.onFrame(frame);
    return frame;
  }

  async #takeScene(windows: SeatWindow[], isFailure: boolean): Promise<Scene> {
    const layers = this.context.seat.client.windows.flatMap(({ surfaces }) => surfaces.map(({ id }) => id));
    const [frame, roots] = await Promise.all([this.frame(), this.#readTree(windows, isFailure)]);
    return { ...frame, overlay: overlayOf(roots, layers, frame.area) };
  }

  async #readTree(windows: SeatWindow[], isFailure: boolean): Promise<UiNode[]> {
    if (this.#isTreeSlow && !isFailure) return [];
    const start = performance.now();
    const read = this.context.tree.read(windows, new Set(['text']), false).catch(() => undefined);
    const snapshot = await within(isFailure ? TREE_PATIENCE.onFailure : TREE_PATIENCE.usual, read);
    this.#isTreeSlow = performance.now() - start >= TREE_PATIENCE.usual;
    // An app may only have been busy for a while.
    if (this.#isTreeSlow) void read.then(() => this.#forgiveAfter(performance.now() - start));
    return snapshot?.windows ?? [];
  }

  #forgiveAfter(duration: number): void {
    setTimeout(() => {
      this.#isTreeSlow = false;
    }, 2 * duration).unref();
  }
}
