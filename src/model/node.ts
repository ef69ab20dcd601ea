// The one model of an element, which everything above the sources works with. A node is what one read of the tree has
// found. It is read-only: only its source builds it, as a draft (see draft.ts).

import type { Detail } from './details.js';
import type { DateUnit, Driver } from './driver.js';
import type { Box, Point } from './geometry.js';
import type { Marks } from './marks.js';
import { FIELDS_OF_A_FORM, isTick, type Role } from './roles.js';
import type { SeatWindow } from './window.js';

/** What a source reports, or `unknown` where it does not. Compare it explicitly, since `unknown` is truthy. */
export type Fact<T> = T | 'unknown';

/** What an element is, and what it says. */
interface Content {
  readonly role: Role;
  /** What another toolkit would call it, such as `treeitem` for a cell that can be expanded. */
  readonly otherRoles: readonly Role[];
  readonly name: string;
  /** Its own text, without that of its children. A password has a bullet for each character. */
  readonly text: string;
  /** Of a label that has an id, and whose text has become that of the control around it. */
  readonly absorbedText?: string;
  /** Of a field or a range. */
  readonly value?: string;
  readonly description: string;
  readonly placeholder: string;
  /** Its name if it is a field, and the labels that the app has related to it. */
  readonly labels: readonly string[];
  /** Its name is not its text, but a label that the app has set: by aria-label, or for a switch. */
  readonly isNamedByLabel?: boolean;
  /** All that `getByTestId` finds it by. */
  readonly ids: readonly string[];
  /** Of a heading, or of an item in a tree. */
  readonly level?: number;
  readonly marks?: Marks;
  readonly multiline: boolean;
  readonly password: boolean;
  readonly isTerminal: boolean;
  readonly isRightToLeft: boolean;
  /** It draws content that its toolkit does not expose. */
  readonly isOpaque: boolean;
  /** The toolkit has given the very text that is drawn in its box. A name is no such thing: an app may set any. */
  readonly hasExactText?: boolean;
  readonly tray?: TrayFacts;
}

/**
 * An action takes an element whose state is unknown to be enabled and editable, and to be neither focused nor selected.
 * An assertion may not, and so reads these through states.ts.
 */
interface States {
  readonly visible: boolean;
  readonly enabled: Fact<boolean>;
  readonly editable: Fact<boolean>;
  readonly focused: Fact<boolean>;
  readonly modal: Fact<boolean>;
  readonly focusable: boolean;
  /** The app has marked its value as wrong. */
  readonly invalid?: boolean;
  readonly required?: boolean;
  /** These five are undefined where they do not apply. */
  readonly checked?: boolean | 'mixed';
  readonly pressed?: boolean | 'mixed';
  readonly expanded?: boolean;
  readonly selected?: Fact<boolean>;
  readonly selectable?: boolean;
}

/** Where an element is, on the screen and in its tree. */
interface Place {
  /** On the screen. Undefined if it is hidden, or if the toolkit does not report where it has been scrolled to. */
  readonly box?: Box;
  /** The box without its padding, where its toolkit reports that as the box, and a stored picture may be of that. */
  readonly contentBox?: Box;
  /** The part of the screen through which it can be seen. */
  readonly clip: Box;
  readonly window: SeatWindow;
  readonly surface: number;
  /** Among its siblings. Later ones are painted over earlier ones. */
  readonly paintOrder: number;
  readonly parent?: UiNode;
  /** In reading order. */
  readonly children: readonly UiNode[];
  readonly unread?: Unread;
  /** A dock that is hidden behind another tab. */
  readonly isParked?: boolean;
  /** Of a window: the title of the modal one that keeps input from it, or null if none does. Only the probe tells. */
  readonly blockedBy?: string | null;
  /** Of a window that has no tree, and will get none. */
  readonly isTreeless?: boolean;
  /** Of a window. It is among the children only where the desktop shows it in place of the window's own. */
  readonly exportedBar?: UiNode;
}

