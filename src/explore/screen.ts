// The part of an app that takes input at the moment, with the moves that it offers.

import { queryForMenuItem, queryForNode, queryForWindow } from '../codegen/locators.js';
import { type AppView, isPopup } from '../codegen/view.js';
import { isField, labelsOf, type UiNode } from '../model/node.js';
import { isMenuItem, isTick } from '../model/roles.js';
import { shorten } from '../model/text.js';
import { ancestry, flatten, rootOf } from '../model/traversal.js';
import { step } from '../selectors/query.js';
import type { Move, TakenMove, Variant } from './moves.js';

/** Each is of a kind that programs are known to trip over. */
const AWKWARD_TEXTS = [
  'Ada',
  '',
  '0',
  '-1',
  '99999999999999999999',
  'W'.repeat(300),
  'Ünïcödé 世界 😀 שלום',
  `<b>&"'\\%s%n{0}`,
  '../a/b c.txt',
  ' ',
];

const AWKWARD_NUMBERS = ['0', '-1', '99999999999999999999', '0.5', ''];

const ITEM = /^(option|listitem|treeitem|row|cell)$/;

/** The rows of a list are alike, and a file manager has no end of them. The choices in a popup are not. */
const MAX_ITEMS = { inWindow: 3, inPopup: 12 };

const MAX_PAINTED_TEXTS = 40;

/** How many of its named controls a window shares with the main one, at the least, to count as another of those. */
const ALIKE = { count: 4, share: 0.8 };

/** Until it has been tried, only its name tells. */
const LEAVES = /^(quit|exit|close|cancel)\b/i;

export interface Screen {
  /** The same whenever the same controls show. */
  id: string;
  /** Tells its window or its popup from the app's others. */
  place: string;
  /** The same for a window and its popups. */
  window: string;
  title: string;
  /** The popup, the dialog or the window. */
  layer: UiNode;
  moves: Move[];
}

/** A count in a name does not make another control. */
function withoutNumbers(text: string): string {
  return /^\P{L}*$/u.test(text) ? text : text.replace(/\d+/g, '#');
}

function nameOf(node: UiNode): string {
  return (node.name === node.value ? '' : node.name) || labelsOf(node)[0] || node.placeholder || node.description;
}

function typing(text: string): Variant {
  return [
    { name: 'press', args: ['Control+A'] },
    text ? { name: 'pressSequentially', args: [text] } : { name: 'press', args: ['Delete'] },
  ];
}

const pressing = (key: string): Variant => [{ name: 'press', args: [key] }];
const CLICK: Variant = [{ name: 'click' }];
const RIGHT_CLICK: Variant = [{ name: 'click', options: { button: 'right' } }];

/** By a word for what it does. */
type Uses = Record<string, [Move['kind'], ...Variant[]]>;

function usesOf(node: UiNode, isFirstItem: boolean): Uses {
  const { role } = node;
  if (isMenuItem(node)) {
    const opensMenu = node.opensMenu || ancestry(node).every((each) => each.role !== 'menu' && !isPopup(each));
    return { click: [opensMenu ? 'way' : role === 'menuitem' ? 'command' : 'setting', CLICK] };
  }
  if (role === 'spinbutton')
    return {
      type: [
        'setting',
        pressing('ArrowUp'),
        pressing('ArrowDown'),
        ...AWKWARD_NUMBERS.map((text) => [...typing(text), ...pressing('Tab')]),
      ],
    };
  if (isField(node) && node.editable !== false)
    return {
      type: ['setting', ...AWKWARD_TEXTS.map(typing)],
      ...(node.multiline ? { 'right-click': ['way', RIGHT_CLICK] } : { enter: ['command', pressing('Enter')] }),
    };
  if (role === 'slider') return { move: ['setting', pressing('End'), pressing('Home')] };
  if (role === 'combobox' || role === 'tab') return { click: ['way', CLICK] };
  if (isTick(node) || node.checked !== undefined) return { click: ['setting', CLICK] };
  if (/^(button|link|columnheader)$/.test(role) || (node.isOpaque && node.children.length === 0))
    return { click: ['command', CLICK] };
  if (!ITEM.test(role)) return {};
  const more: Uses = { 'double-click': ['command', [{ name: 'dblclick' }]], 'right-click': ['way', RIGHT_CLICK] };
  return { click: ['setting', CLICK], ...(isFirstItem && more) };
}

/** The topmost popup, or else the topmost window, or the dialog inside that. */
function layerOf(view: AppView): UiNode | undefined {
  const order = (view.stack ?? []).map(({ id }) => id);
  const roots = view.children.filter(({ window }) => !window.minimized);
  const top = roots.toSorted((a, b) => order.indexOf(a.window.id) - order.indexOf(b.window.id)).at(-1);
  const takesInput = (popup: UiNode): boolean =>
    popup.role !== 'tooltip' &&
    flatten([popup]).some((node) => node.visible && Object.keys(usesOf(node, false)).length > 0);
  const popups = flatten(roots).filter((node) => isPopup(node) && takesInput(node));
  const newest = popups.sort((a, b) => a.surface - b.surface).at(-1);
  // The items of a menu may each lie on the popup by themselves.
  if (newest) return popups.some((each) => each !== newest && each.surface === newest.surface) ? newest.parent : newest;
  return top && (flatten(top.children).findLast(({ role, visible }) => visible && role === 'dialog') ?? top);
}

