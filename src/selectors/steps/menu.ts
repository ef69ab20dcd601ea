// Finds a command of a menu bar by its path. The menus on the way have to be open.

import type { Scope } from '../../engine/target.js';
import type { UiNode } from '../../model/node.js';
import { isMenuItem } from '../../model/roles.js';
import type { Detail } from '../../model/snapshot.js';
import { asLiteral } from '../../model/text.js';
import { type TextPattern, textMatcher } from '../../model/text-match.js';
import { flatten, rootOf, shownMenuBars } from '../../model/traversal.js';
import { byRecentUse } from '../../model/window.js';
import { type Container, nodesOf, type Query, type Selector } from '../query.js';
import { optionsCode } from './finder.js';

export interface MenuOptions {
  /** By default a menu bar that shows is opened by the `pointer`, and otherwise the `exported` menu is used. */
  via?: 'pointer' | 'exported';
}

export type MenuArguments = TextPattern[] | [...TextPattern[], MenuOptions];

export const ANY_ENTRY = /(?:)/;

const LACKS = {
  pointer: 'the app shows no menu bar',
  exported: 'the app exports no menu; Qt and Chromium do so only with the option globalMenu',
  either: 'the app shows no menu bar and exports none; Qt and Chromium do so only with the option globalMenu',
};

/** Not those of a submenu that lies beside its item, as in a web page. */
function itemsIn(menu: UiNode): UiNode[] {
  const hasItems = menu.children.some(isMenuItem);
  return menu.children
    .filter(({ visible, role }) => visible && !(role === 'menu' && hasItems))
    .flatMap((child) => (isMenuItem(child) ? [child] : itemsIn(child)));
}

/** Those of the window that was last worked in, of the ones that have any. A tray icon's menu stands for one. */
function barsOf(from: Container[], { scope, via }: MenuRoute): UiNode[] {
  const roots = nodesOf(from);
  const withBar = roots
    .map((root) => {
      const shown = via === 'exported' ? [] : shownMenuBars(root);
      const exported = root.tray ? root.children : via === 'pointer' || !root.exportedBar ? [] : [root.exportedBar];
      return shown.length > 0 ? shown : exported;
    })
    .filter((each) => each.length > 0);
  const order = byRecentUse(scope.context.seat.client.windows);
  const rank = ([bar]: UiNode[]): number => order.indexOf(bar?.window.id ?? 0);
  return withBar.sort((a, b) => rank(a) - rank(b))[0] ?? [];
}

/** A submenu lies inside its item, or beside it, or in Qt Quick after the menus that lead to it. */
function submenuOf(path: UiNode[]): UiNode | undefined {
  const item = path.at(-1);
  if (!item || item.exported) return item?.children[0];
  const isOpen = ({ role, visible }: UiNode): boolean => role === 'menu' && visible;
  const siblings = item.parent?.children ?? [];
  const beside = siblings.filter(({ paintOrder }) => paintOrder === item.paintOrder + 1);
  const loose = rootOf(item)
    .children.filter(isOpen)
    .sort((a, b) => a.paintOrder - b.paintOrder);
  return flatten(item.children).find(isOpen) ?? beside.find(isOpen) ?? loose[path.length - 1];
}

/** `menus` are those in which the path has ended. */
function follow(from: Container[], path: TextPattern[], route: MenuRoute): { matches: UiNode[]; menus: UiNode[] } {
  const passed: UiNode[] = [];
  let menus = barsOf(from, route);
  for (const [index, part] of path.entries()) {
    const hasName = textMatcher(part, true);
    const entries = menus.flatMap(itemsIn);
    const named = entries.filter(({ name }) => hasName(name));
    const matches = named.length > 0 ? named : entries.filter(({ exported }) => exported?.aliases?.some(hasName));
    const [only] = matches;
    if (!only || matches.length > 1 || index === path.length - 1) return { matches, menus };
    passed.push(only);
    menus = [submenuOf(passed) ?? []].flat();
  }
  return { matches: [], menus };
}

function detailsFor(via: MenuRoute['via']): Detail[] {
  return via === 'pointer' ? [] : [via ?? 'menu'];
}

export function byPath(path: TextPattern[], route: MenuRoute): Selector {
  return {
    code: `menu(${[...path.map(asLiteral), optionsCode({ via: route.via })].filter(Boolean).join(', ')})`,
    details: detailsFor(route.via),
    select(from, { gaps }) {
      const { matches, menus } = follow(from, path, route);
      for (const { unread } of menus) if (unread) gaps.add(unread.reason);
      const isReadWhole = menus.some(({ parent }) => parent?.exported);
      if (from.length > 0 && !isReadWhole && menus.flatMap(itemsIn).length === 0)
        gaps.add(
          barsOf(from, route).length > 0 ? 'a menu on the way is not open, or is empty' : LACKS[route.via ?? 'either'],
        );
      return matches;
    },
    explain(from) {
      const names = follow(from, path, route)
        .menus.flatMap(itemsIn)
        .map(({ name }) => asLiteral(name));
      return `the entries there are: ${names.join(', ') || 'none'}`;
    },
  };
}

/** The first entry of the submenu at the end of the path, if that is open. */
export function opened(path: TextPattern[], route: MenuRoute): Selector {
  const select = (from: Container[]): UiNode[] =>
    follow(from, path, route).matches.length === 1
      ? follow(from, [...path, ANY_ENTRY], route)
          .menus.flatMap(itemsIn)
          .slice(0, 1)
      : [];
  return { code: 'an open menu', details: detailsFor(route.via), select };
}

export interface MenuRoute extends MenuOptions {
  scope: Scope;
  /** What has the menu: nothing for an app, or else a window or a tray icon. */
  within: Query;
}
