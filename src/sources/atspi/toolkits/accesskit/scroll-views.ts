// AccessKit leaves out what is scrolled away, and has no role for a scroll view. So one shows only by its rows,
// or by its scroll bar.

import { groupBy } from '../../../../base/collections.js';
import { type Box, containsBox, enclose, grow, intersect, overlaps } from '../../../../model/geometry.js';
import type { Orientation } from '../../../../model/image/bars.js';
import type { Image } from '../../../../model/image/image.js';
import { flattenRaw, type RawNode, synthesizeNode } from '../../raw-node.js';
import { findThumbs, isBeside, mayBeCutOff, stripBeside, type Thumb } from './scroll-bars.js';

/** Slint numbers a node by its component, and by its place in that, which takes the lower bits. */
const PLACES_IN_A_COMPONENT = 2n ** 16n;

/** In pixels: how far beside a view's rows its scroll bar lies at most. */
const SCROLL_BAR_ROOM = 16;

function bottomOf({ y, height }: Box): number {
  return y + height;
}

function isCutOff({ presence, extents }: RawNode, view: RawNode): boolean {
  return presence === 'shown' && !containsBox(view.extents, extents);
}

function placeOf({ object }: RawNode): bigint {
  const id = BigInt(object.reference[1].split('/').at(-1) ?? 0);
  // Where AccessKit has subtrees, the lower 64 bits are the number of the tree.
  return (id >> 64n || id) % PLACES_IN_A_COMPONENT;
}

/** The rows that one `for` has made have the same place in their components. */
function findRepeatedRows(nodes: RawNode[]): RawNode[][] {
  const kindOf = (raw: RawNode): string => [placeOf(raw), raw.role, raw.extents.x, raw.extents.width].join();
  return [...groupBy(nodes, kindOf).values()].filter((rows) => rows.length > 1);
}

/** Rows that are all there leave room for another, or are spaced from their neighbours as they are from each other. */
function mayGoOn(rows: RawNode[], root: RawNode): boolean {
  const [first, second] = rows.map(({ extents }) => extents) as [Box, Box];
  const all = enclose(rows.map(({ extents }) => extents));
  const others = root.children
    .map(({ extents }) => extents)
    .filter((box) => overlaps({ ...box, y: all.y }, all) && !containsBox(all, box) && !containsBox(box, all));
  const above = all.y - Math.max(root.extents.y, ...others.filter(({ y }) => y < all.y).map(bottomOf));
  const below = Math.min(bottomOf(root.extents), ...others.map(({ y }) => y).filter((y) => y >= all.y)) - bottomOf(all);
  const spacing = second.y - bottomOf(first);
  return below < second.y - first.y && [above, below].some((gap) => Math.abs(gap - spacing) > 1);
}

/** A row that its view cuts off reaches out of the window, or over the widget beyond the view. */
function findCutRows(root: RawNode): RawNode[] {
  const shown = root.children.filter(({ presence, viewId }) => presence === 'shown' && !viewId);
  const isCut = (raw: RawNode): boolean =>
    isCutOff(raw, root) ||
    shown.some(
      ({ extents }) =>
        overlaps(extents, raw.extents) && raw.extents.y < extents.y && bottomOf(raw.extents) < bottomOf(extents),
    );
  const cut = shown.find(isCut);
  return shown.filter(({ extents }) => extents.x === cut?.extents.x && extents.width === cut.extents.width);
}

/** Each kind is numbered apart, so that a view keeps its id while one of another kind shows only now and then. */
function insertView(parent: RawNode, rows: RawNode[], kind: 'rows' | Orientation, facts: Partial<RawNode>): void {
  const view = synthesizeNode(parent, 'panel', rows, {
    parent,
    states: parent.states.with('focused', false),
    isBoxGuessed: true,
    viewId: `${kind} ${flattenRaw(parent).filter(({ viewId }) => viewId?.startsWith(kind)).length}`,
    ...facts,
  });
  parent.children = parent.children.flatMap((child) => (child === rows[0] ? view : rows.includes(child) ? [] : child));
}

function wrap(root: RawNode, rows: RawNode[]): void {
  const extents = intersect(enclose(rows.map((row) => row.extents)), root.extents);
  // The view ends somewhere within these two.
  for (const row of [rows[0], rows.at(-1)]) if (row) row.mayBeObscured = true;
  insertView(root, rows, 'rows', { extents, isClipping: true, deferred: { isMixed: true } });
}

/** Only a strip along the thumb is known to lie in the view, so that is where the wheel is turned. */
function wrapBeside(root: RawNode, thumb: Thumb, picture: Image): void {
  const holders = flattenRaw(root).filter(
    ({ children, extents, viewId }) => children.length > 0 && !viewId && containsBox(extents, thumb.box),
  );
  const parent = holders.at(-1) ?? root;
  const isRow = (child: RawNode): boolean => child.deferred?.hasFixedRows || isBeside(thumb, child);
  const children = parent.children.slice(parent.children.findIndex(isRow), parent.children.findLastIndex(isRow) + 1);
  if (children.length === 0) return;
  const rowsOf = (raw: RawNode): RawNode[] => (raw.deferred?.hasFixedRows ? raw.children.flatMap(rowsOf) : [raw]);
  const rows = children.flatMap(rowsOf);
  for (const row of rows) if (!row.deferred) row.mayBeObscured ||= mayBeCutOff(thumb, row, rows, picture);
  const sideways = thumb.orientation === 'horizontal' ? 'only' : undefined;
  insertView(parent, children, thumb.orientation, {
    extents: stripBeside(thumb),
    deferred: { sideways, isMixed: true, hasFixedRows: true },
  });
}

/** True if a scroll bar has shown a view that was not known by its rows. */
function wrapByScrollBars(root: RawNode, picture: Image): boolean {
  const known = flattenRaw(root).filter(({ deferred }) => deferred);
  const isKnown = ({ box, orientation }: Thumb): boolean =>
    orientation === 'vertical' && known.some(({ extents }) => containsBox(grow(extents, SCROLL_BAR_ROOM), box));
  const thumbs = findThumbs(root, picture).filter((thumb) => !isKnown(thumb));
  for (const thumb of thumbs) wrapBeside(root, thumb, picture);
  return thumbs.length > 0;
}

/** Of what a view cuts off, no more than the first node on each side is listed. */
function markScrollView(view: RawNode): void {
  if (!/^(panel|list|list_box|table|tree)$/.test(view.role) || view.deferred) return;
  const outside = view.children.filter((child) => isCutOff(child, view));
  const last = view.children.at(-1)?.extents;
  const isFullList = view.role !== 'panel' && last !== undefined && bottomOf(last) === bottomOf(view.extents);
  if (outside.length === 0 && !isFullList) return;
  view.isClipping = true;
  const startsAtTop = outside.length > 0 && outside.every(({ extents }) => extents.y >= view.extents.y);
  view.deferred = { startsAtTop, isMixed: view.role === 'panel' };
}

/** Slint has no node at all for a ScrollView, so one is added. */
export function markScrollViews(root: RawNode): void {
  for (const rows of findRepeatedRows(root.children).filter((each) => mayGoOn(each, root))) wrap(root, rows);
  for (const raw of flattenRaw(root)) markScrollView(raw);
  if (root.picture && wrapByScrollBars(root, root.picture)) return;
  const cut = findCutRows(root);
  if (cut.length > 0) wrap(root, cut);
}
