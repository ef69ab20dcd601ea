// All that differs between toolkits while an app runs. plain.ts has the defaults, and a module's `detect` overrides them.

import type { Detail } from '../../../model/details.js';
import type { Conventions, PageHit } from '../../../model/driver.js';
import type { Box } from '../../../model/geometry.js';
import type { Role } from '../../../model/roles.js';
import type { SeatSurface, SeatWindow } from '../../../model/window.js';
import type { WheelStyle } from '../../../seat/wheel.js';
import type { ProbeRequest, WidgetFacts } from '../../probe/protocol.js';
import type { Accessible, Dialect } from '../accessible.js';
import type { ProcessFacts } from '../app-link.js';
import type { States } from '../constants.js';
import type { Placement } from '../extents.js';
import type { Mapping, Presence, RawNode } from '../raw-node.js';

export interface Classification {
  presence: Presence;
  isPopup?: boolean;
  /** See UiNode. */
  isOpaque?: boolean;
  /** See UiNode. */
  isParked?: boolean;
  /** Its states do not tell. */
  isEnabledUnknown?: boolean;
  /** These take the place of what it reports. */
  extents?: Box;
  mapping?: Mapping;
  role?: string;
  name?: string;
  states?: States;
  /** It is left out of the tree, also where hidden nodes are wanted. */
  isIgnored?: boolean;
}

/** How many lines of a text area are scrolled out of view. */
export interface ScrolledLines {
  above: number;
  below: number;
}

/** The states that a toolkit may not report. `mixed` is the third state of a check box. */
export type StateName = 'enabled' | 'editable' | 'expanded' | 'focused' | 'mixed' | 'selected' | 'visible';

/** Corrects the shape of a subtree, or its extents, once it has been read. It works on a copy and makes no calls. */
export interface Repair {
  (root: RawNode, window: SeatWindow): RawNode;
  /**
   * Whether, in that window, it repairs a subtree in the same way whatever lies beside it. Only what has changed is then
   * laid out again. This belongs to the function, so a toolkit that builds on another does not inherit it with its own.
   */
  isLocal?(frame: RawNode): boolean;
}

/** How its tree is read, and what has to be corrected in it. */
export interface TreeQuirks {
  /** It shows web pages, which run in processes of their own. */
  readonly isBrowser: boolean;
  /** The toolkit of a node and all that is inside it, if that is another one. Its Application supplies this. */
  findGuest?(raw: RawNode): Promise<Toolkit | undefined> | undefined;
  /** For windows of another toolkit that its root does not list. `find` gives the one that an object lies in. */
  readonly strayFrames?: { find(shown: Accessible): Promise<Accessible | undefined>; toolkit: Toolkit };
  /** Gives the children of a node whose own list of them is wrong, and undefined for any other. */
  listChildren?(raw: RawNode): Promise<Accessible[]> | undefined;
  /** Decides whether a node is on the screen, from its role, name, states and extents. Its children are not read yet. */
  classify(raw: RawNode): Classification | Promise<Classification>;
  /** True if it cannot have children, which saves asking. */
  isLeaf?(raw: RawNode): boolean;
  /** True if its children have no place at the moment, and must not be asked for one. */
  hasUnplacedChildren?(raw: RawNode): boolean;
  /**
   * Reads what else there is to know of a node, once its children have been read. `toolkit` is the app's own, with
   * the overrides of any toolkit that builds on this one.
   */
  inspect?(raw: RawNode, details: ReadonlySet<Detail>, toolkit: Toolkit): Promise<void>;
  /** `repair` gets a frame with its `picture`. */
  readonly needsPicture?: boolean;
  readonly repair: Repair;
  /** Whether it marks that frame as a splash screen. */
  isSplash(frame: Accessible): Promise<boolean>;
  /** A cell's row and column. */
  position(cell: Accessible): Promise<number[] | undefined>;
}

/** How its nodes get their roles, names and ids. */
export interface NamingQuirks {
  /** Its names already take in the labels that a widget is related to. */
  readonly computesNames: boolean;
  /** A combo box has its current choice for a name. */
  namesComboByChoice(combo: RawNode): boolean;
  /** A widget without an id then has none because the app gave it none. */
  readonly exposesIds: boolean;
  /** The ARIA role of a repaired node. */
  role(raw: RawNode): Role;
  /** See `roles` of Unknowns. */
  unreportedRoles?(raw: RawNode): Role[];
  /** The name as a person would read it. `content` is the text of the labels inside it. */
  cleanName(raw: RawNode, content: string[]): string;
  /** The text of a node whose name or roles cannot be told without it. */
  namingText?(raw: RawNode): Promise<string | undefined> | undefined;
  placeholder(object: Accessible): Promise<string>;
  id(object: Accessible): Promise<string>;
  /** All that `getByTestId` finds a widget with that id by. */
  ids(id: string): string[];
}

/** Which states and values it reports, and how. */
export interface StateQuirks {
  /** It gives a modal dialog the state MODAL. */
  readonly exposesModality: boolean;
  /** Every field that hides its text has the role of a password. */
  readonly marksPasswords: boolean;
  /** The states that it does not report for this node. No assertion passes on those. */
  unknownStates?(raw: RawNode): StateName[];
  /** Of a button, a menu item or a cell that is not checked now. Undefined where the toolkit does not tell. */
  isCheckable(raw: RawNode): boolean | undefined;
  /** Of a menu item whose states do not say so. */
  opensMenu?(item: RawNode): boolean;
  /** What a combo box shows, where neither its name nor its children say so. */
  choice?(combo: Accessible): Promise<string | undefined>;
  /** See `readFormulaStart` of Driver. */
  formulaStart?(cell: Accessible): Promise<string | undefined>;
  /** See `readGroup` of Driver. */
  radioGroup(radio: RawNode): Promise<string | undefined>;
}

