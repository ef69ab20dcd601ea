// A command of a menu bar, by its path. Its menus are opened for each operation on it, and closed again.

import { HandsError } from '../base/errors.js';
import type { Progress } from '../base/progress.js';
import { activateWindow } from '../engine/activate-window.js';
import { PROBE_TIME, takesEffect } from '../engine/effect.js';
import { withSubmenu } from '../engine/menu-path.js';
import { waitForUnblocked } from '../engine/modality.js';
import type { MenuPath, Scope, Target } from '../engine/target.js';
import { currentMatches, waitForElement } from '../engine/wait.js';
import type { UiNode } from '../model/node.js';
import { asLiteral } from '../model/text.js';
import type { TextPattern } from '../model/text-match.js';
import { shownMenuBars } from '../model/traversal.js';
import { compile } from '../selectors/evaluate.js';
import type { MenuOptions } from '../selectors/options.js';
import { type Query, step } from '../selectors/query.js';
import { ANY_ENTRY, parseMenuPath } from '../selectors/steps/menu.js';
import { obstacleFor, pointAt } from './pointer/point-at.js';

interface MenuRoute extends MenuOptions {
  scope: Scope;
  /** What has the menu: nothing for an app, or else a window or a tray icon. */
  within: Query;
}

/** In milliseconds. A submenu opens within this time of the pointer's coming, where it does so by itself. */
const HOVER_TIME = 500;

function queryFor({ within, via }: MenuRoute, method: 'menu' | 'openMenu', path: TextPattern[]): Query {
  return [...within, step(method, ...path, { via })];
}

/** Resolves to whether the item has a menu. */
async function openExported(item: Target, progress: Progress, force: boolean | undefined): Promise<boolean> {
  const { ports } = item.scope;
  const {
    window,
    driver: { exported },
  } = await waitForUnblocked(item, progress, {
    takesExported: true,
    obstacle: (node, view) => obstacleFor(ports, node, view, { force }, true),
  });
  if (!exported?.open) return false;
  await activateWindow(ports, window);
  await ports.input.sendCommand(window.pid, exported.open);
  return true;
}

/** Undefined if its toolkit does not tell. */
function hasMenu({ opensMenu, children, driver: { exported } }: UiNode): boolean | undefined {
  return exported ? exported.open !== undefined : children.some(({ role }) => role === 'menu') || opensMenu;
}

async function openByPointer(
  route: MenuRoute,
  path: TextPattern[],
  progress: Progress,
  force?: boolean,
): Promise<boolean> {
  const { scope } = route;
  const item = targetFor(route, path);
  const isOpen = async (): Promise<boolean> =>
    (await currentMatches({ scope, query: queryFor(route, 'openMenu', path) }, progress, false)).length > 0;
  // Some menus open as the pointer comes, and a click would close them again.
  const node = await pointAt(item, progress, { force });
  if (await isOpen()) return true;
  // A click would run a command. Those are rare in a bar, where no key can take its place.
  if (hasMenu(node) === false) return false;
  if (hasMenu(node) || path.length === 1) {
    await pointAt(item, progress, { force }, {});
    return takesEffect(scope.ports, progress, isOpen);
  }
  if (await takesEffect(scope.ports, progress, isOpen, HOVER_TIME)) return true;
  // The keys of a page do not go to what is under the pointer.
  if (node.isInPage) await pointAt(item, progress, { force }, {});
  else
    await scope.ports.input.press(
      { progress, window: node.window.id },
      node.isRightToLeft ? 'ArrowLeft' : 'ArrowRight',
    );
  return takesEffect(scope.ports, progress, isOpen, PROBE_TIME);
}

async function openEntry(route: MenuRoute, path: TextPattern[], progress: Progress, force?: boolean): Promise<void> {
  const item = targetFor(route, path);
  const {
    children,
    driver: { exported },
  } = await waitForElement(item, progress);
  // A menu that was open before is taken for this one only if it lies inside the item.
  if (children.some(({ visible, role }) => visible && role === 'menu')) return;
  if (!(await (exported ? openExported(item, progress, force) : openByPointer(route, path, progress, force))))
    throw new HandsError('no_effect', `The menu item ${asLiteral(path.at(-1) ?? '')} opened no submenu.`);
}

async function open(route: MenuRoute, path: TextPattern[], progress: Progress, force?: boolean): Promise<void> {
  const { scope, within } = route;
  if (scope.tree && !(await openExported({ scope, query: within }, progress, force)))
    throw new HandsError('unsupported', 'The tray icon has no menu.');
  for (let depth = 1; depth < path.length; depth++) await openEntry(route, path.slice(0, depth), progress, force);
}

/** Escape closes one menu in some toolkits, and all in others. */
async function close(route: MenuRoute, path: TextPattern[], progress: Progress): Promise<void> {
  const { scope } = route;
  const { input, tree, shell } = scope.ports;
  if (shell.hasOpenMenu()) return shell.closeMenus();
  const first: Target = { scope, query: queryFor(route, 'openMenu', path.slice(0, 1)) };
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
  const { windows } = await tree.read([window], new Set(), 'cached');
  if (windows.flatMap(shownMenuBars).some(({ focused }) => focused === true))
    await input.press({ progress, window: window.id }, 'Escape');
}

function menuPathsOf(route: MenuRoute, path: TextPattern[]): Pick<Target, 'menuPath' | 'submenuPath'> {
  const { scope } = route;
  const menuPath: MenuPath = {
    open: (progress, force) => open(route, path, progress, force),
    close: (progress) => close(route, path, progress),
  };
  const submenuPath: MenuPath = {
    async open(progress, force) {
      await menuPath.open(progress, force);
      const [item, other] = await currentMatches({ scope, query: queryFor(route, 'menu', path) }, progress, false);
      if (item && item.enabled !== false && !other && hasMenu(item)) await openEntry(route, path, progress, force);
    },
    close: (progress) => close(route, [...path, ANY_ENTRY], progress),
  };
  return { menuPath: path.length > 1 || scope.tree ? menuPath : undefined, submenuPath };
}

function targetFor(route: MenuRoute, path: TextPattern[]): Target {
  return { scope: route.scope, query: queryFor(route, 'menu', path), ...menuPathsOf(route, path) };
}

/** The target of a locator, with the menus that have to be open for it. Throws if the query is not valid. */
export function createTarget(scope: Scope, query: Query): Target {
  const steps = compile(query);
  const at = query.findIndex(({ method }) => method === 'menu');
  const menu = query[at];
  if (menu?.method !== 'menu') return { scope, query };
  const { path, via } = parseMenuPath(menu.args);
  if (via === 'pointer' && scope.tree)
    throw new HandsError('invalid_argument', "menu: a tray icon's menu is exported, and has no place for the pointer.");
  const target = { scope, query, ...menuPathsOf({ scope, within: query.slice(0, at), via }, path) };
  const searchesInside = steps.slice(at + 1).some(({ wanted, looksInside }) => wanted || looksInside);
  return searchesInside ? withSubmenu(target) : target;
}
