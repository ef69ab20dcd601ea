// dbus-next is loaded on first use, which the runner's main process never makes.
import type dbus from 'dbus-next';
import { requireFromPackage } from '../../base/package.js';

let loaded: typeof dbus | undefined;

export function dbusNext(): typeof dbus {
  loaded ??= requireFromPackage('dbus-next') as typeof dbus;
  return loaded;
}

export function toVariant<T>(signature: string, value: T): dbus.Variant<T> {
  return new (dbusNext().Variant)(signature, value);
}

export function isVariant(value: unknown): value is dbus.Variant {
  return value instanceof dbusNext().Variant;
}
