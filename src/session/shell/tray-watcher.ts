// org.kde.StatusNotifierWatcher: the list of tray icons.

import type { ChangeSignal } from '../../base/change-signal.js';
import type { Bus } from '../dbus/bus.js';
import { toVariant } from '../dbus/dbus-next.js';
import { type Address, isAddress, pidOf } from './peers.js';
import { refusal, serveObject } from './serve.js';

export const TRAY_WATCHER = 'org.kde.StatusNotifierWatcher';
const PATH = '/StatusNotifierWatcher';

export interface TrayIcon extends Address {
  /** Never reused. */
  id: number;
  pid: number;
}

/** The specification has a bus name. AppIndicator gives a path, and some give one after the other. */
function addressOf(service: string, sender: string): Address {
  const [, destination, path] = /^([^/]*)(.*)$/s.exec(service) ?? [];
  return { destination: destination || sender, path: path || '/StatusNotifierItem' };
}

const nameOf = ({ destination, path }: Address): string => destination + path;

export class TrayWatcher {
  /** Oldest first. */
  icons: TrayIcon[] = [];
  #lastId = 0;

  constructor(
    private readonly bus: Bus,
    private readonly changes: ChangeSignal,
  ) {
    bus.onDeparture((name) => {
      const gone = this.icons.filter(({ destination }) => destination === name);
      this.icons = this.icons.filter((icon) => !gone.includes(icon));
      for (const icon of gone) this.#announce('StatusNotifierItemUnregistered', icon);
    });
    serveObject(bus, PATH, {
      [TRAY_WATCHER]: {
        methods: {
          RegisterStatusNotifierItem: {
            takes: ['s'],
            run: ({ sender }, service: string) => this.#add(addressOf(service, sender)),
          },
          RegisterStatusNotifierHost: { takes: ['s'], run: () => undefined },
        },
        properties: () => ({
          RegisteredStatusNotifierItems: toVariant('as', this.icons.map(nameOf)),
          IsStatusNotifierHostRegistered: toVariant('b', true),
          ProtocolVersion: toVariant('i', 0),
        }),
        signals: {
          StatusNotifierItemRegistered: ['s'],
          StatusNotifierItemUnregistered: ['s'],
          StatusNotifierHostRegistered: [],
        },
      },
    });
  }

  async #add(address: Address): Promise<undefined> {
    const pid = isAddress(address) ? await pidOf(this.bus, address.destination) : undefined;
    if (!pid) throw refusal('InvalidArgs', `There is no object ${nameOf(address)}.`);
    if (this.icons.some((icon) => nameOf(icon) === nameOf(address))) return;
    this.icons.push({ ...address, pid, id: ++this.#lastId });
    this.#announce('StatusNotifierItemRegistered', address);
  }

  #announce(member: string, icon: Address): void {
    this.bus.signal({ path: PATH, interface: TRAY_WATCHER, member, signature: 's', body: [nameOf(icon)] });
    this.changes.notify();
  }
}
