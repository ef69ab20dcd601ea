// Turns what was read of a window into nodes, and puts each in its place on the screen.

import type { Detail } from '../../model/details.js';
import { blankNode, type NodeDraft } from '../../model/draft.js';
import { area, type Box, containsBox, intersect, type Point, sameBox, translate } from '../../model/geometry.js';
import type { UiNode, Unread } from '../../model/node.js';
import { inReadingOrder } from '../../model/reading-order.js';
import { type SeatSurface, type SeatWindow, toplevelOf } from '../../model/window.js';
import { windowNode } from '../window-node.js';
import type { Accessible } from './accessible.js';
import type { Application } from './application.js';
import { insertCellEditor } from './cell-editors.js';
import { describeContent, describeStates, idsOf } from './describe.js';
import { AtspiDriver } from './driver.js';
import { anchor, hasSize, type Placement } from './extents.js';
import { describeItems } from './items.js';
import { type RawNode, synthesizeNode } from './raw-node.js';
import { ariaRole, DIALOG_FRAMES } from './roles.js';
import { addSplitterHandles } from './splitters.js';
import { boxesOfOwnText } from './text-boxes.js';
import { type Toolkit, toolkitOf } from './toolkits/toolkit.js';
import { insertNamedNodes, moveIntoCells, type NamedNode } from './unlisted.js';

interface Place {
  surface: number;
  offset: Point;
  clip: Box;
}

interface Amendments {
  /** These two are nodes that the frame's tree leaves out. */
  named: NamedNode[];
  editor?: RawNode;
  /** False for a node that is to be left out, with all that is in it. */
  keeps?(child: RawNode, parent: RawNode): boolean;
}

export class WindowLayout {
  readonly root: NodeDraft;
  /** The popups and subsurfaces that no node has been placed on. */
  readonly freeSurfaces: SeatSurface[];
  readonly hasPopups: boolean;
  /** By object, but for those that a repair has added. */
  readonly nodes = new Map<Accessible, NodeDraft>();
  readonly #toolkit: Toolkit;
  readonly #originals = new Map<Accessible, RawNode>();
  readonly #placed = new Set<Accessible>();

