// Reads the windows of embedded hosts from those, and all others from the tree behind it.

import type { Detail } from '../../model/details.js';
import type { NodeDraft } from '../../model/draft.js';
import type { Freshness, Snapshot, Tree } from '../../model/snapshot.js';
import type { SeatWindow } from '../../model/window.js';
import type { SeatClient } from '../../seat/client.js';
import { HostLayout } from './layout.js';
import type { HostLink } from './link.js';

/** Locators count hidden nodes only when they ask for them. */
function withoutHidden(node: NodeDraft): NodeDraft {
  node.children = node.children.filter(({ visible }) => visible).map(withoutHidden);
  return node;
}

export class EmbeddedTree implements Tree<NodeDraft> {
  readonly links = new Set<HostLink>();

  constructor(
    private readonly others: Tree<NodeDraft>,
    private readonly seat: SeatClient,
  ) {}

  linkOf(window: SeatWindow): HostLink | undefined {
    return [...this.links].findLast((link) => link.windows().some(({ id }) => id === window.id));
  }

  catchUp(pid: number): Promise<void> {
    return this.others.catchUp(pid);
  }

  isSplash(window: SeatWindow): Promise<boolean> {
    return this.others.isSplash(window);
  }

  async covers(window: SeatWindow): Promise<boolean> {
    return this.linkOf(window) !== undefined || this.others.covers(window);
  }

  async read(windows: SeatWindow[], details: ReadonlySet<Detail>, freshness: Freshness): Promise<Snapshot<NodeDraft>> {
    const links = [...new Set(windows.flatMap((window) => this.linkOf(window) ?? []))];
    if (links.length === 0) return this.others.read(windows, details, freshness);
    const layoutBefore = this.seat.windows;
    const built = await Promise.all(
      links.map(async (link) => new HostLayout(link, this.seat.screen).build(await link.read())),
    );
    const roots = built.flat().filter((root) => windows.some(({ id }) => id === root.window.id));
    const rest = windows.filter(({ id }) => !roots.some(({ window }) => window.id === id));
    const snapshot = await this.others.read(rest, details, freshness);
    snapshot.windows.push(...(details.has('hidden') ? roots : roots.map(withoutHidden)));
    snapshot.windows.sort((a, b) => a.window.id - b.window.id);
    return { ...snapshot, withoutIds: [], isSettled: snapshot.isSettled && this.seat.windows === layoutBefore };
  }

  close(): void {
    for (const { client } of this.links) client.close();
  }
}
