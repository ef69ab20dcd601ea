// Guesses which moves of a long run a fault needs, since each replay takes seconds.

import type { Choice } from './moves.js';

/** How many of the last moves each guess keeps, whatever they are. */
const LAST_MOVES = [1, 4];

/** The indexes of the moves that are left once each return to an earlier screen has been cut out. */
export function withoutLoops(places: string[]): number[] {
  const kept: number[] = [];
  for (let at = 0; at < places.length; at++) {
    at = places.lastIndexOf(places[at] ?? '');
    kept.push(at);
  }
  return kept;
}

/** `places` has the id of the screen on which each move was made. The likeliest guess comes first. */
export function shortcutsOf<M extends Pick<Choice, 'kind'>>(moves: M[], places: string[]): M[][] {
  const way = withoutLoops(places);
  const screensOnTheWay = new Set(way.map((at) => places[at]));
  const keeping = (isKept: (move: M, at: number) => boolean): M[] =>
    moves.filter((move, at) => way.includes(at) || isKept(move, at));
  const leadsOn = (at: number): boolean => places[at] !== places[at + 1];
  return [
    ...LAST_MOVES.map((count) => keeping((_, at) => at >= moves.length - count)),
    keeping(({ kind }, at) => kind === 'setting' && places[at] === places[0]),
    keeping(({ kind }, at) => screensOnTheWay.has(places[at]) && (kind === 'setting' || leadsOn(at))),
    keeping(({ kind }, at) => kind === 'setting' || leadsOn(at)),
  ];
}
