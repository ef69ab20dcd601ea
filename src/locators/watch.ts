// The one waiting loop: look, judge, make sure, and look again when something has changed.

import { setTimeout as sleep } from 'node:timers/promises';
import { NoAnswer } from '../base/errors.js';
import { Progress } from '../base/progress.js';
import { within } from '../base/pulse.js';
import { BusError, NO_REPLY } from '../seat/bus-errors.js';
import { type Detail, flatten, type UiNode } from '../tree/node.js';
import { encodePng } from '../vision/png.js';
import type { Scope } from './context.js';
import { type Look, type LookRequest, look, type View } from './look.js';
import { codeOf, detailsOf, isExhaustive, type Query } from './query.js';
import { describeNode, explainAbsence, failingStep, strictModeViolation } from './suggest.js';
import { askForFinalBreak } from './text-areas.js';
import { askForText } from './window-text.js';

/** How long to wait for a sign of change before looking anyway: toolkits do not announce everything. */
const POLL_INTERVALS = [20, 20, 50, 100];

/** While waiting, the cache is set aside this often, in case an event was missed. */
const FRESH_LOOK_INTERVAL = 100;

/** In a tree that changes during every read, a verdict counts once it has come out the same this many times. */
const AGREEING_LOOKS = 3;

/** What is merely late comes by the tree, so a wait for it does not start to read the screen until this has passed. */
const PAINT_DELAY = 250;

/** OCR of a screenful takes seconds. After this long, what it has read may be out of date. */
const SLOW_READING = 500;

const TREELESS_PATIENCE = 5000;

const TIDY_LIMIT = 2000;

/** Many apps fill a menu, and bring its states up to date, only as it opens. So a wait in one opens it anew. */
const REOPEN_INTERVAL = 1000;

/** A locator's meaning: what to look for, and where. */
export interface Target {
  scope: Scope;
  query: Query;
  /** Its matches are all the windows of an app, which count as one subject. */
  isApp?: boolean;
  /** What has to be opened for the element to exist, and closed after it. */
  door?: Door;
  /** The one for a search inside the element, which opens its own menu too. */
  innerDoor?: Door;
}

export interface Door {
  open(progress: Progress, force?: boolean): Promise<void>;
  close(progress: Progress): Promise<void>;
}

export type { View };

/** The wanted result, or what stands in its way. */
export type Verdict<T> = { value: T; waitingFor?: undefined } | { waitingFor: string; hasActed?: boolean };

export interface Watch<T> {
  /** Several matches are an error. */
  isStrict: boolean;
  details?: Detail[];
  /** Only what is on the screen matters. */
  ignoresUnseen?: boolean;
  /** The caller reads the match again itself before it acts. */
  confirmsItself?: boolean;
  expectsNone?: LookRequest['expectsNone'];
  inspect?: LookRequest['inspect'];
  judge(view: Look): Verdict<T>;
  /** Runs after each look that did not give the result. True if it has changed something. */
  meanwhile?(view: View): Promise<boolean>;
}

class Watcher<T> {
  readonly #details: Detail[];
  #lastFreshLook = performance.now();
  #agreeingLooks = 0;
  #lastCount = -1;
  readonly #logged = new Set<string>();
  #hopelessSince: number | undefined;
  #paintDueAt = performance.now() + PAINT_DELAY;
  /** The last look has found something in the pixels of a window that has a tree. */
  #hasPaintedMatch = false;
  /** The last attempt has spent long on OCR since it saw the app. */
  isOutdated = false;

  constructor(
    private readonly target: Target,
    private readonly watch: Watch<T>,
    private readonly progress: Progress,
  ) {
    this.#details = [...detailsOf(target.query), ...(watch.details ?? [])];
  }

  get foundNothing(): boolean {
    return this.#lastCount === 0;
  }

  /** It has its result, and waits only for more looks to agree. */
  get isConfirming(): boolean {
    return this.#agreeingLooks > 0;
  }

