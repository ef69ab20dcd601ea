// A command of a menu bar, by its path. Its menus are opened for each operation on it, and closed again.

import type { Progress } from '../base/progress.js';
import { kindOf, validateOptions } from '../base/validate.js';
import { activateWindow, runInApp } from '../engine/app-commands.js';
import { PROBE_TIME, takesEffect } from '../engine/effect.js';
import { waitForUnblocked } from '../engine/modality.js';
import type { MenuPath, Scope, Target } from '../engine/target.js';
import { currentMatches, waitForElement } from '../engine/wait.js';
import type { UiNode } from '../model/node.js';
import { asLiteral } from '../model/text.js';
import type { TextPattern } from '../model/text-match.js';
import { shownMenuBars } from '../model/traversal.js';
import type { Query } from '../selectors/query.js';
import {
  ANY_ENTRY,
  byPath,
  type MenuArguments,
  type MenuOptions,
  type MenuRoute,
  opened,
} from '../selectors/steps/menu.js';
import { obstacleFor, pointAt } from './pointer/point-at.js';

/** In milliseconds. A submenu opens within this time of the pointer's coming, where it does so by itself. */
const HOVER_TIME = 500;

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
