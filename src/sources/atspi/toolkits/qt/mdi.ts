// A QMdiArea lists its windows in the order of their creation, and not in that of their stacking. A window comes to
// the top as it is created, and as it gets the focus.
import type { Accessible } from '../../accessible.js';
import type { RawNode } from '../../raw-node.js';

const raisedAt = new WeakMap<Accessible, number>();
let raisings = 0;

export function stackSubwindows({ role, children }: RawNode): void {
  if (role !== 'layered_pane') return;
  const created = children.filter(({ object }) => !raisedAt.has(object));
  for (const { object } of [...created, ...children.filter(({ states }) => states.has('focused'))])
    raisedAt.set(object, raisings++);
  for (const child of children) child.paintOrder = raisedAt.get(child.object);
}
