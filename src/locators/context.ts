import type { SourceLocation } from '../base/call-site.js';
import type { Progress } from '../base/progress.js';
import type { ChangeSignal } from '../base/pulse.js';
import type { Clipping, ClippingQuestion } from '../pages/clipping.js';
import type { PageTracer } from '../pages/connection.js';
import type { CoverQuestion } from '../pages/covers.js';
import type { ElementQuestion, PlaceQuestion } from '../pages/questions.js';
import type { PageText } from '../pages/texts.js';
import type { Activity } from '../seat/activity.js';
import type { Input } from '../seat/input.js';
import type { SeatWindow } from '../seat/protocol.js';
import type { Session } from '../seat/seat.js';
import type { Shell } from '../services/shell.js';
import type { EmbeddedTree } from '../tree/embedded/tree.js';
import type { MenuTree } from '../tree/menus/tree.js';
import type { Tree } from '../tree/node.js';
import type { OcrCache } from './eyes.js';
import type { Call, Observer } from './observer.js';
import type { Secrets } from './secrets.js';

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

/** What an app's web pages can tell beyond their tree. Each gives undefined if they cannot be asked. */
export interface PageQuestions {
  showsElement(question: ElementQuestion): Promise<boolean | undefined>;
  /** For each page and frame that shows and has that shape: its width, divided by its height. */
  listTexts(aspectRatio: number): Promise<PageText[][] | undefined>;
  /** The values of those that show. */
  readTextAreas(): Promise<string[] | undefined>;
  /** How many items of a list are selected, also among those that have no node. */
  countSelected(question: PlaceQuestion): Promise<number | undefined>;
  /** For each place of the question. */
  findClippings(question: ClippingQuestion): Promise<(Clipping | undefined)[]>;
  /** The value of that password field, from each frame that has one there. */
  readPasswords(question: PlaceQuestion): Promise<string[]>;
  /** The tag of what lies over an element, or '' if nothing does. Throws NoAnswer while its page is busy. */
  findCover(question: CoverQuestion): Promise<string | undefined>;
}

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
