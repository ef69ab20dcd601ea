// GTK 4 has had sockets only since 4.14. Before that, the plug of each page is on the bus, but no view leads to it.

import { sameBox } from '../../../../model/geometry.js';
import { orWhenRefusedOrGone } from '../../../../session/dbus/bus-errors.js';
import type { Accessible } from '../../accessible.js';
import { NULL_PATH, type Reference } from '../../constants.js';
import { NOWHERE } from '../../extents.js';
import { mayStillFill } from '../../plugs.js';
import type { RawNode } from '../../raw-node.js';

const OBJECTS = '/org/a11y/webkit/accessible';

/** By view. Its page may move to another process, and so the plug is looked for again once it has gone. */
const found = new WeakMap<Accessible, Accessible>();

/** A process has an object for each node that has been read, but its plugs are the ones without a parent. */
async function plugsOf(view: Accessible, name: string): Promise<Accessible[]> {
  const [xml] = await view.app.read<[string]>({
    destination: name,
    path: OBJECTS,
    interface: 'org.freedesktop.DBus.Introspectable',
    member: 'Introspect',
  });
  const objects = view.app.objects(
    [...xml.matchAll(/<node name="(\w+)"/g)].map(([, id]) => [name, `${OBJECTS}/${id}`]),
  );
  const isPlug = async (object: Accessible): Promise<boolean> =>
    (await object.role()) === 'filler' && (await object.property<Reference>('Accessible', 'Parent'))[1] === NULL_PATH;
  const arePlugs = await Promise.all(objects.map((object) => orWhenRefusedOrGone(isPlug(object), false)));
  return objects.filter((_, index) => arePlugs[index]);
}

async function isShownBy({ extents }: RawNode, plug: Accessible | undefined): Promise<boolean> {
  return (
    plug !== undefined &&
    sameBox((await orWhenRefusedOrGone(plug.extentsFrom('screen'), undefined)) ?? NOWHERE, extents)
  );
}

async function findPlug(view: RawNode): Promise<Accessible[]> {
  const { object } = view;
  const own = await object.children();
  if (own.some(({ reference }) => reference[0] !== object.reference[0])) return own;
  const last = found.get(object);
  if (last && (await isShownBy(view, last))) return [...own, last];
  const names = await object.app.listBusNames(/\.WebProcess-/);
  const plugs = (await Promise.all(names.map((name) => orWhenRefusedOrGone(plugsOf(object, name), [])))).flat();
  const fits = await Promise.all(plugs.map((plug) => isShownBy(view, plug)));
  const [plug, rival] = plugs.filter((_, index) => fits[index]);
  if (plug && !rival) found.set(object, plug);
  view.isLoading = !plug && mayStillFill(object);
  if (rival) view.unread = { reason: 'this release of GTK 4 does not tell which of several pages a web view shows' };
  return plug && !rival ? [...own, plug] : own;
}

/** GTK 4.8 gives a widget its class for a name. */
export function findLostPlugs(widget: RawNode): Promise<Accessible[]> | undefined {
  return widget.name === 'WebKitWebView' || widget.widget?.class === 'WebKitWebView' ? findPlug(widget) : undefined;
}
