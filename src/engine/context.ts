import type { SourceLocation } from '../base/call-site.js';
import type { ChangeSignal } from '../base/change-signal.js';
import type { Progress } from '../base/progress.js';
import type { Secrets } from '../model/secrets/secrets.js';
import type { Activity } from '../seat/activity.js';
import type { Input } from '../seat/input.js';
import type { Session } from '../session/session.js';
import type { Shell } from '../session/shell/shell.js';
import type { EmbeddedTree } from '../sources/gpui/tree.js';
import type { MenuTree } from '../sources/menus/tree.js';
import type { PageTracer } from '../sources/pages/connection.js';
import type { OcrCache } from '../sources/pixels/ocr-cache.js';
import type { Call, Observer } from './instrumentation.js';

export interface ReportedStep {
  title: string;
  /** What it acts on, such as a locator's code. */
  subject?: string;
  location?: SourceLocation;
}

/** Wraps each action, so that a runner can report it. */
export type StepRunner = <T>(step: ReportedStep, body: () => Promise<T>) => Promise<T>;

/** What the test runner adds to a desktop. */
export interface Host {
  /** What relative paths start from. */
  baseFolder: string;
  /** Of the test, for a person who watches. */
  title?: string;
  /** What a headed seat says while the person has it, if there is no test to continue. */
  labels?: { status: string; resume: string };
  runStep: StepRunner;
  /** Says why nothing goes on, and stops the test's clock until the result is called. */
  suspend(why: string): () => void;
  attach(name: string, png: Buffer): Promise<void>;
  /** Records that a locator has read the screen for want of a tree, that it counted as absent only because OCR did not
   * find it, or that the keys of its audit have changed it; or that an app went on running without its windows. */
  note(kind: 'pixels' | 'ocrAbsence' | 'auditChange' | 'lingering', subject: string): void;
}

/** What all that runs on one desktop shares. */
export interface Context {
  seat: Session;
  shell: Shell;
  tree: MenuTree;
  hosts: EmbeddedTree;
  ocr: OcrCache;
  input: Input;
  activity: Activity;
  /** Beats whenever there is a reason to look again. */
  changes: ChangeSignal;
  secrets: Secrets;
  /** The processes whose trees have had a window that is no dialog. */
  withMainWindow: Set<number>;
  /** Pairs of a dialog and a window that was seen to take input while the dialog was open. */
  seenUnblocked: Set<string>;
  /** The field that was last given a focus which its toolkit does not show, and `input.focusMoves` then. */
  hiddenFocus?: { key: string; focusMoves: number };
  /** The actions, reads and assertions that have not finished. */
  running: Set<Progress>;
  /** The errors that have been thrown at the user's code. */
  reported: WeakSet<Error>;
  /** The default for actions, in milliseconds. 0 means none. */
  timeout: number;
  host: Host;
  pageTracer?: PageTracer;
  /** For stepping. */
  beforeCall?(call: Call): Promise<void>;
  observers: Set<Observer>;
}
