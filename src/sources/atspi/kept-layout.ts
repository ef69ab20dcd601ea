// The nodes of a window, kept from one read to the next. Only the parts that have changed are made again: they are laid
// out in a window that has nothing else but their ancestors, and take the places of the old ones.

import { isDeepStrictEqual } from 'node:util';
import type { NodeDraft } from '../../model/draft.js';
import type { Driver } from '../../model/driver.js';
import { sameBox } from '../../model/geometry.js';
import { copyLazily } from '../../model/lazy-tree.js';
import { ancestry, flatten } from '../../model/traversal.js';
import type { Accessible } from './accessible.js';
import { AtspiDriver } from './driver.js';
import { sortChildren, type WindowLayout } from './layout.js';
import { findChanges, lineOf, type RawChange } from './raw-changes.js';
import { flattenRaw, type RawNode } from './raw-node.js';
import { toolkitOf } from './toolkits/toolkit.js';

/** With more, it is about as quick to lay out the whole window. */
const MAX_PARTS = 200;

/** Containers that take nothing from their children, so that these may change in any way. */
const PLAIN = /^(frame|dialog|filler|panel|grouping|section|paragraph|form|landmark|tool_bar|status_bar|document_web)$/;

/** These go by their children, and not by what lies deeper. */
const SHALLOW = /^(scroll_pane|viewport|split_pane|layered_pane|page_tab_list|page_tab|list|list_box)$/;

/** In a page these take nothing from what lies deeper either. */
const SHALLOW_IN_A_PAGE = /^(label|table|table_row|article|header|footer)$/;

/** Lays out the window with only those of each node's children for which `keeps` is true. */
export type LayOut = (keeps?: (child: RawNode, parent: RawNode) => boolean) => WindowLayout;

function isTransparent({ after: raw }: RawChange, node: NodeDraft | undefined): boolean {
  const hasRole =
    PLAIN.test(raw.role) || SHALLOW.test(raw.role) || (node?.isInPage && SHALLOW_IN_A_PAGE.test(raw.role));
  // The items of a tree, and of a list that makes its rows as they show, depend on each other.
  const linksItems = node?.unread || node?.otherRoles.includes('tree') || node?.children.some(isTreeItem);
  return !!node && !!hasRole && !linksItems && raw.presence === 'shown' && raw.labels.length === 0;
}

function isTreeItem({ role, expanded }: NodeDraft): boolean {
  return expanded !== undefined && /^(row|listitem|cell)$/.test(role);
}

/** Whether neither its parent nor its siblings can have changed with it. */
function isSelfContained({ before, after, above }: RawChange): boolean {
  const parent = above?.after;
  if (!parent || before.role !== after.role || before.presence !== after.presence) return false;
  // A page is moved out of its tab.
  if ([after, parent].some(({ role }) => role === 'page_tab')) return false;
  if (after.presence === 'away' || after.place?.stackingIndex !== undefined) return false;
  const takesAnyBox = PLAIN.test(parent.role) || parent.role === 'label';
  return (
    sameBox(before.extents, after.extents) ||
    (takesAnyBox && !parent.children.some(({ presence }) => presence === 'away'))
  );
}

/** What a node hands down to its descendants, or takes from them. */
function contextOf({ role, visible, enabled, modal, box, clip, surface, inferred }: NodeDraft): unknown[] {
  return [role, visible, enabled, modal, box, clip, surface, inferred.collapse];
}

/** Whether the rest of the window is as it would be had it been laid out with `part` in place of `old`. */
function fitsInPlaceOf(part: NodeDraft, old: NodeDraft): boolean {
  const [line, oldLine] = [ancestry(part).slice(1), ancestry(old).slice(1)];
  const traitsOf = (node: NodeDraft): unknown[] => [
    ...[node.role, node.otherRoles, node.visible, node.clip, node.isInline, isTreeItem(node), node.inferred.collapse],
    // A container that has a name shows it as its text, unless something in it has a text.
    oldLine.slice(0, -1).some(({ name, role }) => name && role !== 'document') &&
      flatten([node]).some(({ text }) => text),
  ];
  return (
    isDeepStrictEqual(traitsOf(part), traitsOf(old)) && isDeepStrictEqual(line.map(contextOf), oldLine.map(contextOf))
  );
}

