// Does the work of at-spi-bus-launcher, which starts slowly: tells apps that accessibility is on, and where its bus is.

import type dbus from 'dbus-next';
import { usesLibrary } from '../base/processes.js';
import type { SeatClient } from '../seat/client.js';
import type { Bus, Reply } from './dbus/bus.js';
import { toVariant } from './dbus/dbus-next.js';

const NAME = 'org.a11y.Bus';

/** Qt reads its Wayland socket up to three times in a turn of its main loop, so this many answers span a whole one. */
const PINGS_FOR_A_FULL_TURN = 8;

/**
 * Debian's Qt 5 starts its bridge from a timer at the first turn of its main loop. If it has been told by then that
 * accessibility is on, but has not yet had the bus's address, the bridge binds to no bus and stays there. So Qt 5 is
 * told "off" until its loop has turned, and is then made to ask again by the name being taken anew.
 */
class LateStarters {
  readonly #states = new Map<number, 'waiting' | 'waking' | 'awake'>();

  constructor(
    private readonly session: Bus,
    private readonly seat: SeatClient,
  ) {
    seat.on('windows', () => this.#wakeThoseWithWindows());
  }

  async mustWait(sender: string): Promise<boolean> {
    const pid = await this.session.pidOf(sender);
    if (!this.#states.has(pid)) {
      this.#states.set(pid, usesLibrary(pid, 'libQt5Gui') ? 'waiting' : 'awake');
      this.#wakeThoseWithWindows();
    }
    return this.#states.get(pid) !== 'awake';
  }

  #wakeThoseWithWindows(): void {
    for (const { id, pid } of this.seat.windows) {
      // A seat that has failed is reported by whatever uses it next.
      if (this.#states.get(pid) === 'waiting') this.#wake(pid, id).catch(() => {});
    }
  }

  async #wake(pid: number, window: number): Promise<void> {
    this.#states.set(pid, 'waking');
    for (let ping = 0; ping < PINGS_FOR_A_FULL_TURN; ping++) {
      if (await this.seat.ping(window)) continue;
      this.#states.set(pid, 'waiting');
      return this.#wakeThoseWithWindows();
    }
    this.#states.set(pid, 'awake');
    // In one write, so that no app that is starting finds the name without an owner.
    await Promise.all([this.session.callDaemon('ReleaseName', 's', NAME), requestName(this.session)]);
  }
}

function requestName(session: Bus): Promise<unknown> {
  return session.callDaemon('RequestName', 'su', NAME, 0);
}

export async function announceAccessibilityBus(session: Bus, seat: SeatClient, address: string): Promise<void> {
  const lateStarters = new LateStarters(session, seat);
  const status = async (sender: string): Promise<dbus.Variant> =>
    toVariant('b', !(await lateStarters.mustWait(sender)));
  const methods = new Map<string, (sender: string) => Promise<Reply>>([
    ['GetAddress', async () => ['s', [address]]],
    ['Get', async (sender) => ['v', [await status(sender)]]],
    ['GetAll', (sender) => status(sender).then((on) => ['a{sv}', [{ IsEnabled: on, ScreenReaderEnabled: on }]])],
    ['Set', async () => ['', []]],
  ]);
  session.serve(({ path, member, sender }) => (path === '/org/a11y/bus' ? methods.get(member)?.(sender) : undefined));
  await requestName(session);
}
