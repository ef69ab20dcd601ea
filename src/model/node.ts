// The one model of a widget that everything above the tree sources works with.

import type { Box } from './geometry.js';
import type { HostCommand } from './input.js';
import type { Marks } from './marks.js';
import type { Role } from './roles.js';
import type { Detail } from './snapshot.js';
import type { DateUnit, ExportedEntry, NodePixels, Widget } from './widget.js';
import type { SeatWindow } from './window.js';

export interface TrayFacts {
  tooltip: string;
  status: 'active' | 'passive' | 'needs-attention';
}

/** Says that a node has descendants which are not in the snapshot. */
export interface Unread {
  reason: string;
  /** They can only be the rows, cells or items of a list or a table. */
  itemsOnly?: boolean;
  /** They do not exist yet, or cannot be reached but by scrolling. A match among the others stands. */
  deferred?: 'rows' | 'cells' | 'content' | 'tree';
  /** None of them comes before those that are in the snapshot. */
  startsAtTop?: boolean;
}

/** Where the text node of a page lies by which an element was found. */
export interface Unlisted {
  run: UiNode;
  /** Of its first letter, in the run and on the screen. */
  index: number;
  letter?: Box;
  firstText: string;
  firstLine: Box;
}

/** `mixed` is the third state of a check box. */
export type StateName = 'enabled' | 'editable' | 'focused' | 'mixed' | 'selected' | 'visible';

export interface UiNode {
  role: Role;
  /** What another toolkit would call it, such as `treeitem` for a cell that can be expanded. */
  otherRoles: Role[];
  name: string;
  /** Its own text, without that of its children. A password has a bullet for each character. */
  text: string;
  /** Of a field or a range. */
  value?: string;
  description: string;
  placeholder: string;
  /** Its name if it is a field, and the labels that the app has related to it. */
  labels: string[];
  /** Its name is not its text, but a label that the app has set: by aria-label, or for a switch. */
  isNamedByLabel?: boolean;
  /** Of a field that has no labels: the text that a person would take for one, and where that is. It is a guess. */
  layoutLabel?: { text: string; place: string };
  /** All that `getByTestId` finds it by. */
  ids: string[];

  visible: boolean;
  /** The toolkit does not tell whether it is hidden or only scrolled away. `visible` is then false. */
  mayBeVisible: boolean;
  enabled: boolean;
  focused: boolean;
  focusable: boolean;
  /** Of an item that a person can choose. */
  selectable?: boolean;
  editable: boolean;
  /** The app has marked its value as wrong. */
  invalid?: boolean;
  required?: boolean;
  marks?: Marks;
  multiline: boolean;
  password: boolean;
  /** Of a text field whose toolkit does not tell whether it shows its text or bullets. */
  mayHideText?: boolean;
  /** The text of a run in a page. It stays if a cell or a button takes the run over. */
  runText?: string;
  /** Of a run that may span several elements of its page. */
  mayJoinElements?: boolean;
  /** Of an element that only its page has told of. It is not among its parent's children. */
  unlisted?: Unlisted;
  /** Its toolkit has no node for it, and its box is only the most that it may take. So it covers nothing by itself. */
  isBoxGuessed?: boolean;
  /** A dock that is hidden behind another tab. */
  isParked?: boolean;
  /** It draws content of which the toolkit tells nothing. */
  isOpaque: boolean;
  /** The toolkit has given the very text that is drawn in its box. A name is no such thing: an app may set any. */
  hasExactText?: boolean;
  /** Where that may hold only for parts of its box: gives those parts. */
  readTextBoxes?(pixels: NodePixels): Promise<Box[]>;
  /** Its `text` is a name that its page has set, and its browser does not tell what text is inside it. */
  mayShowOtherText?: boolean;
  /** Of a text area whose browser does not tell whether `value` ends in one more line break. */
  mayLackFinalBreak?: boolean;
  /** Of a window that may have the tree of a twin, with the same title and size. Settles that, if the window is active. */
  identify?(): Promise<void>;
  /** Of a combo box whose list has no nodes. */
  hidesChoices?: boolean;
  /** For how many milliseconds after it has appeared it ignores clicks. */
  clickDelay: number;
  /** Of a web page, where the order of nodes does not say which lies over which. */
  isInPage: boolean;
  /** Its text runs on from that of the sibling before it. */
  isInline: boolean;
  /** Of a run of text that takes no room in its line. */
  isOutOfFlow?: boolean;
  isTerminal: boolean;
  isRightToLeft: boolean;
  /** `unknown` for a dialog whose toolkit does not say. */
  modal: boolean | 'unknown';
  /** A click does something only on its first line of text, as on an expander. */
  reactsOnlyOnTitle?: boolean;
  /** It is not checked, and its toolkit does not tell whether it can be. */
  mayNotBeCheckable?: boolean;
  /** The states that its toolkit does not tell. Actions go by the usual values in their fields, but no assertion may. */
  unknownStates?: StateName[];
  /** Roles that it or a part of it may have, which its toolkit never gives: a label may hold a link, and a table has rows. */
  unreportedRoles?: Role[];
  /** Of a popup: its toolkit sends it all clicks, without a grab that the compositor knows of. */
  grabsInput?: boolean;
  /** Of a menu item, where its toolkit tells. */
  opensMenu?: boolean;
  /** Its browser says that no part of it shows, whatever its box and its clip suggest. */
  isCutOff?: boolean;
  /** Its page may have folded it away, which is `possible` for all that is not on the screen. If `likely`, it may have no size. */
  collapse?: 'possible' | 'likely';
  /** These four are undefined where they do not apply. */
  checked?: boolean | 'mixed';
  pressed?: boolean | 'mixed';
  expanded?: boolean;
  selected?: boolean;

