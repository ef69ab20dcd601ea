// All that the tree reader asks of one app. bus-link.ts asks a live app, and the unit tests replay a recording.

import type { Call } from '../../session/dbus/bus.js';
import type { PageWatch } from '../pages/page-watch.js';
import type { Probe } from '../probe/probe.js';
import type { ProbeRequest } from '../probe/protocol.js';

/** What is read of an app's process in /proc. */
export interface ProcessFacts {
  readonly pid: number;
  /** The language of its messages, as gettext chooses it. */
  language(): string;
  /** Whether it has loaded the library, which is named without `.so`. */
  usesLibrary(name: string): boolean;
  /** Whether one of its threads, or of those of its descendants, is running. With `names`, only such threads count. */
  isBusy(names?: RegExp): boolean;
  /** As `isBusy`, without its descendants. */
  isBusyItself(): boolean;
}

export interface AppLink {
  /** The app's name on the accessibility bus. */
  readonly owner: string;
  readonly process: ProcessFacts;
  /** `question` asks the app for a socket on which it takes calls directly. */
  findDirectRoute(question: Call): Promise<void>;
  /** Undefined if the app has no probe for that toolkit. A recording has none. */
  connectProbe?(request: ProbeRequest): Promise<Probe | undefined>;
  /** Undefined if the app has no DevTools pipe. */
  watchPages?(): PageWatch | undefined;
  /** The names on the accessibility bus that match, and that the app or a process which it has started owns. */
  listBusNames?(pattern: RegExp): Promise<string[]>;
  /** For a call that does no harm if it arrives twice. The reply may overtake events that were sent before it. */
  ask<Body extends unknown[]>(call: Call): Promise<Body>;
  /** The reply comes after every event that the app has sent before it. */
  askInOrder<Body extends unknown[]>(call: Call): Promise<Body>;
  /** Sends the call once, on a connection of its own. */
  askApart<Body extends unknown[]>(call: Call): Promise<Body>;
}
