// The processes of one launch: which windows are theirs, and how they ended.

import { indent } from '../base/errors.js';
import { within } from '../base/pulse.js';
import type { Context, Scope } from '../locators/context.js';
import { describeExit, type ExitStatus, type Program } from '../seat/keeper.js';
import { lineage, processState, sendSignal } from '../seat/processes.js';
import type { SeatWindow } from '../seat/protocol.js';
import type { HostLink } from '../tree/embedded/link.js';
import { AppPages } from './pages.js';

/** From a process's death to its status arriving, which may have to pass through a wrapper script. */
const STATUS_DEADLINE = 2000;

/** At the end of a test, how long an app may take to handle its last input, or to exit once its windows are gone. */
const WIND_DOWN = { input: 2000, exit: 1000, inTray: 200 };

/** From SIGTERM to SIGKILL. */
const TERMINATION_GRACE = 3000;

function isFailure({ code }: ExitStatus): boolean {
  return code !== 0;
}

function isAlive(pid: number): boolean {
  return processState(pid)?.isExiting === false;
}

export class AppProcess implements Scope {
  /** The test has asked for the exit, so no status fails it. */
  isExitExpected = false;
  readonly isAttached: boolean = false;
  readonly pages: AppPages = new AppPages(this);
  link: HostLink | undefined;
  /** Of an embedded host that has no window. */
  standIn: SeatWindow | undefined;
  /** The windows that the launch has waited past. They are no part of the app. */
  readonly splashScreens = new Set<number>();
  /** Each process that has shown a window or a tray icon, with its ancestors up to the one that the keeper will report. */
  readonly #owners = new Map<number, number[]>();
  readonly #strangers = new Set<number>();
  /** Dead processes whose status has been waited for. */
  readonly #mourned = new Set<number>();
  /** The signals that hands has sent, which are therefore no crash. */
  readonly #sent = new Set<NodeJS.Signals>();
  #crash: Error | undefined;
  #isEndAnnounced = false;

