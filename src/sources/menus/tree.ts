// Adds each window's exported menu bar to the tree of its widgets.

import type { Detail } from '../../model/details.js';
import type { NodeDraft } from '../../model/draft.js';
import { isMenuItem } from '../../model/roles.js';
import type { Freshness, Snapshot, Tree } from '../../model/snapshot.js';
import { normalizeSpace } from '../../model/text.js';
import { flatten, shownMenuBars } from '../../model/traversal.js';
import type { SeatWindow } from '../../model/window.js';
import { isRefusal, type MenuAddresses } from '../../seat/protocol.js';
import { orWhenRefusedOrGone } from '../../session/dbus/bus-errors.js';
import type { Session } from '../../session/session.js';
import { type Address, isAddress } from '../../session/shell/peers.js';
import type { Registration } from '../../session/shell/registrar.js';
import type { Shell } from '../../session/shell/shell.js';
import { hideIfMinimized } from '../minimized.js';
import { Actions } from './actions.js';
import { DBusMenu } from './dbusmenu.js';
import type { Entry, Menu } from './entry.js';
import { GMenu } from './gmenu.js';
import { childOf, MenuNodes } from './nodes.js';
import { MenuPairing } from './pairing.js';
import { TrayTree } from './tray.js';

/** GTK 3's menu for the app as a whole has no name of its own. */
const APP_MENU = 'Application';

const MAX_LISTED_MENUS = 200;

export class MenuTree implements Tree<NodeDraft> {
  readonly tray: TrayTree;
  readonly nodes: MenuNodes;
  readonly #pairing: MenuPairing | undefined;
  /** Qt's menus on Wayland, once it is known whose they are. */
  readonly #paired = new Map<number, Registration>();

  constructor(
    private readonly widgets: Tree<NodeDraft>,
    private readonly seat: Session,
    private readonly shell: Shell,
  ) {
    this.nodes = new MenuNodes(() => seat.changes.notify());
    this.tray = new TrayTree(seat, shell.tray, this.nodes);
    this.#pairing = shell.registrar && new MenuPairing(seat.client, shell.registrar);
    // Input goes to the app, and so is outside the menu. An app that has gone needs no telling.
    seat.client.on('sending', (events) => events.length > 0 && this.nodes.close().catch(() => {}));
  }

  catchUp(pid: number): Promise<void> {
    return this.widgets.catchUp(pid);
  }

  isSplash(window: SeatWindow): Promise<boolean> {
    return this.widgets.isSplash(window);
  }

  covers(window: SeatWindow): Promise<boolean> {
    return this.widgets.covers(window);
  }

  async read(windows: SeatWindow[], details: ReadonlySet<Detail>, freshness: Freshness): Promise<Snapshot<NodeDraft>> {
    const snapshot = await this.widgets.read(windows, details, freshness);
    snapshot.windows.forEach(hideIfMinimized);
    const isGlobal = this.shell.registrar !== undefined;
    if (details.has('outline') || !(isGlobal || details.has('menu') || details.has('exported'))) return snapshot;
    await Promise.all(
      snapshot.windows.map(async (root) => {
        // Until its tree has come, it is not known whether a window shows a menu bar.
        const lacksBar = root.visible && (root.driver.isWidget || root.isTreeless) && shownMenuBars(root).length === 0;
        if (!lacksBar && !details.has('exported')) return;
        root.exportedBar = await this.#readBar(root);
        if (root.exportedBar && lacksBar && isGlobal) root.children.unshift(root.exportedBar);
      }),
    );
    return snapshot;
  }

