// GtkListView and GtkColumnView make about 200 rows around those that show, and reuse them as they scroll.
// 4.8 lists all of those, and 4.18 only those that show.
import { centre, containsPoint } from '../../../../model/geometry.js';
import { orWhenRefused } from '../../../../session/dbus/bus-errors.js';
import type { RawNode } from '../../raw-node.js';

/** GTK_LIST_VIEW_MAX_LIST_ITEMS. A view that has made fewer rows has no more. */
const MAX_CREATED_ROWS = 200;

/** A GtkListBox has a viewport between it and its scroll pane. */
export function isListView({ role, parent }: RawNode): boolean {
  return role === 'list' && (parent?.role === 'scroll_pane' || parent?.role === 'tree_table');
}

/** A row that is scrolled away is unmapped, with all that is in it. */
export function isInListView({ parent }: RawNode): boolean {
  return parent !== undefined && (parent.presence === 'away' || (parent.presence === 'shown' && isListView(parent)));
}

function verticalBar(pane: RawNode): RawNode | undefined {
  return pane.children.find(({ role, states }) => role === 'scroll_bar' && states.has('vertical'));
}

/** The scroll position tells which rows show, if they are all of one height. */
async function numberRows(pane: RawNode, list: RawNode): Promise<void> {
  const bar = verticalBar(pane);
  const shown = list.children.filter(({ presence }) => presence === 'shown');
  const pitches = new Set(shown.slice(1).map((row, index) => row.extents.y - (shown[index]?.extents.y ?? 0)));
  const [pitch] = pitches;
  const range = bar && ((await bar.object.implements('Value')) ? bar.object : (await bar.object.children())[0]);
  const position = range && (await orWhenRefused(range.property<number>('Value', 'CurrentValue'), undefined));
  list.deferred = { startsAtTop: position === 0 };
  for (const row of list.children) row.rowIndex = undefined;
  if (position === undefined || !pitch || pitches.size > 1) return;
  for (const row of shown) row.rowIndex = Math.round((row.extents.y - list.extents.y + position) / pitch);
}

export async function findVirtualisedRows(raw: RawNode): Promise<void> {
  if (raw.role !== 'scroll_pane') return;
  const list = raw.children.flatMap((child) => [child, ...child.children]).find(isListView);
  if (!list) return;
  const rows = list.children;
  const overflows =
    verticalBar(raw)?.presence === 'shown' ||
    rows.some(({ extents }) => extents.y + extents.height > list.extents.y + list.extents.height);
  const listsOnlyShown = rows.every(({ presence }) => presence === 'shown');
  list.deferred = undefined;
  if (rows.length >= MAX_CREATED_ROWS || (overflows && listsOnlyShown)) await numberRows(raw, list);
}

/** In logical pixels, with the gap after it. */
const ARROW_WIDTH = 20;

/** The expander of a row has its indent, then its arrow, and then its content. */
export function placeArrow(expander: RawNode): void {
  const { extents, children, states, isExpander } = expander;
  const content = children[0]?.extents;
  if (!isExpander || !content || !states.has('expandable')) return;
  const isReversed = content.x - extents.x < ARROW_WIDTH / 2;
  const x = isReversed ? content.x + content.width : content.x - ARROW_WIDTH;
  const arrow = { ...extents, x, width: ARROW_WIDTH };
  if (containsPoint(extents, centre(arrow))) expander.arrowBox = arrow;
}
