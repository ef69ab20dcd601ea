// What has changed between two views of an app.

import { groupBy } from '../base/collections.js';
import { statesOf } from '../model/aria/outline.js';
import { UNREADABLE } from '../model/image/phrases.js';
import { isPixelMatch, keyOf, type UiNode } from '../model/node.js';
import { isPlain } from '../model/roles.js';
import { ancestry } from '../model/traversal.js';
import { type AppView, isPopup, shownNodesOf } from './view.js';

/** One element, or one window, in both views. */
export interface Pair {
  old: UiNode;
  now: UiNode;
}

export interface ViewChanges {
  windows: { opened: UiNode[]; closed: UiNode[]; retitled: Pair[] };
  popups: { opened: UiNode[]; closed: UiNode[] };
  /** The elements that are in both, in their new order. */
  kept: Pair[];
  /** Those of them that have another name, content or state. */
  changed: Pair[];
  /** Those of them that have another place in the order. */
  moved: UiNode[];
  /** These two leave out what came or went with a window or a popup. */
  added: UiNode[];
  removed: UiNode[];
}

/** The content of a field, a range or a cell, unless its name says the same. */
export function contentOf({ value, text, name, role }: UiNode): string | undefined {
  return value ?? (role === 'cell' && text !== name ? text : undefined);
}

/** Its states as words, without the focus. */
export function stateWordsOf(node: UiNode): string[] {
  const states = Object.entries({ ...statesOf(node), level: undefined }).filter(([, value]) => value);
  return [
    ...states.map(([name, value]) => (value === true ? name : `${value}`)),
    ...(node.expanded === false && node.role === 'treeitem' ? ['collapsed'] : []),
  ];
}

/** OCR reads an icon or a caret as another letter each time. */
function isTold(node: UiNode): boolean {
  if (isPixelMatch(node)) return !node.text.includes(UNREADABLE) && /\d|../.test(withoutNoise(node.text));
  return isPlain(node) ? node.text.trim() !== '' : !/^(scrollbar|separator)$/.test(node.role);
}

/** A text as OCR cannot help reading it, whatever highlight or caret lies on it. Signs within a number count. */
function withoutNoise(text: string): string {
  return text
    .toLowerCase()
    .replace(/[il]/g, 'l')
    .replace(/[^\p{L}\p{N}.,-]|[.,-](?!\d)/gu, '');
}

/** Text that OCR has read has only itself to be known by, and a spreadsheet's cell only its place. */
function identityOf(node: UiNode): string {
  const own = isPixelMatch(node)
    ? withoutNoise(node.text)
    : node.place && `${node.parent && keyOf(node.parent)} ${node.place}`;
  return own === undefined ? keyOf(node) : `${node.window.id} ${own}`;
}

/** All that a user knows an element by. A toolkit may make its widgets anew, although nothing has changed. */
function likenessOf({ window, role, name, text, value, place }: UiNode): string {
  return JSON.stringify([window.id, role, name, value === undefined ? text : '', place]);
}

function factsOf(node: UiNode): string {
  return isPixelMatch(node) ? '' : JSON.stringify([node.name, contentOf(node) ?? node.text, stateWordsOf(node)]);
}

/** By the element of now: the one that it was. */
function pairUp(old: UiNode[], now: UiNode[]): Map<UiNode, UiNode> {
  const pairs = new Map<UiNode, UiNode>();
  for (const keyFor of [identityOf, likenessOf]) {
    const taken = new Set(pairs.values());
    const free = groupBy(
      old.filter((node) => !taken.has(node)),
      keyFor,
    );
    for (const node of now) {
      const twin = pairs.has(node) ? undefined : free.get(keyFor(node))?.shift();
      if (twin) pairs.set(node, twin);
    }
  }
  return pairs;
}

function movedAmong(kept: Pair[], old: UiNode[]): UiNode[] {
  const byWindow = (a: UiNode, b: UiNode): number => a.window.id - b.window.id;
  const ordered = kept.filter(({ now }) => !isPixelMatch(now) && !now.place).sort((a, b) => byWindow(a.now, b.now));
  const stayed = new Set(ordered.map((pair) => pair.old));
  const before = old.filter((node) => stayed.has(node)).sort(byWindow);
  return ordered.flatMap((pair, index) => (before[index] === pair.old ? [] : pair.now));
}

export function compareViews(before: AppView, after: AppView): ViewChanges {
  const windowIn = ({ children }: AppView, { window }: UiNode): UiNode | undefined =>
    children.find((each) => each.window.id === window.id);
  const [shownBefore, shownAfter] = [shownNodesOf(before), shownNodesOf(after)];
  const lacking = (these: UiNode[], those: UiNode[]): UiNode[] =>
    these.filter((node) => !those.some((each) => keyOf(each) === keyOf(node)));
  const [oldPopups, newPopups] = [shownBefore.filter(isPopup), shownAfter.filter(isPopup)];
  const popups = { opened: lacking(newPopups, oldPopups), closed: lacking(oldPopups, newPopups) };
  const elementsOf = (nodes: UiNode[]): UiNode[] => nodes.filter((node) => node.parent && isTold(node));
  const [old, now] = [elementsOf(shownBefore), elementsOf(shownAfter)];
  const pairs = pairUp(old, now);
  const kept = now.flatMap((node) => [pairs.get(node) ?? []].flat().map((twin) => ({ old: twin, now: node })));
  const unpaired = (nodes: UiNode[], paired: Set<UiNode>, other: AppView, told: UiNode[]): UiNode[] =>
    nodes.filter(
      (node) => !paired.has(node) && windowIn(other, node) && !ancestry(node).some((each) => told.includes(each)),
    );
  return {
    windows: {
      opened: after.children.filter((root) => !windowIn(before, root)),
      closed: before.children.filter((root) => !windowIn(after, root)),
      retitled: after.children.flatMap((root) => {
        const twin = windowIn(before, root);
        return twin && twin.window.title !== root.window.title ? { old: twin, now: root } : [];
      }),
    },
    popups,
    kept,
    changed: kept.filter((pair) => factsOf(pair.old) !== factsOf(pair.now)),
    moved: movedAmong(kept, old),
    added: unpaired(now, new Set(pairs.keys()), before, popups.opened),
    removed: unpaired(old, new Set(pairs.values()), after, popups.closed),
  };
}
