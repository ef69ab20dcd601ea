// Chooses the next move: what has not been tried, or not in the app's present state, and the ways that lead to such moves.

import { pickWeighted } from '../base/random.js';
import type { Choice } from './moves.js';

/** What a move is worth by itself. */
const WORTH = { untried: 10, untriedExit: 3, reset: 0.7, setting: 5, exit: 1, known: 0.2 };

/**
 * What a part of the state adds to the worth of a command that has not been tried with it: a setting beside it, one
 * elsewhere, the switches beside it together, and the command before it, whose effect may not show.
 */
const NOVELTY = { near: 8, far: 3, together: 3, sequel: 1.5 };

/** A move that leads to a screen is worth this share of the best one there. */
const DISCOUNT = 0.7;

/** How many screens ahead it looks. */
const HORIZON = 5;

/** A move has lost half of its worth after so many tries, so that the controls that are nearest do not take all the time. */
const FATIGUE = 40;

/** Likewise for a value of a setting, by the commands that have been tried with it. */
const VALUE_FATIGUE = 20;

/** The higher it is, the more surely the best move is the one that is picked. */
const GREED = 4;

/** A place that has taken this many steps in a row is left as readily as anything new is tried in it. */
const PATIENCE = 60;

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
}

export interface Strategy {
  /** The app has started afresh. */
  restart(): void;
  choose<C extends Choice>(situation: Situation<C>): { move: C; variant: number } | undefined;
  /** `next` is the id of the screen that has followed, or undefined if the move could not be made. */
  learn(from: Situation, move: Choice, variant: number, next: string | undefined): void;
}

/** By each part of the state: what it is worth to try a command with it for the first time. */
type State = Map<string, number>;

function partFor({ key }: Choice, variant: number): string {
  return `${key} = ${variant}`;
}

export class Planner implements Strategy {
  readonly #experience = new Map<string, Experience>();
  /** By screen: its moves as they were last, and where each has led. */
  readonly #screens = new Map<string, { place: string; moves: Choice[]; leadsTo: Map<string, string> }>();
  /** By each setting that was changed since the start: its value, and the place that shows it. */
  readonly #settings = new Map<string, { part: string; place: string; isText: boolean }>();
  /** By each part of a state: the commands that have been tried with it. */
  readonly #combinations = new Map<string, Set<string>>();
  readonly #timesSet = new Map<string, number>();
  #lastCommand = '';
  #stay = { place: '', steps: 0 };

  constructor(private readonly random: () => number) {}

  restart(): void {
    this.#settings.clear();
    this.#lastCommand = '';
    this.#stay = { place: '', steps: 0 };
  }

