// The processes of one launch: which windows are theirs, and how they ended.

import type { CallSite } from '../../base/call-site.js';
import { withTimeLimit } from '../../base/clock.js';
import { HandsError, orWhenGone, section } from '../../base/errors.js';
import { becomesTrue } from '../../base/poll.js';
import { descendantsOf, isAlive, sendSignal } from '../../base/processes.js';
import type { Progress } from '../../base/progress.js';
import type { Ports } from '../../engine/ports.js';
import type { Scope } from '../../engine/target.js';
import { describeStacks } from '../../engine/watchdog.js';
import type { SeatWindow } from '../../model/window.js';
import { describeExit, describeOutput, type ExitStatus, type Program } from '../../session/program.js';
import type { HostLink } from '../../sources/gpui/link.js';
import type { Backend } from '../backend.js';
import { LocatorHandlers } from '../locator-handlers.js';
import { AppPages } from './pages.js';
import { Renderers } from './renderers.js';
import { WindowOwners } from './window-owners.js';

/** From a process's death to its status arriving, which may have to pass through a wrapper script. */
const STATUS_DEADLINE = 2000;

/** From a fatal fault to the end of its process. Reading the backtrace takes long if there are many debugging symbols. */
const BACKTRACE_DEADLINE = 20_000;

/** How long an app may take to handle its last input, and a process to exit once its windows are gone. */
const PENDING_CRASH_WAIT = { input: 2000, exit: 1000, inTray: 200 };

/** At the end of a test, a process that has closed its windows has this long, from then, to show how it ends. */
const SHUTDOWN_TIME = 10_000;

/** A wrapper whose app has failed has this long to restart it, or to end. */
const RESTART_TIME = 10_000;

/** From SIGTERM to SIGKILL. */
export const TERMINATION_GRACE = 3000;

/** An app that handles SIGTERM may exit with any code, so only this tells that a sanitizer has made it fail. */
const SANITIZER_SUMMARY = /^SUMMARY: (Address|Leak|Thread|Memory)Sanitizer: /m;

function isFailure({ code }: ExitStatus): boolean {
  return code !== 0;
}

export type Relaunch = (progress: Progress) => Promise<void>;

/** What is known of one run of an app. A restart begins another. */
interface Run {
  readonly program: Program;
  readonly owners: WindowOwners;
  readonly renderers: Renderers;
  readonly pages: AppPages;
  /** Dead processes whose status has been waited for. */
  readonly awaitedExits: Set<number>;
  /** The signals that hands has sent, which are therefore no crash. */
  readonly sent: Set<NodeJS.Signals>;
  /** By process: when it last had a window. Infinite while it has one. */
  readonly lastShown: Map<number, number>;
  crash?: Error;
  isEndAnnounced?: boolean;
  isRestartOverdue?: boolean;
}

export class AppProcess implements Scope {
  /** The test has asked for the exit, so no status fails it. */
  isExitExpected = false;
  /** It did not answer when `waitForPendingCrash` last asked. */
  isHung = false;
  readonly ports: Ports;
  readonly isAttached: boolean = false;
  readonly interruptions = new LocatorHandlers();
  link: HostLink | undefined;
  /** Why it was given no X11 display, if it was not. */
  displayRefusal: string | undefined;
  /** Of an embedded host that has no window. */
  placeholderWindow: SeatWindow | undefined;
  /** Launches it again as it was launched at first. Undefined if no launch has started it. */
  relaunch: Relaunch | undefined;
  /** Where the user's code has launched it. */
  launchSite: CallSite | undefined;
  /** The windows that the launch has waited past. They are no part of the app. */
  readonly splashScreens = new Set<number>();
  #run: Run;