  constructor(
    private readonly app: Application,
    private readonly window: SeatWindow,
    private readonly screen: Box,
    private readonly details: ReadonlySet<Detail>,
    frame: RawNode,
    { named, editor, keeps }: Amendments,
  ) {
    this.#toolkit = toolkitOf(frame);
    const toplevel = toplevelOf(window);
    // Some apps paint a window's or a popup's content on a subsurface.
    const isContent = ({ kind, parent, bounds }: SeatSurface): boolean =>
      kind === 'subsurface' && (parent !== toplevel.id || sameBox(bounds, toplevel.geometry));
    this.freeSurfaces = window.surfaces.filter((surface) => surface !== toplevel && !isContent(surface));
    this.hasPopups = this.freeSurfaces.length > 0;
    const { offset } = anchor(toplevel, this.#toolkit.frameBox(toplevel), frame.extents);
    const root = windowNode(window, screen);
    if (DIALOG_FRAMES.has(frame.role)) root.role = 'dialog';
    describeStates(this.#toolkit, root, frame);
    root.blockedBy = frame.place?.blockedBy;
    root.name ||= frame.name;
    root.description = frame.description ?? '';
    root.driver = new AtspiDriver(app, frame, details, root.box, offset);
    this.nodes.set(frame.object, root);
    const repaired = this.#repair(frame, keeps);
    insertNamedNodes(repaired, named);
    if (editor) insertCellEditor(repaired, editor);
    // In Qt any widget can be a window by itself.
    const isWidget = !DIALOG_FRAMES.has(frame.role) && ariaRole(frame.role) !== 'generic';
    if (!isWidget) root.ids = idsOf(this.#toolkit, frame);
    if (!isWidget) root.unread = repaired.unread;
    this.#addChildren(root, isWidget ? synthesizeNode(repaired, 'frame', [repaired], {}) : repaired, {
      surface: toplevel.id,
      offset,
      clip: root.clip,
    });
    this.root = root;
  }

  /** Adds a popup whose root is not among the frame's descendants, if it belongs to one of the free surfaces. */
  adopt(popup: RawNode): void {
    const { root } = this;
    if (this.#placed.has(popup.object) || !toolkitOf(popup).placePopup(popup, this.freeSurfaces)) return;
    const repaired = this.#repair(popup);
    const node = this.#build(repaired, root, { surface: root.surface, offset: { x: 0, y: 0 }, clip: root.clip });
    node.paintOrder = root.children.push(node);
  }

  /** Repairs a copy, and keeps the original to compare later reads with. */
  #repair(root: RawNode, keeps?: Amendments['keeps']): RawNode {
    const copyOf = (raw: RawNode, parent?: RawNode): RawNode => {
      this.#originals.set(raw.object, raw);
      const copy: RawNode = { ...raw, parent };
      const children = keeps ? raw.children.filter((child) => keeps(child, raw)) : raw.children;
      copy.children = children.map((child) => copyOf(child, copy));
      return copy;
    };
    const repaired = repairByToolkit(copyOf(root), this.window);
    moveIntoCells(repaired);
    addSplitterHandles(repaired);
    return repaired;
  }

  #enterPopup(popup: RawNode, { surface, offset }: Placement): Place {
    this.freeSurfaces.splice(this.freeSurfaces.indexOf(surface), 1);
    const view = intersect(surface.geometry, this.screen);
    const items = popup.children
      .filter(({ presence }) => presence === 'shown')
      .map(({ extents }) => translate(extents, offset));
    const arrow = (isNeeded: boolean): number => (isNeeded ? this.#toolkit.scrollArrowHeight : 0);
    const top = arrow(items.some(({ y }) => y < view.y));
    const bottom = arrow(items.some(({ y, height }) => y + height > view.y + view.height));
    return { surface: surface.id, offset, clip: { ...view, y: view.y + top, height: view.height - top - bottom } };
  }

  #build(raw: RawNode, parent: NodeDraft, around: Place, isAwayVisible = false): NodeDraft {
    const toolkit = toolkitOf(raw);
    const isShown = raw.presence === 'shown' && parent.visible;
    const mayBePopup = isShown && this.freeSurfaces.length > 0;
    const popup = mayBePopup ? toolkit.placePopup(raw, this.freeSurfaces) : undefined;
    const place = popup ? this.#enterPopup(raw, popup) : clippedByAncestors(raw, around);
    const isRun = raw.isInline && raw.role === 'static' && raw.children.length === 0;
    const isPlaced = isShown && (!raw.isPopup || popup !== undefined);
    const box = isPlaced ? translate(raw.extents, place.offset) : undefined;
    // A node that a repair has added shares the object of another, whose place it must not overwrite.
    const isAdded = this.#placed.has(raw.object);
    this.#placed.add(raw.object);
    const original = this.#originals.get(raw.object) ?? raw;
    const driver = new AtspiDriver(
      this.app,
      original,
      this.details,
      isAdded ? undefined : box,
      place.offset,
      isRun ? raw : undefined,
    );
    if (raw.isSynthetic) driver.probe = undefined;
    if (raw.viewId) driver.key += ` ${raw.viewId}`;
    const node = blankNode(
      raw.isSubwindow ? 'group' : toolkit.role(raw),
      { window: this.window, surface: place.surface, clip: place.clip },
      driver,
    );
    if (!raw.isSynthetic && !this.nodes.has(raw.object)) this.nodes.set(raw.object, node);
    node.parent = parent;
    node.isOpaque = raw.isOpaque === true;
    node.isParked = raw.isParked;
    node.inferred.box = raw.isBoxGuessed;
    node.unknown.isExposed = raw.mayBeObscured;
    node.unknown.isPainted = raw.mayBeCutOff;
    node.unknown.drift = raw.drift;
    node.isInPage = raw.isInPage === true;
    node.grabsInput = popup && toolkit.grabsInput?.(raw);
    node.inferred.collapse = raw.collapse;
    node.unknown.roles = toolkit.unreportedRoles?.(raw);
    node.isInline = raw.isInline === true;
    node.runText = isRun ? raw.name : undefined;
    node.mayJoinElements = raw.runStart !== undefined;
    node.hasExactText = Boolean((isRun ? raw.name : raw.text)?.trim());
    const boxesOfRun = isRun ? toolkit.textBoxes : undefined;
    if (isRun ? boxesOfRun : toolkit.paintsBesideText(raw))
      driver.readTextBoxes = async ({ stamp, findInk }) => {
        const back = { x: -place.offset.x, y: -place.offset.y };
        const ink = async (): Promise<Box[]> => (await findInk()).map((box) => translate(box, back));
        const boxes = await (boxesOfRun?.(raw) ?? boxesOfOwnText(toolkit, raw, stamp, ink));
        return boxes.map((box) => translate(box, place.offset));
      };
    node.unknown.shownText = raw.mayShowOtherText;
    node.isNamedByLabel = raw.isNamedByLabel;
    node.isOutOfFlow = raw.isOutOfFlow;
    node.hidesChoices = raw.hidesChoices;
    node.clickDelay = toolkit.clickDelay?.(raw) ?? 0;
    node.reactsOnlyOnTitle = toolkit.reactsOnlyOnTitle?.(raw);
    node.dateFormat = raw.dateFormat;
    node.mayBeDatePicker = raw.mayBeDatePicker;
    node.isSubwindow = raw.isSubwindow;
    node.rowIndex = raw.rowIndex;
    node.span = raw.span;
    node.level = raw.level;
    node.visible = isShown || (raw.presence === 'away' && parent.visible && isAwayVisible);
    if (isShown && raw.isPopup && !popup) {
      node.visible = false;
      node.unread = { reason: 'a popup is opening or closing' };
    }
    if (box) node.box = box;
    if (box && raw.arrowBox) node.arrowBox = translate(raw.arrowBox, place.offset);
    if (box && raw.contentBox) node.contentBox = translate(raw.contentBox, place.offset);
    if (box && raw.widget?.checkBox) node.checkBox = translate(raw.widget.checkBox, place.offset);
    if (node.visible) node.unread ??= unreadOf(raw);

    describeStates(toolkit, node, raw);
    const clip = node.box && toolkit.clips(raw) ? intersect(place.clip, node.box) : place.clip;
    this.#addChildren(node, raw, { ...place, clip });
    describeContent(toolkit, node, raw);
    if (!node.isInPage) describeItems(node);
    return node;
  }

