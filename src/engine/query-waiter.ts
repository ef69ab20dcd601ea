// One attempt of a wait: reads the tree, judges the matches, and confirms the verdict.

import type { Clock } from '../base/clock.js';
import { HandsError } from '../base/errors.js';
import type { Progress } from '../base/progress.js';
import type { Detail } from '../model/details.js';
import type { Freshness } from '../model/snapshot.js';
import { flatten } from '../model/traversal.js';
import { detailsOf, isExhaustive } from '../selectors/evaluate.js';
import { strictModeViolation } from '../selectors/explain.js';
import { askForFinalBreak } from '../selectors/pages/text-areas.js';
import { askForText } from '../selectors/pixels/window-text.js';
import { printQuery } from '../selectors/print.js';
import { type QueryRead, type QueryResult, type ReadRequest, readQuery } from './read-query.js';
import type { Target } from './target.js';

/** While waiting, the cache is set aside this often, in case an event was missed. */
const FRESH_READ_INTERVAL = 100;

/** In a tree that changes during every read, a verdict counts once it has come out the same this many times. */
export const AGREEING_READS = 3;

/** What is merely late comes by the tree, so a wait for it does not start to read the screen until this has passed. */
const PAINT_DELAY = 250;

/** OCR of a screenful takes seconds. After this long, what it has read may be out of date. */
const SLOW_READING = 500;

const TREELESS_TIMEOUT = 5000;

/** The wanted result, or what stands in its way. */
export type Verdict<T> = { value: T; waitingFor?: undefined } | { waitingFor: string; hasActed?: boolean };

export interface WaitSpec<T> {
  /** Several matches are an error. */
  isStrict: boolean;
  details?: Detail[];
  /** Only what is on the screen matters. */
  ignoresUnseen?: boolean;
  /** The caller reads the match again itself before it acts. */
  confirmsItself?: boolean;
  /** The app's locator handlers run before each read. */
  handlesInterruptions?: boolean;
  expectsNone?: ReadRequest['expectsNone'];
  isAboutViewport?: ReadRequest['isAboutViewport'];
  inspect?: ReadRequest['inspect'];
  judge(view: QueryRead): Verdict<T>;
  /** Runs after each read that did not give the result. True if it has changed something. */
  meanwhile?(view: QueryResult): Promise<boolean>;
}

export class QueryWaiter<T> {
  /** How long the last attempt has spent on a read that was due only in case an event was missed. */
  recheckTime = 0;
  readonly #details: Detail[];
  readonly #clock: Clock;
  #lastFreshRead: number;
  #agreeingReads = 0;
  #lastCount = -1;
  readonly #logged = new Set<string>();
  #hopelessSince: number | undefined;
  #paintDueAt: number;
  /** The last read has found something in the pixels of a window that has a tree. */
  #hasPaintedMatch = false;
  /** The last attempt has spent long on OCR since it saw the app. */
  #isOutdated = false;
  #extraReads = 0;

  constructor(
    private readonly target: Target,
    private readonly spec: WaitSpec<T>,
    private readonly progress: Progress,
  ) {
    this.#clock = target.scope.ports.clock;
    this.#lastFreshRead = this.#clock.now();
    this.#paintDueAt = this.#clock.now() + PAINT_DELAY;
    this.#details = [...detailsOf(target.query), ...(spec.details ?? [])];
  }

  get foundNothing(): boolean {
    return this.#lastCount === 0;
  }

  /**
   * Whether the tree is to be read once more although the time is up. What was awaited may have come in time while OCR
   * was busy, and then needs reads that agree on it. The lines that OCR has read are not read again.
   */
  claimExtraRead(): boolean {
    const isConfirming = this.#agreeingReads > 0 && this.#extraReads < AGREEING_READS;
    return this.#extraReads++ === 0 ? this.#isOutdated : isConfirming;
  }