  constructor(
    readonly context: Context,
    readonly name: string,
    readonly program: Program,
  ) {
    // Ancestry can only be read while a process lives.
    context.seat.client.on('windows', () => this.windows());
    program.on('lines', (text, stream) => {
      for (const observer of context.observers) observer.output(name, text, stream);
    });
    program.on('change', () => this.#announceEnd());
  }

  /** The process that shows the oldest window, or showed the last. */
  get pid(): number {
    return this.windows()[0]?.pid || ([...this.#owners.keys()].at(-1) ?? this.program.pid);
  }

  get hasTrayIcon(): boolean {
    return this.context.shell.tray.icons.some(({ pid }) => this.#owns(pid));
  }

  /** Helpers that outlive the windows, such as agents and daemons, do not keep the app alive. */
  get hasEnded(): boolean {
    const { program } = this;
    const isReaped = (pid: number): boolean => program.exits.has(pid) || this.#mourned.has(pid);
    return program.isGone || (this.#owners.size > 0 && this.#watched().every(isReaped));
  }

  /** The first failure among the processes that count, or else the status of the last to end. */
  get status(): ExitStatus | undefined {
    const watched = this.#watched();
    const counts = (pid: number): boolean => watched.includes(pid) || (this.#owners.size === 0 && this.program.isGone);
    const statuses = [...this.program.exits].filter(([pid]) => counts(pid)).map(([, status]) => status);
    const lost: ExitStatus | undefined = this.program.isGone ? { code: null, signal: 'SIGKILL' } : undefined;
    return statuses.find(isFailure) ?? statuses.at(-1) ?? lost;
  }

  get crash(): Error | undefined {
    const { status } = this;
    if (!this.#crash && status && isFailure(status) && !this.#wasEndedByUs(status)) {
      this.#crash = new Error(`The app ${this.name} ${describeExit(status)}.${this.describeOutput()}`);
    }
    return this.#crash;
  }

  windows(): SeatWindow[] {
    if (this.standIn) return this.hasEnded ? [] : [this.standIn];
    // The compositor may hear of a death later than the keeper does.
    const isLiving = (pid: number): boolean =>
      !this.program.isGone && !this.program.exits.has(pid) && !this.#mourned.has(pid);
    return this.context.seat.client.windows
      .filter(({ id, pid }) => this.#owns(pid) && isLiving(pid) && !this.splashScreens.has(id))
      .sort((a, b) => a.id - b.id);
  }

  check(): void {
    if (this.crash) throw this.crash;
  }

  async confirm(): Promise<void> {
    const { program } = this;
    const dying = this.#watched().filter((pid) => !program.exits.has(pid) && !this.#mourned.has(pid) && !isAlive(pid));
    if (dying.length > 0) {
      const isReported = (pid: number): boolean =>
        (this.#owners.get(pid) ?? [pid]).some((each) => program.exits.has(each));
      await this.context.changes.until(() => program.isGone || dying.every(isReported), STATUS_DEADLINE);
      for (const pid of dying) this.#mourned.add(pid);
    }
    // Its last words may still be in the pipe.
    if (!this.#crash && this.status && isFailure(this.status))
      await this.context.changes.until(() => program.isGone, 100);
    this.check();
  }

  describeEnd(): string | undefined {
    const { status } = this;
    return this.program.isGone && status ? `The app ${this.name} ${describeExit(status)}.` : undefined;
  }

  describeOutput(): string {
    const output = this.context.secrets.mask(this.program.lastOutput());
    return output ? `\nIts last output:\n${indent(output)}` : '';
  }

  /** SIGTERM, so that the app can save its state, then SIGKILL. */
  async terminate(): Promise<void> {
    await this.windDown();
    await this.pages.close();
    if (!this.hasEnded) {
      this.#sent.add('SIGTERM');
      const pids = this.#owners.size > 0 ? [...this.#owners.keys()] : [this.program.pid];
      for (const pid of pids.filter((each) => lineage(each, this.program.keeperPid))) {
        for (const signal of ['SIGTERM', 'SIGCONT']) sendSignal(pid, signal);
      }
      await this.context.changes.until(() => this.hasEnded || !pids.some(isAlive), TERMINATION_GRACE);
      await this.confirm().catch(() => {});
    }
    await this.kill();
  }

  kill(): Promise<void> {
    this.#sent.add('SIGKILL');
    return this.program.kill();
  }

  /** Gives a crash that the last input is about to cause the time to happen. */
  async windDown(): Promise<void> {
    const { activity, changes, seat } = this.context;
    const running = this.windows().filter(({ pid }) => !processState(pid)?.isStopped);
    const catchUp = async (): Promise<void> => {
      await Promise.all([...new Set(running.map(({ pid }) => pid))].map((pid) => activity.acknowledge(pid)));
      await activity.settle(running);
    };
    // A seat that has failed is reported by the desktop, and a crash by whoever asks for `crash`.
    await within(WIND_DOWN.input, catchUp()).catch(() => {});
    if (this.#owners.size > 0 && this.windows().length === 0 && !seat.client.failure) {
      await changes.until(() => this.hasEnded, this.hasTrayIcon ? WIND_DOWN.inTray : WIND_DOWN.exit);
    }
    await this.confirm().catch(() => {});
  }

  #announceEnd(): void {
    const status = this.#isEndAnnounced || this.program.exits.size === 0 || !this.hasEnded ? undefined : this.status;
    if (!status) return;
    this.#isEndAnnounced = true;
    for (const observer of this.context.observers) observer.output(this.name, `${this.name} ${describeExit(status)}`);
  }

  #watched(): number[] {
    return [...new Set([this.program.pid, ...[...this.#owners.values()].flat()])];
  }

  #wasEndedByUs({ signal, code }: ExitStatus): boolean {
    // An app that handles SIGTERM, and a shell whose child got it, may exit with any code.
    return signal ? this.#sent.has(signal) : code !== null && this.#sent.has('SIGTERM');
  }

  #owns(pid: number): boolean {
    if (!this.#owners.has(pid) && !this.#strangers.has(pid)) {
      const line = lineage(pid, this.program.keeperPid);
      if (line) this.#owners.set(pid, line);
      else this.#strangers.add(pid);
    }
    return this.#owners.has(pid);
  }
}
