// The link to a live app. Apps that use ATK also take them directly, which saves the bus daemon's work.

import {
  commandNameOf,
  hasRunningThread,
  isRunning,
  languageOf,
  lineage,
  threadsOfFamily,
  usesLibrary,
} from '../../base/processes.js';
import type { Bus, Call } from '../../session/dbus/bus.js';
import { type BusError, orWhenRefused, orWhenRefusedOrGone } from '../../session/dbus/bus-errors.js';
import { CallLine, DISCONNECTED, type Route } from '../../session/dbus/call-line.js';
import type { PageWatch } from '../pages/page-watch.js';
import type { Probe } from '../probe/probe.js';
import type { ProbeRequest } from '../probe/protocol.js';
import type { AppLink, ProcessFacts } from './app-link.js';

/** Listing an app's threads costs more than looking at them, so a list serves for this long. */
const THREAD_LIST_AGE = 250;

function liveProcess(pid: number): ProcessFacts {
  let list: { threads: string[]; at: number } | undefined;
  return {
    pid,
    language: () => languageOf(pid),
    usesLibrary: (name) => usesLibrary(pid, name),
    isBusyItself: () => hasRunningThread(pid),
    isBusy(names) {
      if (!list || performance.now() - list.at > THREAD_LIST_AGE)
        list = { threads: threadsOfFamily(pid), at: performance.now() };
      const counts = (thread: string): boolean => isRunning(thread) && (names?.test(commandNameOf(thread)) ?? true);
      // Twice, as work may pass from a thread that is yet to be looked at to one that has been.
      return list.threads.some(counts) || list.threads.some(counts);
    },
  };
}

/** The ways into an app that hands has launched, besides the bus. */
export interface AppChannels {
  connectProbe(pid: number, request: ProbeRequest): Promise<Probe | undefined>;
  watchPages(pid: number): PageWatch | undefined;
}

export class BusLink implements AppLink {
  readonly #overBus: Route;
  #direct: Route | undefined;
  readonly #lines = new Map<Route, CallLine>();

  readonly process: ProcessFacts;

  constructor(
    private readonly bus: Bus,
    readonly owner: string,
    pid: number,
    private readonly channels?: AppChannels,
  ) {
    this.process = liveProcess(pid);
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

  async connectProbe(request: ProbeRequest): Promise<Probe | undefined> {
    return this.channels?.connectProbe(this.process.pid, request);
  }

  watchPages(): PageWatch | undefined {
    return this.channels?.watchPages(this.process.pid);
  }

  async listBusNames(pattern: RegExp): Promise<string[]> {
    const [all] = await this.bus.callDaemon<[string[]]>('ListNames', '');
    const names = all.filter((name) => pattern.test(name));
    const pids = await Promise.all(names.map((name) => orWhenRefusedOrGone(this.bus.pidOf(name), 0)));
    return names.filter((_, index) => lineage(pids[index] ?? 0, this.process.pid));
  }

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

  askInOrder<Body extends unknown[]>(call: Call): Promise<Body> {
    return this.bus.call(call);
  }

  askApart<Body extends unknown[]>(call: Call): Promise<Body> {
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
