// Exported menus as nodes. Which of them are open is known only here, as it is only to a desktop's panel.

import { blankNode, type NodeDraft } from '../../model/draft.js';
import type { ExportedEntry } from '../../model/driver.js';
import type { Role } from '../../model/roles.js';
import { normalizeSpace } from '../../model/text.js';
import { BusError, orWhenRefusedOrGone } from '../../session/dbus/bus-errors.js';
import { MenuDriver } from './driver.js';
import type { Entry, Menu } from './entry.js';

/** What is in an open menu lies on none of the app's surfaces. */
const PANEL = -1;

interface Opened {
  /** That of its item, which starts with those of the items that lead to it. */
  key: string;
  menu: Menu;
}

export function childOf(parent: NodeDraft, role: Role, surface = parent.surface): NodeDraft {
  return { ...blankNode(role, { ...parent, surface }, new MenuDriver()), parent };
}

export class MenuNodes {
  /** Outermost first. */
  #opened: Opened[] = [];

  constructor(private readonly onChange: () => void) {}

  get hasOpenMenu(): boolean {
    return this.#opened.length > 0;
  }

  /** Gives `container` a child for each entry. */
  async fill(container: NodeDraft, menu: Menu, key: string): Promise<void> {
    const refused = (error: unknown): Entry[] => {
      if (!(error instanceof BusError)) throw error;
      container.unread = { reason: `the app does not give its exported menu: ${error.message}` };
      return [];
    };
    const entries = await menu.entries().catch(refused);
    container.children = await Promise.all(
      entries.map((entry) => this.#toNode(container, menu, entry, `${key}/${JSON.stringify(entry.key)}`)),
    );
  }

  /** Makes `item` open the menu, and puts that in it if it is open. */
  async addSubmenu(item: NodeDraft, menu: Menu, key: string): Promise<Pick<ExportedEntry, 'open'>> {
    item.expanded = this.#opened.some((each) => each.key === key);
    if (item.expanded) {
      const node = childOf(item, 'menu', PANEL);
      item.children = [node];
      await this.fill(node, menu, key);
    }
    return { open: () => this.#open({ key, menu }) };
  }

  /** All but those that lead to the item of `key`, and its own. */
  async close(key = ''): Promise<void> {
    const closing = this.#opened.filter((each) => !`${key}/`.startsWith(`${each.key}/`));
    this.#opened = this.#opened.filter((each) => !closing.includes(each));
    if (closing.length > 0) this.onChange();
    for (const { menu } of closing.reverse()) await menu.setOpen(false);
  }

  async #open(opened: Opened): Promise<void> {
    await this.close(opened.key);
    if (this.#opened.some(({ key }) => key === opened.key)) return;
    await opened.menu.setOpen(true);
    this.#opened.push(opened);
    this.onChange();
  }

  async #toNode(parent: NodeDraft, menu: Menu, entry: Entry, key: string): Promise<NodeDraft> {
    const { role, enabled, checked, aliases, shortcut, problem, submenu } = entry;
    const name = normalizeSpace(entry.name);
    const node: NodeDraft = { ...childOf(parent, role), name, text: name, enabled, checked };
    const isSame = (each: Entry): boolean => each.key === entry.key;
    node.driver = new MenuDriver({
      key,
      aliases,
      shortcut,
      problem,
      ...(submenu && (await this.addSubmenu(node, submenu, key))),
      // The command comes first: an app may empty a menu that closes.
      activate: () => entry.activate().finally(() => this.close()),
      readChecked: async () => (await orWhenRefusedOrGone(menu.entries(), [])).find(isSame)?.checked,
    });
    return node;
  }
}
