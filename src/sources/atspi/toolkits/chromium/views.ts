// Views, the toolkit of the widgets around Chromium's pages. Electron builds its windows and menu bars with it.

import { subtract } from '../../../../model/geometry.js';
import { hasSize, mapBox } from '../../extents.js';
import { isInPage, type RawNode } from '../../raw-node.js';
import type { Classification } from '../toolkit.js';
import { classifyWeb } from '../web/quirks.js';

/** Electron makes its menu bar of buttons, which are CHECKED while their menus are open. */
export function classifyBarButton({ role, states, parent }: RawNode): Partial<Classification> {
  if (role !== 'button' || parent?.role !== 'menu_bar' || isInPage(parent)) return {};
  const plain = states.with('checked', false).with('checkable', false);
  return { role: 'menu_item', states: plain.with('expandable').with('expanded', states.has('checked')) };
}

/** Electron paints the suggestions for a field in rows of one height, and gives them no size. */
function isSuggestion({ role, extents, parent }: RawNode): boolean {
  return (
    role === 'menu_item' && !hasSize(extents) && parent?.role === 'menu' && !isInPage(parent) && hasSize(parent.extents)
  );
}

async function classifySuggestion({ object, parent, states }: RawNode): Promise<Classification> {
  const rows = (await parent?.object.children()) ?? [];
  const index = rows.indexOf(object);
  if (!parent || index < 0 || !states.has('showing')) return { presence: 'hidden' };
  const height = Math.floor(parent.extents.height / rows.length);
  return { presence: 'shown', extents: { ...parent.extents, y: parent.extents.y + index * height, height } };
}

/** Those suggestions have a frame inside that of their window, and extents from its own corner. */
async function classifyInnerFrame(raw: RawNode, outer: RawNode): Promise<Classification> {
  const [corner, origin] = await Promise.all([raw.object.extentsFrom('screen'), outer.object.extentsFrom('screen')]);
  const mapping = { scale: 1, ...subtract(subtract(corner, origin), subtract(raw.extents, outer.extents)) };
  return { ...classifyWeb(raw), mapping, extents: mapBox(raw.extents, mapping) };
}

/** Undefined for a view whose own extents are right. */
export function classifyMisplacedView(raw: RawNode): Promise<Classification> | undefined {
  if (raw.role === 'frame' && raw.parent?.role === 'frame') return classifyInnerFrame(raw, raw.parent);
  return isSuggestion(raw) ? classifySuggestion(raw) : undefined;
}

export async function inspectView(raw: RawNode): Promise<void> {
  const { role, children, extents, object } = raw;
  if (role !== 'panel' || isInPage(raw) || !hasSize(extents)) return;
  const { class: className } = await object.attributes();
  // That of an info bar lies over the top of the page, and takes no input.
  if (className === 'ContentShadow' && children.length === 0) raw.presence = 'hidden';
  // A plain view only holds others. Electron lays one over the whole of each window's page.
  if (className === 'View') raw.isBoxGuessed = true;
  // The buttons of a title bar come before the window's content, and may lie over it.
  if (className === 'ClientView') raw.paintOrder = -1;
}