  constructor(
    readonly backend: Backend,
    readonly name: string,
    program: Program,
    private readonly wantsBacktraces: boolean,
  ) {
    this.ports = backend.ports;
    this.#run = this.#beginRun(program);
    this.ports.instrumentation.add({ onTreeRead: (_, { roots }) => this.#run.owners.noteTrees(roots) });
    // Ancestry can only be read while a process lives.
    backend.seat.on('windows', () => this.noteWindows());
    backend.seat.on('damage', ({ window }) => {
      if (this.#run.owners.has(backend.seat.window(window)?.pid ?? 0)) this.#run.renderers.expectNew();
    });
  }

  get program(): Program {
    return this.#run.program;
  }

  get pages(): AppPages {
    return this.#run.pages;
  }

  /** Goes on with the program that a restart has started, so that the app's locators find that. */
  follow(program: Program): void {
    const earlier = this.program.output;
    // A report has the output of all runs.
    if (program.output !== earlier) program.output.all = earlier.all + program.output.all;
    this.#run = this.#beginRun(program);
    Object.assign(this, { isExitExpected: false, isHung: false, link: undefined, placeholderWindow: undefined });
    this.noteWindows();
  }

  /** The process that shows the oldest window, or showed the last. */
  get pid(): number {
    return this.windows()[0]?.pid || (this.#run.owners.pids.at(-1) ?? this.program.pid);
  }

  get hasTrayIcon(): boolean {
    return this.backend.shell.tray.icons.some(({ pid }) => this.#run.owners.admit(pid));
  }

  /** Helpers that outlive the windows, such as agents and daemons, do not keep the app alive. */
  get hasEnded(): boolean {
    const { program } = this;
    return program.isGone || (!this.#run.owners.isEmpty && this.#watched().every((pid) => this.#isReported(pid)));
  }

  /** The first failure among the processes that count, or else the status of the last to end. */
  get status(): ExitStatus | undefined {
    const watched = this.#watched();
    const counts = (pid: number): boolean => watched.includes(pid) || (this.#run.owners.isEmpty && this.program.isGone);
    const statuses = [...this.program.exits].filter(([pid]) => counts(pid)).map(([, status]) => status);
    const lost: ExitStatus | undefined = this.program.isGone ? { code: null, signal: 'SIGKILL' } : undefined;
    const { hasEnded } = this;
    const hidden =
      this.#run.owners.hiddenFailure('at once') ??
      (hasEnded || this.#run.isRestartOverdue ? this.#run.owners.hiddenFailure('without a restart') : undefined) ??
      (hasEnded ? this.#run.owners.hiddenFailure('once the app has ended') : undefined);
    return statuses.find(isFailure) ?? hidden ?? statuses.at(-1) ?? lost;
  }

  /**
   * As `status`, but a crash comes before what a wrapper has made of it. The wrapper ends later, so its status would
   * make the cause depend on when it is asked for.
   */
  get cause(): ExitStatus | undefined {
    const hidden = this.#run.owners.hiddenFailure('at once');
    return hidden && !this.#wasEndedByUs(hidden) ? hidden : this.status;
  }

  /** As `status`, but the crash of a page counts too. The wrapper that confines an app is no part of it. */
  get outcome(): ExitStatus | undefined {
    const status = this.backend.session.settings.confine ? this.cause : this.status;
    return status && !isFailure(status) && this.crash ? (this.#run.renderers.crash ?? status) : status;
  }

  get crash(): Error | undefined {
    const { cause } = this;
    if (!this.#run.crash && cause && isFailure(cause) && !this.#wasEndedByUs(cause)) {
      this.#run.crash = new HandsError(
        'app_crashed',
        `The app ${this.name} ${describeExit(cause)}.${this.describeOutput()}`,
      );
    }
    const page = this.#run.crash || this.#run.sent.size > 0 ? undefined : this.#run.renderers.crash;
    if (page)
      this.#run.crash = new HandsError(
        'app_crashed',
        `A page of the app ${this.name} has crashed: its renderer ${describeExit(page)}.${this.describeOutput()}`,
      );
    return this.#run.crash;
  }

  /** The command has exited without a window, and has left other processes running. */
  get hasLeftDaemons(): boolean {
    return this.#run.owners.isEmpty && this.program.exits.has(this.program.pid) && !this.program.isGone;
  }

  windows(): SeatWindow[] {
    if (this.placeholderWindow) return this.hasEnded ? [] : [this.placeholderWindow];
    // The compositor may hear of a death later than the keeper does.
    const isLiving = (pid: number): boolean => !this.program.isGone && !this.#isReported(pid);
    return this.backend.seat.windows
      .filter(({ id, pid }) => this.#run.owners.admit(pid) && isLiving(pid) && !this.splashScreens.has(id))
      .sort((a, b) => a.id - b.id);
  }

  check(): void {
    if (this.crash) throw this.crash;
  }

  async confirm(): Promise<void> {
    const { program } = this;
    const isDying = (pid: number): boolean => !this.#isReported(pid) && (!isAlive(pid) || program.crashing.has(pid));
    const dying = [...this.#watched(), ...this.#run.renderers.pids].filter(isDying);
    if (dying.length > 0) {
      await becomesTrue(
        this.ports.changes,
        dying.some((pid) => program.crashing.has(pid)) ? BACKTRACE_DEADLINE : STATUS_DEADLINE,
        () => program.isGone || dying.every((pid) => this.#isReported(pid)),
      );
      for (const pid of dying) this.#run.awaitedExits.add(pid);
    }
    await orWhenGone(
      this.#run.renderers.judgeKills(() => this.windows()),
      undefined,
    );
    // Its last words may still be in the pipe.
    if (!this.#run.crash && this.status && isFailure(this.status))
      await becomesTrue(this.ports.changes, 100, () => program.isGone);
    this.check();
  }

  /** As `hasEnded`, once pending statuses are in. An app that has failed does not wait for its wrapper for ever. */
  async confirmEnd(): Promise<boolean> {
    await this.confirm().catch(() => {});
    const owners = this.#run.owners;
    const failure = owners.hiddenFailure('at once') ?? owners.hiddenFailure('without a restart');
    if (failure && owners.pids.every((pid) => this.#isReported(pid)) && this.#timeLeftToRestart() <= 0)
      this.#run.isRestartOverdue = true;
    return this.hasEnded || !!this.#run.isRestartOverdue;
  }

  describeEnd(): string | undefined {
    const { status } = this;
    return this.program.isGone && status ? `The app ${this.name} ${describeExit(status)}.` : undefined;
  }

  /** With the backtrace, if it has crashed. */
  describeOutput(): string {
    return describeOutput(this.program, this.ports.secrets) + section('Its backtrace', this.cause?.backtrace);
  }

  /** For an app that does not do what it is waited for. One that has shown no window may lie behind wrappers. */
  describeStacks(): Promise<string> {
    const pid = this.#run.owners.pids.findLast(isAlive) ?? descendantsOf(this.program.keeperPid).at(-1);
    return describeStacks(this.ports, pid);
  }

  /** SIGTERM, so that the app can save its state, then SIGKILL. */
  async terminate(): Promise<void> {
    await this.waitForPendingCrash();
    await this.#awaitRestart();
    await this.pages.close();
    if (!this.hasEnded) {
      const pids = this.sendTermination();
      await becomesTrue(this.ports.changes, TERMINATION_GRACE, () => this.hasEnded || !pids.some(isAlive));
      await this.confirm().catch(() => {});
    }
    await this.kill();
  }

  /** Sends SIGTERM to the processes that have shown windows, or to all if none has. Returns those processes. */
  sendTermination(): number[] {
    const { owners, sent, program } = this.#run;
    sent.add('SIGTERM');
    const showing = this.windows().map(({ pid }) => pid);
    // A launcher that has shown a splash screen may answer the signal by killing its app.
    const launchers = owners.withAncestors(showing).filter((pid) => !showing.includes(pid));
    const all = owners.isEmpty ? descendantsOf(program.keeperPid) : owners.pids;
    const pids = all.filter((pid) => program.lineageOf(pid) && !launchers.includes(pid));
    for (const pid of pids) for (const signal of ['SIGTERM', 'SIGCONT']) sendSignal(pid, signal);
    return pids;
  }

  kill(): Promise<void> {
    this.#run.sent.add('SIGKILL');
    return this.program.kill();
  }

  /** Gives a crash that the last input is about to cause the time to happen. */
  async waitForPendingCrash(): Promise<void> {
    const { activity, changes } = this.ports;
    const { seat } = this.backend;
    const running = this.windows();
    const catchUp = async (): Promise<void> => {
      await Promise.all([...new Set(running.map(({ pid }) => pid))].map((pid) => activity.acknowledge(pid)));
      this.isHung = false;
      await activity.settle(running);
    };
    this.isHung = true;
    // A seat that has failed is reported by the desktop, and a crash by whoever asks for `crash`.
    await withTimeLimit(PENDING_CRASH_WAIT.input, catchUp()).catch(() => {});
    if (!this.#run.owners.isEmpty && this.windows().length === 0 && !seat.failure) {
      await becomesTrue(
        changes,
        this.hasTrayIcon ? PENDING_CRASH_WAIT.inTray : PENDING_CRASH_WAIT.exit,
        () => this.hasEnded,
      );
    }
    await this.confirm().catch(() => {});
  }

  /** For the end of a test. Waits for as long as a process may yet turn out to have failed. */
  async awaitShutdown(): Promise<void> {
    await this.waitForPendingCrash();
    await this.#awaitClosingProcesses();
    await this.#awaitRestart();
  }

  /** A process that has closed its windows may yet crash in a slow shutdown. */
  async #awaitClosingProcesses(): Promise<void> {
    const { changes, instrumentation } = this.ports;
    const { seat } = this.backend;
    const closing = (): number[] => {
      // A launcher that has shown a splash screen stays for as long as its app does.
      const inUse = this.#run.owners.withAncestors(this.windows().map(({ pid }) => pid));
      return this.#watched().filter(
        (pid) => this.#run.lastShown.has(pid) && !inUse.includes(pid) && !this.#isReported(pid),
      );
    };
    const isOver = (): boolean =>
      !!this.crash || !!seat.failure || this.hasEnded || this.hasTrayIcon || closing().length === 0;
    if (isOver()) return;
    const closedAt = Math.min(
      performance.now(),
      Math.max(...closing().map((pid) => this.#run.lastShown.get(pid) ?? 0)),
    );
    if (!(await becomesTrue(changes, closedAt + SHUTDOWN_TIME - performance.now(), isOver)))
      return instrumentation.remark('lingering', this.name);
    // A wrapper ends a moment after its app.
    await this.waitForPendingCrash();
  }

  async #awaitRestart(): Promise<void> {
    const isOver = (): boolean =>
      !this.#run.owners.hiddenFailure('without a restart') ||
      !!this.crash ||
      this.hasEnded ||
      !!this.backend.seat.failure;
    if (isOver()) return;
    this.#run.isRestartOverdue = !(await becomesTrue(this.ports.changes, this.#timeLeftToRestart(), isOver));
    await this.confirm().catch(() => {});
  }

  #timeLeftToRestart(): number {
    return this.#run.owners.lastHiddenExitAt + RESTART_TIME - performance.now();
  }

  #beginRun(program: Program): Run {
    program.on('lines', (text, stream) => this.ports.instrumentation.appOutput(this.name, text, stream));
    program.on('change', () => this.#announceEnd());
    return {
      program,
      owners: new WindowOwners(program, this.wantsBacktraces),
      renderers: new Renderers(this.ports, program),
      pages: new AppPages(this),
      awaitedExits: new Set(),
      sent: new Set(),
      lastShown: new Map(),
    };
  }

  protected noteWindows(): void {
    const showing = new Set(this.windows().map(({ pid }) => pid));
    for (const [pid, at] of this.#run.lastShown) this.#run.lastShown.set(pid, Math.min(at, performance.now()));
    for (const pid of showing) this.#run.lastShown.set(pid, Number.POSITIVE_INFINITY);
  }

  #isReported(pid: number): boolean {
    return this.program.exits.has(pid) || this.program.watchedExits.has(pid) || this.#run.awaitedExits.has(pid);
  }

  #announceEnd(): void {
    const status =
      this.#run.isEndAnnounced || this.program.exits.size === 0 || !this.hasEnded ? undefined : this.status;
    if (!status) return;
    this.#run.isEndAnnounced = true;
    this.ports.instrumentation.appOutput(
      this.name,
      `${this.name} ${describeExit(status)}${section('Its backtrace', this.cause?.backtrace)}`,
    );
  }

  #watched(): number[] {
    return [...new Set([this.program.pid, ...this.#run.owners.withAncestors()])];
  }

  #wasEndedByUs({ signal, code }: ExitStatus): boolean {
    // An app that handles SIGTERM, and a shell whose child got it, may exit with any code.
    if (signal) return this.#run.sent.has(signal);
    return code !== null && this.#run.sent.has('SIGTERM') && !SANITIZER_SUMMARY.test(this.program.output.stderr);
  }
}
