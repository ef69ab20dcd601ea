// Knows when an app has caught up with its input. No single sign proves that, so several are combined.

import type { ChangeSignal } from '../base/change-signal.js';
import { napUntil } from '../base/clock.js';
import { becomesTrue, poll } from '../base/poll.js';
import { hasRunningThread, isRunning, waitsForThread } from '../base/processes.js';
import { type Box, overlaps } from '../model/geometry.js';
import { ANIMATION_GAP } from '../model/input.js';
import type { SeatWindow } from '../model/window.js';
import type { SeatClient } from './client.js';
import type { Damage } from './protocol.js';

/** GTK lays out what a handler has changed on the next tick of its frame clock, which may be as slow as 60 Hz. */
const FRAME_CLOCK_TICK = 20;

/** An app that has answered is mostly asleep within this many milliseconds. */
const USUAL_BUSY_TIME = 1;

/** An app that never goes idle is not waited for beyond this. */
const MAX_BUSY_WAIT = 100;

/** Nor is one that keeps a window made but unmapped. */
const MAX_OPENING_WAIT = 2000;

/** A window that has not been painted for this long is taken to be done. One that goes on is not waited for long. */
const QUIET = { time: 60, limit: 300 };

const KEPT_REPAINTS = 64;

/** A window is painted as it opens, and again as it gets the focus. */
const OPENING_PAINTS = 2;

export class Activity {
  /** Counts the repaints. */
  paints = 0;
  #repaints: (Damage & { at: number; paints: number; isOpening: boolean })[] = [];
  /** By surface: how often it has been painted. */
  readonly #paintCounts = new Map<number, number>();
  /** By process: when it got input, for as long as it has not repainted since. */
  readonly #awaitingPaint = new Map<number, number>();
  /** By window. */
  readonly #paintedAt = new Map<number, number>();
  /** By window: what `paints` was after its last repaint. */
  readonly #lastPaints = new Map<number, number>();
  readonly #openingSince = new Map<number, number>();
  /** Processes whose main thread sleeps on a lock when they have nothing to do. */
  readonly #parked = new Set<number>();
  /** Processes whose main thread has been seen at work. */
  readonly #working = new Set<number>();