export class KeptLayout {
  #frame: RawNode;
  #root: NodeDraft;
  readonly #nodes: Map<Accessible, NodeDraft>;

  constructor(frame: RawNode, { root, nodes }: WindowLayout) {
    this.#frame = frame;
    this.#root = root;
    this.#nodes = nodes;
  }

  copy(): NodeDraft {
    return copyLazily(this.#root);
  }

  /** Brings it up to date with a later read. False if the whole window has to be laid out, which leaves this unusable. */
  update(frame: RawNode, layOut: LayOut): boolean {
    if (frame === this.#frame) return true;
    if (frame.object !== this.#frame.object || !toolkitOf(frame).repair.isLocal?.(frame)) return false;
    const changes = findChanges(this.#frame, frame);
    this.#frame = frame;
    if (changes.length === 0) return true;
    if (changes.length > MAX_PARTS) return false;
    const parts = this.#findParts(changes);
    if (parts.some(({ above }) => !above)) return false;
    const kept = new Set(parts.flatMap(lineOf).map(({ after }) => after));
    const pruned = new Set(parts.flatMap(({ above }) => lineOf(above)).map(({ after }) => after));
    const { nodes } = layOut((child, parent) => kept.has(child) || !pruned.has(parent));
    if (!parts.every(({ after: { object } }) => this.#replace(this.#nodes.get(object), nodes.get(object))))
      return false;
    for (const { object } of parts.flatMap(({ before }) => flattenRaw(before))) this.#nodes.delete(object);
    for (const { object } of pruned) nodes.delete(object);
    for (const [object, node] of nodes) this.#nodes.set(object, node);
    return true;
  }

  /** The smallest subtrees that hold the changes, and of which the rest of the window takes no notice. */
  #findParts(changes: RawChange[]): RawChange[] {
    const parts = new Set(
      changes.map((change) => {
        const line = lineOf(change);
        const start = line.findLastIndex(
          (each, index) => index > 0 && !isTransparent(each, this.#nodes.get(each.after.object)),
        );
        return line.slice(Math.max(0, start)).find((each) => !each.above || isSelfContained(each)) ?? change;
      }),
    );
    return [...parts].filter(({ above }) => !lineOf(above).some((each) => parts.has(each)));
  }

  #replace(old: NodeDraft | undefined, part: NodeDraft | undefined): boolean {
    if (!old || !part || !fitsInPlaceOf(part, old)) return false;
    const [oldLine, newLine] = [ancestry(old), ancestry(part)];
    part.paintOrder = old.paintOrder;
    this.#root = oldLine.slice(1).reduce((child, ancestor, index) => {
      // A driver compares a whole subtree with what it has been made from.
      const copy = this.#withChild(ancestor, oldLine[index], child, (newLine[index + 1] ?? ancestor).driver);
      const inToolkitOrder = (): NodeDraft[] => copy.children.toSorted((a, b) => a.paintOrder - b.paintOrder);
      if (child === part && !isDeepStrictEqual(old.box, part.box)) sortChildren(copy, inToolkitOrder());
      return copy;
    }, part);
    return true;
  }

  /** The earlier reads still copy from the old node, so it stays as it is. They go only downwards in it. */
  #withChild(parent: NodeDraft, old: NodeDraft | undefined, child: NodeDraft, driver: Driver): NodeDraft {
    const copy = { ...parent, driver, children: parent.children.map((each) => (each === old ? child : each)) };
    for (const each of copy.children) each.parent = copy;
    const object = driver instanceof AtspiDriver ? driver.original.object : undefined;
    if (object && this.#nodes.get(object) === parent) this.#nodes.set(object, copy);
    return copy;
  }
}
