// A GtkSocket asks for its plug's path only once, and the plug's process may not have published it by then. The plug is
// on the bus all the same, but nothing leads to it.

import { type Box, containsBox, sameBox } from '../../../../model/geometry.js';
import { orWhenRefusedOrGone } from '../../../../session/dbus/bus-errors.js';
import type { Accessible } from '../../accessible.js';
import { NULL_PATH, type Reference } from '../../constants.js';
import type { RawNode } from '../../raw-node.js';

/** ATK's bridge numbers objects as it first names them, and a plug is named as its window is made. */
const FIRST_PATHS = Array.from({ length: 32 }, (_, index) => `/org/a11y/atspi/accessible/${index + 1}`);

/** In pixels. A socket without a plug asks for no more. */
const EMPTY_SIZE = 1;

async function firstChild(object: Accessible | undefined): Promise<Accessible | undefined> {
  object?.forget('children');
  return (await object?.children())?.[0];
}

/** Neither a plug nor the frame in it knows its place, but the widget in that frame does. */
async function isPlugWithin(object: Accessible, box: Box): Promise<boolean> {
  const [, parent] = await object.property<Reference>('Accessible', 'Parent');
  const content = parent === NULL_PATH ? await firstChild(await firstChild(object)) : undefined;
  return content !== undefined && containsBox(box, await content.extentsFrom('screen'));
}

async function findPlug(socket: RawNode): Promise<Accessible[]> {
  const { object } = socket;
  const [box, names] = await Promise.all([object.extentsFrom('screen'), object.app.listBusNames(/^:/)]);
  const others = names.filter((name) => name !== object.reference[0]);
  const objects = object.app.objects(others.flatMap((name) => FIRST_PATHS.map((path): Reference => [name, path])));
  const fits = await Promise.all(objects.map((each) => orWhenRefusedOrGone(isPlugWithin(each, box), false)));
  const plugs = objects.filter((_, index) => fits[index]);
  socket.isOpaque = plugs.length !== 1;
  return socket.isOpaque ? [] : plugs;
}

/** A socket that has a plug takes on its states, and so looks like any filler. */
async function listOwnChildren({ object }: RawNode): Promise<Accessible[]> {
  const children = await object.children();
  return children.length > 0 ? children : [(await object.plug()) ?? []].flat();
}

/** The socket of a GtkSocket lies in the node of that widget, while a web view is its socket itself. */
export function findLostPlugs(raw: RawNode): Promise<Accessible[]> | undefined {
  const { role, isSocket, parent, extents, presence } = raw;
  const mayBeInWidget = parent?.role === 'panel' && (!parent.widget || parent.widget.is.GtkSocket);
  if (role !== 'filler' || !mayBeInWidget || presence !== 'shown' || !sameBox(extents, parent.extents))
    return undefined;
  if (!isSocket) return listOwnChildren(raw);
  return extents.height > EMPTY_SIZE ? findPlug(raw) : undefined;
}
