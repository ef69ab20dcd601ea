// What stands behind a node, and can be asked after its snapshot was taken.

import type { FieldKeys } from './field-keys.js';
import type { Box, Point } from './geometry.js';
import type { MouseButton } from './input.js';
import type { CoverQuestion } from './page-questions.js';

/** The content of a text field, as it is now. The numbers are indexes into `text`. */
export interface Field {
  text: string;
  /** Of a field that has elements inside it: its text, with theirs in place of the marks that stand for them. */
  content?: string;
  caret: number;
  /** Of the selection. Both are the caret if nothing is selected. */
  start: number;
  end: number;
}

export type DateUnit = 'year' | 'month' | 'day' | 'hour' | 'hour12' | 'minute' | 'second' | 'period';

export type TableFormat = 'text/html' | 'text/rtf';

export interface RangeValue {
  value: number;
  minimum: number;
  maximum: number;
}

/** What a hit test has found in the page of an element, or in one around its frame. */
export interface PageHit {
  /** Names what lies over the element. */
  cover?: string;
  /** The tree may be wrong: a cover may have no node. If the page can answer this, its answer wins. */
  question?: CoverQuestion;
}

export interface NodePixels {
  /** Changes as the node is repainted. */
  stamp: string;
  /** The boxes of what may be lines of text in it, on the screen, from the top. */
  findInk(): Promise<Box[]>;
}

/** The live widget behind a node. */
export interface Widget {
  /** The same in every snapshot. */
  readonly key: string;
  /** The keys that expand and collapse an item of a tree. */
  readonly expandKeys: readonly [string, string];
  readonly fieldKeys: FieldKeys;
  /** The key that moves the focus on from a text view, where `requestFocus` cannot. Apps may bind it to something else. */
  readonly leaveKey?: string;
  /** Whether Control+Tab moves the focus from any widget to the next. */
  readonly tabsWithControl: boolean;
  /** Its toolkit lists accessibility actions that do nothing, and reports them as done. */
  readonly mayIgnoreActions: boolean;
  /** In which its app pastes a table without asking anything. */
  readonly tableFormat: TableFormat;
  /** When, by the desktop's clock, it was first seen with its present bounds. */
  readonly placedAt: number;
  /** Whether it was ever seen with other bounds. */
  readonly hasMoved: boolean;
  /** Reads it again, with its descendants if `deep`, and says whether the node still holds. */
  isUnchanged(deep: boolean): Promise<boolean>;
  isFocused(): Promise<boolean>;
  /** False where the toolkit has no way to be asked. */
  requestFocus(): Promise<boolean>;
  /** These three give undefined once the widget has gone. */
  readField(): Promise<Field | undefined>;
  readRange(): Promise<RangeValue | undefined>;
  readChecked(): Promise<boolean | 'mixed' | undefined>;
  /** The last state that its toolkit has announced since that time, by the desktop's clock. It may have gone since. */
  announcedChecked(since: number): boolean | undefined;
  /** Does nothing where the toolkit has no way to be asked. */
  setCaret(index: number): Promise<void>;
  /** Where its middle is on the screen now, or would be. Undefined if only a new snapshot can tell. */
  locate(): Promise<Point | undefined>;
  /** Where the character at that index of its text is on the screen, if the toolkit tells. */
  locateText(index: number): Promise<Box | undefined>;
  /** Runs its toolkit's own hit test at that point of the screen. Only for a node in a page. */
  hitTest(point: Point): Promise<PageHit[]>;
  /** Of a radio button: the same for all members of its group, if its toolkit tells. */
  readGroup(): Promise<string | undefined>;
  /** The whole rows of a table, or the children of any other list, also those that have no nodes. */
  countSelected?(): Promise<{ rows?: number; children?: number }>;
  /** Of a cell, as `cell` takes it. */
  readPlace(): Promise<[row: number, column: number] | undefined>;
  /** Of a cell in a spreadsheet, as far as its toolkit tells it, without the equals sign. */
  readFormulaStart(): Promise<string | undefined>;
  /** In the syntax of `press`. */
  readShortcut(): Promise<string | undefined>;
  /** The names of its accessibility actions. */
  actions(): Promise<string[]>;
  /** False if the app refuses. */
  doAction(index: number): Promise<boolean>;
}

/** What stands behind an entry of an exported menu, or a tray icon. */
export interface ExportedEntry extends Pick<Widget, 'key' | 'readChecked'> {
  /** What else a path may call it. */
  aliases?: string[];
  shortcut?: string;
  /** Why neither its state is known, nor how to run it. */
  problem?: string;
  /** Of one that has a menu. */
  open?(): Promise<void>;
  activate(button?: MouseButton): Promise<void>;
}