  /** On the screen. Undefined if it is hidden, or if the toolkit does not say where it has been scrolled to. */
  box?: Box;
  /** The part of the screen through which it can be seen. */
  clip: Box;
  window: SeatWindow;
  surface: number;
  /** Among its siblings. Later ones are painted over earlier ones. */
  paintOrder: number;

  parent?: UiNode;
  /** In reading order. */
  children: UiNode[];
  unread?: Unread;
  /** Of a table that is asked for its cells: its size, and those that were asked for. */
  grid?: { rows: number; columns: number; cells: Map<Detail, UiNode> };
  /** Of a cell in a spreadsheet, once someone has asked its widget. */
  place?: [row: number, column: number];
  /** Of a cell in a page, where a cell is asked for by its place. */
  span?: { rows: number; columns: number };
  /** Of a row in a table that has not made them all, if it is known. */
  rowIndex?: number;
  /** Of a date or time field in a page: what each of the spin buttons inside it stands for. */
  dateParts?: DateUnit[];
  /** Of a heading. */
  level?: number;
  /** Of a window that has no tree, and will get none. */
  isTreeless?: boolean;
  /** Of an element that was found by its pixels. It is not among its parent's children. */
  pixelMatch?: Pick<Widget, 'isUnchanged'>;
  exported?: ExportedEntry;
  /** Of a node that an embedded host has published. */
  hosted?: { send(command: HostCommand): Promise<unknown> };
  /** Of a window. It is among the children only where the desktop shows it in place of the window's own. */
  exportedBar?: UiNode;
  tray?: TrayFacts;
  /** Undefined for what is sighted or exported, and for a window whose tree is late or missing. */
  widget?: Widget;
}

export function blankNode(role: Role, window: SeatWindow, surface: number, clip: Box): UiNode {
  return {
    role,
    otherRoles: [],
    name: '',
    text: '',
    description: '',
    placeholder: '',
    labels: [],
    ids: [],
    visible: true,
    mayBeVisible: false,
    enabled: true,
    focused: false,
    focusable: false,
    editable: false,
    multiline: false,
    password: false,
    isOpaque: false,
    clickDelay: 0,
    isInPage: false,
    isInline: false,
    isTerminal: false,
    isRightToLeft: false,
    modal: false,
    clip,
    window,
    surface,
    paintOrder: 0,
    children: [],
  };
}

/** All that `getByLabel` finds it by. */
export function labelsOf({ labels, layoutLabel }: UiNode): string[] {
  return layoutLabel ? [layoutLabel.text, layoutLabel.text.replace(/\s*[:：]$/, '')] : labels;
}

export function mayHoldLinks({ unreportedRoles }: UiNode): boolean {
  return unreportedRoles?.includes('link') ?? false;
}

/** Parts of its text may do different things, and have no nodes: the elements in a run, or the links in a label or a document. */
export function hasUnreportedParts(node: UiNode): boolean {
  const isDocument = node.role === 'textbox' && node.multiline && !node.editable && !node.isInPage;
  return node.mayJoinElements || mayHoldLinks(node) || isDocument;
}

export function isUnknown({ unknownStates }: UiNode, state: StateName): boolean {
  return unknownStates?.includes(state) ?? false;
}

/** Tells an element from all others, and is the same for it in every read of the tree. */
export function keyOf(node: UiNode): string {
  return `${node.window.id} ${node.role} ${node.parent || node.tray ? (node.exported ?? node.widget)?.key : ''}`;
}