  #addChildren(node: NodeDraft, raw: RawNode, place: Place): void {
    const away = judgeAway(node, raw);
    const body = isTable(node) ? { ...place, clip: clearOfHeaders(raw, place) } : place;
    const children = raw.children.map((child, index) => {
      const built = this.#build(child, node, child.role === 'table_cell' ? body : place, away === 'scrolled');
      built.paintOrder = child.paintOrder ?? child.place?.stackingIndex ?? index;
      if (child.presence === 'away' && away === 'either') markDoubtful(built, child);
      return built;
    });
    if (raw.grid) node.grid = { ...raw.grid, cells: nodesOf(raw.grid.cells, raw, children) };
    sortChildren(node, children);
  }
}

function isTable({ role }: NodeDraft): boolean {
  return role === 'table' || role === 'tree';
}

/** Gives the node its children, which are in the order of their toolkit, as they are read. */
export function sortChildren(node: NodeDraft, children: NodeDraft[]): void {
  // Cells that are scrolled under a header must keep their places, and so must text that wraps.
  const keepsOrder = isTable(node) || children.some(({ isInline }) => isInline);
  const boxOf = (child: NodeDraft): Box | undefined => (child.surface === node.surface ? child.box : undefined);
  node.children = keepsOrder ? children : inReadingOrder(children, boxOf, node.isRightToLeft);
}

