// A host, and the windows whose tree it gives.

import { HandsError } from '../../base/errors.js';
import { placeholderWindow, type SeatWindow } from '../../model/window.js';
import type { HostClient } from './protocol/client.js';
import { HostError, type HostOperation, UnansweredError } from './protocol/protocol.js';
import type { WireNode } from './protocol/replies.js';

/** Stand-ins count down from here, far from the ids that a seat gives. */
let nextPlaceholderId = 2 ** 31 - 1;

/** What the nodes of a host with no window in the seat belong to. */
export function makePlaceholderWindow(title: string): SeatWindow {
  return placeholderWindow({ id: nextPlaceholderId--, pid: 0, title, appId: title, active: true });
}

export class HostLink {
  /** By node id: its last bounds, and since when it has had them. */
  placements = new Map<string, { box: string; since: number; hasMoved: boolean }>();

  /** `isWatched` says that hands would hear of the end of the host's process. */
  constructor(
    readonly client: HostClient,
    readonly windows: () => SeatWindow[],
    private readonly isWatched: boolean,
  ) {}

  /** Resolves to the operation's result. */
  async send(operation: HostOperation, timeout?: number): Promise<unknown> {
    const { result } = await this.client.request(operation, timeout).catch((error) => {
      throw error instanceof UnansweredError ? new HandsError('no_reply', error.message) : error;
    });
    return result;
  }

  async read(): Promise<WireNode[]> {
    const { ready, nodes } = await this.client.snapshot().catch((error) => {
      const mayPass = ['timeout', 'mailbox_full', ...(this.isWatched ? ['connect_failed', 'connection_closed'] : [])];
      throw error instanceof HostError && mayPass.includes(error.code)
        ? new HandsError('not_ready', error.message)
        : error;
    });
    if (!ready) throw new HandsError('not_ready', `The host at ${this.client.address} says that it is not ready.`);
    return nodes;
  }
}