  async attempt(): Promise<Verdict<T>> {
    const { watch, target } = this;
    this.isOutdated = false;
    // Only a single match can be checked by reading it alone, so a cached look cannot settle an absence either.
    const isLikelyAbsent = watch.expectsNone && this.#lastCount < 1;
    const needsFresh = !watch.isStrict || isExhaustive(target.query) || isLikelyAbsent;
    let seen = await this.#look(needsFresh || performance.now() - this.#lastFreshLook > FRESH_LOOK_INTERVAL);
    if (this.#lacksCells(seen)) {
      this.#details.push('items');
      seen = await this.#look(true);
    }
    let verdict = this.#judge(seen);
    if (verdict.waitingFor === undefined && !seen.isFresh && !(await this.#stillHolds(seen))) {
      seen = await this.#look(true);
      verdict = this.#judge(seen);
    }
    const isPaintDue =
      verdict.waitingFor === undefined ||
      this.#hasPaintedMatch ||
      performance.now() > this.#paintDueAt ||
      this.progress.remaining < PAINT_DELAY;
    if (seen.withPaint && isPaintDue) {
      seen = await this.#addPaint(seen);
      verdict = this.#judge(seen);
    }
    const agrees = verdict.waitingFor === undefined && seen.matches.length === this.#lastCount;
    this.#agreeingLooks = verdict.waitingFor === undefined ? (agrees ? this.#agreeingLooks : 0) + 1 : 0;
    this.#lastCount = seen.matches.length;
    this.#giveUpWithoutTree(seen);
    if (verdict.waitingFor !== undefined) return { ...verdict, hasActed: await watch.meanwhile?.(seen) };
    if (!seen.isSettled && this.#agreeingLooks < AGREEING_LOOKS) return { waitingFor: 'the tree is changing' };
    // A window goes a moment before the news that its app has crashed.
    await target.scope.confirm();
    if (this.#isAmbiguous(seen)) throw strictModeViolation(target.query, seen.matches, seen.top);
    if (seen.gaps.restsOnOcr || (seen.gaps.ocrMisses > 0 && seen.matches.length === 0)) {
      this.progress.log('the absence rests on OCR alone, which can miss text');
      target.scope.context.host.note('ocrAbsence', codeOf(target.query));
    }
    return verdict;
  }

  /** Another window may yet open, but a wait with no timeout of its own should not use up the test's for that. */
  #giveUpWithoutTree({ matches, unseen, top }: Look): void {
    const blind = [...unseen].filter(([node]) => node.isTreeless);
    const isHopeless = matches.length === 0 && blind.length > 0 && blind.length === top.children.length;
    this.#hopelessSince = isHopeless ? (this.#hopelessSince ?? performance.now()) : undefined;
    if (this.progress.timeout === 0 && performance.now() - (this.#hopelessSince ?? Number.NaN) > TREELESS_PATIENCE)
      throw new Error(`Nothing can match: ${blind[0]?.[1]}.`);
  }

  async #addPaint(seen: Look): Promise<Look> {
    const start = performance.now();
    let painted = (await seen.withPaint?.()) ?? seen;
    // The screen was captured after the tree was read, so what is new on it may be in the tree by now.
    if (painted.gaps.usesOcr && !this.#hasPaintedMatch) {
      const again = await this.#look(true);
      painted = (await again.withPaint?.()) ?? again;
    }
    this.#hasPaintedMatch = painted.gaps.usesOcr;
    this.isOutdated = performance.now() - start > SLOW_READING;
    // OCR gets no more than a quarter of a wait.
    this.#paintDueAt = start + 4 * (performance.now() - start);
    this.#report(painted);
    return painted;
  }

  #report({ gaps: { notes, usesOcr } }: Look): void {
    for (const note of notes) if (!this.#logged.has(note)) this.progress.log(note);
    for (const note of notes) this.#logged.add(note);
    if (usesOcr) this.target.scope.context.host.note('pixels', codeOf(this.target.query));
  }

  async #look(fresh: boolean): Promise<Look> {
    const start = performance.now();
    const { watch, target } = this;
    const { observers } = target.scope.context;
    const seen = await look(target, {
      details: [...observers].some(({ wantsText }) => wantsText) ? [...this.#details, 'text'] : this.#details,
      fresh,
      expectsNone: watch.expectsNone,
      inspect: (matches, gaps) => {
        for (const match of watch.details?.includes('text') && !target.isApp ? matches : []) {
          askForText(match, gaps);
          askForFinalBreak(match, gaps);
        }
        if (!watch.isStrict || matches.length <= 1) watch.inspect?.(matches, gaps);
      },
    });
    this.#report(seen);
    const [only, second] = seen.matches;
    const took = performance.now() - start;
    for (const observer of observers)
      observer.look(this.progress, this.target.scope, seen.top.children, { match: second ? undefined : only, took });
    // A large tree is not walked anew back to back.
    if (fresh || took > FRESH_LOOK_INTERVAL) this.#lastFreshLook = start + 2 * Math.max(0, took - FRESH_LOOK_INTERVAL);
    return seen;
  }

  /** The text of a long table needs its cells, which the locator itself did not. */
  #lacksCells({ matches }: Look): boolean {
    const isWanted = this.watch.details?.includes('text') && !this.#details.includes('items');
    return isWanted === true && flatten(matches).some(({ unread }) => unread?.itemsOnly);
  }

  #isAmbiguous({ matches }: Look): boolean {
    return this.watch.isStrict && matches.length > 1;
  }

  /** Ambiguity ends the wait as a result does, and is made sure of in the same way. */
  #judge(seen: Look): Verdict<T> {
    if (this.#isAmbiguous(seen)) return { value: undefined as T };
    const verdict = this.watch.judge(seen);
    const isEnough = (this.watch.isStrict && seen.matches.length > 0) || this.watch.ignoresUnseen;
    // A match that counts for what it lacks does not stand against a doubt.
    const doubt = isEnough && !seen.gaps.restsOnAbsence ? undefined : seen.gaps.doubt;
    const [unseen] = isEnough ? [] : seen.unseen.values();
    const gap = seen.gaps.reason ?? unseen ?? doubt;
    if (!gap) return verdict;
    return {
      waitingFor: `${verdict.waitingFor ? `${verdict.waitingFor}; ` : ''}not all matches are known: ${gap}`,
    };
  }

  async #stillHolds({ matches: [only, ...others] }: Look): Promise<boolean> {
    if (only?.exported && others.length === 0) return true;
    if (!only?.widget || !only.visible || others.length > 0) return false;
    return this.watch.confirmsItself || only.widget.isUnchanged(this.#details.includes('text'));
  }
}

async function logNearMisses(target: Target, progress: Progress): Promise<void> {
  const details: Detail[] = [...detailsOf(target.query), 'hidden', 'text', 'labels', 'placeholder', 'description'];
  const { top } = await look(target, { details, fresh: true });
  for (const line of explainAbsence(target.query, top)) progress.log(line);
  const { failing, from } = failingStep(target.query, top);
  for (const [name, image] of Object.entries(failing?.illustrate?.(from) ?? {}))
    await target.scope.context.host.attach(name, encodePng(image));
}

/** Resolves to the first value that `judge` gives for a tree which is current and complete. */
export async function watchUntil<T>(target: Target, progress: Progress, watch: Watch<T>): Promise<T> {
  const { changes } = target.scope.context;
  const watcher = new Watcher(target, watch, progress);
  let openedAt = performance.now();
  let extraLooks = 0;
  for (let attempts = 0; ; attempts++) {
    const [beats, start] = [changes.beats, performance.now()];
    // Only a look that began after the app's end is the last word.
    const end = target.scope.describeEnd();
    const verdict = await watcher.attempt().catch((error): Verdict<T> => {
      if (error instanceof BusError && error.type === NO_REPLY) return { waitingFor: `the app gave ${error.message}` };
      if (error instanceof NoAnswer) return { waitingFor: error.message };
      throw error;
    });
    progress.throwIfAborted();
    if (verdict.waitingFor === undefined) return verdict.value;
    progress.log(verdict.waitingFor);
    if (end) throw new Error(end);
    // What was awaited may have come in time, while OCR was busy. The lines that it has read are not read again.
    const deservesMore = extraLooks === 0 ? watcher.isOutdated : watcher.isConfirming && extraLooks < AGREEING_LOOKS;
    if (progress.remaining <= 0 && deservesMore) {
      extraLooks++;
      continue;
    }
    if (progress.remaining <= 0) {
      if (watcher.foundNothing)
        await logNearMisses(target, progress).catch((error) => error instanceof NoAnswer || Promise.reject(error));
      throw progress.timeoutError();
    }
    if (target.door && Math.min(performance.now() - openedAt, progress.remaining) > REOPEN_INTERVAL) {
      await reopen(target, progress);
      openedAt = performance.now();
    }
    if (verdict.hasActed) continue;
    const interval = Math.min(POLL_INTERVALS[attempts] ?? 100, progress.remaining);
    // An app that never stops changing gets as much time to work as it spends on being read.
    if (attempts >= AGREEING_LOOKS) await sleep(Math.min(performance.now() - start, interval));
    await changes.after(beats, interval);
  }
}

/** Waits for the one element that a locator means, and until `obstacle` finds nothing wrong with it. */
export function waitForElement(
  target: Target,
  progress: Progress,
  options: Pick<Watch<unknown>, 'details' | 'confirmsItself' | 'meanwhile'> & {
    obstacle?(node: UiNode, view: View): string | undefined;
  } = {},
): Promise<UiNode> {
  let resolvedTo: string | undefined;
  progress.log(`waiting for ${codeOf(target.query)}`);
  return watchUntil<UiNode>(target, progress, {
    ...options,
    isStrict: true,
    judge(view) {
      const [node] = view.matches;
      if (!node) return { waitingFor: view.unseen.size > 0 ? 'no match so far' : 'element(s) not found' };
      if (resolvedTo !== describeNode(node)) {
        resolvedTo = describeNode(node);
        progress.log(
          `locator resolved to ${resolvedTo} in ${target.scope.tree ? 'the tray' : `the window "${node.window.title}"`}`,
        );
      }
      const obstacle = options.obstacle?.(node, view);
      return obstacle ? { waitingFor: obstacle } : { value: node };
    },
  });
}

/** All the matches as they are now. */
export function currentMatches(
  target: Target,
  progress: Progress,
  isStrict: boolean,
  details?: Detail[],
  inspect?: LookRequest['inspect'],
): Promise<UiNode[]> {
  return watchUntil(target, progress, {
    isStrict,
    details,
    inspect,
    judge({ matches, unseen, gaps }) {
      // Waiting brings the rest of a page, but not that of a list.
      const [, reason = gaps.doubt] = [...unseen].find(([node]) => node.unread?.unmade !== 'content') ?? [];
      if (reason && !(isStrict && matches.length > 0)) throw new Error(`Not all matches are known: ${reason}.`);
      return { value: matches };
    },
  });
}

export async function reopen({ door }: Target, progress: Progress): Promise<void> {
  await door?.close(progress);
  await door?.open(progress);
}

/** Closes what a failed operation has opened, if that can be done at once. The failure is what gets reported. */
export async function tidyUp(scope: Scope, close: (progress: Progress) => Promise<void>): Promise<void> {
  if (scope.windows().length > 0) await within(TIDY_LIMIT, close(new Progress(TIDY_LIMIT))).catch(() => {});
}

/** For what looks inside the element. */
export function withInnerDoor(target: Target): Target {
  return { ...target, door: target.innerDoor ?? target.door, innerDoor: undefined };
}

/** Runs an operation with the target's door open. `closesItself` is for one that activates the element. */
export async function behindDoor<T>(
  { scope, door }: Target,
  progress: Progress,
  body: () => Promise<T>,
  { closesItself = false, force = false } = {},
): Promise<T> {
  if (!door) return body();
  try {
    await door.open(progress, force);
    const result = await body();
    if (!closesItself) await door.close(progress);
    return result;
  } catch (error) {
    await tidyUp(scope, door.close);
    throw error;
  }
}