  async attempt(): Promise<Verdict<T>> {
    const { spec, target } = this;
    this.#isOutdated = false;
    this.recheckTime = 0;
    // Only a single match can be checked by reading it alone, so a cached read cannot settle an absence either.
    const isLikelyAbsent = spec.expectsNone && this.#lastCount < 1;
    const needsFresh = !spec.isStrict || isLikelyAbsent;
    const isFreshDue = this.#clock.now() - this.#lastFreshRead > FRESH_READ_INTERVAL;
    let seen = await this.#read(needsFresh ? 'fresh' : isExhaustive(target.query) ? 'tracked' : 'cached');
    if (this.#lacksCells(seen)) {
      this.#details.push('items');
      seen = await this.#read('fresh');
    }
    let verdict = this.#judge(seen);
    if (!seen.isFresh && (verdict.waitingFor === undefined ? !(await this.#stillHolds(seen)) : isFreshDue)) {
      const start = this.#clock.now();
      seen = await this.#read('fresh');
      if (verdict.waitingFor !== undefined) this.recheckTime = this.#clock.now() - start;
      verdict = this.#judge(seen);
    }
    const isPaintDue =
      verdict.waitingFor === undefined ||
      this.#hasPaintedMatch ||
      this.#clock.now() > this.#paintDueAt ||
      this.progress.remaining < PAINT_DELAY;
    if (seen.withPaint && isPaintDue) {
      seen = await this.#addPaint(seen);
      verdict = this.#judge(seen);
    }
    const agrees = verdict.waitingFor === undefined && seen.matches.length === this.#lastCount;
    this.#agreeingReads = verdict.waitingFor === undefined ? (agrees ? this.#agreeingReads : 0) + 1 : 0;
    this.#lastCount = seen.matches.length;
    this.#giveUpWithoutTree(seen);
    if (verdict.waitingFor !== undefined) return { ...verdict, hasActed: await spec.meanwhile?.(seen) };
    if (!seen.isSettled && this.#agreeingReads < AGREEING_READS) return { waitingFor: 'the tree is changing' };
    // A window goes a moment before the news that its app has crashed.
    await target.scope.confirm();
    if (this.#isAmbiguous(seen)) throw strictModeViolation(target.query, seen.matches, seen.top);
    if (seen.gaps.restsOnOcr || (seen.gaps.ocrMisses > 0 && seen.matches.length === 0)) {
      this.progress.log('the absence rests on OCR alone, which can miss text');
      target.scope.ports.instrumentation.remark('ocrAbsence', printQuery(target.query));
    }
    return verdict;
  }

  /** Another window may yet open, but a wait with no timeout of its own should not use up the test's for that. */
  #giveUpWithoutTree({ matches, unseen, top }: QueryRead): void {
    const blind = [...unseen].filter(([node]) => node.isTreeless);
    const isHopeless = matches.length === 0 && blind.length > 0 && blind.length === top.children.length;
    this.#hopelessSince = isHopeless ? (this.#hopelessSince ?? this.#clock.now()) : undefined;
    if (this.progress.timeout === 0 && this.#clock.now() - (this.#hopelessSince ?? Number.NaN) > TREELESS_TIMEOUT)
      throw new HandsError('unsupported', `Nothing can match: ${blind[0]?.[1]}.`);
  }

  async #addPaint(seen: QueryRead): Promise<QueryRead> {
    const start = this.#clock.now();
    let painted = (await seen.withPaint?.()) ?? seen;
    // The screen was captured after the tree was read, so what is new on it may be in the tree by now.
    if (painted.gaps.usesOcr && !this.#hasPaintedMatch) {
      const again = await this.#read('fresh');
      painted = (await again.withPaint?.()) ?? again;
    }
    this.#hasPaintedMatch = painted.gaps.usesOcr;
    this.#isOutdated = this.#clock.now() - start > SLOW_READING;
    // OCR gets no more than a quarter of a wait.
    this.#paintDueAt = start + 4 * (this.#clock.now() - start);
    this.#report(painted);
    return painted;
  }

  #report({ gaps: { notes, usesOcr } }: QueryRead): void {
    for (const note of notes) if (!this.#logged.has(note)) this.progress.log(note);
    for (const note of notes) this.#logged.add(note);
    if (usesOcr) this.target.scope.ports.instrumentation.remark('pixels', printQuery(this.target.query));
  }

  async #read(freshness: Freshness): Promise<QueryRead> {
    const start = this.#clock.now();
    const { spec, target } = this;
    const { instrumentation } = target.scope.ports;
    const seen = await readQuery(target, {
      details: instrumentation.wantsText ? [...this.#details, 'text'] : this.#details,
      freshness,
      expectsNone: spec.expectsNone,
      isAboutViewport: spec.isAboutViewport,
      inspect: (matches, gaps) => {
        for (const match of spec.details?.includes('text') && !target.isApp ? matches : []) {
          askForText(match, gaps);
          askForFinalBreak(match, gaps);
        }
        if (!spec.isStrict || matches.length <= 1) spec.inspect?.(matches, gaps);
      },
    });
    this.#report(seen);
    const [only, second] = seen.matches;
    const took = this.#clock.now() - start;
    const match = second ? undefined : only;
    instrumentation.treeRead(this.progress, { scope: target.scope, roots: seen.top.children, match, duration: took });
    // A large tree is not walked anew back to back.
    if (seen.isFresh || took > FRESH_READ_INTERVAL)
      this.#lastFreshRead = start + 2 * Math.max(0, took - FRESH_READ_INTERVAL);
    return seen;
  }

  /** The text of a long table needs its cells, which the locator itself did not. */
  #lacksCells({ matches }: QueryRead): boolean {
    const isWanted = this.spec.details?.includes('text') && !this.#details.includes('items');
    return isWanted === true && flatten(matches).some(({ unread }) => unread?.itemsOnly);
  }

  #isAmbiguous({ matches }: QueryRead): boolean {
    return this.spec.isStrict && matches.length > 1;
  }

  /** Ambiguity ends the wait as a result does, and is made sure of in the same way. */
  #judge(seen: QueryRead): Verdict<T> {
    if (this.#isAmbiguous(seen)) return { value: undefined as T };
    const verdict = this.spec.judge(seen);
    const isEnough = (this.spec.isStrict && seen.matches.length > 0) || this.spec.ignoresUnseen;
    // A match that counts for what it lacks does not stand against a doubt.
    const doubt = isEnough && !seen.gaps.restsOnAbsence ? undefined : seen.gaps.doubt;
    const [unseen] = isEnough ? [] : seen.unseen.values();
    const gap = seen.gaps.reason ?? unseen ?? doubt;
    if (!gap) return verdict;
    return {
      waitingFor: `${verdict.waitingFor ? `${verdict.waitingFor}; ` : ''}not all matches are known: ${gap}`,
    };
  }

  async #stillHolds({ matches: [only, ...others], gaps }: QueryRead): Promise<boolean> {
    if (gaps.restsOnAbsence) return false;
    if (only?.driver.exported && others.length === 0) return true;
    if (!only?.driver.isWidget || !only.visible || others.length > 0) return false;
    return this.spec.confirmsItself || only.driver.isUnchanged(this.#details.includes('text'));
  }
}
