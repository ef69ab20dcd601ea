// What the desktop showed at a moment: a frame of its windows, and the tree of one app over it.
// Reading a tree takes long enough to change a test's outcome, so a scene waits for one that the test reads anyway.

import { captureWindows } from '../actions/capture/picture.js';
import { withTimeLimit } from '../base/clock.js';
import type { Backend } from '../desktop/backend.js';
import { type Box, enclose } from '../model/geometry.js';
import type { UiNode } from '../model/node.js';
import type { WindowSet } from '../model/snapshot.js';
import { isPlaceholderWindow, type SeatWindow } from '../model/window.js';
import type { StoredFrame } from './frame-worker.js';
import { storeFrame, waitForRoom } from './frames.js';

/** In milliseconds: how long the test must have done nothing for a tree to be read for the trace alone. */
const IDLE_TIME = 150;
const TREE_TIMEOUT = 2000;

export interface Frame {
  /** The part of the screen that it shows. */
  area: Box;
  /** Bottom first. */
  windows: SeatWindow[];
  /** Undefined if there is no window, or the file could not be written. */
  stored: Promise<StoredFrame | undefined>;
}

export interface Scene extends Frame {
  /** None if input came before any tree was read. */
  roots: Promise<UiNode[]>;
}

function areaOf(windows: SeatWindow[]): Box {
  return enclose(
    windows.flatMap(({ surfaces }) =>
      surfaces.filter(({ kind }) => kind !== 'subsurface').map(({ geometry }) => geometry),
    ),
  );
}

export class Scenes {
  #frame: { paints: number; windows: SeatWindow[]; raised?: number; taken: Promise<Frame> } | undefined;
  /** The last tree that was read, unless input has come since. */
  #seen: { roots: UiNode[]; scope: WindowSet; version: number } | undefined;
  #waiting: { scope: WindowSet; give(roots: UiNode[]): void }[] = [];
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly backend: Backend,
    private readonly folder: string,
    private readonly listener: { onFrame(frame: Frame): void; onProblem(error: unknown): void },
  ) {}

  /** Takes nothing anew while nothing has changed. `raised` is a window that input is about to bring to the top. */
  frame(raised?: number): Promise<Frame> {
    const { paints } = this.backend.ports.activity;
    const { windows } = this.backend.seat;
    if (this.#frame?.paints !== paints || this.#frame.windows !== windows || this.#frame.raised !== raised) {
      const isRaised = ({ id, parent }: SeatWindow): number => Number(id === raised || parent === raised);
      const taken = this.#takeFrame(windows.toSorted((a, b) => isRaised(a) - isRaised(b)));
      this.#frame = { paints, windows, raised, taken };
    }
    return this.#frame.taken;
  }

  /** With `found`, which the last read of the tree has found, that read is taken to be current. */
  async scene(scope: WindowSet, found?: UiNode): Promise<Scene> {
    const { activity, changes } = this.backend.ports;
    await activity.settle(this.#windowsOf(scope));
    const seen = this.#seen;
    const isCurrent = seen?.scope === scope && (found !== undefined || seen.version === changes.version);
    const roots = seen && isCurrent ? Promise.resolve(seen.roots) : this.#nextTree(scope);
    return { ...(await this.frame(found?.window.active === false ? found.window.id : undefined)), roots };
  }

  saw(scope: WindowSet, roots: UiNode[]): void {
    this.#seen = { scope, roots, version: this.backend.ports.changes.version };
    // A call that is about no app, such as a launch, takes the next app's tree.
    this.#give(
      roots,
      (each) => each === scope || (!scope.tree && this.#windowsOf(each)[0]?.pid === roots[0]?.window.pid),
    );
  }

  /** Before input. */
  invalidate(): void {
    const seen = this.#seen;
    this.#seen = undefined;
    if (seen) this.#give(seen.roots, (scope) => scope === seen.scope);
    this.#give([], () => true);
  }

  /** Reads the trees that are still waited for. */
  async catchUp(): Promise<void> {
    clearTimeout(this.#idleTimer);
    const waiting = [...this.#waiting];
    for (const scope of new Set(waiting.map((each) => each.scope))) {
      const read = (scope.tree ?? this.backend.tree).read(this.#windowsOf(scope), new Set(['text']), 'cached');
      const snapshot = await withTimeLimit(TREE_TIMEOUT, read).catch(() => undefined);
      for (const each of waiting) if (each.scope === scope) each.give(snapshot?.windows ?? []);
    }
    this.#waiting = this.#waiting.filter((each) => !waiting.includes(each));
  }

  /** Those of the scope's app, or else of the active one. Locators start from an app, so no other may be counted. */
  #windowsOf(scope: WindowSet): SeatWindow[] {
    const [{ windows }, given] = [this.backend.seat, scope.windows()];
    if (given.some(isPlaceholderWindow)) return given;
    const pids = (given.length > 0 ? given : windows.filter(({ active }) => active)).map(({ pid }) => pid);
    return windows.filter(({ pid }) => pids.includes(pid));
  }

  #give(roots: UiNode[], isFor: (scope: WindowSet) => boolean): void {
    const served = this.#waiting.filter(({ scope }) => isFor(scope));
    this.#waiting = this.#waiting.filter((each) => !served.includes(each));
    for (const { give } of served) give(roots);
  }

  #nextTree(scope: WindowSet): Promise<UiNode[]> {
    const readWhenIdle = (): void => {
      clearTimeout(this.#idleTimer);
      this.#idleTimer = setTimeout(
        () => (this.backend.ports.calls.isEmpty ? this.catchUp() : readWhenIdle()),
        IDLE_TIME,
      ).unref();
    };
    readWhenIdle();
    return new Promise((give) => this.#waiting.push({ scope, give }));
  }

  async #takeFrame(windows: SeatWindow[]): Promise<Frame> {
    const client = this.backend.seat;
    const blank = {
      area: { ...client.screen, width: 640, height: 400 },
      windows: [],
      stored: Promise.resolve(undefined),
    };
    if (windows.length === 0) return blank;
    await waitForRoom();
    const area = areaOf(windows);
    // A window or the seat may have gone, which the call itself reports.
    const taken = await captureWindows(
      client,
      windows.map(({ id }) => id),
      {},
      area,
    ).catch(() => undefined);
    if (!taken) return blank;
    const stored = storeFrame(this.folder, taken.image, true).catch((error) => void this.listener.onProblem(error));
    const frame = { area, windows, stored };
    this.listener.onFrame(frame);
    return frame;
  }
}
