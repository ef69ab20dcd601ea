import type { Ports } from '../engine/ports.js';
import type { Scope } from '../engine/target.js';
import type { SeatWindow } from '../model/window.js';
import { isRefusal } from '../seat/protocol.js';
import type { Backend } from './backend.js';
import type { AppProcess } from './process/app-process.js';
import { claim } from './process/attached.js';

/** For what does not depend on any app's health. */
export function bareScope(ports: Ports): Scope {
  return { ports, windows: () => [], check: () => {}, confirm: async () => {}, describeEnd: () => undefined };
}

/** For the desktop's own keyboard and mouse. A crash that the test has not asked for stops them too. */
export function focusScope(backend: Backend, processes: AppProcess[]): Scope {
  const watched = (): AppProcess[] => processes.filter((process) => !process.isExitExpected);
  return {
    ...bareScope(backend.ports),
    windows: () => backend.seat.windows.filter((window) => window.active),
    check: () => {
      for (const process of watched()) process.check();
    },
    confirm: async () => {
      await Promise.all(watched().map((process) => process.confirm()));
    },
  };
}

/** Those of an app's windows that `keep` accepts. */
export function partOf(process: AppProcess, keep: (window: SeatWindow) => boolean): Scope {
  return {
    ports: process.ports,
    get pages() {
      return process.pages;
    },
    interruptions: process.interruptions,
    windows: () => process.windows().filter(keep),
    check: () => process.check(),
    confirm: () => process.confirm(),
    describeEnd: () => process.describeEnd(),
  };
}

/** For a window of the person's, which is taken up when it is first used. */
export function foreignScope(backend: Backend, processes: AppProcess[], window: SeatWindow): Scope {
  let process: AppProcess | undefined;
  return {
    ports: backend.ports,
    isAttached: true,
    async prepare() {
      // Again if hands has let go of it, but not if it has died: the compositor may hear of that later.
      if (!process || (process.hasEnded && !process.crash))
        process = await claim(backend, processes, window).catch((error) =>
          isRefusal(error, 'no_window') ? process : Promise.reject(error),
        );
    },
    windows: () => process?.windows() ?? [],
    check: () => process?.check(),
    confirm: async () => process?.confirm(),
    describeEnd: () => process?.describeEnd(),
  };
}