/** How its extents relate to the compositor's surfaces, and what lies at a point. */
export interface GeometryQuirks {
  /** An app can give itself a scale on Wayland too, as any can on X11. */
  readonly zoomsOnWayland: boolean;
  /** The height of the arrows that lie over the ends of a popup whose content scrolls. */
  readonly scrollArrowHeight: number;
  /** Its hit test goes through an element that has no node, and gives what lies under that. */
  readonly hitTestSkipsHidden?: boolean;
  /** The part of a toplevel surface that a frame's extents cover. */
  frameBox(surface: SeatSurface): Box;
  /** Picks the surface of a popup's root from those that are not yet taken. */
  placePopup(raw: RawNode, free: SeatSurface[]): Placement | undefined;
  /** Whether its descendants show only within its own extents. */
  clips(raw: RawNode): boolean;
  /** What to multiply extents by to get the coordinates of a page's hit test. */
  hitTestScale?(page: RawNode): Promise<number>;
  /** Its hit test gives the answer to the one before it, and starts a new one. */
  readonly hitTestLags?: boolean;
  /** Takes the place of a page's hit test that is of no use. */
  hitTest?(raw: RawNode): Promise<PageHit[]>;
  /** A view that scrolls may have no node, so that nothing tells where to turn the wheel. */
  readonly hidesScrollViews?: boolean;
  /** A hit test on this node may give one of its ancestors. */
  evadesHitTests?(raw: RawNode): boolean;
}

/** What it reports of a text, and of where that is drawn. */
export interface TextQuirks {
  /** See `content` of Field. */
  expandText?(field: Accessible, text: string): Promise<string>;
  /** Gives the true offsets of a selection's two ends. */
  repairSelection?(ends: number[], text: string, caret: number): number[];
  /** For the extents of its characters. */
  textMapping(raw: RawNode): Promise<Mapping | undefined> | Mapping | undefined;
  /** Where a run of text in a page is drawn, in the coordinates of its extents. */
  textBoxes?(run: RawNode): Promise<Box[]>;
  /** Whether an app may paint in the space that the text of this widget leaves. */
  paintsBesideText(raw: RawNode): boolean;
  /** Whether the extents of its characters take in its alignment and its scrolling. */
  placesCharacters(raw: RawNode): boolean;
  /** Whether the extents that it gives for that character are not where it is drawn. */
  misplacesCharacter?(object: Accessible, offset: number): Promise<boolean>;
  /** For a text area that misplaces its characters. */
  scrolledLines?(raw: RawNode): Promise<ScrolledLines | undefined>;
}

/** How its widgets take keys, clicks, the wheel and the focus. */
export interface InputConventions extends Conventions {
  /** It drops keys for characters beyond U+FFFF, but takes them by their codes. */
  readonly dropsAstralKeys: boolean;
  /** See InputQuirks. */
  readonly needsModifiersFirst?: boolean;
  readonly wheelStyle: WheelStyle;
  /** For how many milliseconds after a key a window with this kind of frame ignores Enter. */
  enterDelay(frameRole: string): number;
  /** See UiNode for these four. */
  opensOnHover?(raw: RawNode): boolean;
  clickDelay?(raw: RawNode): number;
  reactsOnlyOnTitle?(raw: RawNode): boolean;
  grabsInput?(popup: RawNode): boolean;
  /** Whether keys go to it or to one of its descendants. It has just been read. */
  holdsFocus(raw: RawNode): boolean | Promise<boolean>;
  /** False where the toolkit has no way to be asked. */
  requestFocus(raw: RawNode): Promise<boolean>;
}

/** How to tell that an app has handled its input, and that its tree is up to date. */
export interface IdlenessQuirks {
  /** Its events name the objects that changed. Otherwise any sign of activity invalidates the whole cache. */
  readonly announcesChanges: boolean;
  /** It offers each key to the AT-SPI registry, and handles it only when the answer comes. */
  readonly relaysKeys: boolean;
  /** Where other threads or processes handle its input: resolves once its tree shows what they have made of it. */
  catchUp?(process: ProcessFacts, frames: Accessible[]): Promise<void>;
  /** Of one that speaks the DevTools protocol: has its pages send what they hold back with their next frame. */
  requestChanges?(frames: Accessible[]): Promise<void>;
}

/** What the probe is asked about its widgets, and what follows from the answers. */
export interface ProbeQuirks extends ProbeRequest {
  /** The probe's boxes take the place of the extents that it reports. */
  readonly placesWidgets?: boolean;
  /** Corrects the role, the name and the states of a node that has just been read, from its `widget`. */
  apply(raw: RawNode): void;
  /** Of a field that its toolkit may not give the role of a password. */
  hidesText?(widget: WidgetFacts): boolean;
  /** These two give undefined where the tree's answer stands. */
  currentText?(widget: WidgetFacts): string | undefined;
  placeholderOf?(widget: WidgetFacts): string | undefined;
  /** What a widget shows that is not on the accessibility bus. */
  textOfUnlisted?(widget: WidgetFacts): string | undefined;
}

/** The toolkit of one running app. It may keep state about that app. */
export interface Toolkit
  extends Dialect,
    TreeQuirks,
    NamingQuirks,
    StateQuirks,
    GeometryQuirks,
    TextQuirks,
    InputConventions,
    IdlenessQuirks {
  /** With its version, for messages. */
  readonly name: string;
  /** Undefined for a toolkit that the probe does not cover. */
  readonly probe?: ProbeQuirks;
}

/** Objects know only the part of a toolkit that concerns their own calls, but they are always given a whole one. */
export function toolkitOf({ object }: Pick<RawNode, 'object'>): Toolkit {
  return object.dialect as Toolkit;
}
