// Views, the toolkit of the widgets around Chromium's pages. Electron builds its windows and menu bars with it.

import { hasSize } from '../../extents.js';
import { isInPage, type RawNode } from '../../raw-node.js';
import type { Classification } from '../toolkit.js';

/** Electron makes its menu bar of buttons, which are CHECKED while their menus are open. */
export function classifyBarButton({ role, states, parent }: RawNode): Partial<Classification> {
  if (role !== 'button' || parent?.role !== 'menu_bar' || isInPage(parent)) return {};
  const plain = states.with('checked', false).with('checkable', false);
  return { role: 'menu_item', states: plain.with('expandable').with('expanded', states.has('checked')) };
}

export async function inspectView(raw: RawNode): Promise<void> {
  const { role, children, extents, object } = raw;
  if (role !== 'panel' || isInPage(raw) || !hasSize(extents)) return;
  const { class: className } = await object.attributes();
  // That of an info bar lies over the top of the page, and takes no input.
  if (className === 'ContentShadow' && children.length === 0) raw.presence = 'hidden';
  // A plain view only holds others. Electron lays one over the whole of each window's page.
  if (className === 'View') raw.isBoxGuessed = true;
}
