// A command of a menu bar, by its path. Its menus are opened for each operation on it, and closed again.
import type { Progress } from '../base/progress.js';
import { asLiteral } from '../base/text.js';
import { ancestry, flatten, isMenuItem, type UiNode } from '../tree/node.js';
import type { Scope } from './context.js';
import { takesEffect } from './effect.js';
import { pointAt } from './pointer.js';
import { type Container, isNode, type Query, type Selector } from './query.js';
import { type TextPattern, textMatcher } from './text-match.js';
import { currentMatches, type Target, waitForElement } from './watch.js';

export interface MenuOptions {
  /** `pointer` opens the menu bar by clicks, and is the only way so far. */
  via?: 'pointer' | 'exported';
}

export type MenuArguments = TextPattern[] | [...TextPattern[], MenuOptions];

/** Not those of a submenu that lies beside its item, as in a web page. */
function itemsIn(menu: UiNode): UiNode[] {
  const hasItems = menu.children.some(isMenuItem);
  return menu.children
    .filter(({ visible, role }) => visible && !(role === 'menu' && hasItems))
    .flatMap((child) => (isMenuItem(child) ? [child] : itemsIn(child)));
}

/** The entries of the menu bar in the topmost window that has one. */
function barEntries(from: Container[]): UiNode[] {
  const roots = from.flatMap((each) => (isNode(each) ? each : each.children));
  const bars = roots.map((root) => flatten([root]).filter(({ role, visible }) => role === 'menubar' && visible));
  const withBar = bars.filter((each) => each.length > 0);
  return (withBar.find(([bar]) => bar?.window.active) ?? withBar[0] ?? []).flatMap(itemsIn);
}

/** A submenu lies inside its item, or beside it, or in Qt Quick after the menus that lead to it. */
function submenuOf(path: UiNode[]): UiNode | undefined {
  const item = path.at(-1);
  if (!item) return undefined;
  const isOpen = ({ role, visible }: UiNode): boolean => role === 'menu' && visible;
  const siblings = item.parent?.children ?? [];
  const beside = siblings.filter(({ paintOrder }) => paintOrder === item.paintOrder + 1);
  const root = ancestry(item).at(-1);
  const loose = root?.children.filter(isOpen).sort((a, b) => a.paintOrder - b.paintOrder);
  return flatten(item.children).find(isOpen) ?? beside.find(isOpen) ?? loose?.[path.length - 1];
}

function follow(from: Container[], path: TextPattern[]): { matches: UiNode[]; entries: UiNode[] } {
  const passed: UiNode[] = [];
  let entries = barEntries(from);
  for (const [index, part] of path.entries()) {
    const hasName = textMatcher(part, true);
    const matches = entries.filter(({ name }) => hasName(name));
    const [only] = matches;
    if (!only || matches.length > 1 || index === path.length - 1) return { matches, entries };
    passed.push(only);
    const menu = submenuOf(passed);
    entries = menu ? itemsIn(menu) : [];
  }
  return { matches: [], entries };
}

function byPath(path: TextPattern[]): Selector {
  return {
    code: `menu(${path.map(asLiteral).join(', ')})`,
    details: [],
    select(from, { gaps }) {
      const { matches, entries } = follow(from, path);
      if (entries.length === 0)
        gaps.add(barEntries(from).length > 0 ? 'a menu on the way is not open' : 'the app shows no menu bar');
      return matches;
    },
    explain: (from) =>
      `the entries there are: ${
        follow(from, path)
          .entries.map(({ name }) => asLiteral(name))
          .join(', ') || 'none'
      }`,
  };
}

/** The first entry of the submenu at the end of the path, if that is open. */
function opened(path: TextPattern[]): Selector {
  const select = (from: Container[]): UiNode[] =>
    follow(from, path).matches.length === 1 ? follow(from, [...path, /(?:)/]).entries.slice(0, 1) : [];
  return { code: 'an open menu', details: [], select };
}

async function open(scope: Scope, within: Query, path: TextPattern[], progress: Progress): Promise<void> {
  for (let depth = 1; depth < path.length; depth++) {
    const way = path.slice(0, depth);
    const item: Target = { scope, query: [...within, byPath(way)] };
    const isOpen = async (): Promise<boolean> =>
      (await currentMatches({ scope, query: [...within, opened(way)] }, progress, false)).length > 0;
    const { children } = await waitForElement(item, progress);
    // A menu that was open before is taken for this one only if it lies inside the item.
    if (children.some(({ visible, role }) => visible && role === 'menu')) continue;
    // Some menus open as the pointer comes, and a click would close them again.
    await pointAt(item, progress, {});
    if (await isOpen()) continue;
    await pointAt(item, progress, {}, {});
    if (!(await takesEffect(scope.context, isOpen)))
      throw new Error(`The menu item ${asLiteral(way.at(-1) ?? '')} opened no submenu.`);
  }
}

/** Escape closes one menu in some toolkits, and all in others. */
async function close(scope: Scope, within: Query, path: TextPattern[], progress: Progress): Promise<void> {
  const first: Target = { scope, query: [...within, opened(path.slice(0, 1))] };
  for (let presses = 1; presses < path.length + 1; presses++) {
    const [entry] = await currentMatches(first, progress, false);
    if (!entry) return;
    // With the pointer on its entry, a menu bar of Qt Quick takes the menu for still open.
    if (presses === 1) await scope.context.input.leave({ progress });
    await scope.context.input.press({ progress, window: entry.window.id }, 'Escape');
  }
}

export function menuTarget(scope: Scope, within: Query, args: MenuArguments): Target {
  const isPart = (each: TextPattern | MenuOptions): each is TextPattern =>
    typeof each === 'string' || each instanceof RegExp;
  const all: (TextPattern | MenuOptions)[] = args;
  const path = all.filter(isPart);
  const { via = 'pointer' } = all.find((each): each is MenuOptions => !isPart(each)) ?? {};
  if (path.length === 0) throw new Error(`menu: give the path of a command, as in menu('File', 'Save').`);
  if (via !== 'pointer')
    throw new Error(`menu: { via: ${asLiteral(via)} } is not supported. Menus are opened by the pointer.`);
  return {
    scope,
    query: [...within, byPath(path)],
    door:
      path.length === 1
        ? undefined
        : {
            open: (progress) => open(scope, within, path, progress),
            close: (progress) => close(scope, within, path, progress),
          },
  };
}
