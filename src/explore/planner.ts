// Chooses the next move: what has not been tried, or not in the app's present state, and the ways that lead to such moves.

import { pickWeighted } from '../base/random.js';
import type { Choice } from './moves.js';

/** What a move is worth by itself. */
const WORTH = { untried: 10, newCombination: 4, newVariant: 3, setting: 1, exit: 1, known: 0.2 };

/** A move that leads to a screen is worth this share of the best one there. */
const DISCOUNT = 0.7;

/** How many screens ahead it looks. */
const HORIZON = 5;

/** How many of the last commands count as a part of the state, since their effects may not show. */
const REMEMBERED_COMMANDS = 3;

/** A place that has taken this many steps in a row is left as readily as anything new is tried in it. */
const PATIENCE = 25;

/** The id of the screen that follows a move which has ended the app. */
export const ENDED = 'ended';

export interface Situation<C extends Choice = Choice> {
  id: string;
  place: string;
  moves: C[];
}

interface Experience {
  tries: number;
  /** How often it could not be made, or has ended the app, since it last went well. */
  setbacks: number;
  triesByVariant: number[];
  /** The parts of the state that it has been tried with. */
  combined: Set<string>;
}

export interface Strategy {
  /** The app has started afresh. */
  restart(): void;
  choose<C extends Choice>(situation: Situation<C>): { move: C; variant: number } | undefined;
  /** `next` is the id of the screen that has followed, or undefined if the move could not be made. */
  learn(from: Situation, move: Choice, variant: number, next: string | undefined): void;
}

export class Planner implements Strategy {
  readonly #experience = new Map<string, Experience>();
  /** By screen: its moves as they were last, and where each has led. */
  readonly #screens = new Map<string, { moves: Choice[]; leadsTo: Map<string, string> }>();
  /** By the key of each setting that was changed since the start: which of its values it has. */
  readonly #settings = new Map<string, number>();
  #commands: string[] = [];
  #stay = { place: '', steps: 0 };

  constructor(private readonly random: () => number) {}

  restart(): void {
    this.#settings.clear();
    this.#commands = [];
    this.#stay = { place: '', steps: 0 };
  }

  choose<C extends Choice>({ id, place, moves }: Situation<C>): { move: C; variant: number } | undefined {
    const leadsTo = this.#screens.get(id)?.leadsTo ?? new Map<string, string>();
    this.#screens.set(id, { moves: moves.map(({ key, kind, variants }) => ({ key, kind, variants })), leadsTo });
    this.#stay = { place, steps: place === this.#stay.place ? this.#stay.steps + 1 : 0 };
    const state = this.#state();
    const prospects = this.#prospects(state);
    // The main window is where all ways start, so it is never left for that reason.
    const restlessness = place === '' ? 0 : (WORTH.untried * this.#stay.steps) / PATIENCE;
    const weightOf = (move: Choice): number => {
      const next = leadsTo.get(move.key) ?? id;
      const own = Math.max(this.#worthOf(move, state), move.kind === 'exit' ? restlessness : 0);
      const worth = Math.max(own, next === id ? 0 : DISCOUNT * (prospects.get(next) ?? 0));
      return (worth / (1 + 3 * this.#experienceOf(move).setbacks)) ** 2;
    };
    const move = pickWeighted(moves, weightOf, this.random);
    if (!move) return undefined;
    const { triesByVariant } = this.#experienceOf(move);
    const rarity = (variant: number): number => 1 / (1 + (triesByVariant[variant] ?? 0)) ** 4;
    return { move, variant: pickWeighted([...move.variants.keys()], rarity, this.random) ?? 0 };
  }

  learn(from: Situation, move: Choice, variant: number, next: string | undefined): void {
    const { key, kind, variants } = move;
    const experience = this.#experienceOf(move);
    experience.tries++;
    experience.setbacks = next === undefined || next === ENDED ? experience.setbacks + 1 : 0;
    if (next === undefined) return;
    experience.triesByVariant[variant] = (experience.triesByVariant[variant] ?? 0) + 1;
    for (const part of this.#state()) experience.combined.add(part);
    this.#screens.get(from.id)?.leadsTo.set(key, next);
    // What has only one variant is a switch, which each use turns over.
    if (kind === 'setting') this.#settings.set(key, variants.length > 1 ? variant : 1 - (this.#settings.get(key) ?? 0));
    if (kind === 'command' || kind === 'setting')
      this.#commands = [key, ...this.#commands].slice(0, REMEMBERED_COMMANDS);
  }

  #state(): string[] {
    return [
      ...[...this.#settings].map(([key, value]) => `${key} = ${value}`),
      ...this.#commands.map((key) => `after ${key}`),
    ];
  }

  #experienceOf({ key }: Choice): Experience {
    const known = this.#experience.get(key) ?? { tries: 0, setbacks: 0, triesByVariant: [], combined: new Set() };
    this.#experience.set(key, known);
    return known;
  }

  #worthOf(move: Choice, state: string[]): number {
    const { tries, triesByVariant, combined } = this.#experienceOf(move);
    const { kind, variants } = move;
    if (kind === 'exit') return tries === 0 ? WORTH.newVariant : WORTH.exit;
    if (tries === 0) return WORTH.untried;
    if (kind === 'way') return WORTH.known;
    const untried = state.filter((part) => !combined.has(part)).length;
    const ofState = (WORTH.newCombination * 2 * untried) / (untried + REMEMBERED_COMMANDS);
    if (kind === 'command') return Math.max(WORTH.known, ofState);
    const hasNewVariant = variants.some((_, index) => !triesByVariant[index]);
    return Math.max(hasNewVariant || !this.#settings.has(move.key) ? WORTH.newVariant : WORTH.setting, ofState / 2);
  }

  /** By screen: the worth of the best move that can be reached from it. */
  #prospects(state: string[]): Map<string, number> {
    const worths = new Map<string, number>();
    const worthOf = (move: Choice): number => {
      const worth = worths.get(move.key) ?? this.#worthOf(move, state) / (1 + 3 * this.#experienceOf(move).setbacks);
      worths.set(move.key, worth);
      return worth;
    };
    const prospects = new Map([...this.#screens].map(([id, { moves }]) => [id, Math.max(0, ...moves.map(worthOf))]));
    for (let round = 0; round < HORIZON; round++)
      for (const [id, { leadsTo }] of this.#screens)
        for (const next of leadsTo.values())
          prospects.set(id, Math.max(prospects.get(id) ?? 0, DISCOUNT * (prospects.get(next) ?? 0)));
    return prospects;
  }
}