  choose<C extends Choice>({ id, place, moves }: Situation<C>): { move: C; variant: number } | undefined {
    const leadsTo = this.#screens.get(id)?.leadsTo ?? new Map<string, string>();
    const kept = moves.map(({ key, kind, variants, group }) => ({ key, kind, variants, group }));
    this.#screens.set(id, { place, moves: kept, leadsTo });
    this.#stay = { place, steps: place === this.#stay.place ? this.#stay.steps + 1 : 0 };
    const [state, prospects] = [this.#stateAt(place), this.#prospects()];
    // The main window is where all ways start, so it is never left for that reason.
    const restlessness = place === '' ? 0 : (WORTH.untried * this.#stay.steps) / PATIENCE;
    const weightOf = (move: Choice): number => {
      const next = leadsTo.get(move.key) ?? id;
      const beyond = next === id ? 0 : DISCOUNT * (prospects.get(next) ?? 0);
      const worth = Math.max(this.#worthOf(move, state), move.kind === 'exit' ? restlessness : 0, beyond);
      return worth ** GREED;
    };
    const move = pickWeighted(moves, weightOf, this.random);
    if (!move) return undefined;
    const rarity = (variant: number): number => this.#worthOfValue(move, variant) ** (2 * GREED);
    return { move, variant: pickWeighted([...move.variants.keys()], rarity, this.random) ?? 0 };
  }

  learn(from: Situation, move: Choice, variant: number, next: string | undefined): void {
    const { key, kind, variants, group } = move;
    const experience = this.#experienceOf(move);
    const leadsTo = this.#screens.get(from.id)?.leadsTo;
    experience.tries++;
    experience.setbacks = next === undefined || next === ENDED ? experience.setbacks + 1 : 0;
    // A way that has failed once may have met a fault that another move had caused.
    if (experience.setbacks > 1) leadsTo?.delete(key);
    if (next === undefined) return;
    for (const part of kind === 'command' ? this.#stateAt(from.place).keys() : [])
      this.#combinations.set(part, (this.#combinations.get(part) ?? new Set<string>()).add(key));
    if (next !== ENDED) leadsTo?.set(key, next);
    if (kind === 'command') this.#lastCommand = key;
    if (kind !== 'setting') return;
    const [part, isText] = [partFor(move, variant), variants.length > 1];
    this.#timesSet.set(part, (this.#timesSet.get(part) ?? 0) + 1);
    // A choice in a popup shows in the place that follows.
    const place = (group && this.#screens.get(next)?.place) ?? from.place;
    // What has only one variant is a switch, which each use turns over.
    if (group || isText || !this.#settings.delete(key)) this.#settings.set(group ?? key, { part, place, isText });
  }

  #stateAt(place: string): State {
    const settings = [...this.#settings.values()];
    const state: State = new Map(
      settings.map((each) => [each.part, each.place === place ? NOVELTY.near : NOVELTY.far]),
    );
    const switches = settings.flatMap((each) => (each.place === place && !each.isText ? each.part : []));
    if (switches.length > 1) state.set(switches.sort().join(' and '), NOVELTY.together);
    return state.set(`after ${this.#lastCommand}`, NOVELTY.sequel);
  }

  /** It falls with each command that has been tried with that value, and with each time that it was set in vain. */
  #worthOfValue(move: Choice, variant: number): number {
    const { key, group, variants } = move;
    const part = partFor(move, variant);
    if (this.#settings.get(group ?? key)?.part === part)
      return group || variants.length > 1 ? WORTH.known : WORTH.reset;
    const uses = (this.#combinations.get(part)?.size ?? 0) + (this.#timesSet.get(part) ?? 0);
    return WORTH.setting / (1 + uses / VALUE_FATIGUE);
  }

  #experienceOf({ key }: Choice): Experience {
    const known = this.#experience.get(key) ?? { tries: 0, setbacks: 0 };
    this.#experience.set(key, known);
    return known;
  }

  #worthOf(move: Choice, state: State): number {
    const { tries, setbacks } = this.#experienceOf(move);
    const { key, kind, variants } = move;
    const eagerness = 1 / (1 + tries / FATIGUE) / (1 + setbacks ** 2);
    if (kind === 'exit') return tries === 0 ? WORTH.untriedExit : WORTH.exit / (1 + setbacks ** 2);
    if (tries === 0) return WORTH.untried;
    if (kind === 'way') return WORTH.known;
    if (kind === 'setting') return eagerness * Math.max(...variants.map((_, at) => this.#worthOfValue(move, at)));
    const novelties = [...state].map(([part, novelty]) => (this.#combinations.get(part)?.has(key) ? 0 : novelty));
    return eagerness * Math.max(WORTH.known, Math.hypot(...novelties));
  }

  /** By screen: the worth of the best move that can be reached from it. */
  #prospects(): Map<string, number> {
    const prospects = new Map(
      [...this.#screens].map(([id, { place, moves }]) => {
        const state = this.#stateAt(place);
        return [id, Math.max(0, ...moves.map((move) => this.#worthOf(move, state)))];
      }),
    );
    for (let round = 0; round < HORIZON; round++)
      for (const [id, { leadsTo }] of this.#screens)
        for (const next of leadsTo.values())
          prospects.set(id, Math.max(prospects.get(id) ?? 0, DISCOUNT * (prospects.get(next) ?? 0)));
    return prospects;
  }
}