  /** `changes` is notified of each repaint and each change of the windows. */
  constructor(
    private readonly seat: SeatClient,
    private readonly changes: ChangeSignal,
  ) {
    seat.on('damage', (damage) => {
      const at = performance.now();
      this.paints++;
      this.#paintedAt.set(damage.window, at);
      this.#lastPaints.set(damage.window, this.paints);
      const count = (this.#paintCounts.get(damage.surface) ?? 0) + 1;
      this.#paintCounts.set(damage.surface, count);
      const isOpening = count <= OPENING_PAINTS;
      this.#repaints = [...this.#repaints, { ...damage, at, paints: this.paints, isOpening }].filter(
        (repaint) => at - repaint.at < ANIMATION_GAP || repaint.paints > this.paints - KEPT_REPAINTS,
      );
      this.#awaitingPaint.delete(seat.window(damage.window)?.pid ?? 0);
      changes.notify();
    });
    seat.on('control', () => changes.notify());
    seat.on('windows', () => {
      for (const byWindow of [this.#paintedAt, this.#lastPaints])
        for (const id of byWindow.keys()) if (!seat.window(id)) byWindow.delete(id);
      const surfaces = new Set(seat.windows.flatMap(({ surfaces }) => surfaces.map(({ id }) => id)));
      for (const id of this.#paintCounts.keys()) if (!surfaces.has(id)) this.#paintCounts.delete(id);
      for (const { id } of seat.windows) if (!this.#paintedAt.has(id)) this.#paintedAt.set(id, performance.now());
      const opening = new Set(seat.windows.filter((window) => window.opening).map((window) => window.pid));
      for (const pid of this.#openingSince.keys()) if (!opening.has(pid)) this.#openingSince.delete(pid);
      for (const pid of opening) if (!this.#openingSince.has(pid)) this.#openingSince.set(pid, performance.now());
      changes.notify();
    });
  }

  /** Changes whenever the window is repainted. */
  paintsOf(window: number): number {
    return this.#lastPaints.get(window) ?? 0;
  }

  /** Changes whenever that part of the window is repainted, and now and then besides. */
  paintsOver(window: number, box: Box): number {
    const last = this.#repaints.findLast(
      (each) => each.window === window && each.boxes.some((part) => overlaps(part, box)),
    );
    return (last ?? this.#repaints[0])?.paints ?? 0;
  }

  expectPaint(pid: number): void {
    this.#awaitingPaint.set(pid, performance.now());
  }

  /** Resolves once the app has read its input and gone back to sleep. */
  async catchUp(pid: number): Promise<void> {
    await this.#ping(pid);
    await this.idle(pid);
  }

  /**
   * Resolves once the handlers of its input have returned. Qt queues input, and may answer several pings before it
   * gets to that queue, but it does not sleep until it has. The last ping outlasts a handler that blocks.
   */
  async acknowledge(pid: number): Promise<void> {
    await this.catchUp(pid);
    await this.#ping(pid);
  }

  /** Waits until the windows' apps have shown what their last input did, as far as can be told from outside. */
  async settle(windows: SeatWindow[]): Promise<void> {
    for (const pid of new Set(windows.map((window) => window.pid))) {
      await this.#waitOut(this.#awaitingPaint, pid, FRAME_CLOCK_TICK);
      await this.idle(pid);
      await this.#waitOut(this.#openingSince, pid, MAX_OPENING_WAIT);
    }
  }

  /** Layout and painting run when a main loop has nothing else to do, so they are over once it sleeps. */
  async idle(pid: number): Promise<void> {
    let hasRun = false;
    const isDone = (): boolean => {
      if (!isRunning(`${pid}`)) return this.#sleepsIdly(pid);
      hasRun = true;
      this.#working.add(pid);
      return false;
    };
    const isAsleep =
      napUntil(USUAL_BUSY_TIME, isDone) || (await poll(this.changes, { limit: MAX_BUSY_WAIT, interval: 1 }, isDone));
    if (!isAsleep && !hasRun) this.#parked.add(pid);
  }

  isQuiet(windows: SeatWindow[]): boolean {
    return this.#timeUntilQuiet(windows) <= 0;
  }

  /** Waits until the windows' apps are idle and have stopped painting, as far as they do. */
  async quiet(windows: SeatWindow[], time = QUIET.time): Promise<void> {
    const timeLeft = (): number => this.#timeUntilQuiet(windows, time);
    const options = { limit: QUIET.limit, interval: () => Math.max(1, timeLeft()) };
    const isQuiet = await poll(this.changes, options, async (attempt) => {
      // The news of a repaint may not have been read yet, so there is always one wait.
      if (attempt === 0 || timeLeft() > 0) return false;
      await this.settle(windows);
      return timeLeft() <= 0;
    });
    if (!isQuiet) await this.settle(windows);
  }

  isOpening(pid: number): boolean {
    return performance.now() - (this.#openingSince.get(pid) ?? Number.NEGATIVE_INFINITY) < MAX_OPENING_WAIT;
  }

  wasJustRepainted(window: number, box: Box, { ignoresOpening = false } = {}): boolean {
    const now = performance.now();
    return this.#repaints.some(
      (repaint) =>
        repaint.window === window &&
        !(ignoresOpening && repaint.isOpening) &&
        now - repaint.at < ANIMATION_GAP &&
        repaint.boxes.some((each) => overlaps(each, box)),
    );
  }

  #sleepsIdly(pid: number): boolean {
    // Asleep on a lock is not done, as a rule: Qt 6 takes one to read from the compositor.
    if (!this.#parked.has(pid)) return !waitsForThread(pid);
    // Java's main thread never runs again. That of Tk is woken by the thread that gets its input.
    return !this.#working.has(pid) || !hasRunningThread(pid);
  }

  #timeUntilQuiet(windows: SeatWindow[], time = QUIET.time): number {
    const times = windows.flatMap(({ id, pid }) => [this.#paintedAt.get(id) ?? 0, this.#awaitingPaint.get(pid) ?? 0]);
    return Math.max(0, ...times) + time - performance.now();
  }

  /** Through any window of the process, as the input may have closed the one that it went to. */
  async #ping(pid: number): Promise<void> {
    for (;;) {
      const window = this.seat.windows.find((each) => each.pid === pid);
      if (!window || (await this.seat.ping(window.id))) return;
    }
  }

  async #waitOut(since: Map<number, number>, pid: number, limit: number): Promise<void> {
    const start = since.get(pid);
    if (start !== undefined) await becomesTrue(this.changes, start + limit - performance.now(), () => !since.has(pid));
  }
}
