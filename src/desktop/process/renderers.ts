// The processes in which an app runs its web pages. They have no windows, and their parent outlives their crashes.

import { poll } from '../../base/poll.js';
import { commandLineOf, descendantsOf } from '../../base/processes.js';
import type { Ports } from '../../engine/ports.js';
import { flatten } from '../../model/traversal.js';
import type { SeatWindow } from '../../model/window.js';
import type { ExitStatus, Program } from '../../session/program.js';
import { TOOLKIT_MODULES } from '../../sources/atspi/toolkits/index.js';

/** A browser ends the renderers that it no longer needs with other signals than these. */
const FAULT = /^SIG(SEGV|ABRT|BUS|ILL|FPE|TRAP|SYS)$/;

/** In milliseconds, between two searches for new ones. */
const SEARCH_INTERVAL = 200;

/** In milliseconds. Between two pages, a window is without one for less than this. */
const PAGELESS_TIME = 500;

function isRenderer(commandLine: string): boolean {
  return TOOLKIT_MODULES.some(({ renderer }) => renderer?.test(commandLine));
}

export class Renderers {
  readonly pids = new Set<number>();
  readonly #judged = new Set<number>();
  #killed: ExitStatus | undefined;
  #search: NodeJS.Timeout | undefined;

  constructor(
    private readonly ports: Pick<Ports, 'tree' | 'changes' | 'activity'>,
    private readonly program: Program,
  ) {}

  /** How one has ended, if it has crashed. */
  get crash(): ExitStatus | undefined {
    const statuses = [...this.pids].map((pid) => this.#statusOf(pid));
    return statuses.find((status) => FAULT.test(status?.signal ?? '')) ?? this.#killed;
  }

  /** For whenever the app has painted, as it does for a new page. */
  expectNew(): void {
    if (this.#search) return;
    this.#findNew();
    this.#search = setTimeout(() => {
      this.#search = undefined;
      this.#findNew();
    }, SEARCH_INTERVAL).unref();
  }

  /** SIGKILL comes from the browser too. It came from elsewhere, as for want of memory, if a window has lost its page. */
  async judgeKills(windows: () => SeatWindow[]): Promise<void> {
    for (const pid of this.pids) {
      const status = this.#statusOf(pid);
      if (status?.signal !== 'SIGKILL' || this.#judged.has(pid)) continue;
      this.#judged.add(pid);
      if (await this.#staysPageless(windows)) this.#killed ??= status;
    }
  }

  #statusOf(pid: number): ExitStatus | undefined {
    return this.program.watchedExits.get(pid) ?? this.program.exits.get(pid);
  }

  async #staysPageless(windows: () => SeatWindow[]): Promise<boolean> {
    const { tree, changes, activity } = this.ports;
    await activity.quiet(windows());
    const hasPage = async (): Promise<boolean> => {
      const roots = (await tree.read(windows(), new Set(['outline']), 'fresh')).windows.filter(
        ({ driver }) => driver.isWidget,
      );
      return roots.length === 0 || flatten(roots).some(({ role }) => role === 'document');
    };
    return !(await poll(changes, { limit: PAGELESS_TIME, interval: 50 }, hasPage));
  }

  #findNew(): void {
    for (const pid of this.program.isGone ? [] : descendantsOf(this.program.keeperPid)) {
      if (this.pids.has(pid) || !isRenderer(commandLineOf(pid))) continue;
      this.pids.add(pid);
      this.program.watch(pid);
    }
  }
}
