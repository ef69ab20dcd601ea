// com.canonical.dbusmenu, which Qt, Chromium and tray icons export.

import type dbus from 'dbus-next';
import { shortcutOf } from '../../model/shortcuts.js';
import type { Bus, Call } from '../../session/dbus/bus.js';
import { orWhenRefusedOrGone } from '../../session/dbus/bus-errors.js';
import { toVariant } from '../../session/dbus/dbus-next.js';
import { type Address, deliver } from '../../session/shell/peers.js';
import { type Dictionary, valueIn } from '../../session/shell/serve.js';
import { type Entry, type Menu, withoutMnemonic } from './entry.js';

const LAYOUT = '(ia{sv}av)';
const ROLES = new Map<string | undefined, Entry['role']>([
  ['checkmark', 'menuitemcheckbox'],
  ['radio', 'menuitemradio'],
]);

/** Icons are left out. */
const PROPERTIES = [
  'type',
  'label',
  'enabled',
  'visible',
  'shortcut',
  'toggle-type',
  'toggle-state',
  'children-display',
];

type Layout = [id: number, properties: Dictionary, children: dbus.Variant[]];

export class DBusMenu implements Menu {
  constructor(
    private readonly bus: Bus,
    private readonly address: Address,
    private readonly id = 0,
  ) {}

  async entries(): Promise<Entry[]> {
    const [, [, , children]] = await this.bus.call<[number, Layout]>(this.#getLayout());
    return children.flatMap(({ signature, value }) => (signature === LAYOUT ? this.#toEntry(value) : []));
  }

  async setOpen(isOpen: boolean): Promise<void> {
    // Not every app has these. Of the two ways to hear that a menu opens, most listen to only one.
    if (isOpen) await orWhenRefusedOrGone(this.bus.call(this.#call('AboutToShow', 'i', this.id)), undefined);
    await orWhenRefusedOrGone(this.#send(this.id, isOpen ? 'opened' : 'closed'), undefined);
  }

  #toEntry([id, properties]: Layout): Entry[] {
    const text = (name: string): string | undefined => valueIn(properties, name, 's');
    if (text('type') === 'separator' || valueIn(properties, 'visible', 'b') === false) return [];
    // Qt leaves in a shortcut that was written into the label.
    const [label = ''] = (text('label') ?? '').split('\t');
    const role = ROLES.get(text('toggle-type'));
    const state = valueIn<number>(properties, 'toggle-state', 'i') ?? 0;
    const presses = valueIn<string[][]>(properties, 'shortcut', 'aas') ?? [];
    const entry: Entry = {
      key: String(id),
      name: withoutMnemonic(label),
      // Qt does not double the underscores of a label, so it is not known which one marks the access key.
      aliases: [label, label.replace('_', '')],
      role: role ?? 'menuitem',
      enabled: valueIn(properties, 'enabled', 'b') ?? true,
      checked: role && (state === 1 || (state !== 0 && 'mixed')),
      shortcut: presses.map(shortcutOf).join(' ') || undefined,
      submenu: text('children-display') === 'submenu' ? new DBusMenu(this.bus, this.address, id) : undefined,
      activate: () => this.#send(id, 'clicked'),
    };
    return [entry];
  }

  #send(id: number, event: string): Promise<void> {
    return deliver(this.bus, this.#call('Event', 'isvu', id, event, toVariant('i', 0), 0), this.#getLayout());
  }

  #getLayout(): Call {
    return { ...this.#call('GetLayout', 'iias', this.id, 1, PROPERTIES), gives: `u${LAYOUT}` };
  }

  #call(member: string, signature: string, ...body: unknown[]): Call {
    const { destination, path } = this.address;
    return { destination, path, interface: 'com.canonical.dbusmenu', member, signature, body };
  }
}
