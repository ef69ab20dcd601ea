// A view of Qt Quick takes a delegate out of the tree when it puts that aside, and not back in when it reuses it. The
// texts in such a row then lie loose in the view's parent. Only the probe tells which belong together.

import { groupBy } from '../../../../base/collections.js';
import type { Detail } from '../../../../model/details.js';
import { orWhenRefused } from '../../../../session/dbus/bus-errors.js';
import type { RawNode } from '../../raw-node.js';
import { Walk } from '../../walk.js';
import { toolkitOf } from '../toolkit.js';

async function restoreRow(walk: Walk, parent: RawNode, path: string, children: RawNode[]): Promise<RawNode[]> {
  const [object] = parent.object.sibling(path);
  object?.forget();
  const row = object && (await orWhenRefused(walk.readAlone(object, parent), undefined));
  if (!row) return children;
  const name = row.name || (row.widget?.is.QQuickAbstractButton?.text ?? '');
  Object.assign(row, { role: 'list_item', name, parent, children });
  toolkitOf(parent).probe?.apply(row);
  for (const child of children) child.parent = row;
  return [row];
}

export async function restoreLostRows(raw: RawNode, details: ReadonlySet<Detail>): Promise<void> {
  const isAround = (path: string): boolean => path === raw.object.reference[1] || path === raw.widget?.row;
  const lostRowOf = ({ widget }: RawNode): string | undefined =>
    widget?.row && !isAround(widget.row) ? widget.row : undefined;
  if (!raw.children.some(lostRowOf)) return;
  const walk = new Walk(details);
  const groups = [...groupBy(raw.children, lostRowOf)];
  const rows = groups.map(([path, children]) => (path ? restoreRow(walk, raw, path, children) : children));
  raw.children = (await Promise.all(rows)).flat();
}
