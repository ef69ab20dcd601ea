// The widgets that a toolkit leaves out of its tree, and that only the probe knows of.

import { centre, containsPoint } from '../../model/geometry.js';
import { isHandle, type NamedWidget } from '../probe/protocol.js';
import { flattenRaw, type RawNode } from './raw-node.js';
import type { Walk } from './walk.js';

/** A widget that has an id but no node, with its place among the others. */
export interface NamedNode extends NamedWidget {
  raw: RawNode;
}

function pathOf({ object }: RawNode): string {
  return object.reference[1];
}

/** Moves each widget that lies in a cell or a header, such as an editor, from its view into that cell. */
export function moveIntoCells(root: RawNode): void {
  for (const view of flattenRaw(root).filter(({ widget }) => widget?.unlisted?.length)) {
    const unlisted = new Set(view.widget?.unlisted);
    const [widgets, listed] = [true, false].map((isUnlisted) =>
      view.children.filter((child) => unlisted.has(pathOf(child)) === isUnlisted),
    ) as [RawNode[], RawNode[]];
    // A header comes first, and lies over the cells that are scrolled under it.
    const cells = listed.filter(({ presence }) => presence === 'shown');
    view.children = listed;
    for (const widget of widgets) {
      const holder = cells.find(({ extents }) => containsPoint(extents, centre(widget.extents))) ?? view;
      widget.parent = holder;
      holder.children.push(widget);
    }
  }
}

/** The widgets of a window that `getByTestId` would miss. */
export async function readNamedNodes(walk: Walk, frame: RawNode): Promise<NamedNode[]> {
  const { object } = frame;
  if (!frame.widget || !walk.details.has('id')) return [];
  const listed = new Set(flattenRaw(frame).map(pathOf));
  const named = (await object.app.probe?.listNamed(pathOf(frame))) ?? [];
  const read = async (widget: NamedWidget): Promise<NamedNode[]> => {
    const [each] = object.sibling(widget.path);
    // Nothing tells of a change to a widget that no read has asked for.
    each?.forget();
    const raw = each && (await walk.readAlone(each, frame));
    return raw ? [{ ...widget, raw }] : [];
  };
  return (await Promise.all(named.filter(({ path }) => !listed.has(path)).map(read))).flat();
}

/** `named` has ancestors before their descendants. */
export function insertNamedNodes(root: RawNode, named: NamedNode[]): void {
  if (named.length === 0) return;
  const byPath = new Map(flattenRaw(root).flatMap((raw) => (raw.isSynthetic ? [] : [[pathOf(raw), raw] as const])));
  for (const { raw, path, above, members = [] } of named) {
    const inner = isHandle(path) ? members.flatMap((member) => byPath.get(member) ?? []) : [];
    const parent = inner[0]?.parent ?? above.map((each) => byPath.get(each)).find(Boolean) ?? root;
    const children = inner.filter((each) => each.parent === parent);
    const node: RawNode = { ...raw, parent, children };
    // An item of Qt Quick may have no size of its own, and still show its children.
    if (node.presence === 'hidden' && children.some(({ presence }) => presence === 'shown'))
      Object.assign(node, { presence: 'shown', extents: parent.extents, isBoxGuessed: true });
    const index = children[0] ? parent.children.indexOf(children[0]) : parent.children.length;
    parent.children = parent.children.toSpliced(index, 0, node).filter((each) => !children.includes(each));
    for (const child of children) child.parent = node;
    byPath.set(path, node);
  }
}
