import { USUAL_CONVENTIONS } from '../../../model/base-driver.js';
import type { Detail } from '../../../model/details.js';
import type { Conventions } from '../../../model/driver.js';
import type { FieldKeys } from '../../../model/field-keys.js';
import { type Box, isEmpty, type Point, type Size, sameSize, subtract } from '../../../model/geometry.js';
import type { Role } from '../../../model/roles.js';
import type { SeatSurface, SeatWindow } from '../../../model/window.js';
import type { WheelStyle } from '../../../seat/input.js';
import type { Accessible } from '../accessible.js';
import { COORDINATES, LINE_QUERIES, RELATIONS } from '../constants.js';
import { ariaRole } from '../roles.js';
import { flattenRaw, type Presence, type RawNode } from '../walk.js';

/** Larger extents are not real: toolkits report uninitialised memory for some hidden widgets. */
const MAX_SIDE = 10_000_000;

/** GTK's file chooser enables its default button this long after the last change of the name (LOCATION_CHANGED_TIMEOUT). */
export const GTK_FILE_NAME_DELAY = 150;

/**
 * A window of GTK runs its accelerators before a field sees the key, and many apps have some on Control+A and Control+V.
 * The second is there to paste into the app's text view, which may take a paste in no other way.
 */
export const GTK_FIELD_KEYS: FieldKeys = {
  singleLine: { selectAll: ['Home', 'Shift+End'], paste: 'Shift+Insert', end: 'Control+End' },
  multiline: { selectAll: ['Control+Home', 'Control+Shift+End'], paste: 'Control+V', end: 'Control+End' },
};

export interface Classification {
  presence: Presence;
  isPopup?: boolean;
  /** See UiNode. */
  isOpaque?: boolean;
  /** See UiNode. */
  isParked?: boolean;
  /** In place of those that it reports. */
  extents?: Box;
  mapping?: Mapping;
  /** It is left out of the tree, also where hidden nodes are wanted. */
  isIgnored?: boolean;
}

/** For a part of a window that has coordinates of its own: divide by `scale`, then add `x` and `y`. */
export interface Mapping extends Point {
  scale: number;
}

export function mapBox(box: Box, mapping: Mapping | undefined): Box {
  if (!mapping) return box;
  const edge = (at: number, axis: 'x' | 'y'): number => Math.round(at / mapping.scale + mapping[axis]);
  const [x, y] = [edge(box.x, 'x'), edge(box.y, 'y')];
  return { x, y, width: edge(box.x + box.width, 'x') - x, height: edge(box.y + box.height, 'y') - y };
}

/** From the extents of characters in that node to the coordinates of its own extents. */
export async function mapTextBox(raw: RawNode, extents: Promise<Box>): Promise<Box> {
  return mapBox(...(await Promise.all([extents, raw.object.app.toolkit.textMapping(raw)])));
}

/** A surface, and what to add to a node's extents there to get its place on the screen. */
export interface Placement {
  surface: SeatSurface;
  offset: Point;
}

/** How many lines of a text area are scrolled out of view. */
export interface ScrolledLines {
  above: number;
  below: number;
}

/** The states that a toolkit may not report. `mixed` is the third state of a check box. */
export type StateName = 'enabled' | 'editable' | 'focused' | 'mixed' | 'selected' | 'visible';

/** All that differs between toolkits. */
export interface Toolkit extends Conventions {
  readonly name: string;
  /** The coordinate type to ask for extents in. */
  readonly coordinates: number;
  /** The offset that stands for the end of a text. */
  readonly textEnd: number;
  /** Its events name the objects that changed. Otherwise any sign of activity voids the whole cache. */
  readonly announcesChanges: boolean;
  /** A widget without an id then has none because the app gave it none. */
  readonly exposesIds: boolean;
  /** It gives a modal dialog the state MODAL. */
  readonly exposesModality: boolean;
  /** It offers each key to the AT-SPI registry, and handles it only when the answer comes. */
  readonly relaysKeys: boolean;
  /** Its names already take in the labels that a widget is related to. */
  readonly computesNames: boolean;
  /** A combo box has its current choice for a name. */
  readonly namesCombosByChoice: boolean;
  /** Other processes handle its input, and then tell it what has changed. */
  readonly hasPageProcesses: boolean;
  /** It drops keys for characters beyond U+FFFF, but takes them by their codes. */
  readonly dropsAstralKeys: boolean;
  /** Every field that hides its text has the role of a password. */
  readonly marksPasswords: boolean;
  /** An app can give itself a scale on Wayland too, as any can on X11. */
  readonly zoomsOnWayland: boolean;
  /** Every label has the Text interface, which need not be asked for. */
  readonly labelsHaveText: boolean;

