import { type Box, isEmpty, type Point, subtract } from '../../../base/geometry.js';
import type { SeatSurface } from '../../../seat/protocol.js';
import type { Role } from '../../node.js';
import type { Accessible } from '../accessible.js';
import { COORDINATES } from '../constants.js';
import { ariaRole } from '../roles.js';
import type { Presence, RawNode } from '../walk.js';

/** Larger extents are not real: toolkits report uninitialised memory for some hidden widgets. */
const MAX_SIDE = 10_000_000;

/** GTK's file chooser enables its default button this long after the last change of the name (LOCATION_CHANGED_TIMEOUT). */
export const GTK_FILE_NAME_DELAY = 150;

export interface Classification {
  presence: Presence;
  isPopup?: boolean;
  /** See UiNode. */
  isOpaque?: boolean;
  /** In place of those that it reports. */
  extents?: Box;
}

/** A surface, and what to add to a node's extents there to get its place on the screen. */
export interface Placement {
  surface: SeatSurface;
  offset: Point;
}

/** All that differs between toolkits. */
export interface Toolkit {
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

  classify(raw: RawNode): Classification | Promise<Classification>;
  /** Corrects the shape of a subtree, or its extents, once it has been read. */
  repair(root: RawNode): RawNode;
  /** The part of a toplevel surface that a frame's extents cover. */
  frameBox(surface: SeatSurface): Box;
  /** Picks the surface of a popup's root from those that are not yet taken. */
  placePopup(raw: RawNode, free: SeatSurface[]): Placement | undefined;
  /** Whether its descendants show only within its own extents. */
  clips(raw: RawNode): boolean;
  role(raw: RawNode): Role;
  /** The name as a person would read it. `content` is the text of the labels inside it. */
  cleanName(raw: RawNode, content: string[]): string;
  ids(id: string): string[];
  placeholder(object: Accessible): Promise<string>;
  /** For how many milliseconds after a key a window with this kind of frame ignores Enter. */
  enterDelay(frameRole: string): number;
  requestFocus(object: Accessible): Promise<boolean>;
}

export function hasSize(extents: Box): boolean {
  return !isEmpty(extents) && extents.width < MAX_SIDE && extents.height < MAX_SIDE;
}

/** Puts the corner of `extents` on that of `box`. */
export function anchor(surface: SeatSurface, box: Point, extents: Point): Placement {
  return { surface, offset: subtract(box, extents) };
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
    classify: ({ states, extents }) => ({ presence: states.has('showing') && hasSize(extents) ? 'shown' : 'hidden' }),
    repair: (root) => root,
    frameBox: (surface) => surface.bounds,
    placePopup: () => undefined,
    clips: ({ role }) => role === 'scroll_pane' || role === 'viewport',
    role: ({ role }) => ariaRole(role),
    cleanName: (raw) => raw.name,
    ids: (id) => [id],
    enterDelay: () => 0,
    placeholder: async (object) => (await object.attributes())['placeholder-text'] ?? '',
    requestFocus: (object) => object.call('Component', 'GrabFocus'),
  };
}
