// AccessKit leaves out what is scrolled away, and has no role for a scroll view. So one shows only by its rows.

import { groupBy } from '../../../../base/collections.js';
import { type Box, containsBox, enclose, intersect, overlaps } from '../../../../model/geometry.js';
import { type RawNode, synthesizeNode } from '../../raw-node.js';

/** Slint numbers a node by its component, and by its place in that, which takes the lower bits. */
const PLACES_IN_A_COMPONENT = 2 ** 16;

function bottomOf({ y, height }: Box): number {
  return y + height;
}

function isCutOff({ presence, extents }: RawNode, view: RawNode): boolean {
  return presence === 'shown' && !containsBox(view.extents, extents);
}

/** The rows that one `for` has made have the same place in their components. */
function findRepeatedRows(nodes: RawNode[]): RawNode[][] {
  const placeOf = ({ object }: RawNode): number =>
    Number(object.reference[1].split('/').at(-1)) % PLACES_IN_A_COMPONENT;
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
  return below < second.y - first.y && (above !== spacing || below !== spacing);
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

function wrap(root: RawNode, rows: RawNode[]): void {
  const extents = intersect(enclose(rows.map((row) => row.extents)), root.extents);
  // The view ends somewhere within these two.
  for (const row of [rows[0], rows.at(-1)]) if (row) row.mayBeObscured = true;
  const states = root.states.with('focused', false);
  const deferred = { startsAtTop: false };
  const view = synthesizeNode(root, 'panel', rows, {
    parent: root,
    extents,
    states,
    isBoxGuessed: true,
    isClipping: true,
    deferred,
    viewId: `${root.children.filter(({ viewId }) => viewId).length}`,
  });
  root.children = root.children.flatMap((child) => (child === rows[0] ? view : rows.includes(child) ? [] : child));
}

/** Slint has no node at all for a ScrollView. */
export function wrapLooseRows(root: RawNode): void {
  for (const rows of findRepeatedRows(root.children).filter((each) => mayGoOn(each, root))) wrap(root, rows);
  const cut = findCutRows(root);
  if (cut.length > 0) wrap(root, cut);
}

/** Of what a view cuts off, no more than the first node on each side is listed. */
export function markScrollView(view: RawNode): void {
  if (!/^(panel|list|list_box|table|tree)$/.test(view.role) || view.deferred) return;
  const outside = view.children.filter((child) => isCutOff(child, view));
  const last = view.children.at(-1)?.extents;
  const isFullList = view.role !== 'panel' && last !== undefined && bottomOf(last) === bottomOf(view.extents);
  if (outside.length === 0 && !isFullList) return;
  view.isClipping = true;
  view.deferred = { startsAtTop: outside.length > 0 && outside.every(({ extents }) => extents.y >= view.extents.y) };
}