function controlsIn(layer: UiNode, isInPopup: boolean): { node: UiNode; name: string; uses: Uses }[] {
  const itemCounts = new Map<UiNode | undefined, number>();
  const surface = Math.max(...flatten([layer]).flatMap((node) => (node.visible && isInPopup ? node.surface : [])));
  return flatten([layer]).flatMap((node) => {
    const [, ...around] = ancestry(node);
    const isPart = around.some(
      (each) => each.surface === node.surface && /^(spinbutton|combobox|scrollbar|slider)$/.test(each.role),
    );
    if (!node.visible || !node.parent || (isInPopup ? node.surface !== surface : isPart)) return [];
    if (!ITEM.test(node.role)) return { node, name: withoutNumbers(nameOf(node)), uses: usesOf(node, false) };
    const list = around.find(({ role }) => /^(list|listbox|table|tree)$/.test(role));
    const index = itemCounts.get(list) ?? 0;
    itemCounts.set(list, index + 1);
    if (index >= (isInPopup ? MAX_ITEMS.inPopup : MAX_ITEMS.inWindow)) return [];
    return {
      node,
      name: isInPopup ? node.name : `${index + 1} of ${list?.name ?? ''}`,
      uses: usesOf(node, index === 0 && !isInPopup),
    };
  });
}

/** As the window of a second document is. Its title differs from that of the first, and most of its controls do not. */
function isAlike(root: UiNode, main: UiNode | undefined): boolean {
  if (!main || root.window.parent !== null) return false;
  const namesIn = (window: UiNode): string[] =>
    controlsIn(window, false).flatMap(({ node, name, uses }) =>
      name && Object.keys(uses).length > 0 && !ITEM.test(node.role) ? `${node.role}|${name}` : [],
    );
  const [own, known] = [namesIn(root), new Set(namesIn(main))];
  const shared = own.filter((name) => known.has(name)).length;
  return shared >= ALIKE.count && shared >= ALIKE.share * own.length;
}

/** `mainWindow` is the id of the one that the app has started with, whose title changes with its content. */
export function screenOf(view: AppView, mainWindow: number): Screen | undefined {
  const layer = layerOf(view);
  if (!layer) return undefined;
  const root = rootOf(layer);
  const isInPopup = layer !== root && layer.role !== 'dialog';
  const controls = controlsIn(layer, isInPopup).filter(({ uses }) => Object.keys(uses).length > 0);
  const heading = layer.role === 'dialog' && layer !== root ? layer.name : root.window.title;
  const main = view.children.find(({ window }) => window.id === mainWindow);
  const isMain = (layer === root || isInPopup) && (root.window.id === mainWindow || isAlike(root, main));
  const windowPlace = isMain ? '' : withoutNumbers(heading) || 'untitled';
  const place = isInPopup ? `${windowPlace} > ${controls[0]?.name}` : windowPlace;
  const seen = new Map<string, number>();
  const all = controls.flatMap(({ node, name, uses }) => {
    const stem = `${place}|${node.role}|${name}`;
    seen.set(stem, (seen.get(stem) ?? 0) + 1);
    return Object.entries(uses).map(([use, [kind, ...variants]]) => ({
      node,
      key: `${stem}|${seen.get(stem)}|${use}`,
      kind: kind === 'command' && LEAVES.test(name) ? 'exit' : kind,
      group: isInPopup && ITEM.test(node.role) ? place : undefined,
      name,
      window: windowPlace,
      label: `${use} ${node.role}${nameOf(node) && ` "${shorten(nameOf(node), 40)}"`}`,
      variants,
      query: () => (isMenuItem(node) && queryForMenuItem(node, view)) || queryForNode(node, view),
    }));
  });
  const painted = (view.texts.get(root) ?? []).slice(0, MAX_PAINTED_TEXTS).map(
    ({ text }): Move => ({
      key: `${place}|text|${withoutNumbers(text)}`,
      kind: 'command',
      name: text,
      window: windowPlace,
      label: `click "${shorten(text, 40)}"`,
      variants: [CLICK],
      query: () => [...queryForWindow(root, view), step('getByText', text, { exact: true }), step('first')],
    }),
  );
  const ofWindow = (label: string, variant: Variant): Move => ({
    key: `${place}|${label}`,
    kind: 'exit',
    name: label,
    window: windowPlace,
    label,
    variants: [variant],
    query: () => queryForWindow(root, view),
  });
  const exits = [
    ...(isMain && !isInPopup && !root.isTreeless ? [] : [ofWindow('press Escape', pressing('Escape'))]),
    ...(layer === root ? [ofWindow('close the window', [{ name: 'close' }])] : []),
  ];
  const names = controls.slice(0, 2).map(({ node }) => nameOf(node));
  return {
    id: JSON.stringify([place, ...all.flatMap(({ node, key }) => (ITEM.test(node.role) ? [] : key)).sort()]),
    place,
    window: windowPlace,
    title: isInPopup
      ? `Menu: ${shorten(names.join(', '), 50)}${controls.length > 2 ? ', …' : ''}`
      : heading || 'Untitled',
    layer,
    moves: [
      ...all.filter(({ node }) => node.enabled !== false).map(({ node: _, ...move }): Move => move),
      ...painted,
      ...exits,
    ],
  };
}

/** A locator of a menu command opens its menus by itself. */
export function offers({ moves, window }: Screen, move: TakenMove): boolean {
  return moves.some(({ key }) => key === move.key) || (move.query[0]?.method === 'menu' && move.window === window);
}