/** How an element takes input, where it differs from others of its role. */
interface InputTraits {
  /** For how many milliseconds after it has appeared it ignores clicks. */
  readonly clickDelay: number;
  /** A click does something only on its first line of text, as on an expander. */
  readonly reactsOnlyOnTitle?: boolean;
  /** Of a row or a cell that has a check box: where that is on the screen. */
  readonly checkBox?: Box;
  /** Of the part of a row that holds the arrow which expands it, if that has no node: where it is on the screen. */
  readonly arrowBox?: Box;
  /** Of a popup: its toolkit sends it all clicks, without a grab that the compositor knows of. */
  readonly grabsInput?: boolean;
  /** Of a menu item, where its toolkit reports that. */
  readonly opensMenu?: boolean;
  /** Of a menu item: the pointer opens its menu by resting on it, and a click would close that again. */
  readonly opensOnHover?: boolean;
  /** Of a date or time field that is one line of text: how it is written, as in `dd.MM.yyyy`. */
  readonly dateFormat?: string;
  /** It is built as a date picker of wxWidgets is, whose format nothing tells. */
  readonly mayBeDatePicker?: boolean;
  /** A window inside another, which a click on its title bar raises. */
  readonly isSubwindow?: boolean;
  /** Of a combo box whose list has no nodes. */
  readonly hidesChoices?: boolean;
}

/** What only the elements of a web page have. */
interface PageFacts {
  /** In a page, the order of nodes does not say which lies over which. */
  readonly isInPage: boolean;
  /** Its text runs on from that of the sibling before it. */
  readonly isInline: boolean;
  /** The text of a run. It stays if a cell or a button takes the run over. */
  readonly runText?: string;
  /** Of a run that may span several elements of its page. */
  readonly mayJoinElements?: boolean;
  /** Of a run that takes no room in its line. */
  readonly isOutOfFlow?: boolean;
  /** Of an element that only its page has reported. It is not among its parent's children. */
  readonly unlisted?: Unlisted;
  /** Of a date or time field: what each of the spin buttons inside it stands for. */
  readonly dateParts?: readonly DateUnit[];
}

/** What only tables and their parts have. */
interface TableFacts {
  /** Of a table that is asked for its cells: its size, and those that were asked for. */
  readonly grid?: { rows: number; columns: number; cells: ReadonlyMap<Detail, UiNode> };
  /** Of a cell in a spreadsheet, once someone has asked its driver. */
  readonly place?: [row: number, column: number];
  /** Of a cell in a page, where a cell is asked for by its place. */
  readonly span?: { rows: number; columns: number };
  /** Of a row in a virtualised table, if it is known. */
  readonly rowIndex?: number;
}

/** What hands has inferred and no source has reported. No assertion may pass on one of these. */
export interface Inferences {
  /**
   * Of a field that has no labels: the text that a user would take for one, and where that lies. With `isName` the two
   * share a row, and `getByRole` takes it for the name too.
   */
  readonly label?: { text: string; place: string; isName?: boolean };
  /** Its toolkit has no node for it, and its box is only the most that it may take. So it covers nothing by itself. */
  readonly box?: boolean;
  /** Its page may have folded it away, which is `possible` for all that is off the screen. If `likely`, it may have no size. */
  readonly collapse?: 'possible' | 'likely';
}

/** What its source leaves open, where the node still has the value that actions go by. A flag is true if that is unknown. */
export interface Unknowns {
  /** Whether it is on the screen at all, although `visible` is true. */
  readonly isDrawn?: boolean;
  /** Whether it is hidden or only scrolled away. `visible` is then false. */
  readonly isScrolledAway?: boolean;
  /** Whether its page or its app has folded it away. `visible` is true, but it may only be scrolled away or covered. */
  readonly isFolded?: boolean;
  /** Whether it shows where its box is, or is cut off or covered there. */
  readonly isExposed?: boolean;
  /** Whether it is painted in its box, where nothing else is known to lie, or is cut off. */
  readonly isPainted?: boolean;
  /** Where exactly it is: up to this far to the right of its box, and below it. */
  readonly drift?: Point;
  /** Whether it can be checked. It is not checked now. */
  readonly isCheckable?: boolean;
  /** Whether it can be expanded, and is. */
  readonly isExpanded?: boolean;
  /** Whether a check box is in its third state. */
  readonly isMixed?: boolean;
  /** Whether a text field shows its text or bullets. */
  readonly hidesText?: boolean;
  /** Which text is inside it. Its `text` is a name that its page has set. */
  readonly shownText?: boolean;
  /** Whether the `value` of a text area ends in one more line break. */
  readonly finalBreak?: boolean;
  /** Roles that it or a part of it may have, which its toolkit never gives: a label may hold a link, and a table has rows. */
  readonly roles?: readonly Role[];
}

