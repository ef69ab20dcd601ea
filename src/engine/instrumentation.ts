// The one way in which the test runner, traces and the inspector follow what happens on a desktop.

import type { CallSite } from '../base/call-site.js';
import type { Progress } from '../base/progress.js';
import type { Point } from '../model/geometry.js';
import type { UiNode } from '../model/node.js';
import type { WindowSet } from '../model/snapshot.js';
import type { Query } from '../selectors/query.js';

/** A public method or an assertion, as the user wrote it. */
export interface Call {
  /** Such as `locator.click`. */
  api: string;
  /** For reporters, such as `Click`. */
  title: string;
  /** What it acts on, such as a locator's code. */
  subject?: string;
  /** The locator's own, if it has one. */
  query?: Query;
  site: CallSite;
  /** What happens if the user takes over the seat in the middle of it. See takeover.ts. */
  onTakeover?: TakeoverPolicy;
}

export interface TreeRead {
  scope: WindowSet;
  roots: readonly UiNode[];
  /** The locator's match, if it has exactly one. */
  match?: UiNode;
  /** In milliseconds. */
  duration: number;
}

/**
 * `pixels`: a locator has read the screen for want of a tree. `ocrAbsence`: it counted as absent only because OCR did
 * not find it. `auditChange`: the keys of an audit have changed the app. `lingering`: an app runs on without windows.
 */
export type Remark = 'pixels' | 'ocrAbsence' | 'auditChange' | 'lingering';

/** Starts the report of such a crash on stderr, where there is no test to note it in. */
export const TEARDOWN_CRASH = 'hands: in teardown: ';

/** Starts the report of a crash on a shared desktop that no test has seen happen. It fails the run. */
export const LATE_FAULT = 'hands: between tests: ';

/** Each hook is optional, and none may reject. A call is known by its progress. */
export interface Observer {
  /** Whether a read of the tree should include texts that the call itself does not need. */
  readonly wantsText?: boolean;
  /** Comes before any other hook of a call, so that an observer which it adds sees all of that call. */
  onUse?(): void;
  /** Runs a public method, so that a runner can report it as a step. */
  wrapCall?<T>(call: Call, body: () => Promise<T>): Promise<T>;
  onCallStart?(progress: Progress, call: Call, scope: WindowSet): Promise<void>;
  onTreeRead?(progress: Progress, read: TreeRead): void;
  /** Input is about to go to the element. */
  onInput?(progress: Progress, node: UiNode, point?: Point): Promise<void>;
  onCallEnd?(progress: Progress, error?: Error): Promise<void>;
  /** Whole lines of an app's output, or without a stream, the news that it has ended. */
  onAppOutput?(app: string, text: string, stream?: 'stdout' | 'stderr'): void;
  /** Nothing goes on for that reason until the returned function is called. */
  onSuspend?(reason: string): () => void;
  /** A picture that explains a failure. */
  onAttachment?(name: string, png: Buffer): Promise<void>;
  onRemark?(kind: Remark, subject: string): void;
  /** An app has crashed after it was asked to end with its desktop. The first line of `report` says how. */
  onTeardownCrash?(app: string, report: string): Promise<void>;
}

/** Passes each event on to all observers. The time that they take does not count against a call's timeout. */
export class Instrumentation {
  readonly #observers = new Set<Observer>();

  add(observer: Observer): void {
    this.#observers.add(observer);
  }

  /** Returns whether it was there. */
  remove(observer: Observer): boolean {
    return this.#observers.delete(observer);
  }

  get wantsText(): boolean {
    return [...this.#observers].some(({ wantsText }) => wantsText);
  }

  wrapCall<T>(call: Call, body: () => Promise<T>): Promise<T> {
    this.#announceUse();
    const wrap = (inner: () => Promise<T>, observer: Observer) => (): Promise<T> =>
      observer.wrapCall?.(call, inner) ?? inner();
    return [...this.#observers].reduce(wrap, body)();
  }

  async callStarted(progress: Progress, call: Call, scope: WindowSet): Promise<void> {
    this.#announceUse();
    for (const observer of this.#observers)
      if (observer.onCallStart) await progress.whilePaused(async () => observer.onCallStart?.(progress, call, scope));
  }

  treeRead(progress: Progress, read: TreeRead): void {
    for (const observer of this.#observers) observer.onTreeRead?.(progress, read);
  }

  async beforeInput(progress: Progress, node: UiNode, point?: Point): Promise<void> {
    for (const observer of this.#observers)
      if (observer.onInput) await progress.whilePaused(async () => observer.onInput?.(progress, node, point));
  }

  async callEnded(progress: Progress, error?: Error): Promise<void> {
    for (const observer of this.#observers) await observer.onCallEnd?.(progress, error);
  }

  appOutput(app: string, text: string, stream?: 'stdout' | 'stderr'): void {
    for (const observer of this.#observers) observer.onAppOutput?.(app, text, stream);
  }

  /** Returns the function that ends the suspension. */
  suspend(reason: string): () => void {
    const resumers = [...this.#observers].map((observer) => observer.onSuspend?.(reason));
    return () => {
      for (const resume of resumers) resume?.();
    };
  }

  async attach(name: string, png: Buffer): Promise<void> {
    for (const observer of this.#observers) await observer.onAttachment?.(name, png);
  }

  async crashedInTeardown(app: string, report: string): Promise<void> {
    for (const observer of this.#observers) await observer.onTeardownCrash?.(app, report);
  }

  remark(kind: Remark, subject: string): void {
    for (const observer of this.#observers) observer.onRemark?.(kind, subject);
  }

  #announceUse(): void {
    for (const observer of this.#observers) observer.onUse?.();
  }
}

/**
 * `repeat`: the call has the same result however much of it was done before, so it starts again.
 * `continue`: it sends no input and could not be started again, so it is not interrupted.
 * Any other call starts again only if none of its input has been delivered.
 */
export type TakeoverPolicy = 'repeat' | 'continue';