  /** The paths of all that a window exports, but for what its app makes only when a menu opens. */
  async commandsOf(window: SeatWindow): Promise<string[][]> {
    const paths: string[][] = [];
    const queue = (await this.#menusOf(window)).slice(0, 1).map((menu) => ({ menu, path: [] as string[] }));
    for (const { menu, path } of queue) {
      for (const { name, submenu } of await orWhenRefusedOrGone(menu.entries(), [])) {
        paths.push([...path, normalizeSpace(name)]);
        if (submenu && queue.length < MAX_LISTED_MENUS)
          queue.push({ menu: submenu, path: [...path, normalizeSpace(name)] });
      }
    }
    return paths;
  }

  async actionsOf(window: SeatWindow): Promise<Actions> {
    return new Actions(this.seat.sessionBus, await this.#addressesOf(window));
  }

  async #addressesOf({ id }: SeatWindow): Promise<MenuAddresses> {
    const { client } = this.seat;
    if (!client.can('menus')) return {};
    return client
      .request('menus', { window: id })
      .catch((error) => (isRefusal(error, 'no_window') ? {} : Promise.reject(error)));
  }

  async #readBar(root: NodeDraft): Promise<NodeDraft | undefined> {
    const [menu, other] = await this.#menusOf(root.window);
    if (!menu) return undefined;
    const bar = childOf(root, 'menubar');
    if (other)
      bar.unread = {
        reason: `Qt does not tell which of its exported menus is that of the window "${root.window.title}"; launch it with { x11: true }`,
        deferred: 'tree',
      };
    else await this.nodes.fill(bar, menu, `window ${root.window.id}`);
    return bar.children.length > 0 || bar.unread ? bar : undefined;
  }

  async #menusOf(window: SeatWindow): Promise<Menu[]> {
    const addresses = await this.#addressesOf(window);
    const gtk = this.#gtkMenu(addresses);
    if (gtk) return [gtk];
    const told = { destination: addresses.dbusMenuBus ?? '', path: addresses.dbusMenuPath ?? '' };
    const found = isAddress(told) ? [told] : await this.#registered(window, addresses);
    return found.map((address) => new DBusMenu(this.seat.sessionBus, address));
  }

  #gtkMenu(addresses: MenuAddresses): Menu | undefined {
    const { sessionBus: bus } = this.seat;
    const [bar, appMenu] = [addresses.gtkMenuBar, addresses.gtkAppMenu].map((path = '') => {
      const address: Address = { destination: addresses.gtkBus ?? '', path };
      return isAddress(address) ? new GMenu(bus, address, () => new Actions(bus, addresses)) : undefined;
    });
    if (!appMenu) return bar;
    const first: Entry = {
      key: 'app',
      name: APP_MENU,
      role: 'menuitem',
      enabled: true,
      submenu: appMenu,
      activate: async () => {},
    };
    return {
      entries: async () => [
        ...((await orWhenRefusedOrGone(appMenu.entries(), [])).length > 0 ? [first] : []),
        ...((await bar?.entries()) ?? []),
      ],
      setOpen: async () => {},
    };
  }

  async #registered(window: SeatWindow, { x11Window }: MenuAddresses): Promise<Registration[]> {
    const own = this.shell.registrar?.all.filter(({ pid }) => pid === window.pid) ?? [];
    if (own.length === 0 || window.x11) return own.filter((each) => each.window === x11Window).slice(-1);
    const known = own.filter((each) => each === this.#paired.get(window.id));
    if (known.length > 0) return known;
    const bars = new Map<number, Promise<string[]>>();
    const menus = await this.#pairing?.menusOf(window, async (each, menu) => {
      if (!bars.has(each.id)) bars.set(each.id, this.#hiddenBarsOf(each));
      const entries = await orWhenRefusedOrGone(new DBusMenu(this.seat.sessionBus, menu).entries(), []);
      const names = (await bars.get(each.id)) ?? [];
      // Qt exports an entry that it would hide, and none that has no submenu.
      const exported = entries.flatMap(({ name, aliases = [] }) => [name, ...aliases].map(normalizeSpace));
      const common = names.filter((name) => exported.includes(name)).length;
      return common > 0 && 2 * common >= Math.max(names.length, entries.length);
    });
    const [only, other] = menus ?? [];
    if (only && !other) this.#paired.set(window.id, only);
    return menus ?? [];
  }

  /** The names of their entries. */
  async #hiddenBarsOf(window: SeatWindow): Promise<string[]> {
    const { windows } = await this.widgets.read([window], new Set(['hidden']), 'cached');
    const bars = flatten(windows).filter(({ role }) => role === 'menubar');
    return bars.flatMap(({ children }) => children.filter(isMenuItem).map(({ name }) => name));
  }
}
