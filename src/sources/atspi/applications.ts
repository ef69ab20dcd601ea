// The apps on the accessibility bus, by the processes whose windows they describe.

import type dbus from 'dbus-next';
import { sandboxOf } from '../../base/processes.js';
import type { SeatWindow } from '../../model/window.js';
import type { Bus } from '../../session/dbus/bus.js';
import { orWhenRefusedOrGone } from '../../session/dbus/bus-errors.js';
import { registeredApps } from '../../session/dbus/buses.js';
import { Application } from './application.js';
import { type AppChannels, BusLink } from './bus-link.js';

/** The bus sees a process in a Flatpak only as the proxy that its sandbox talks through. */
function speaksFor(peer: number, pid: number): boolean {
  return peer === pid || (sandboxOf(pid) !== undefined && sandboxOf(pid) === sandboxOf(peer));
}

/** A process may register several, as one does whose dialogs are of another toolkit. */
export class Applications {
  all: Application[] = [];
  /** By name on the bus: the process at the other end of its connection. */
  readonly #peers = new Map<string, number>();

  constructor(
    private readonly bus: Bus,
    private readonly channels: AppChannels,
  ) {}

  handleSignal(signal: dbus.Message): void {
    const { member, body, sender } = signal;
    if (member === 'NameOwnerChanged' && body[2] === '') {
      this.#peers.delete(body[0]);
      this.all = this.all.filter(({ owner }) => owner !== body[0]);
    }
    for (const app of this.all) if (app.owner === sender || app.guests.owners.has(sender)) app.handleEvent(signal);
  }

  ofProcess(pid: number | undefined): Application[] {
    return this.all.filter((app) => app.pid === pid);
  }

  /** Until the window has been paired with a frame, that is the one which its process has registered last. */
  ofWindow({ id, pid }: SeatWindow): Application | undefined {
    const apps = this.ofProcess(pid);
    return apps.find(({ frames }) => frames.has(id)) ?? apps.at(-1);
  }

  /** Asks the registry only if one of the windows, which are all of one process, has no frame. */
  async find(windows: SeatWindow[]): Promise<Application[]> {
    const pid = windows[0]?.pid;
    if (pid === undefined) return [];
    const isPaired = (window: SeatWindow): boolean => this.ofWindow(window)?.frames.has(window.id) === true;
    for (const name of windows.every(isPaired) ? [] : await registeredApps(this.bus)) {
      const peer = this.#peers.get(name) ?? (await orWhenRefusedOrGone(this.bus.pidOf(name), undefined));
      if (peer === undefined) continue;
      this.#peers.set(name, peer);
      if (speaksFor(peer, pid) && !this.ofProcess(pid).some(({ owner }) => owner === name))
        this.all.push(new Application(new BusLink(this.bus, name, pid, this.channels)));
    }
    return this.ofProcess(pid);
  }
}
