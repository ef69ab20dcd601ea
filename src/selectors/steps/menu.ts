// Finds a command of a menu bar by its path. The menus on the way have to be open.

import { HandsError } from '../../base/errors.js';
import { kindOf, validateOptions } from '../../base/validate.js';
import type { Detail } from '../../model/details.js';
import type { UiNode } from '../../model/node.js';
import { isMenuItem } from '../../model/roles.js';
import { asLiteral } from '../../model/text.js';
import { type TextPattern, textMatcher } from '../../model/text-match.js';
import { flatten, rootOf, shownMenuBars } from '../../model/traversal.js';
import { byRecentUse } from '../../model/window.js';
import type { MenuArguments, MenuOptions } from '../options.js';
import { type Container, nodesOf, type SearchState, type Selector } from '../selector.js';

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
function barsOf(from: Container[], { stack = [] }: Container, via: MenuOptions['via']): UiNode[] {
  const roots = nodesOf(from);
  const withBar = roots
    .map((root) => {
      const shown = via === 'exported' ? [] : shownMenuBars(root);
      const exported = root.tray
        ? [...root.children]
        : via === 'pointer' || !root.exportedBar
          ? []
          : [root.exportedBar];
      return shown.length > 0 ? shown : exported;
    })
    .filter((each) => each.length > 0);
  const order = byRecentUse(stack);
  const rank = ([bar]: UiNode[]): number => order.indexOf(bar?.window.id ?? 0);
  return withBar.sort((a, b) => rank(a) - rank(b))[0] ?? [];
}

/** A submenu lies inside its item, or beside it, or in Qt Quick and Electron after the menus that lead to it. */
function submenuOf(path: UiNode[]): UiNode | undefined {
  const item = path.at(-1);
  if (!item || item.driver.exported) return item?.children[0];
  const isOpen = ({ role, visible }: UiNode): boolean => role === 'menu' && visible;
  const siblings = item.parent?.children ?? [];
  const beside = siblings.filter(({ paintOrder }) => paintOrder === item.paintOrder + 1);
  const root = rootOf(item);
  const loose = root.children
    .toSorted((a, b) => a.paintOrder - b.paintOrder)
    .flatMap((layer) => (layer.surface === root.surface ? [layer] : flatten([layer])).find(isOpen) ?? []);
  const own = flatten(item.children).find(isOpen) ?? beside.find(isOpen);
  return own ?? (item.expanded === false ? undefined : loose[path.length - 1]);
}

export function isNameOfEntry(part: TextPattern, name: string): boolean {
  return [name, name.replace(/\s*(…|\.\.\.)$/, '')].some(textMatcher(part, true));
}

/** The ellipsis of a command that asks for more is no part of what a person calls it, unless it tells two apart. */
function entriesNamed(entries: UiNode[], part: TextPattern): UiNode[] {
  const hasName = textMatcher(part, true);
  const ways: ((entry: UiNode) => boolean | undefined)[] = [
    ({ name }) => hasName(name),
    ({ driver: { exported } }) => exported?.aliases?.some(hasName),
    ({ name }) => isNameOfEntry(part, name),
  ];
  return ways.map((fits) => entries.filter(fits)).find((found) => found.length > 0) ?? [];
}

/** `menus` are those in which the path has ended. */
function follow(
  from: Container[],
  origin: Container,
  { path, via }: MenuCommand,
): { matches: UiNode[]; menus: UiNode[] } {
  const passed: UiNode[] = [];
  let menus = barsOf(from, origin, via);
  for (const [index, part] of path.entries()) {
    const matches = entriesNamed(menus.flatMap(itemsIn), part);
    const [only] = matches;
    if (!only || matches.length > 1 || index === path.length - 1) return { matches, menus };
    passed.push(only);
    menus = [submenuOf(passed) ?? []].flat();
  }
  return { matches: [], menus };
}

function detailsFor(via: MenuOptions['via']): Detail[] {
  return via === 'pointer' ? [] : [via ?? 'menu'];
}

export function byPath(command: MenuCommand): Selector {
  return {
    details: detailsFor(command.via),
    select(from, { gaps, origin }) {
      const { matches, menus } = follow(from, origin, command);
      for (const { unread } of menus) if (unread) gaps.add(unread.reason);
      const isReadWhole = menus.some(({ parent }) => parent?.driver.exported);
      if (from.length > 0 && !isReadWhole && menus.flatMap(itemsIn).length === 0)
        gaps.add(
          barsOf(from, origin, command.via).length > 0
            ? 'a menu on the way is not open, or is empty'
            : LACKS[command.via ?? 'either'],
        );
      return matches;
    },
    explain(from, origin) {
      const names = follow(from, origin, command)
        .menus.flatMap(itemsIn)
        .map(({ name }) => asLiteral(name));
      return `the entries there are: ${names.join(', ') || 'none'}`;
    },
  };
}

/** The first entry of the submenu at the end of the path, if that is open. */
export function opened(command: MenuCommand): Selector {
  const select = (from: Container[], { origin }: SearchState): UiNode[] =>
    follow(from, origin, command).matches.length === 1
      ? follow(from, origin, { ...command, path: [...command.path, ANY_ENTRY] })
          .menus.flatMap(itemsIn)
          .slice(0, 1)
      : [];
  return { details: detailsFor(command.via), select };
}

export interface MenuCommand extends MenuOptions {
  path: TextPattern[];
}

/** Splits the arguments of `menu` into the path and the options. */
export function parseMenuPath(args: MenuArguments): MenuCommand {
  const isPart = (each: TextPattern | MenuOptions): each is TextPattern =>
    typeof each === 'string' || each instanceof RegExp;
  const all: (TextPattern | MenuOptions)[] = args;
  const path = all.filter(isPart);
  const stray = all.findIndex((each, index) => !isPart(each) && (index < all.length - 1 || !each));
  if (stray >= 0)
    throw new HandsError(
      'invalid_argument',
      `menu: part ${stray + 1} of the path must be a string or a regular expression, not ${kindOf(all[stray])}.`,
    );
  const options = all.find((each): each is MenuOptions => !isPart(each)) ?? {};
  validateOptions('menu', options, ['via']);
  const { via } = options;
  if (path.length === 0)
    throw new HandsError('invalid_argument', `menu: give the path of a command, as in menu('File', 'Save').`);
  if (via !== undefined && via !== 'pointer' && via !== 'exported')
    throw new HandsError('invalid_argument', `menu: via must be 'pointer' or 'exported', not ${JSON.stringify(via)}.`);
  return { path, via };
}
