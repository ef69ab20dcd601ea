// Serves D-Bus interfaces that are described as data. Unlike dbus-next's own, its methods are told who calls.

import type dbus from 'dbus-next';
import type { Bus, Reply } from '../dbus/bus.js';
import { BusError } from '../dbus/bus-errors.js';
import { toVariant } from '../dbus/dbus-next.js';

const PROPERTIES = 'org.freedesktop.DBus.Properties';
const INTROSPECTABLE = 'org.freedesktop.DBus.Introspectable';

/** An `a{sv}`. */
export type Dictionary = Record<string, dbus.Variant | undefined>;

export interface Method {
  /** A signature for each argument, and for each value of the reply. */
  takes?: string[];
  gives?: string[];
  /** A call with other arguments than `takes` does not get here, so it may declare their types. */
  run(call: dbus.Message, ...args: never[]): unknown[] | undefined | Promise<unknown[] | undefined>;
}

export interface Interface {
  methods: Record<string, Method>;
  properties?(): Record<string, dbus.Variant>;
  /** With the signatures of their values. Qt connects to no signal that is not declared. */
  signals?: Record<string, string[]>;
}

/** Undefined also if the app has given it another type. */
export function valueIn<T>(dictionary: Dictionary, key: string, signature: string): T | undefined {
  const variant = dictionary[key];
  return variant?.signature === signature ? (variant.value as T) : undefined;
}

export function refusal(name: 'InvalidArgs' | 'UnknownProperty', message: string): BusError {
  return new BusError(`org.freedesktop.DBus.Error.${name}`, message);
}

function describe(interfaces: Record<string, Interface>): string {
  const args = (types: string[] = [], direction = 'out'): string =>
    types.map((type) => `<arg type="${type}" direction="${direction}"/>`).join('');
  const parts = Object.entries(interfaces).flatMap(([name, { methods, properties, signals = {} }]) => [
    `<interface name="${name}">`,
    ...Object.entries(methods).map(
      ([method, { takes, gives }]) => `<method name="${method}">${args(takes, 'in')}${args(gives)}</method>`,
    ),
    ...Object.entries(properties?.() ?? {}).map(
      ([property, { signature }]) => `<property name="${property}" type="${signature}" access="read"/>`,
    ),
    ...Object.entries(signals).map(([signal, types]) => `<signal name="${signal}">${args(types)}</signal>`),
    '</interface>',
  ]);
  return `<node>${parts.join('')}</node>`;
}

function withStandardInterfaces(own: Record<string, Interface>): Record<string, Interface> {
  const propertiesOf = (name: string): Record<string, dbus.Variant> => own[name]?.properties?.() ?? {};
  const get = (_: dbus.Message, name: string, property: string): unknown[] => {
    if (!Object.hasOwn(propertiesOf(name), property)) throw refusal('UnknownProperty', `${name} has no ${property}.`);
    return [propertiesOf(name)[property]];
  };
  const all: Record<string, Interface> = {
    ...own,
    [PROPERTIES]: {
      methods: {
        Get: { takes: ['s', 's'], gives: ['v'], run: get },
        GetAll: { takes: ['s'], gives: ['a{sv}'], run: (_, name: string) => [propertiesOf(name)] },
      },
    },
    [INTROSPECTABLE]: { methods: { Introspect: { gives: ['s'], run: () => [describe(all)] } } },
  };
  return all;
}

async function answer({ takes = [], gives = [], run }: Method, call: dbus.Message): Promise<Reply> {
  if ((call.signature ?? '') !== takes.join(''))
    throw refusal('InvalidArgs', `${call.member} takes (${takes.join('')}), not (${call.signature ?? ''}).`);
  return [gives.join(''), (await run(call, ...(call.body as never[]))) ?? []];
}

/** An expression stands for all the objects whose paths it matches. */
export function serveObject(bus: Bus, path: string | RegExp, own: Record<string, Interface>): void {
  const methods = Object.entries(withStandardInterfaces(own)).flatMap(([name, each]) =>
    Object.entries(each.methods).map(([member, method]) => ({ name, member, method })),
  );
  bus.serve((call) => {
    if (typeof path === 'string' ? call.path !== path : !path.test(call.path)) return undefined;
    // A call need not name its interface.
    const found = methods.find(({ name, member }) => member === call.member && name === (call.interface || name));
    return found && answer(found.method, call);
  });
}

export function unsigned(value: number): dbus.Variant {
  return toVariant('u', value);
}
