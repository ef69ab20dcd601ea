// What stands behind a node, and can be asked after the tree was read. Each source has one kind of driver.

import type { FieldKeys } from './field-keys.js';
import type { Box, Point } from './geometry.js';
import type { HostCommand, MouseButton } from './input.js';
import type { CoverQuestion } from './page-questions.js';
import type { PageGuard, WidgetProbe } from './widget-probe.js';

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
  /** It has found the element itself, or a part of it. */
  isOwn?: boolean;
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

/** `compositor` is the source of a window that has no tree. */
export type Source = 'atspi' | 'gpui' | 'menus' | 'pixels' | 'compositor';

/** What not every source can give: a place on the screen; states such as enabled; the keyboard focus; a text selection. */
export type Feature = 'position' | 'states' | 'focus' | 'selection';

/** How the widgets of one toolkit take keys and commands. */
export interface Conventions {
  /** The keys that expand and collapse an item of a tree. */
  readonly expandKeys: readonly [string, string];
  readonly fieldKeys: FieldKeys;
  /** The key that moves the focus on from a text view, where `requestFocus` cannot. Apps may bind it to something else. */
  readonly leaveKey?: string;
  /** How to move the focus to a widget that `requestFocus` cannot give it to. */
  readonly focusBy: 'Tab' | 'Control+Tab' | 'clicks';
  /** The toolkit lists accessibility actions that do nothing, and reports them as done. */
  readonly mayIgnoreActions: boolean;
  /** Its fields drop typed characters beyond U+FFFF, and take them only by a paste. */
  readonly dropsAstralText?: boolean;
  /** Only the arrow keys move the focus among the parts of a date field. */
  readonly focusesWholeDates?: boolean;
  /** Its date and time fields are lines of text that take keys one section at a time, and no paste. */
  readonly hasDateSections?: boolean;
  /** The format in which the app pastes a table without asking anything. */
  readonly tableFormat: TableFormat;
  /** It ignores a wheel that tilts, and scrolls sideways by one that turns while Shift is held. */
  readonly scrollsSidewaysWithShift?: boolean;
  /** How many pixels one notch of the wheel scrolls a view of that length. It is needed where a widget has no position. */
  wheelStep?(viewLength: number): number;
}

/** A method gives undefined, or nothing, where the source does not report that or the element has gone. */
export interface Driver {
  readonly source: Source;
  /** The same in every read of the tree. Undefined for what has no identity, such as a text that OCR has found. */
  readonly key: string | undefined;
  /** There is a widget behind it, which can be read again and take the keyboard focus. */
  readonly isWidget: boolean;
  readonly conventions: Conventions;
  /** When, by the desktop's clock, it was first seen with its present bounds, and whether it was ever seen with others. */
  readonly placement?: { since: number; hasMoved: boolean };
  /** Of an entry of an exported menu, or a tray icon. Input reaches it only through this. */
  readonly exported?: ExportedEntry;
  /** Of a node that an embedded host has published. It takes commands through this, besides real input. */
  readonly host?: { send(command: HostCommand): Promise<unknown> };
  /** Of a widget that the probe in its app knows. */
  readonly probe?: WidgetProbe;
  /** The message for an action or an assertion that needs the feature, if the source lacks it. `subject` names the node. */
  whyLacks(feature: Feature, subject: string): string | undefined;
  /** Reads it again, with its descendants if `deep`, and says whether the node still holds. */
  isUnchanged(deep: boolean): Promise<boolean>;
  isFocused(): Promise<boolean>;
  /** False where the toolkit has no way to be asked. */
  requestFocus(): Promise<boolean>;
  readField(): Promise<Field | undefined>;
  readRange(): Promise<RangeValue | undefined>;
  readChecked(): Promise<boolean | 'mixed' | undefined>;
  /** The last state that its toolkit has announced since that time, by the desktop's clock. It may have gone since. */
  announcedChecked(since: number): boolean | undefined;
  setCaret(index: number): Promise<void>;
  /** Where its middle is on the screen now, or would be. Undefined if only a new read of the tree can tell. */
  locate(): Promise<Point | undefined>;
  /** Where the character at that index of its text is on the screen. */
  locateText(index: number): Promise<Box | undefined>;
  /** Runs its toolkit's own hit test at that point of the screen. Only for a node in a page. */
  hitTest(point: Point): Promise<PageHit[]>;
  /** Has its page verify the next click. Undefined unless the page is sure that it lies on top at that point. */
  guardPagePress?(point: Point): Promise<PageGuard | undefined>;
  /** Its accessibility attributes, as they are now. */
  readAttributes(): Promise<Record<string, string> | undefined>;
  /** Of a radio button: the same for all members of its group. */
  readGroup(): Promise<string | undefined>;
  /** The whole rows of a table, or the children of any other list, also those that have no nodes. */
  countSelected(): Promise<{ rows?: number; children?: number }>;
  /** Of a cell, as `cell` takes it. */
  readPlace(): Promise<[row: number, column: number] | undefined>;
  /** Of a cell in a spreadsheet, as far as its toolkit reports it, without the equals sign. */
  readFormulaStart(): Promise<string | undefined>;
  /** In the syntax of `press`. */
  readShortcut(): Promise<string | undefined>;
  /** The names of its accessibility actions. */
  actions(): Promise<string[]>;
  /** False if the app refuses. */
  doAction(index: number): Promise<boolean>;
  /** Where the wheel cannot be aimed, as its views have no nodes: asks its page to scroll to it. */
  reveal?(): Promise<void>;
  /** Where the node's exact text is drawn in only parts of its box: gives those parts. */
  readTextBoxes?(pixels: NodePixels): Promise<Box[]>;
  /** Of a window that may have the tree of another with its title and size. Settles that, if the window is active. */
  identify?(): Promise<void>;
}

/** An entry of an exported menu, or a tray icon. */
export interface ExportedEntry {
  /** What else a path may call it. */
  aliases?: string[];
  /** Why neither its state is known, nor how to run it. */
  problem?: string;
  /** Of one that has a menu. */
  open?(): Promise<void>;
  activate(button?: MouseButton): Promise<void>;
}
