// org.freedesktop.portal.GlobalShortcuts. Each shortcut is bound to the keys that its app prefers.

import type dbus from 'dbus-next';
import { chordOfTrigger } from '../../model/triggers.js';
import type { GlobalShortcut } from '../../seat/global-shortcuts.js';
import type { Bus } from '../dbus/bus.js';
import { toVariant } from '../dbus/dbus-next.js';
import { PORTAL_PATH } from './notifications.js';
import { pidOf } from './peers.js';
import { type PortalRequests, version } from './portal-requests.js';
import { type Dictionary, type Interface, refusal, serveObject, valueIn } from './serve.js';

export const GLOBAL_SHORTCUTS = 'org.freedesktop.portal.GlobalShortcuts';

const ACTIVATION = ['o', 's', 't', 'a{sv}'];

export interface BoundShortcut extends GlobalShortcut {
  id: string;
  description: string;
}

export class PortalShortcuts {
  /** By their paths. */
  readonly #sessions = new Map<string, { sender: string; shortcuts: BoundShortcut[] }>();

  constructor(
    private readonly bus: Bus,
    private readonly requests: PortalRequests,
  ) {
    serveObject(bus, new RegExp(`^${PORTAL_PATH}/session/`), {
      'org.freedesktop.portal.Session': {
        ...version(1),
        methods: { Close: { run: ({ path }) => void this.#sessions.delete(path) } },
        signals: { Closed: ['a{sv}'] },
      },
    });
    bus.onDeparture((name) => {
      for (const [path, { sender }] of this.#sessions) if (sender === name) this.#sessions.delete(path);
    });
  }

  get bound(): BoundShortcut[] {
    return [...this.#sessions.values()].flatMap(({ shortcuts }) => shortcuts);
  }

  portalInterface(): Interface {
    return {
      ...version(1),
      methods: {
        CreateSession: {
          takes: ['a{sv}'],
          gives: ['o'],
          run: (call, options: Dictionary) => this.#open(call, options),
        },
        BindShortcuts: {
          takes: ['o', 'a(sa{sv})', 's', 'a{sv}'],
          gives: ['o'],
          run: async (call, session: string, wanted: [string, Dictionary][], _: string, options: Dictionary) => {
            await this.#bind(call, session, wanted);
            return this.#list(call, session, options);
          },
        },
        ListShortcuts: {
          takes: ['o', 'a{sv}'],
          gives: ['o'],
          run: (call, session: string, options: Dictionary) => this.#list(call, session, options),
        },
      },
      signals: { Activated: ACTIVATION, Deactivated: ACTIVATION, ShortcutsChanged: ['o', 'a(sa{sv})'] },
    };
  }

  #open(call: dbus.Message, options: Dictionary): [string] {
    const path = this.requests.pathFor(call, options, 'session');
    this.#sessions.set(path, { sender: call.sender, shortcuts: [] });
    return this.requests.grant(call, options, { session_handle: toVariant('s', path) });
  }

  #sessionOf({ sender }: dbus.Message, path: string): { shortcuts: BoundShortcut[] } {
    const session = this.#sessions.get(path);
    if (session?.sender !== sender) throw refusal('InvalidArgs', `The caller has no session ${path}.`);
    return session;
  }

  async #bind(call: dbus.Message, path: string, wanted: [string, Dictionary][]): Promise<void> {
    const [session, pid] = [this.#sessionOf(call, path), await pidOf(this.bus, call.sender)];
    session.shortcuts = wanted.map(([id, details]) => ({
      id,
      pid,
      description: valueIn(details, 'description', 's') ?? '',
      keys: chordOfTrigger(valueIn(details, 'preferred_trigger', 's') ?? ''),
      signal: (isDown) => {
        this.bus.signal({
          destination: call.sender,
          path: PORTAL_PATH,
          interface: GLOBAL_SHORTCUTS,
          member: isDown ? 'Activated' : 'Deactivated',
          signature: ACTIVATION.join(''),
          body: [path, id, BigInt(Math.round(performance.now())), {}],
        });
        return this.bus.flush();
      },
    }));
  }

  #list(call: dbus.Message, path: string, options: Dictionary): [string] {
    const shortcuts = this.#sessionOf(call, path).shortcuts.map(({ id, description, keys = '' }) => [
      id,
      { description: toVariant('s', description), trigger_description: toVariant('s', keys) },
    ]);
    return this.requests.grant(call, options, { shortcuts: toVariant('a(sa{sv})', shortcuts) });
  }
}
