// Each read has nodes of its own, since what OCR or a page adds to them holds only for that read. To copy a large tree
// would take longer than all the rest of a click, so a copy is made only as far as it is looked at. A search remembers
// which subtrees of the original have no match, and passes those by.

import { LRUCache } from 'lru-cache';
import type { NodeDraft } from './draft.js';
import type { UiNode } from './node.js';

/** A question about a node, whose answer depends on nothing but that node and its descendants. */
export interface NodeTest {
  /** Two tests that have the same key give the same answers. */
  readonly key: string;
  holds(node: UiNode): boolean;
}

/** `subject` has a name for the test, and all the values that it depends on. */
export function nodeTest(subject: unknown[], holds: (node: UiNode) => boolean): NodeTest {
  const key = JSON.stringify(subject, (_, value) => (value instanceof RegExp ? { expression: `${value}` } : value));
  return { key, holds };
}

/** A smaller subtree is searched again sooner than its result is stored. */
const MIN_REMEMBERED_NODES = 16;

/** By test, and by original: the indexes of the children that are a match or have one. */
const remembered = new LRUCache<string, WeakMap<UiNode, number[]>>({ max: 200, memoMethod: () => new WeakMap() });

class Search {
  readonly #known: WeakMap<UiNode, number[]>;
  #visits = 0;

  constructor(readonly test: NodeTest) {
    this.#known = remembered.memo(test.key);
  }

  branchesOf(original: UiNode): number[] {
    const known = this.#known.get(original);
    const { children } = original;
    const start = this.#visits;
    this.#visits += known ? MIN_REMEMBERED_NODES : children.length;
    if (known) return known;
    const branches: number[] = [];
    children.forEach((child, index) => {
      if (this.test.holds(child) || (child.children.length > 0 && this.branchesOf(child).length > 0))
        branches.push(index);
    });
    if (this.#visits - start >= MIN_REMEMBERED_NODES) this.#known.set(original, branches);
    return branches;
  }
}

class LazyNode {
  /** It is a property of each node, so that a spread copies it. */
  static readonly #CHILDREN = {
    enumerable: true,
    get(this: LazyNode): NodeDraft[] {
      this.#all ??= this.#original.children.map((_, index) => this.#childAt(index));
      return this.#all;
    },
    set(this: LazyNode, children: NodeDraft[]): void {
      this.#all = children;
    },
  };

  readonly #original: UiNode;
  /** By index, until all have been asked for. */
  #some: Map<number, NodeDraft> | undefined;
  #all: NodeDraft[] | undefined;

  constructor(original: UiNode, parent: LazyNode | undefined) {
    this.#original = original;
    Object.assign(Object.defineProperty(this, 'children', LazyNode.#CHILDREN), original, { parent });
    this.#all = undefined;
  }

  static originalOf(node: UiNode): UiNode {
    return #original in node ? (node as LazyNode).#original : node;
  }

  /** Those that have been copied may have been changed, and so always count. */
  static childrenToSearch(node: UiNode, search: Search): readonly UiNode[] {
    if (!(#original in node) || (node as LazyNode).#all) return node.children;
    const lazy = node as LazyNode;
    const indexes = new Set([...search.branchesOf(lazy.#original), ...(lazy.#some?.keys() ?? [])]);
    return [...indexes].sort((a, b) => a - b).map((index) => lazy.#childAt(index));
  }

  #childAt(index: number): NodeDraft {
    this.#some ??= new Map();
    const child = this.#some.get(index) ?? asDraft(new LazyNode(this.#original.children[index] as UiNode, this));
    this.#some.set(index, child);
    return child;
  }
}

/** Its constructor has given it all the properties of its original. */
function asDraft(node: LazyNode): NodeDraft {
  return node as unknown as NodeDraft;
}

/** The original must never change. The copies share all their lists and objects with it, but for their children. */
export function copyLazily(root: UiNode): NodeDraft {
  return asDraft(new LazyNode(root, undefined));
}

/** The node that it is a copy of, or else itself. */
export function originalOf(node: UiNode): UiNode {
  return LazyNode.originalOf(node);
}

/** The nodes and their descendants for which the test holds, in tree order. */
export function findNodes(nodes: readonly UiNode[], test: NodeTest): UiNode[] {
  const [search, found] = [new Search(test), [] as UiNode[]];
  const visit = (node: UiNode): void => {
    if (test.holds(node)) found.push(node);
    LazyNode.childrenToSearch(node, search).forEach(visit);
  };
  nodes.forEach(visit);
  return found;
}
