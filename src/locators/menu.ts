// A command of a menu bar, by its path. Its menus are opened for each operation on it, and closed again.

import { kindOf, validateOptions } from '../base/options.js';
import type { Progress } from '../base/progress.js';
import { asLiteral } from '../base/text.js';
import { byRecentUse } from '../seat/protocol.js';
import { shownMenuBars } from '../tree/menus/tree.js';
import { type Detail, flatten, isMenuItem, rootOf, type UiNode } from '../tree/node.js';
import type { Scope } from './context.js';
import { PROBE_TIME, takesEffect } from './effect.js';
import { activateWindow, runInApp } from './exported.js';
import { optionsCode } from './finders.js';
import { waitForUnblocked } from './modality.js';
import { obstacleFor, pointAt } from './pointer.js';
import { type Container, nodesOf, type Query, type Selector } from './query.js';
import { type TextPattern, textMatcher } from './text-match.js';
import { currentMatches, type MenuPath, type Target, waitForElement } from './watch.js';

export interface MenuOptions {
  /** By default a menu bar that shows is opened by the `pointer`, and otherwise the `exported` menu is used. */
  via?: 'pointer' | 'exported';
}

export type MenuArguments = TextPattern[] | [...TextPattern[], MenuOptions];

interface MenuRoute extends MenuOptions {
  scope: Scope;
  /** What has the menu: nothing for an app, or else a window or a tray icon. */
  within: Query;
}

/** In milliseconds. A submenu opens within this time of the pointer's coming, where it does so by itself. */
const HOVER_TIME = 500;

const ANY_ENTRY = /(?:)/;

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

