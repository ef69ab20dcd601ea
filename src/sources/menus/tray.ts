// Tray icons (org.kde.StatusNotifierItem) as nodes: a button each, which opens its menu.

import { withTimeLimit } from '../../base/clock.js';
import { blankNode, type NodeDraft } from '../../model/draft.js';
import type { Box } from '../../model/geometry.js';
import type { TrayFacts, UiNode } from '../../model/node.js';
import type { Snapshot } from '../../model/snapshot.js';
import { normalizeSpace } from '../../model/text.js';
import { placeholderWindow } from '../../model/window.js';
import type { Call } from '../../session/dbus/bus.js';
import { BusError, orWhenRefusedOrGone } from '../../session/dbus/bus-errors.js';
import type { Session } from '../../session/session.js';
import { deliver, isAddress } from '../../session/shell/peers.js';
import { type Dictionary, valueIn } from '../../session/shell/serve.js';
import type { TrayIcon, TrayWatcher } from '../../session/shell/tray-watcher.js';
import { DBusMenu } from './dbusmenu.js';
import { MenuDriver } from './driver.js';
import type { MenuNodes } from './nodes.js';

const ITEM = 'org.kde.StatusNotifierItem';
/** One app that hangs must not keep the icons of others from being used. */
const ICON_TIMEOUT = 500;

const STATUSES = new Map<string | undefined, TrayFacts['status']>([
  ['Passive', 'passive'],
  ['NeedsAttention', 'needs-attention'],
]);

/** An icon has no window, so it gets a placeholder whose id is no real window's. */
function iconNode({ id, pid }: TrayIcon, title: string, screen: Box): NodeDraft {
  const window = placeholderWindow({ id: -id, pid, title, appId: '', active: false });
  return blankNode('button', { window, surface: 0, clip: screen }, new MenuDriver());
}

export class TrayTree {
  readonly #lastNames = new WeakMap<TrayIcon, string>();
  constructor(
    private readonly seat: Session,
    private readonly watcher: TrayWatcher,
    private readonly nodes: MenuNodes,
  ) {}

  async read(): Promise<Snapshot> {
    const items = await Promise.all(this.watcher.icons.map((icon) => this.#readIcon(icon)));
    return { windows: items.flat(), isFresh: true, isSettled: true, withoutIds: [] };
  }

  async #readIcon(icon: TrayIcon): Promise<UiNode[]> {
    const { sessionBus: bus, client } = this.seat;
    const { destination, path } = icon;
    const getAll: Call = {
      destination,
      path,
      interface: 'org.freedesktop.DBus.Properties',
      member: 'GetAll',
      signature: 's',
      body: [ITEM],
      gives: 'a{sv}',
    };
    const reply = await withTimeLimit(ICON_TIMEOUT, orWhenRefusedOrGone(bus.call<[Dictionary]>(getAll), []));
    if (!reply) {
      const name = this.#lastNames.get(icon) ?? '';
      const unread = { reason: `the app of the tray icon "${name}" (pid ${icon.pid}) is not responding` };
      return [{ ...iconNode(icon, name, client.screen), name, unread }];
    }
    const [properties] = reply;
    if (!properties || Object.keys(properties).length === 0) return [];
    const text = (name: string): string => normalizeSpace(valueIn(properties, name, 's') ?? '');
    const [, , ...tip] = valueIn<[string, unknown, string, string]>(properties, 'ToolTip', '(sa(iiay)ss)') ?? [];
    const name = text('Title') || text('Id');
    this.#lastNames.set(icon, name);
    const tray = { tooltip: tip.filter(Boolean).join('\n'), status: STATUSES.get(text('Status')) ?? 'active' };
    const node: NodeDraft = {
      ...iconNode(icon, name, client.screen),
      name,
      text: name,
      description: tray.tooltip,
      ids: [text('Id')],
      visible: tray.status !== 'passive',
      tray,
    };
    const menu = { destination, path: valueIn<string>(properties, 'Menu', 'o') ?? '' };
    // Qt has this path for no menu.
    const hasMenu = isAddress(menu) && !['/', '/NO_DBUSMENU'].includes(menu.path);
    const key = `tray ${icon.id}`;
    const { open } = hasMenu ? await this.nodes.addSubmenu(node, new DBusMenu(bus, menu), key) : { open: undefined };
    const send = (member: string): Promise<void> =>
      deliver(bus, { destination, path, interface: ITEM, member, signature: 'ii', body: [0, 0] }, getAll);
    const activate = async (button = 'left'): Promise<void> => {
      await this.nodes.close();
      if (button === 'middle') return send('SecondaryActivate');
      if (button === 'right') return open ? open() : send('ContextMenu');
      if (open && valueIn(properties, 'ItemIsMenu', 'b')) return open();
      // An AppIndicator has nothing but its menu.
      await send('Activate').catch((error) => (open && error instanceof BusError ? open() : Promise.reject(error)));
    };
    node.driver = new MenuDriver({ key, open, activate });
    return [node];
  }
}
