// The portal's settings. An app that uses them ignores those in its home, so they have to say the same.

import type dbus from 'dbus-next';
import { gnomeSettings } from '../appearance.js';
import type { Bus } from '../dbus/bus.js';
import { BusError } from '../dbus/bus-errors.js';
import { isVariant, toVariant } from '../dbus/dbus-next.js';
import type { ColorScheme } from '../settings.js';
import { PORTAL_PATH } from './notifications.js';
import { type Dictionary, type Interface, unsigned } from './serve.js';

export const SETTINGS = 'org.freedesktop.portal.Settings';
const SCHEMES: ColorScheme[] = ['no-preference', 'dark', 'light'];

function isMatch(namespace: string, pattern: string): boolean {
  return (
    pattern === '' || pattern === namespace || (pattern.endsWith('*') && namespace.startsWith(pattern.slice(0, -1)))
  );
}

export class PortalSettings {
  #scheme: ColorScheme;

  constructor(
    private readonly bus: Bus,
    private readonly firstScheme: ColorScheme,
  ) {
    this.#scheme = firstScheme;
  }

  /** Null goes back to the first. */
  setColorScheme(scheme: ColorScheme | null): void {
    this.#scheme = scheme ?? this.firstScheme;
    for (const [namespace, values] of this.#all()) {
      const body = [namespace, 'color-scheme', values['color-scheme']];
      this.bus.signal({ path: PORTAL_PATH, interface: SETTINGS, member: 'SettingChanged', signature: 'ssv', body });
    }
  }

  portalInterface(): Interface {
    const read = (_: dbus.Message, namespace: string, key: string): [dbus.Variant] => {
      const value = this.#all().get(namespace)?.[key];
      if (isVariant(value)) return [value];
      throw new BusError('org.freedesktop.portal.Error.NotFound', 'Requested setting not found');
    };
    const readAll = (_: dbus.Message, patterns: string[]): unknown[] => [
      Object.fromEntries(
        [...this.#all()].filter(([name]) => patterns.length === 0 || patterns.some((each) => isMatch(name, each))),
      ),
    ];
    return {
      methods: {
        ReadAll: { takes: ['as'], gives: ['a{sa{sv}}'], run: readAll },
        ReadOne: { takes: ['s', 's'], gives: ['v'], run: read },
        // The real portal wraps this one's value twice, and apps rely on that.
        Read: {
          takes: ['s', 's'],
          gives: ['v'],
          run: (call, namespace: string, key: string) => [toVariant('v', ...read(call, namespace, key))],
        },
      },
      signals: { SettingChanged: ['s', 's', 'v'] },
    };
  }

  /** By namespace. */
  #all(): Map<string, Dictionary> {
    const gnome = Object.entries(gnomeSettings(this.#scheme === 'dark')).map(([name, value]) => [
      name,
      toVariant(typeof value === 'string' ? 's' : 'b', value),
    ]);
    return new Map([
      ['org.freedesktop.appearance', { 'color-scheme': unsigned(SCHEMES.indexOf(this.#scheme)) }],
      ['org.gnome.desktop.interface', Object.fromEntries(gnome)],
    ]);
  }
}
