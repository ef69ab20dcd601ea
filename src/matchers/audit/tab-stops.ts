// Which controls Tab has to come to, and which of them share one stop.

import type { UiNode } from '../../model/node.js';
import { hidesItsFocus } from '../../model/states.js';
import { ancestry, flatten } from '../../model/traversal.js';

export const TAB_STOPS = new Set([
  'button',
  'link',
  'checkbox',
  'radio',
  'switch',
  'tab',
  'textbox',
  'spinbutton',
  'combobox',
  'slider',
]);

/** Tab comes to one member of these, and the arrow keys to the others. */
const COMPOSITES = new Set([
  'toolbar',
  'tablist',
  'menubar',
  'menu',
  'list',
  'listbox',
  'table',
  'tree',
  'combobox',
  'spinbutton',
]);

/** In logical pixels. The buttons of a title bar have shortcuts of the desktop's instead. */
const TITLE_BAR_HEIGHT = 50;

function isWindowButton(node: UiNode): boolean {
  const { role, box, window, isInPage } = node;
  const isInTitleBar =
    box !== undefined && !window.decorated && box.y + box.height <= window.bounds.y + TITLE_BAR_HEIGHT;
  return role === 'button' && isInTitleBar && !isInPage && !node.focusable;
}

/** A list, a table or a tree in which a person can choose. */
export function offersItems(node: UiNode): boolean {
  const isView = node.isInPage ? /^(listbox|tree)$/.test(node.role) : /^(list|listbox|table|tree)$/.test(node.role);
  return (
    isView &&
    flatten(node.children).some(({ selectable, visible, enabled }) => selectable && visible && enabled !== false)
  );
}

export function needsStop(node: UiNode): boolean {
  const tellsFocus = !hidesItsFocus(node) && node.focused !== 'unknown';
  return (
    (TAB_STOPS.has(node.role) || offersItems(node)) && node.enabled !== false && tellsFocus && !isWindowButton(node)
  );
}

function radiosIn(container: UiNode): UiNode[] {
  return flatten(container.children).filter(({ role }) => role === 'radio');
}

/** Gives the stops that Tab has to come to for a control. Coming to a control counts for all of its stops. */
export type StopsOf = (node: UiNode) => string[];

export async function readStops(root: UiNode): Promise<StopsOf> {
  const groups = new Map(
    await Promise.all(radiosIn(root).map(async ({ driver }) => [driver.key, await driver.readGroup()] as const)),
  );
  return (node) => {
    const isInGroup = node.role === 'radio' && node.focusable;
    const group = isInGroup ? groups.get(node.driver.key) : undefined;
    if (group) return [`group ${group}`];
    const container = isInGroup ? ancestry(node).find((each) => radiosIn(each).length > 1) : undefined;
    if (container) {
      // Where groups are not told, each checked button stands for one, and Tab comes to that button.
      const hasSeveralGroups = radiosIn(container).filter(({ checked }) => checked).length > 1;
      return [`radios ${container.driver.key}`, ...(hasSeveralGroups && node.checked ? [`${node.driver.key}`] : [])];
    }
    const composite = ancestry(node).findLast(
      ({ role, isInPage }) =>
        COMPOSITES.has(role) &&
        !(isInPage && /^(list|table)$/.test(role)) &&
        !(role === 'tablist' && node.role !== 'tab'),
    );
    return [`${(composite ?? node).driver.key}`];
  };
}