  readonly wheelStyle: WheelStyle;
  /** Its offsets into a text count UTF-16 units, not characters. */
  readonly countsUtf16: boolean;

  classify(raw: RawNode): Classification | Promise<Classification>;
  /** Reads what else there is to know of a node, once its children have been read. */
  inspect?(raw: RawNode, details: ReadonlySet<Detail>): Promise<void>;
  /** Makes the app bring its tree up to date. */
  flush?(frames: Accessible[]): Promise<void>;
  /** What to multiply extents by to get the coordinates of a page's hit test. */
  hitTestScale?(page: RawNode): Promise<number>;
  /** A hit test on this node may give one of its ancestors. */
  evadesHitTests?(raw: RawNode): boolean;
  /** Its hit test goes through an element that has no node, and gives what lies under that. */
  hitTestSkipsHidden?: boolean;
  /** For the extents of its characters. */
  textMapping(raw: RawNode): Promise<Mapping | undefined> | Mapping | undefined;
  /** Where a run of text in a page is drawn, in the coordinates of its extents. */
  textBoxes?(run: RawNode, stamp: string): Promise<Box[]>;
  /** Whether an app may paint in the space that the text of this widget leaves. */
  paintsBesideText(raw: RawNode): boolean;
  lineQuery: { method: string; unit: number };
  /** Whether the extents of its characters take in its alignment and its scrolling. */
  placesCharacters(raw: RawNode): boolean;
  /** Whether the extents that it gives for that character are not where it is drawn. */
  misplacesCharacter?(object: Accessible, offset: number): Promise<boolean>;
  /** For a text area that misplaces its characters. */
  scrolledLines?(raw: RawNode): Promise<ScrolledLines | undefined>;
  /** The text of a node whose name or roles cannot be told without it. */
  namingText?(raw: RawNode): Promise<string | undefined> | undefined;
  /** What a combo box shows, where neither its name nor its children say so. */
  choice?(combo: Accessible): Promise<string | undefined>;
  /** See UiNode. */
  clickDelay?(raw: RawNode): number;
  cleanText?(text: string): string;
  /** Gives the value of a range with the digits that `number` has lost. */
  refineNumber?(range: Accessible, number: number): Promise<number>;
  /** See `content` of Field. */
  expandText?(field: Accessible, text: string): Promise<string>;
  /** Of a button, a menu item or a cell that is not checked now. Undefined where the toolkit does not tell. */
  isCheckable(raw: RawNode): boolean | undefined;
  /** See UiNode for these five. */
  reactsOnlyOnTitle?(raw: RawNode): boolean;
  grabsInput?(popup: RawNode): boolean;
  unknownStates?(raw: RawNode): StateName[];
  opensMenu?(item: RawNode): boolean;
  unreportedRoles?(raw: RawNode): Role[];
  /** Whether keys go to it or to one of its descendants. It has just been read. */
  holdsFocus(raw: RawNode): boolean | Promise<boolean>;
  /** Gives the true offsets of a selection's two ends. */
  repairSelection?(ends: number[], text: string, caret: number): number[];
  /** True if it cannot have children, which saves asking. */
  isLeaf?(raw: RawNode): boolean;
  /** Corrects the shape of a subtree, or its extents, once it has been read. */
  repair(root: RawNode, window: SeatWindow): RawNode;
  /** The part of a toplevel surface that a frame's extents cover. */
  frameBox(surface: SeatSurface): Box;
  /** Picks the surface of a popup's root from those that are not yet taken. */
  placePopup(raw: RawNode, free: SeatSurface[]): Placement | undefined;
  /** The height of the arrows that lie over the ends of a popup whose content scrolls. */
  readonly scrollArrowHeight: number;
  /** Whether its descendants show only within its own extents. */
  clips(raw: RawNode): boolean;
  role(raw: RawNode): Role;
  /** The name as a person would read it. `content` is the text of the labels inside it. */
  cleanName(raw: RawNode, content: string[]): string;
  isSplash(frame: Accessible): Promise<boolean>;
  /** A cell's row and column. */
  position(cell: Accessible): Promise<number[] | undefined>;
  formulaStart?(cell: Accessible): Promise<string | undefined>;
  /** See `readGroup` of Driver. */
  radioGroup(radio: RawNode): Promise<string | undefined>;
  id(object: Accessible): Promise<string>;
  ids(id: string): string[];
  placeholder(object: Accessible): Promise<string>;
  /** For how many milliseconds after a key a window with this kind of frame ignores Enter. */
  enterDelay(frameRole: string): number;
  requestFocus(raw: RawNode): Promise<boolean>;
}

