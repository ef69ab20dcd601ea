// What the rows of a list, a table or a tree take from their parts, and their parts from them.

import type { NodeDraft } from '../../model/draft.js';
import { hasRole, isTick } from '../../model/roles.js';
import { flatten } from '../../model/traversal.js';

const ITEM = /^(cell|listitem|treeitem|option)$/;

function isCheckableItem({ role, checked, unknown }: NodeDraft): boolean {
  return ITEM.test(role) && checked !== undefined && !unknown.isCheckable;
}

function nameByRow(tick: NodeDraft, text: string | undefined): void {
  if (text) tick.inferred.label = { text, place: 'is the text of its row', isName: true };
}

/** The first cell with a text after it in its row, or else the last before it. */
function captionAmong(cells: NodeDraft[], tick: NodeDraft): NodeDraft | undefined {
  const row = cells.filter(({ box }) => box && box.y === tick.box?.y);
  const hasText = (cell: NodeDraft): boolean => flatten([cell]).some(({ name }) => name);
  return row.slice(row.indexOf(tick)).find(hasText) ?? row.findLast(hasText);
}

/** A table lists its cells row by row, so those that are scrolled away have their captions where the others do. */
function nameTickCells(cells: NodeDraft[]): void {
  const ticks = cells.filter((cell) => isCheckableItem(cell) && !cell.name);
  const offsetOf = (tick: NodeDraft): number => {
    const caption = captionAmong(cells, tick);
    return caption ? caption.paintOrder - tick.paintOrder : Number.NaN;
  };
  const [usual = Number.NaN, other] = new Set(ticks.filter(({ box }) => box).map(offsetOf));
  const byOrder = new Map(ticks.length > 0 ? cells.map((cell) => [cell.paintOrder, cell]) : []);
  for (const tick of ticks) {
    const offset = tick.box ? offsetOf(tick) : other === undefined ? usual : Number.NaN;
    const caption = byOrder.get(tick.paintOrder + offset);
    nameByRow(tick, caption && flatten([caption]).find(({ name }) => name)?.name);
  }
}

function nameOnlyTick(row: NodeDraft): void {
  const parts = flatten(row.children).filter(({ visible }) => visible);
  const [tick, other] = parts.filter(isTick);
  if (tick && !other && !tick.name) nameByRow(tick, row.name || parts.find(({ name }) => name)?.name);
}

/** In a column view of GTK 4 the expander of a row lies in one of its cells. */
function takeOverExpansion(row: NodeDraft): void {
  const cell = row.children.find(({ role, expanded }) => role === 'cell' && expanded !== undefined);
  if (cell) row.expanded ??= cell.expanded;
}

function markTreeRows(list: NodeDraft): void {
  const rows = list.children.filter(({ role }) => role === 'row');
  if (!rows.some(({ expanded }) => expanded !== undefined)) return;
  for (const row of rows) row.otherRoles.push('treeitem');
  // The row is the item, and not each of its cells.
  for (const each of flatten(rows))
    each.otherRoles = each.otherRoles.filter(
      (role) => (each.role === 'row') === (role === 'treeitem') || !/^tree/.test(role),
    );
}

/** Needs the node's children. Not for the elements of a page, whose author has given them their roles. */
export function describeItems(node: NodeDraft): void {
  if (isCheckableItem(node) && !flatten(node.children).some(isTick)) {
    if (!hasRole(node, 'switch') && !hasRole(node, 'radio')) node.otherRoles.push('checkbox');
    if (node.name) node.labels.push(node.name);
  }
  if (node.role === 'row') takeOverExpansion(node);
  if (node.role === 'row' || node.role === 'listitem') nameOnlyTick(node);
  if (node.role === 'list') markTreeRows(node);
  if (/^(table|tree|cell)$/.test(node.role))
    nameTickCells(node.children.filter(({ role, visible }) => role === 'cell' && visible));
}
