// What an operation acts on.

import type { Progress } from '../base/progress.js';
import type { PageQuestions } from '../model/page-questions.js';
import type { Tree } from '../model/snapshot.js';
import type { SeatWindow } from '../model/window.js';
import type { Query } from '../selectors/query.js';
import type { Context } from './context.js';

/** The windows that something acts on, and the health of the processes behind them. */
export interface Scope {
  readonly context: Context;
  /** Of the tray, whose roots are its icons and no windows. */
  readonly tree?: Pick<Tree, 'read'>;
  /** Its app is one that hands has not started. */
  readonly isAttached?: boolean;
  /** Before each call. */
  prepare?(): Promise<void>;
  readonly pages?: PageQuestions;
  /** Oldest first. */
  windows(): SeatWindow[];
  /** Throws if an app has crashed. */
  check(): void;
  /** As `check`, but first waits for the status of a process that is only now dying. */
  confirm(): Promise<void>;
  /** Says so if the app has exited cleanly. */
  describeEnd(): string | undefined;
}

/** A locator's meaning: what to look for, and where. */
export interface Target {
  scope: Scope;
  query: Query;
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
