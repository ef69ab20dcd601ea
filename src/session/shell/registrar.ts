// com.canonical.AppMenu.Registrar. That it is there makes Qt and Chromium export their menu bars.
import type { Bus } from '../dbus/bus.js';
import { type Address, pidOf } from './peers.js';
import { refusal, serveObject } from './serve.js';

export const REGISTRAR = 'com.canonical.AppMenu.Registrar';

export interface Registration extends Address {
  pid: number;
  /** The X11 window. On Wayland, Qt counts the windows of its process. */
  window: number;
}

export class Registrar {
  /** Oldest first. */
  all: Registration[] = [];

  constructor(bus: Bus) {
    const drop = (sender: string, window?: number): void => {
      this.all = this.all.filter((each) => each.destination !== sender || each.window !== (window ?? each.window));
    };
    bus.onDeparture(drop);
    serveObject(bus, '/com/canonical/AppMenu/Registrar', {
      [REGISTRAR]: {
        methods: {
          RegisterWindow: {
            takes: ['u', 'o'],
            run: async ({ sender }, window: number, path: string) => {
              const registration = { destination: sender, path, window, pid: 0 };
              drop(sender, window);
              this.all.push(registration);
              registration.pid = (await pidOf(bus, sender)) ?? 0;
              return undefined;
            },
          },
          UnregisterWindow: { takes: ['u'], run: ({ sender }, window: number) => void drop(sender, window) },
          GetMenuForWindow: {
            takes: ['u'],
            gives: ['s', 'o'],
            run: (_, window: number) => {
              const found = this.all.find((each) => each.window === window);
              if (!found) throw refusal('InvalidArgs', `The window ${window} has no menu.`);
              return [found.destination, found.path];
            },
          },
        },
      },
    });
  }
}
