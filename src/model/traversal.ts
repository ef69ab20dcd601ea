// Ways to move through a tree of nodes.

import { groupBy } from '../base/collections.js';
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
  const places = new Set(flatten(roots).map((node) => node.unlisted?.run ?? node));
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

export function shownMenuBars(root: UiNode): UiNode[] {
  return flatten([root]).filter((node) => node.role === 'menubar' && node.visible && node !== root.exportedBar);
}