export function hasSize(extents: Box): boolean {
  return !isEmpty(extents) && extents.width < MAX_SIDE && extents.height < MAX_SIDE;
}

/** For sizes that were rounded apart from each other. */
export function isAboutSameSize(a: Size, b: Size): boolean {
  return Math.abs(a.width - b.width) <= 2 && Math.abs(a.height - b.height) <= 2;
}

/** Whether a frame or a popup has the size of that part of a surface. */
export function fills({ object, extents }: RawNode, box: Size): boolean {
  return object.app.zoom === 1 ? sameSize(extents, box) : isAboutSameSize(extents, box);
}

export function hasFocusedNode(root: RawNode): boolean {
  return flattenRaw(root).some(({ states }) => states.has('focused'));
}

/** Puts the corner of `extents` on that of `box`. */
export function anchor(surface: SeatSurface, box: Point, extents: Point): Placement {
  return { surface, offset: subtract(box, extents) };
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
    presence,
    children,
    ...changes,
  };
  for (const child of children) child.parent = made;
  return made;
}

/** What the AT-SPI specification leads one to expect. Each toolkit's file says where it departs from this. */
export function plainToolkit(name: string): Toolkit {
  return {
    name,
    coordinates: COORDINATES.window,
    textEnd: -1,
    announcesChanges: false,
    exposesIds: false,
    exposesModality: true,
    relaysKeys: false,
    computesNames: false,
    namesCombosByChoice: false,
    hasPageProcesses: false,
    dropsAstralKeys: false,
    countsUtf16: false,
    marksPasswords: true,
    placesCharacters: () => true,
    zoomsOnWayland: false,
    labelsHaveText: false,

    wheelStyle: 'plain',
    scrollArrowHeight: 0,
    ...USUAL_CONVENTIONS,
    classify: ({ states, extents }) => ({ presence: states.has('showing') && hasSize(extents) ? 'shown' : 'hidden' }),
    repair: (root) => root,
    frameBox: (surface) => surface.bounds,
    placePopup: () => undefined,
    clips: ({ role }) => role === 'scroll_pane' || role === 'viewport',
    role: ({ role }) => ariaRole(role),
    cleanName: (raw) => raw.name,
    isCheckable: ({ role }) => (/button/.test(role) ? role === 'toggle_button' : undefined),
    lineQuery: LINE_QUERIES.current,
    paintsBesideText: ({ role, states }) =>
      role === 'terminal' || (ariaRole(role) === 'textbox' && states.has('multiLine')),
    textMapping: ({ mapping }) => mapping,
    isSplash: async () => false,
    position: (cell) => cell.property('TableCell', 'Position'),
    async radioGroup({ object }) {
      const members = await object.related(RELATIONS.memberOf);
      return members.length > 0 ? [object, ...members].map(({ reference }) => reference.join('')).sort()[0] : undefined;
    },
    id: (object) => object.id(),
    ids: (id) => [id],
    enterDelay: () => 0,
    placeholder: async (object) => (await object.attributes())['placeholder-text'] ?? '',
    holdsFocus: hasFocusedNode,
    requestFocus: ({ object }) => object.call('Component', 'GrabFocus'),
  };
}
