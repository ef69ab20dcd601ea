// A node as its toolkit gives it, before it is repaired and placed on the screen.

import type { Detail } from '../../model/details.js';
import type { DateUnit } from '../../model/driver.js';
import type { Box, Point } from '../../model/geometry.js';
import type { Image } from '../../model/image/image.js';
import type { Marks } from '../../model/marks.js';
import type { Inferences, Unread } from '../../model/node.js';
import type { Role } from '../../model/roles.js';
import type { PlaceFacts, WidgetFacts } from '../probe/protocol.js';
import type { Accessible } from './accessible.js';
import type { States } from './constants.js';
import type { TableSize } from './table.js';

/** For a part of a window that has coordinates of its own: divide by `scale`, then add `x` and `y`. */
export interface Mapping extends Point {
  scale: number;
}

/** `away`: not on the screen, and the toolkit does not say whether it is hidden or scrolled out of view. */
export type Presence = 'shown' | 'hidden' | 'away';

export interface RawNode {
  object: Accessible;
  /** AT-SPI's name for it. */
  role: string;
  name: string;
  states: States;
  extents: Box;
  presence: Presence;
  /** That of its object, so that two reads differ if that does. */
  wasChecked?: boolean;
  /** What the probe knows of it. `widget` is left out where only what assistive technology gets is wanted. */
  place?: PlaceFacts;
  widget?: WidgetFacts;
  /** Of a frame whose toolkit needs it: what the window shows, with one pixel for each unit of its extents. */
  picture?: Image;
  /** A repair has made it, with the object of another node. */
  isSynthetic?: boolean;
  /** It is the root of a popup, and so needs a surface of its own. */
  isPopup: boolean;
  /** Its child is the plug of another tree. */
  isSocket?: boolean;
  isOpaque?: boolean;
  isParked?: boolean;
  isBoxGuessed?: boolean;
  /** See `isExposed`, `isPainted` and `drift` of Unknowns. */
  mayBeObscured?: boolean;
  mayBeCutOff?: boolean;
  drift?: Point;
  isStackPage?: boolean;
  /** See UiNode. */
  contentBox?: Box;
  mapping?: Mapping;
  /** These three are set by a browser's repair. See UiNode for the first two. */
  isInPage?: boolean;
  isInline?: boolean;
  isClipping?: boolean;
  isLoading?: boolean;
  collapse?: Inferences['collapse'];
  isFocusUnknown?: boolean;
  isEditableUnknown?: boolean;
  isEnabledUnknown?: boolean;
  /** The text before each child, and after the last. */
  runs?: ({ text: string; start: number; extents: Box } | undefined)[];
  choice?: string;
  /** Of a combo box, where its toolkit names only some so. */
  isNamedByChoice?: boolean;
  hidesChoices?: boolean;
  isExpander?: boolean;
  /** See UiNode. */
  arrowBox?: Box;
  /** Of a cell of GTK 3 that has neither text nor an image. */
  renderer?: 'toggle' | 'other';
  /** It is virtualised: its rows are created as they are scrolled to. */
  deferred?: Pick<Unread, 'startsAtTop' | 'sideways' | 'isMixed' | 'hasFixedRows'>;
  /** Of a node that stands for a view which has none. It tells the view from others that share their parent's object. */
  viewId?: string;
  date?: { units: DateUnit[]; value: string; isEditable?: boolean };
  /** See UiNode for these three. */
  dateFormat?: string;
  mayBeDatePicker?: boolean;
  isSubwindow?: boolean;
  /** See Field. */
  content?: string;
  mayLackFinalBreak?: boolean;
  isMultiline?: boolean;
  /** Of a run of text that has no object of its own: its offset in its element's text. */
  runStart?: number;
  isCanvas?: boolean;
  /** One that is disabled leaves its links and its legend enabled, and its browser disables the rest. */
  isFieldset?: boolean;
  /** It is not where its extents say: it has no size, or lies in an element that has none. */
  hasBorrowedBox?: boolean;
  /** What its page or its class calls it, where its toolkit says otherwise. */
  otherRole?: Role;
  /** What its page calls it, where that is yet another role. */
  pageRole?: Role;
  /** Of a check box or a radio button whose label has a node of its own. */
  hasLabelNode?: boolean;
  /** Of a control inside a canvas, which the page may or may not paint. */
  isCanvasFallback?: boolean;
  /** See UiNode for these three. */
  mayShowOtherText?: boolean;
  isOutOfFlow?: boolean;
  isNamedByLabel?: boolean;
  /** Where that is not its index among its siblings. */
  paintOrder?: number;
  span?: TableSize;
  rowIndex?: number;
  level?: number;
  grid?: TableSize & { cells: Map<Detail, Accessible> };
  /** The labels that it is related to. */
  labels: { object: Accessible; name: string }[];
  text?: string;
  number?: number;
  /** Of a progress bar whose `number` means nothing, where its states do not say so. */
  hasNoValue?: boolean;
  description?: string;
  /** It names a button that shows no text. */
  tooltip?: string;
  placeholder?: string;
  id?: string;
  marks?: Marks;
  parent?: RawNode;
  children: RawNode[];
  unread?: Unread;
}

export function flattenRaw(raw: RawNode, into: RawNode[] = []): RawNode[] {
  into.push(raw);
  for (const child of raw.children) flattenRaw(child, into);
  return into;
}

/** Forgets what can change in a node and its descendants. */
export function forgetSubtree(raw: RawNode): void {
  for (const each of flattenRaw(raw)) {
    forgetNode(each);
    each.object.forget('children');
  }
}

export function forgetNode(raw: RawNode): void {
  raw.object.forget(
    'role',
    'name',
    'states',
    'extents',
    'containsCentre',
    'text',
    'number',
    'description',
    'attributes',
    'widget',
  );
  for (const label of raw.labels) label.object.forget('name', 'text');
}

export function isProbed({ widget }: RawNode): boolean {
  return widget !== undefined;
}

export function isWithin({ parent }: RawNode, object: Accessible): boolean {
  return parent !== undefined && (parent.object === object || isWithin(parent, object));
}

export function rootOfRaw(raw: RawNode): RawNode {
  return raw.parent ? rootOfRaw(raw.parent) : raw;
}

export function hasFocusedNode(root: RawNode): boolean {
  return flattenRaw(root).some(({ states }) => states.has('focused'));
}

export function isInPage(raw: RawNode | undefined): boolean {
  return raw !== undefined && (raw.role === 'document_web' || isInPage(raw.parent));
}

/** The page that a tab shows, also for a node in one of its frames. */
export function outermostPage(raw: RawNode | undefined): RawNode | undefined {
  return raw && (outermostPage(raw.parent) ?? (raw.role === 'document_web' ? raw : undefined));
}

/** A node that the toolkit leaves out, made from the one that stands in for it. */
export function synthesizeNode(owner: RawNode, role: string, children: RawNode[], changes: Partial<RawNode>): RawNode {
  const { object, states, extents, parent, mapping } = owner;
  const shown = children.find((child) => child.presence !== 'hidden')?.presence ?? 'hidden';
  const presence = children.length > 0 ? shown : owner.presence;
  const made: RawNode = {
    object,
    states,
    extents,
    parent,
    mapping,
    role,
    name: '',
    labels: [],
    isPopup: false,
    isSynthetic: true,
    presence,
    children,
    ...changes,
  };
  for (const child of children) child.parent = made;
  return made;
}