export interface UiNode extends Content, States, Place, InputTraits, PageFacts, TableFacts {
  readonly inferred: Inferences;
  readonly unknown: Unknowns;
  /** Answers for the live element, on behalf of the source that has made the node. */
  readonly driver: Driver;
}

export interface TrayFacts {
  tooltip: string;
  status: 'active' | 'passive' | 'needs-attention';
}

/** Says that a node has descendants which are not in the snapshot. */
export interface Unread {
  reason: string;
  /** They can only be the rows, cells or items of a list or a table. */
  itemsOnly?: boolean;
  /**
   * They do not exist yet, or cannot be reached but by scrolling. A match among the others stands.
   * With `scrolled`, there may be none: the toolkit tells neither which of its parts scroll, nor what they have scrolled away.
   */
  deferred?: 'rows' | 'scrolled' | 'cells' | 'content' | 'tree';
  /** None of them comes before those that are in the snapshot. */
  startsAtTop?: boolean;
  /** Whether they lie to the left or to the right of those that are in the snapshot. */
  sideways?: 'also' | 'only';
  /** They may be widgets of any kind, unlike the rows of a list. */
  isMixed?: boolean;
  /** The bounds of the view are not known, so some of the node's children may lie outside it, and never move. */
  hasFixedRows?: boolean;
}

export function mayHaveScrolledAway(cause: string): Unread {
  return {
    reason: `${cause}; to ask only about what is on the screen, use toBeInViewport or filter({ inViewport: true })`,
    deferred: 'scrolled',
    itemsOnly: true,
  };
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

/** Tells an element from all others, and is the same for it in every read of the tree. */
export function keyOf(node: UiNode): string {
  return `${node.window.id} ${node.role} ${node.parent || node.tray ? node.driver.key : ''}`;
}

/** All that `getByLabel` finds it by. */
export function labelsOf({ labels, isInPage, inferred: { label } }: UiNode): readonly string[] {
  const texts = label ? [label.text] : labels;
  // A page's own labels are compared as Playwright does.
  return isInPage && !label ? texts : [...new Set([...texts, ...texts.map((text) => text.replace(/\s*[:：]$/, ''))])];
}

/** It was found by OCR or image search, and is not among its parent's children. */
export function isPixelMatch({ driver }: UiNode): boolean {
  return driver.source === 'pixels';
}

export function mayHoldLinks({ unknown }: UiNode): boolean {
  return unknown.roles?.includes('link') ?? false;
}

/** Parts of its text may do different things, and have no nodes: the elements in a run, or the links in a label or a document. */
export function hasUnreportedParts(node: UiNode): boolean {
  const isDocument = node.role === 'textbox' && node.multiline && node.editable === false && !node.isInPage;
  return node.mayJoinElements || mayHoldLinks(node) || isDocument;
}

/** It has more text than a click or a selection is mostly meant for. */
export function isDocumentText({ role, multiline, isInPage }: UiNode): boolean {
  return (role === 'textbox' && multiline) || (!isInPage && (role === 'paragraph' || role === 'heading') && multiline);
}

export function lacksLabel(node: UiNode): boolean {
  return (FIELDS_OF_A_FORM.has(node.role) || isTick(node)) && !labelsOf(node).some(Boolean);
}

export function isField(node: UiNode): boolean {
  return node.role === 'textbox' || node.role === 'spinbutton' || (node.role === 'combobox' && node.editable !== false);
}
