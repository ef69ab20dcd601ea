// org.gtk.Actions: the actions that a GTK app exports, which its GMenu refers to by prefix and name.

import type dbus from 'dbus-next';
import type { MenuAddresses } from '../../seat/protocol.js';
import type { Bus, Call } from '../../session/dbus/bus.js';
import { orWhenRefusedOrGone } from '../../session/dbus/bus-errors.js';
import { deliver, findObjects, isAddress } from '../../session/shell/peers.js';

const ACTIONS = 'org.gtk.Actions';

export interface GAction {
  /** With its prefix. */
  name: string;
  enabled: boolean;
  /** Empty if it takes none. */
  parameterType: string;
  state?: dbus.Variant;
  activate(parameter?: dbus.Variant): Promise<void>;
  setState(state: dbus.Variant): Promise<void>;
}

type Group = Map<string, GAction>;
type Descriptions = Record<string, [enabled: boolean, parameterType: string, state: dbus.Variant[]]>;

/** The actions of one window, as they are when each group is first asked for. */
export class Actions {
  readonly #groups = new Map<string, Promise<Group | undefined>>();

  constructor(
    private readonly bus: Bus,
    private readonly addresses: MenuAddresses,
  ) {}

  /** Undefined if no such group is exported. The prefix is empty, or has its dot. */
  group(prefix: string): Promise<Group | undefined> {
    const group = this.#groups.get(prefix) ?? this.#read(prefix);
    this.#groups.set(prefix, group);
    return group;
  }

  async all(): Promise<GAction[]> {
    const { gtkBus = '', gtkAppActions, gtkWindowActions = '', gtkMenuBar } = this.addresses;
    const isOther = (path: string): boolean => ![gtkAppActions, gtkMenuBar].includes(path) && !/\/\d+$/.test(path);
    const others = isAddress({ destination: gtkBus, path: '/' }) ? await findObjects(this.bus, gtkBus, ACTIONS) : [];
    const names = others
      .filter((path) => isOther(path) && path !== gtkWindowActions)
      .map((path) => path.split('/').at(-1));
    const groups = await Promise.all([...new Set(['app', 'win', ...names])].map((name) => this.group(`${name}.`)));
    return groups.flatMap((group) => [...(group?.values() ?? [])]);
  }

  /** Nothing says where another prefix than these two is. It is looked for in a path that ends so, then at the menu's. */
  async #pathOf(prefix: string, destination: string): Promise<string | undefined> {
    const { gtkAppActions, gtkWindowActions, gtkMenuBar } = this.addresses;
    if (prefix === 'app.') return gtkAppActions;
    if (prefix === 'win.') return gtkWindowActions;
    const named = (await findObjects(this.bus, destination, ACTIONS)).filter((path) =>
      path.endsWith(`/${prefix.slice(0, -1)}`),
    );
    const own = named.find((path) => path.startsWith(`${gtkWindowActions}/`));
    return own ?? (named.length > 1 ? undefined : (named[0] ?? gtkMenuBar));
  }

  async #read(prefix: string): Promise<Group | undefined> {
    const { gtkBus: destination = '' } = this.addresses;
    const path = isAddress({ destination, path: '/' }) ? await this.#pathOf(prefix, destination) : undefined;
    if (!path || !isAddress({ destination, path })) return undefined;
    const call = (member: string, signature = '', ...body: unknown[]): Call => ({
      destination,
      path,
      interface: ACTIONS,
      member,
      signature,
      body,
    });
    const [described] = await orWhenRefusedOrGone(
      this.bus.call<[Descriptions]>({ ...call('DescribeAll'), gives: 'a{s(bgav)}' }),
      [],
    );
    const toAction = (name: string, [enabled, parameterType, [state]]: Descriptions[string]): GAction => ({
      name: prefix + name,
      enabled,
      parameterType,
      state,
      activate: (parameter) =>
        deliver(this.bus, call('Activate', 'sava{sv}', name, parameter ? [parameter] : [], {}), call('List')),
      setState: (value) => deliver(this.bus, call('SetState', 'sva{sv}', name, value, {}), call('List')),
    });
    return described && new Map(Object.entries(described).map(([name, each]) => [prefix + name, toAction(name, each)]));
  }
}

export function prefixOf(action: string): string {
  return action.slice(0, action.indexOf('.') + 1);
}