function byPath(path: TextPattern[], route: MenuRoute): Selector {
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
function opened(path: TextPattern[], route: MenuRoute): Selector {
  const select = (from: Container[]): UiNode[] =>
    follow(from, path, route).matches.length === 1
      ? follow(from, [...path, ANY_ENTRY], route)
          .menus.flatMap(itemsIn)
          .slice(0, 1)
      : [];
  return { code: 'an open menu', details: detailsFor(route.via), select };
}

/** Resolves to whether the item has a menu. */
async function openExported(item: Target, progress: Progress, force: boolean | undefined): Promise<boolean> {
  const { context } = item.scope;
  const { exported, window } = await waitForUnblocked(item, progress, {
    takesExported: true,
    obstacle: (node, view) => obstacleFor(context, node, view, { force }, true),
  });
  if (!exported?.open) return false;
  await activateWindow(context, window);
  await runInApp(context, window.pid, exported.open);
  return true;
}

/** Undefined if its toolkit does not tell. */
function hasMenu({ exported, opensMenu, children }: UiNode): boolean | undefined {
  return exported ? exported.open !== undefined : children.some(({ role }) => role === 'menu') || opensMenu;
}

async function openByPointer(
  route: MenuRoute,
  path: TextPattern[],
  progress: Progress,
  force?: boolean,
): Promise<boolean> {
  const { scope, within } = route;
  const item = targetFor(route, path);
  const isOpen = async (): Promise<boolean> =>
    (await currentMatches({ scope, query: [...within, opened(path, route)] }, progress, false)).length > 0;
  // Some menus open as the pointer comes, and a click would close them again.
  const node = await pointAt(item, progress, { force });
  if (await isOpen()) return true;
  // A click would run a command. Those are rare in a bar, where no key can take its place.
  if (hasMenu(node) === false) return false;
  if (hasMenu(node) || path.length === 1) {
    await pointAt(item, progress, { force }, {});
    return takesEffect(scope.context, progress, isOpen);
  }
  if (await takesEffect(scope.context, progress, isOpen, HOVER_TIME)) return true;
  await scope.context.input.press(
    { progress, window: node.window.id },
    node.isRightToLeft ? 'ArrowLeft' : 'ArrowRight',
  );
  return takesEffect(scope.context, progress, isOpen, PROBE_TIME);
}

async function openEntry(route: MenuRoute, path: TextPattern[], progress: Progress, force?: boolean): Promise<void> {
  const item = targetFor(route, path);
  const { children, exported } = await waitForElement(item, progress);
  // A menu that was open before is taken for this one only if it lies inside the item.
  if (children.some(({ visible, role }) => visible && role === 'menu')) return;
  if (!(await (exported ? openExported(item, progress, force) : openByPointer(route, path, progress, force))))
    throw new Error(`The menu item ${asLiteral(path.at(-1) ?? '')} opened no submenu.`);
}

async function open(route: MenuRoute, path: TextPattern[], progress: Progress, force?: boolean): Promise<void> {
  const { scope, within } = route;
  if (scope.tree && !(await openExported({ scope, query: within }, progress, force)))
    throw new Error('The tray icon has no menu.');
  for (let depth = 1; depth < path.length; depth++) await openEntry(route, path.slice(0, depth), progress, force);
}

/** Escape closes one menu in some toolkits, and all in others. */
async function close(route: MenuRoute, path: TextPattern[], progress: Progress): Promise<void> {
  const { scope, within } = route;
  const { input, tree } = scope.context;
  if (tree.nodes.hasOpenMenu) return tree.nodes.close();
  const first: Target = { scope, query: [...within, opened(path.slice(0, 1), route)] };
  let window: UiNode['window'] | undefined;
  for (let presses = 1; presses < path.length + 1; presses++) {
    const [entry] = await currentMatches(first, progress, false);
    if (!entry) break;
    // With the pointer on its entry, a menu bar of Qt Quick takes the menu for still open.
    if (presses === 1) await input.leave({ progress });
    await input.press({ progress, window: entry.window.id }, 'Escape');
    window = entry.window;
  }
  if (!window) return;
  // In Qt the bar keeps the keyboard once Escape has closed its menu.
  const { windows } = await tree.read([window], new Set(), false);
  if (windows.flatMap(shownMenuBars).some(({ focused }) => focused))
    await input.press({ progress, window: window.id }, 'Escape');
}

function targetFor(route: MenuRoute, path: TextPattern[]): Target {
  const { scope, within } = route;
  const query = [...within, byPath(path, route)];
  const menuPath: MenuPath = {
    open: (progress, force) => open(route, path, progress, force),
    close: (progress) => close(route, path, progress),
  };
  const inside = [...path, ANY_ENTRY];
  const submenuPath: MenuPath = {
    async open(progress, force) {
      await menuPath.open(progress, force);
      const [item, other] = await currentMatches({ scope, query }, progress, false);
      if (item?.enabled && !other && hasMenu(item)) await openEntry(route, path, progress, force);
    },
    close: (progress) => close(route, inside, progress),
  };
  return { scope, query, menuPath: path.length > 1 || scope.tree ? menuPath : undefined, submenuPath };
}

export function menuTarget(scope: Scope, within: Query, args: MenuArguments): Target {
  const isPart = (each: TextPattern | MenuOptions): each is TextPattern =>
    typeof each === 'string' || each instanceof RegExp;
  const all: (TextPattern | MenuOptions)[] = args;
  const path = all.filter(isPart);
  const stray = all.findIndex((each, index) => !isPart(each) && (index < all.length - 1 || !each));
  if (stray >= 0)
    throw new Error(
      `menu: part ${stray + 1} of the path must be a string or a regular expression, not ${kindOf(all[stray])}.`,
    );
  const options = all.find((each): each is MenuOptions => !isPart(each)) ?? {};
  validateOptions('menu', options, ['via']);
  const { via } = options;
  if (path.length === 0) throw new Error(`menu: give the path of a command, as in menu('File', 'Save').`);
  if (via !== undefined && via !== 'pointer' && via !== 'exported')
    throw new Error(`menu: via must be 'pointer' or 'exported', not ${JSON.stringify(via)}.`);
  if (via === 'pointer' && scope.tree)
    throw new Error("menu: a tray icon's menu is exported, and has no place for the pointer.");
  return targetFor({ scope, within, via }, path);
}
