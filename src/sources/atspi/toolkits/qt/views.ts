// A view of Qt Quick has no node unless its app gives it a role, and makes only the rows that show and a few beyond.

import { groupBy } from '../../../../base/collections.js';
import type { Detail } from '../../../../model/details.js';
import type { ViewEdges } from '../../../probe/protocol.js';
import { hasSize } from '../../extents.js';
import { type RawNode, synthesizeNode } from '../../raw-node.js';

function replaceChildren(raw: RawNode, old: RawNode[], replacement: RawNode): void {
  raw.children = raw.children.flatMap((child) => (child === old[0] ? replacement : old.includes(child) ? [] : child));
}

/** Undefined if nothing is out of sight. In a table, the columns to the right come before the later rows. */
function deferredRows({ isAtTop, isAtBottom, isAtLeft, isAtRight }: ViewEdges, isOneRow: boolean): RawNode['deferred'] {
  if (isAtLeft && isAtRight) return isAtTop && isAtBottom ? undefined : { startsAtTop: isAtTop };
  return { startsAtTop: isAtTop && isAtLeft && isOneRow, sideways: isAtTop && isAtBottom ? 'only' : 'also' };
}

/** A delegate that is no control is a filler, or in Qt 6.4 has no node. A single text stands for it. */
function cellOf(table: RawNode, first: RawNode, parts: RawNode[]): RawNode {
  const { cellBox = first.extents, arrowBox, isExpanded } = first.widget ?? {};
  const [inner, other] = first.role === 'filler' ? first.children : [];
  const own = inner?.role === 'label' && !other ? inner : first;
  const isDelegate = parts.length === 1 && /^(list_item|table_cell|tree_item|label|filler)$/.test(own.role);
  const cell = isDelegate ? own : synthesizeNode(first, '', parts, { extents: cellBox });
  if (isExpanded !== undefined) cell.states = cell.states.with('expandable').with('expanded', isExpanded);
  return Object.assign(cell, { role: 'table_cell', otherRole: 'listitem', arrowBox, parent: table });
}

function buildTable(table: RawNode): void {
  const size = table.children.find(({ widget }) => widget?.cell)?.widget?.cell;
  if (!size) return;
  const made = table.children.filter(({ presence }) => presence !== 'hidden');
  const places = groupBy(made, ({ widget }): Detail | undefined =>
    widget?.cell ? `cell ${widget.cell.row} ${widget.cell.column}` : undefined,
  );
  const cells = [...places].flatMap(([place, parts]) =>
    place && parts[0] ? [{ place, cell: cellOf(table, parts[0], parts), ...size, ...parts[0].widget?.cell }] : [],
  );
  // Delegates that are reused keep their old order.
  cells.sort((a, b) => a.row - b.row || a.column - b.column);
  table.role = size.isInTree ? 'tree' : 'table';
  table.otherRole = 'list';
  table.children = [...cells.map(({ cell }) => cell), ...(places.get(undefined) ?? [])];
  table.grid = {
    rows: size.rows,
    columns: size.columns,
    cells: new Map(cells.map(({ place, cell }) => [place, cell.object])),
  };
}

/** The probe tells which view each item lies in. */
function wrapByProbe(raw: RawNode): void {
  for (const [path, items] of groupBy(raw.children, ({ widget }) => widget?.view?.path)) {
    const { view, viewBox, cell } = items[0]?.widget ?? {};
    if (!view || !viewBox || path === raw.widget?.view?.path) continue;
    const deferred = deferredRows(view, !cell && view.isAtBottom);
    const isOwn = path === raw.object.reference[1];
    // The lists of controls are wrapped with or without the probe, and a combo box has a node around its list.
    if (!cell && !isOwn && (!deferred || items.some(({ role }) => /^(list|menu)_item$/.test(role)))) continue;
    const holder = isOwn ? raw : synthesizeNode(raw, 'panel', items, { parent: raw, extents: viewBox });
    if (!isOwn) {
      Object.assign(holder, { states: raw.states.with('focused', false), isBoxGuessed: true, viewId: path });
      replaceChildren(raw, items, holder);
    }
    holder.deferred = deferred;
    buildTable(holder);
  }
}

function wrapListItems(raw: RawNode): void {
  const items = raw.children.filter(({ role }) => role === 'list_item');
  const [first] = items;
  if (!first || raw.role === 'list' || raw.role === 'tree') return;
  const { view: edges, viewBox } = first.widget ?? {};
  // One that does not clip still makes its rows only for its own box.
  const view =
    first.place?.clip ?? (edges && viewBox && hasSize(viewBox) && deferredRows(edges, true) ? viewBox : undefined);
  const isRow = items.some(({ extents }) => extents.x !== first.extents.x);
  const extents = view ?? (isRow ? raw.extents : { ...raw.extents, x: first.extents.x, width: first.extents.width });
  const changes = { parent: raw, extents, states: first.states, isBoxGuessed: !view };
  replaceChildren(raw, items, synthesizeNode(raw, 'list', items, changes));
}

/** Needs to be done before the node's children are repaired. */
export function wrapViews(raw: RawNode): void {
  if (raw.viewId === undefined && raw.role !== 'table_cell') wrapByProbe(raw);
  wrapListItems(raw);
}

/** There may be more rows wherever some stick out of their view, or the probe says that it scrolls on. */
export function markVirtualisedRows(raw: RawNode): void {
  const items = raw.children.filter(({ role, presence }) => presence !== 'hidden' && /^(list|menu)_item$/.test(role));
  const [rows, view] = [items.map(({ extents }) => extents), raw.extents];
  const isProbed = items.some(({ widget }) => widget);
  const isAt = (edge: keyof ViewEdges): boolean => items.every(({ widget }) => widget?.view?.[edge] !== false);
  // A table makes no column beyond its edge, so one that ends just there may not be the last.
  const reachesRight = rows.some(({ x, width }) => x > view.x && x + width >= view.x + view.width);
  const edges = {
    isAtTop: isAt('isAtTop') && rows.every(({ y }) => y >= view.y),
    isAtBottom: isAt('isAtBottom') && rows.every(({ y, height }) => y + height <= view.y + view.height),
    isAtLeft: isProbed ? isAt('isAtLeft') : rows.every(({ x }) => x >= view.x),
    isAtRight: isProbed ? isAt('isAtRight') : !reachesRight,
  };
  raw.deferred ??= deferredRows(
    edges,
    rows.every(({ y }) => y === rows[0]?.y),
  );
}
