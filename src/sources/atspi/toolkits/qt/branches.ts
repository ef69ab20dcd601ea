// A list or a table of Qt that shows a branch of its model lists only as many items as the model has at its top.
// Its hit test finds the others.

import type { Detail } from '../../../../model/details.js';
import { centre } from '../../../../model/geometry.js';
import type { RawNode } from '../../raw-node.js';
import { cellsOnScreen } from '../../table.js';
import { Walk } from '../../walk.js';
import { isItem } from './focus.js';

async function hasUnlistedItems({ object, children }: RawNode): Promise<boolean> {
  const last = children.findLast((child) => isItem(child) && child.presence === 'shown')?.extents;
  if (!last) return false;
  const { x, y } = centre(last);
  const beyond = [
    { x, y: y + last.height },
    { x: x + last.width, y },
  ];
  const hits = await Promise.all(beyond.map((point) => object.childAt(point)));
  return hits.some((hit) => hit && hit !== object && !children.some((child) => child.object === hit));
}

export async function addUnlistedItems(view: RawNode, details: ReadonlySet<Detail>): Promise<void> {
  if (!(await hasUnlistedItems(view))) return;
  const listed = new Set(view.children.map(({ object }) => object));
  const others = (await cellsOnScreen(view.object)).filter((cell) => !listed.has(cell));
  const walk = new Walk(details);
  const items = await Promise.all(others.map((cell) => walk.read(cell, view)));
  view.children.push(...items.filter((item) => item !== undefined));
  view.unread = {
    reason:
      'Qt leaves out some items of a view that shows a branch of its model: only those on the screen are searched',
    itemsOnly: true,
    deferred: 'cells',
  };
}
