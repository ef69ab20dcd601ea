// Tells a window that will never have a tree from one whose tree is only late.

import { processState, usesLibrary, variableOf } from '../../base/processes.js';
import { TREE_GRACE } from '../../model/snapshot.js';
import type { SeatWindow } from '../../model/window.js';
import type { SeatClient } from '../../seat/client.js';
import type { Bus } from '../../session/dbus/bus.js';
import { orWhenRefused } from '../../session/dbus/bus-errors.js';

/** A process with one of these registers sooner or later. */
const BRIDGES = ['libatk-bridge-2.0', 'libatk-wrapper', 'libgtk-4', 'libQt5Gui', 'libQt6Gui'];

function promisesTree(pid: number): boolean {
  const isSwitchedOff = variableOf(pid, 'NO_AT_BRIDGE') === '1' || variableOf(pid, 'GTK_A11Y') === 'none';
  return !isSwitchedOff && usesLibrary(pid, ...BRIDGES);
}

export class TreeAbsence {
  readonly #openedAt = new Map<number, number>();

  constructor(
    seat: SeatClient,
    private readonly sessionBus: Bus,
  ) {
    seat.on('windows', () => {
      for (const id of this.#openedAt.keys()) if (!seat.window(id)) this.#openedAt.delete(id);
      for (const { id } of seat.windows) if (!this.#openedAt.has(id)) this.#openedAt.set(id, performance.now());
    });
  }

  /** A window that has had a tree loses it only as it closes. */
  noteTree({ id }: SeatWindow): void {
    if (this.#openedAt.has(id)) this.#openedAt.set(id, Number.POSITIVE_INFINITY);
  }

  /** For a window for which no frame was found just now. `askedAt` is when the search for one began. */
  async isFinal({ id, pid }: SeatWindow, isRegistered: boolean, askedAt: number): Promise<boolean> {
    const hasHadTime = askedAt - (this.#openedAt.get(id) ?? askedAt) > TREE_GRACE;
    if (isRegistered) return hasHadTime;
    // The libraries of a process that is dying cannot be read.
    if (promisesTree(pid) || processState(pid)?.isExiting !== false) return false;
    // A bridge that is linked in shows only by its connection: it asks the session bus for the way.
    return hasHadTime || !(usesLibrary(pid, ...BRIDGES) || (await this.#isOnSessionBus(pid)));
  }

  async #isOnSessionBus(pid: number): Promise<boolean> {
    const bus = this.sessionBus;
    const [names] = await bus.callDaemon<[string[]]>('ListNames', '');
    return (await Promise.all(names.map((name) => orWhenRefused(bus.pidOf(name), undefined)))).includes(pid);
  }
}
