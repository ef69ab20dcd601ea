// What an operation acts on.

import type { Progress } from '../base/progress.js';
import { keyOf, type UiNode } from '../model/node.js';
import type { PageQuestions } from '../model/page-questions.js';
import type { WindowSet } from '../model/snapshot.js';
import { type Query, step } from '../selectors/query.js';
import type { Health, Ports } from './ports.js';

/** Deals with what an app shows unasked, such as a tip of the day, on behalf of a call that is waiting. */
export interface Interruptions {
  handle(progress: Progress): Promise<void>;
}

/** The windows that something acts on, and the health of the processes behind them. */
export interface Scope extends Health, WindowSet {
  readonly ports: Ports;

  /** Its app is one that hands has not started. */
  readonly isAttached?: boolean;
  /** Before each call. */
  prepare?(): Promise<void>;
  readonly pages?: PageQuestions;
  readonly interruptions?: Interruptions;

  /** Says so if the app has exited cleanly. */
  describeEnd(): string | undefined;
}

/** A locator's meaning: what to look for, and where. */
export interface Target {
  scope: Scope;
  query: Query;
  /** What the user has called it, for the titles of steps. */
  description?: string;
  /** Its matches are all the windows of an app, which count as one subject. */
  isApp?: boolean;
  /** What has to be opened for the element to exist, and closed after it. */
  menuPath?: MenuPath;
  /** The one for a search inside the element, which opens its own menu too. */
  submenuPath?: MenuPath;
}

export interface MenuPath {
  open(progress: Progress, force?: boolean): Promise<void>;
  close(progress: Progress): Promise<void>;
}

/** The element that the target has found, whatever an action goes on to change of it. */
export function sameWidget({ scope, query }: Target, node: UiNode): Target {
  return { scope, query: [step('sameElement', keyOf(node), node.role, query)] };
}
