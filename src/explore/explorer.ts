// Uses an app until its time is up, and keeps what it has learnt of its screens and its faults.

import { EventEmitter } from 'node:events';
import { captureWindows } from '../actions/capture/picture.js';
import type { AppView } from '../codegen/view.js';
import { encodePng } from '../model/image/png.js';
import { visiblePart } from '../model/placement.js';
import { type Fault, hangSignature } from './faults.js';
import { ENDED, type Strategy } from './planner.js';
import type { Finding } from './reproduce.js';
import type { Screen } from './screen.js';
import { HANG_TIME, SHORT_HANG_TIME, type Subject, Trial } from './trial.js';

/** In milliseconds. A control that is not ready by then is left for later. */
const MOVE_TIMEOUT = 1000;

/** After this many moves the app starts afresh, so that no fault has more steps to shrink. */
const MAX_MOVES_IN_A_RUN = 80;

/** After this many moves in a row that could not be made, the app is taken to be stuck. */
const MAX_REFUSALS = 6;

/** Only so many screens get a picture. */
const MAX_PICTURES = 300;

export interface MappedScreen {
  /** From 1, in the order in which they were found. */
  number: number;
  title: string;
  /** The fewest moves in which it was reached from the first screen. */
  depth: number;
  visits: number;
  /** By their keys. */
  moves: Map<string, string>;
  /** By the id of each other screen that it has led to: the move. */
  links: Map<string, string>;
  picture?: Buffer;
  /** Once that has been written. */
  pictureFile?: string;
}

export interface Limits {
  /** In milliseconds. */
  time: number;
  steps: number;
  isStopped(): boolean;
}

export class Explorer extends EventEmitter<{ step: []; finding: [Finding] }> {
  readonly screens = new Map<string, MappedScreen>();
  readonly findings: Finding[] = [];
  /** The keys of the moves that were made. */
  readonly tried = new Set<string>();
  steps = 0;
  starts = 0;
  #start = 0;
  #end: number | undefined;

  constructor(
    private readonly subject: Subject,
    private readonly strategy: Strategy,
  ) {
    super();
  }

  /** In milliseconds. */
  get elapsed(): number {
    return (this.#end ?? performance.now()) - this.#start;
  }

  /** How many different moves its screens have offered. */
  get knownMoves(): number {
    return new Set([...this.screens.values()].flatMap(({ moves }) => [...moves.keys()])).size;
  }

  async run({ time, steps, isStopped }: Limits): Promise<void> {
    this.#start = performance.now();
    const isOver = (): boolean => isStopped() || this.elapsed >= time || this.steps >= steps;
    try {
      do {
        const [trial, before] = [await Trial.start(this.subject), this.steps];
        this.starts++;
        this.strategy.restart();
        await this.#use(trial, isOver).finally(() => trial.end());
        // Another start would go the same way.
        if (this.steps === before && !isOver()) break;
      } while (!isOver());
    } finally {
      this.#end = performance.now();
    }
  }

  async #use(trial: Trial, isOver: () => boolean): Promise<void> {
    /** For each move of its history: the id of the screen on which it was made. */
    const places: string[] = [];
    const note = (faults: Fault[], screen = places.at(-1)): void => this.#noteFaults(faults, trial, places, screen);
    const observe = async (): Promise<Screen | undefined> => {
      // A hang that is known need not be waited out again.
      const isKnown = this.findings.some(({ fault }) => fault.signature === hangSignature(trial.trigger));
      note(await trial.takeFaults(isKnown ? SHORT_HANG_TIME : HANG_TIME));
      const seen = trial.isOver ? undefined : await trial.look();
      // What the app has printed or suffered while it was read is still due to the last move.
      if (!trial.isOver) note(await trial.takeFaults());
      if (!seen || trial.isOver) return undefined;
      if (!this.screens.has(seen.screen.id)) note(await this.#map(trial, seen.view, seen.screen), seen.screen.id);
      return seen.screen;
    };
    let screen = await observe();
    for (let refusals = 0; screen && refusals < MAX_REFUSALS && places.length < MAX_MOVES_IN_A_RUN && !isOver(); ) {
      const from: Screen = screen;
      const { move, variant = 0 } = this.strategy.choose(from) ?? {};
      if (!move) return;
      const { key, kind, label, name, window, variants } = move;
      const isMade = await trial.make(
        { key, kind, label, name, window, query: move.query(), calls: variants[variant] ?? [] },
        MOVE_TIMEOUT,
      );
      if (isMade) places.push(from.id);
      if (isMade) this.tried.add(key);
      refusals = isMade ? 0 : refusals + 1;
      screen = await observe();
      this.strategy.learn(from, move, variant, isMade ? (screen?.id ?? ENDED) : undefined);
      this.#link(from, label, isMade ? screen : undefined);
      this.steps++;
      this.emit('step');
    }
  }

  /** Resolves to the accessibility faults of a screen that is new. */
  async #map(trial: Trial, view: AppView, screen: Screen): Promise<Fault[]> {
    const { id, title, layer } = screen;
    const mapped: MappedScreen = {
      number: this.screens.size + 1,
      title,
      depth: trial.history.length === 0 ? 0 : Number.POSITIVE_INFINITY,
      visits: 0,
      moves: new Map(screen.moves.map(({ key, label }) => [key, label])),
      links: new Map(),
    };
    this.screens.set(id, mapped);
    const faults = await trial.audit(view, screen);
    const { seat } = trial.process.ports;
    const area = layer.parent && layer.surface !== layer.parent.surface ? visiblePart(layer) : undefined;
    // The window may have closed by itself.
    const taken =
      mapped.number <= MAX_PICTURES &&
      (await captureWindows(seat, [layer.window.id], { scale: 'css' }, area).catch(() => undefined));
    mapped.picture = taken ? encodePng(taken.image) : undefined;
    return faults;
  }

  #link(from: Screen, label: string, to: Screen | undefined): void {
    const [source, target] = [this.screens.get(from.id), to && this.screens.get(to.id)];
    if (!source) return;
    source.visits++;
    for (const move of from.moves) source.moves.set(move.key, move.label);
    if (!to || !target || target === source) return;
    if (!source.links.has(to.id)) source.links.set(to.id, label);
    target.depth = Math.min(target.depth, source.depth + 1);
  }

  #noteFaults(faults: Fault[], { history }: Trial, places: string[], screen?: string): void {
    for (const fault of faults) {
      if (this.findings.some((known) => known.fault.signature === fault.signature)) continue;
      const finding = {
        fault,
        moves: [...history],
        places: [...places],
        screen,
        foundAfter: this.elapsed,
      };
      this.findings.push(finding);
      this.emit('finding', finding);
    }
  }
}
