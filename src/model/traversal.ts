// Ways to move through a tree of nodes.

import { groupBy } from '../base/collections.js';
import { findNodes, nodeTest } from './lazy-tree.js';
import type { UiNode } from './node.js';
import { isMenuItem } from './roles.js';

/** The nodes and all their descendants, in tree order. */
export function flatten<Node extends { readonly children: readonly Node[] }>(
  nodes: readonly Node[],
  into: Node[] = [],
): Node[] {
  for (const node of nodes) {
    into.push(node);
    flatten(node.children, into);
  }
  return into;
}

/** The node and its ancestors, innermost first. */
export function ancestry<Node extends { readonly parent?: Node }>(node: Node): Node[] {
  const line: Node[] = [];
  for (let next: Node | undefined = node; next; next = next.parent) line.push(next);
  return line;
}

/** Those that lie within the roots. */
export function inTreeOrder(roots: UiNode[], nodes: Iterable<UiNode>): UiNode[] {
  const byPlace = groupBy(nodes, (node) => node.unlisted?.run ?? node);
  const indexOf = ({ unlisted }: UiNode): number => unlisted?.index ?? -1;
  const [only, second] = byPlace.keys();
  const isWithin = (node: UiNode): boolean => ancestry(node).some((each) => roots.includes(each));
  // A single widget needs no order, and so no walk through a tree that may be large.
  const isAlone = !only || (!second && only.driver.isWidget && !only.unlisted && isWithin(only));
  const places = isAlone ? byPlace.keys() : new Set(flatten(roots).map((node) => node.unlisted?.run ?? node));
  return [...places].flatMap((place) => byPlace.get(place)?.sort((a, b) => indexOf(a) - indexOf(b)) ?? []);
}

/** The innermost page or frame that it lies in. */
export function pageOf(node: UiNode): UiNode | undefined {
  return ancestry(node).find(({ role }) => role === 'document');
}

/** Its window, or its tray icon. */
export function rootOf(node: UiNode): UiNode {
  return node.parent ? rootOf(node.parent) : node;
}

/** The names of the menu items that lead to it, and its own. */
export function menuPathOf(node: UiNode): string[] {
  return ancestry(node)
    .filter(isMenuItem)
    .reverse()
    .map(({ name }) => name);
}

const SHOWN_MENU_BAR = nodeTest(['menu bar'], ({ role, visible }) => role === 'menubar' && visible);

export function shownMenuBars(root: UiNode): UiNode[] {
  return findNodes([root], SHOWN_MENU_BAR).filter((node) => node !== root.exportedBar);
}
