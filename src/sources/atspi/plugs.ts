// A tree may go on in another process, through a socket on this side and a plug on the other. Neither has states, and
// the plug has coordinates of its own.

import { add, type Point, sameSize, subtract } from '../../model/geometry.js';
import { TREE_GRACE } from '../../model/snapshot.js';
import type { Accessible } from './accessible.js';
import { hasSize, mapBox } from './extents.js';
import { type RawNode, rootOfRaw } from './raw-node.js';
import type { Classification, Toolkit } from './toolkits/toolkit.js';

/** By object: when it was first seen empty. */
const emptySince = new WeakMap<Accessible, number>();

/** For an empty socket or page. A web view has neither a plug nor content until it loads a page, which may be never. */
export function mayStillFill(object: Accessible): boolean {
  const since = emptySince.get(object) ?? performance.now();
  emptySince.set(object, since);
  return performance.now() - since < TREE_GRACE;
}

export function isPlug({ object, parent }: RawNode): boolean {
  return parent !== undefined && (parent.isSocket === true || object.reference[0] !== parent.object.reference[0]);
}

/** Only for a node as its toolkit has given it. */
export function isSocket({ role, states, parent, object }: RawNode): boolean {
  return states.isEmpty && role === 'filler' && parent !== undefined && !parent.isSocket && !object.guest;
}

/** Without the probe, nothing tells where a socket is, nor whether it shows. */
export function classifySocket({ place, widget, parent, states }: RawNode): Classification {
  const extents = place?.box ?? parent?.extents;
  return {
    presence: place?.isMapped === false ? 'hidden' : (parent?.presence ?? 'hidden'),
    extents,
    mapping: parent?.mapping,
    states: states.with('enabled', widget?.isEnabled !== false),
  };
}

/** A plug fills the widget that holds it. Where that has no place, both toolkits may know theirs on the screen. */
async function cornerOf(plug: RawNode): Promise<Point> {
  const holders = [plug.parent, plug.parent?.parent].filter((each) => each && (!each.isSocket || each.place));
  const filled = holders.find((holder) => holder && sameSize(holder.extents, plug.extents));
  if (filled) return filled.extents;
  const frame = rootOfRaw(plug);
  const [own, other] = await Promise.all([plug.object.extentsFrom('screen'), frame.object.extentsFrom('screen')]);
  return add(frame.extents, subtract(own, other));
}

export async function classifyPlug(plug: RawNode): Promise<Classification> {
  const { parent, states } = plug;
  // A bare AtkPlug has -1 for each of its extents, and its children count from there.
  const holder = plug.extents.width < 0 && parent ? parent.extents : undefined;
  const extents = holder ? { ...holder, x: plug.extents.x, y: plug.extents.y } : plug.extents;
  const mapping = { scale: 1, ...subtract(holder ?? (await cornerOf(plug)), extents) };
  return {
    presence: hasSize(extents) && parent ? parent.presence : 'hidden',
    extents: mapBox(extents, mapping),
    mapping,
    role: 'filler',
    name: '',
    states: states.with('enabled'),
  };
}

/** For a toolkit that knows nothing of the coordinates of its plug. */
export function behindPlug(toolkit: Toolkit): Toolkit {
  return {
    ...toolkit,
    probe: undefined,
    async classify(raw) {
      const { parent } = raw;
      // A GtkPlug is a window of its own, from whose corner its widgets count. It reports the size of the window around it.
      if (raw.role === 'frame' && parent && isPlug(parent)) {
        const { presence, extents } = parent;
        return { presence, extents, role: 'filler', name: '', mapping: { scale: 1, x: extents.x, y: extents.y } };
      }
      const mapping = parent?.mapping;
      const own = await toolkit.classify(raw);
      return { ...own, mapping, extents: own.extents ?? mapBox(raw.extents, mapping) };
    },
  };
}
