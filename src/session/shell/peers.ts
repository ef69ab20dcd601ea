// Calls to apps on the session bus, any of which may be malformed or gone.

import type { Bus, Call } from '../dbus/bus.js';
import { BusError, NO_REPLY, orWhenRefusedOrGone } from '../dbus/bus-errors.js';

const MAX_INTROSPECTED = 200;

/** An object of an app. */
export interface Address {
  destination: string;
  path: string;
}

export function isAddress({ destination, path }: Partial<Address>): boolean {
  return /^:?[\w-]+(\.[\w-]+)+$/.test(destination ?? '') && /^(\/|(\/\w+)+)$/.test(path ?? '');
}

/** Undefined once it has gone. */
export function pidOf(bus: Bus, name: string): Promise<number | undefined> {
  return orWhenRefusedOrGone(bus.pidOf(name), undefined);
}

/**
 * Makes an app do something, once. A handler that shows a dialog may not reply until that closes, so it is enough that
 * the app has answered `probe`, which it handles next. One that quits never replies.
 */
export async function deliver(bus: Bus, call: Call, probe: Call): Promise<void> {
  let refusal: unknown;
  const done = bus.call(call).catch((error) => {
    if (!(error instanceof BusError && error.type === NO_REPLY)) refusal = error;
  });
  await Promise.race([done, bus.call(probe).catch(() => {})]);
  if (refusal) throw refusal;
}

/** The paths of an app's objects that have the interface. */
export async function findObjects(bus: Bus, destination: string, name: string): Promise<string[]> {
  const found: string[] = [];
  const paths = ['/'];
  for (const path of paths) {
    const call = {
      destination,
      path,
      interface: 'org.freedesktop.DBus.Introspectable',
      member: 'Introspect',
      gives: 's',
    };
    const [xml = ''] = await orWhenRefusedOrGone(bus.call<[string]>(call), []);
    if (xml.includes(`<interface name="${name}"`)) found.push(path);
    for (const [, child] of xml.matchAll(/<node name="(\w+)"/g))
      if (paths.length < MAX_INTROSPECTED) paths.push(`${path.replace(/\/$/, '')}/${child}`);
  }
  return found;
}
