// Does the work of at-spi-bus-launcher, which starts slowly: tells apps that accessibility is on, and where its bus is.

import type dbus from 'dbus-next';
import { usesLibrary } from '../base/processes.js';
import type { SeatClient } from '../seat/client.js';
import type { Bus, Reply } from './dbus/bus.js';
import { toVariant } from './dbus/dbus-next.js';
import type { LateBridge, ToolkitSetup } from './toolkit-setup.js';

const NAME = 'org.a11y.Bus';

/** Tells an app with a late bridge "off" until its loop has turned, and then takes the name anew, so that it asks again. */
class LateStarters {
  readonly #apps = new Map<number, { bridge: LateBridge; state: 'waiting' | 'waking' } | 'awake'>();

  constructor(
    private readonly session: Bus,
    private readonly seat: SeatClient,
    private readonly bridges: LateBridge[],
  ) {
    seat.on('windows', () => this.#wakeThoseWithWindows());
  }

  async mustWait(sender: string): Promise<boolean> {
    const pid = await this.session.pidOf(sender);
    if (!this.#apps.has(pid)) {
      const bridge = this.bridges.find(({ library }) => usesLibrary(pid, library));
      this.#apps.set(pid, bridge ? { bridge, state: 'waiting' } : 'awake');
      this.#wakeThoseWithWindows();
    }
    return this.#apps.get(pid) !== 'awake';
  }

  #wakeThoseWithWindows(): void {
    for (const { id, pid } of this.seat.windows) {
      const app = this.#apps.get(pid);
      // A seat that has failed is reported by whatever uses it next.
      if (app !== 'awake' && app?.state === 'waiting') this.#wake(pid, id, app.bridge).catch(() => {});
    }
  }

  async #wake(pid: number, window: number, bridge: LateBridge): Promise<void> {
    this.#apps.set(pid, { bridge, state: 'waking' });
    for (let ping = 0; ping < bridge.pingsPerTurn; ping++) {
      if (await this.seat.ping(window)) continue;
      this.#apps.set(pid, { bridge, state: 'waiting' });
      return this.#wakeThoseWithWindows();
    }
    this.#apps.set(pid, 'awake');
    // In one write, so that no app that is starting finds the name without an owner.
    await Promise.all([this.session.callDaemon('ReleaseName', 's', NAME), requestName(this.session)]);
  }
}

function requestName(session: Bus): Promise<unknown> {
  return session.callDaemon('RequestName', 'su', NAME, 0);
}

export async function announceAccessibilityBus(
  session: Bus,
  seat: SeatClient,
  address: string,
  toolkits: readonly ToolkitSetup[],
): Promise<void> {
  const bridges = toolkits.flatMap(({ lateBridge }) => lateBridge ?? []);
  const lateStarters = new LateStarters(session, seat, bridges);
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