/** Each toolkit repairs its own part, and does not see into that of a guest. */
function repairByToolkit(root: RawNode, window: SeatWindow): RawNode {
  const toolkit = toolkitOf(root);
  const guestsIn = (raw: RawNode): RawNode[] => (toolkitOf(raw) === toolkit ? raw.children.flatMap(guestsIn) : [raw]);
  const guests = guestsIn(root).map((guest) => ({ guest, children: guest.children.splice(0) }));
  const repaired = toolkit.repair(root, window);
  for (const { guest, children } of guests) repairByToolkit(Object.assign(guest, { children }), window);
  return repaired;
}

/** Not every ancestor that clips a widget has a node, or a role that says so. */
function clippedByAncestors({ place: facts }: RawNode, place: Place): Place {
  return facts?.clip ? { ...place, clip: intersect(place.clip, translate(facts.clip, place.offset)) } : place;
}

function nodesOf(cells: Map<Detail, Accessible>, table: RawNode, children: NodeDraft[]): Map<Detail, UiNode> {
  return new Map(
    [...cells].flatMap(([detail, cell]) => {
      const node = children[table.children.findIndex(({ object }) => object === cell)];
      return node ? [[detail, node] as const] : [];
    }),
  );
}

function unreadOf({ unread, deferred, isLoading }: RawNode): Unread | undefined {
  if (isLoading) return { reason: 'a page is still loading', deferred: 'content', startsAtTop: true };
  if (!deferred) return unread;
  return {
    reason: 'a list or a document makes its parts only as they are scrolled to',
    itemsOnly: true,
    deferred: 'rows',
    ...deferred,
  };
}

/** Cells scroll away under a table's headers. */
function clearOfHeaders(table: RawNode, { clip, offset }: Place): Box {
  const headers = (role: string): Box[] =>
    table.children
      .filter((child) => child.role === role && child.presence === 'shown')
      .map((child) => translate(child.extents, offset));
  const y = Math.max(clip.y, ...headers('table_column_header').map((box) => box.y + box.height));
  const [side] = headers('table_row_header');
  // A table that runs from right to left has them at its right edge.
  const isReversed = side !== undefined && side.x > clip.x + clip.width / 2;
  const x = side ? (isReversed ? side.x - clip.width : side.x + side.width) : clip.x;
  return intersect(clip, { ...clip, x, y });
}

function markDoubtful(node: NodeDraft, raw: RawNode): void {
  node.unknown.isScrolledAway = raw.presence !== 'hidden';
  for (const child of node.children) {
    const rawChild = raw.children[child.paintOrder];
    if (rawChild) markDoubtful(child, rawChild);
  }
}

/** Children that are not on the screen are scrolled away if their parent has room for them outside the view. */
function judgeAway(node: NodeDraft, raw: RawNode): 'scrolled' | 'hidden' | 'either' {
  const away = raw.children.filter((child) => child.presence === 'away');
  if (!node.visible || away.length === 0) return 'hidden';
  if (raw.isInPage || (raw.presence === 'away' && !hasSize(raw.extents))) return 'scrolled';
  if (['table', 'cell', 'list'].includes(node.role) || /^(list|scroll_pane|viewport)$/.test(raw.role))
    return 'scrolled';
  if (node.box && containsBox(node.clip, node.box)) return 'hidden';
  const room = area(raw.extents);
  if (away.every((child) => area(child.extents) > room)) return 'hidden';
  const taken = raw.children.filter(({ presence }) => presence !== 'hidden').map(({ extents }) => area(extents));
  return taken.reduce((sum, each) => sum + each, 0) <= room ? 'scrolled' : 'either';
}
