// The way of calls to one app. Apps that use ATK also take them directly, which saves the bus daemon's work.

import type { Bus, Call } from '../../session/dbus/bus.js';
import { type BusError, orWhenRefused } from '../../session/dbus/bus-errors.js';
import { CallLine, DISCONNECTED, type Route } from '../../session/dbus/call-line.js';

export class AppCalls {
  readonly #overBus: Route;
  #direct: Route | undefined;
  readonly #lines = new Map<Route, CallLine>();

  constructor(
    private readonly bus: Bus,
    private readonly owner: string,
  ) {
    this.#overBus = { socketPath: bus.socketPath, isBus: true };
  }

  async findDirectRoute(question: Call): Promise<void> {
    const [address = ''] = await orWhenRefused(this.bus.call<string[]>(question), []);
    const [, socketPath] = /^unix:path=([^;,]*)(,|$)/.exec(address) ?? [];
    if (!socketPath) return;
    const route = { socketPath, isBus: false };
    // The socket of an app in a sandbox is out of reach.
    const answer = this.#lineFor(route).call(question);
    if (await answer.catch(() => undefined)) this.#direct = route;
  }

  /** For a call that does no harm if it arrives twice. */
  ask<Body extends unknown[]>(call: Call): Promise<Body> {
    const route = this.#routeFor(call);
    const reply = this.#lineFor(route).call<Body>(call);
    if (route.isBus) return reply;
    // Only the bus can tell an app that has gone from a connection that has.
    return reply.catch((error: BusError) => {
      if (error.type !== DISCONNECTED) throw error;
      this.#direct = undefined;
      return this.ask(call);
    });
  }

  /** Once, on a connection of its own. */
  apart<Body extends unknown[]>(call: Call): Promise<Body> {
    const line = new CallLine(this.#routeFor(call));
    return line.call<Body>(call).finally(() => line.close());
  }

  /** A tree may go on in another process, as that of a WebKit view does. */
  #routeFor({ destination }: Call): Route {
    return (destination === this.owner && this.#direct) || this.#overBus;
  }

  #lineFor(route: Route): CallLine {
    let line = this.#lines.get(route);
    if (!line?.isOpen) {
      line = new CallLine(route);
      this.#lines.set(route, line);
    }
    return line;
  }
}
