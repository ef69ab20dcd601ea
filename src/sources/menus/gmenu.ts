// org.gtk.Menus, which GTK apps and LibreOffice export. An item's state follows from its action, by GTK's rules.

import { isDeepStrictEqual } from 'node:util';
import { parseShortcut } from '../../model/shortcuts.js';
import type { Bus } from '../../session/dbus/bus.js';
import { orWhenRefusedOrGone } from '../../session/dbus/bus-errors.js';
import { toVariant } from '../../session/dbus/dbus-next.js';
import type { Address } from '../../session/shell/peers.js';
import { type Dictionary, valueIn } from '../../session/shell/serve.js';
import { type Actions, prefixOf } from './actions.js';
import { type Entry, type Menu, withoutMnemonic } from './entry.js';

/** A group of menus that are read together, and one of them. */
type Link = [group: number, menu: number];

interface Item {
  attributes: Dictionary;
  /** What goes before the names of its actions. */
  namespace: string;
}

interface Place {
  link: Link;
  namespace: string;
  /** The app is told through this action's state whether the menu is open. */
  submenuAction?: string;
}

function within(namespace: string, { attributes }: Item): string {
  const own = valueIn<string>(attributes, 'action-namespace', 's');
  return own ? `${namespace}${own}.` : namespace;
}

/** LibreOffice exports its menu bar twice over. Two submenus that one action opens are one. */
function withoutRepeats(items: Item[]): Item[] {
  const names = items.map(({ attributes }) => ['submenu-action', 'label'].map((key) => valueIn(attributes, key, 's')));
  return items.filter(
    (_, index) => !names[index]?.[0] || names.findLastIndex((each) => isDeepStrictEqual(each, names[index])) === index,
  );
}

export class GMenu implements Menu {
  constructor(
    private readonly bus: Bus,
    private readonly address: Address,
    /** Gives the actions as they are now. */
    private readonly readActions: () => Actions,
    private readonly place: Place = { link: [0, 0], namespace: '' },
  ) {}

  async entries(): Promise<Entry[]> {
    const actions = this.readActions();
    const items = await this.#items(this.place.link, this.place.namespace, new Map(), new Set());
    const entries = (await Promise.all(withoutRepeats(items).map((item) => this.#toEntry(item, actions)))).flat();
    // Items have no ids, and their places shift.
    const twinsBefore = (index: number): number =>
      entries.slice(0, index).filter(({ key }) => key === entries[index]?.key).length;
    return entries.map((entry, index) => ({ ...entry, key: `${entry.key} ${twinsBefore(index)}` }));
  }

  async setOpen(isOpen: boolean): Promise<void> {
    const { submenuAction: name } = this.place;
    const action = name ? (await this.readActions().group(prefixOf(name)))?.get(name) : undefined;
    if (action) await orWhenRefusedOrGone(action.setState(toVariant('b', isOpen)), undefined);
  }

  /** A subscription gives the group's content. It is ended at once, and the app keeps the group's number. */
  async #readGroup(group: number): Promise<Map<number, Dictionary[]>> {
    const call = { ...this.address, interface: 'org.gtk.Menus', signature: 'au', body: [[group]] };
    const [[menus]] = await Promise.all([
      this.bus.call<[[number, number, Dictionary[]][]]>({ ...call, member: 'Start', gives: 'a(uuaa{sv})' }),
      this.bus.call({ ...call, member: 'End' }),
    ]);
    return new Map(menus.map(([, menu, items]) => [menu, items]));
  }

  /** With the items of its sections in their places. */
  async #items(
    link: Link,
    namespace: string,
    groups: Map<number, Map<number, Dictionary[]>>,
    seen: Set<string>,
  ): Promise<Item[]> {
    const [group, menu] = link;
    if (seen.has(String(link))) return [];
    seen.add(String(link));
    if (!groups.has(group)) groups.set(group, await this.#readGroup(group));
    const items: Item[] = [];
    for (const attributes of groups.get(group)?.get(menu) ?? []) {
      const item = { attributes, namespace };
      const section = valueIn<Link>(attributes, ':section', '(uu)');
      items.push(...(section ? await this.#items(section, within(namespace, item), groups, seen) : [item]));
    }
    return items;
  }

  async #toEntry(item: Item, actions: Actions): Promise<Entry[]> {
    const { attributes, namespace } = item;
    const text = (key: string): string | undefined => valueIn(attributes, key, 's');
    const [name, submenuAction] = ['action', 'submenu-action'].map((key) => text(key) && namespace + text(key));
    const { target } = attributes;
    const group = name ? await actions.group(prefixOf(name)) : undefined;
    const found = name ? group?.get(name) : undefined;
    const action = found?.parameterType === (target?.signature ?? '') ? found : undefined;
    const problem =
      name && !group ? `the app does not export the action ${name}, so use { via: 'pointer' }` : undefined;
    const enabled = !name || problem !== undefined || action?.enabled === true;
    const isHidden =
      { 'action-missing': !action, 'action-disabled': !action?.enabled }[text('hidden-when') ?? ''] === true;
    const link = valueIn<Link>(attributes, ':submenu', '(uu)');
    // An item with no label stands for a widget of the app's own.
    if ((isHidden && !problem) || text('label') === undefined) return [];

    const state = action?.state;
    const role = state && target ? 'menuitemradio' : state?.signature === 'b' ? 'menuitemcheckbox' : 'menuitem';
    const label = withoutMnemonic(text('label') ?? '');
    const entry: Entry = {
      key: label,
      name: label,
      role,
      enabled,
      problem,
      checked: role === 'menuitem' ? undefined : target ? isDeepStrictEqual(state, target) : state?.value,
      shortcut: parseShortcut(text('accel') ?? ''),
      submenu:
        link &&
        new GMenu(this.bus, this.address, this.readActions, {
          link,
          namespace: within(namespace, item),
          submenuAction,
        }),
      activate: async () => action?.activate(target),
    };
    return [entry];
  }
}
