import { captureWindows, type ScreenCaptureOptions, savePng } from '../actions/capture/picture.js';
import { HandsError } from '../base/errors.js';
import { becomesTrue } from '../base/poll.js';
import { validateOptions } from '../base/validate.js';
import { type CallSpec, runOperation } from '../engine/operation.js';
import { waitOutTakeover } from '../engine/takeover.js';
import type { Scope } from '../engine/target.js';
import { type ColorScheme, validateColorScheme } from '../session/settings.js';
import { App } from './app.js';
import type { Backend } from './backend.js';
import { Clipboard } from './clipboard.js';
import { Ime, Keyboard, Mouse } from './devices.js';
import { type DesktopEvents, type EventName, EventWatch, type Predicate } from './events.js';
import { type AttachOptions, findOwner, ownedWindows } from './find-window.js';
import { joinRunning } from './launch/embedded.js';
import { type Launcher, launch } from './launch/launch.js';
import { LAUNCH_OPTIONS, type LaunchOptions } from './launch-options.js';
import { Notification } from './notification.js';
import type { AppProcess } from './process/app-process.js';
import { refuseForAttached } from './process/attached.js';
import { bareScope, focusScope, foreignScope } from './scopes.js';
import type { Tracing } from './tracing.js';
import { Tray } from './tray.js';
import { Window } from './window.js';

const LAUNCH_TIMEOUT = 30_000;

/** What is still waiting at the end has this long to say what it was waiting for, while the apps still run. */
const PENDING_CALL_GRACE = 3000;

/** Opens the desktop's inspector, unless it is open. */
type Inspect = (processes: AppProcess[]) => Promise<{ isStepping: boolean }>;

/** A desktop: a screen, a keyboard, a mouse, a session bus and a home folder. */
export class Desktop {
  /** What apps get as HOME: a fresh folder that is removed with the desktop, unless `useRealHome` is set. */
  readonly home: string;
  readonly keyboard: Keyboard;
  readonly mouse: Mouse;
  readonly clipboard: Clipboard;
  readonly ime: Ime;
  readonly tray: Tray;
  readonly tracing: Tracing;
  /** Fails once any app has crashed. */
  readonly #anyApp: Scope;
  readonly #launcher: Launcher;
  readonly #inspect: Inspect;
  /**
   * Runs just before the apps are killed. `hasFaults` says that the test is going to fail for a crash.
   * @internal
   */
  beforeTeardown: ((apps: AppProcess[], hasFaults: boolean) => Promise<void>) | undefined;
  #ending: Promise<Error[]> | undefined;

  /** @internal */
  static backendOf(desktop: Desktop): Backend {
    return desktop.#launcher.backend;
  }

  /** @internal */
  constructor(backend: Backend, tracing: Tracing, inspect: Inspect) {
    this.#inspect = inspect;
    this.tracing = tracing;
    this.#launcher = { backend, processes: [] };
    const scope = focusScope(backend, this.#launcher.processes);
    this.home = backend.session.home;
    const devices = { scope, seat: backend.seat, input: backend.input };
    this.keyboard = new Keyboard(devices);
    this.mouse = new Mouse(devices);
    this.clipboard = new Clipboard(scope, backend);
    this.ime = new Ime(devices);
    this.#anyApp = { ...scope, windows: () => [] };
    this.tray = new Tray({
      ...this.#anyApp,
      prepare: async () => refuseForAttached(this.#launcher.processes, 'tray icons'),
      tree: backend.tree.tray,
    });
  }

  /** Starts a program, found on PATH or by its path, and waits until one of its windows can take input. */
  launch(command: string, options: LaunchOptions = {}): Promise<App> {
    const call: CallSpec = {
      api: 'desktop.launch',
      title: 'Launch',
      optionNames: LAUNCH_OPTIONS,
      onTakeover: 'continue',
      subject: command,
      options,
      timeout: LAUNCH_TIMEOUT,
    };
    return runOperation(bareScope(this.#launcher.backend.ports), call, (progress) =>
      launch(this.#launcher, command, options, progress),
    );
  }

  /** The windows of all apps that are open now, oldest first. */
  windows(options?: never): Window[] {
    validateOptions('desktop.windows', options, []);
    const { backend, processes } = this.#launcher;
    const foreign = backend.seat.foreign.map((window) => ({
      process: foreignScope(backend, processes, window),
      window,
    }));
    return [...ownedWindows(processes), ...foreign]
      .sort((a, b) => a.window.id - b.window.id)
      .map(({ process, window }) => Window.pinned(process, window));
  }

  /** Waits for a window that matches, and gives the app that it belongs to. */
  attach(options: AttachOptions): Promise<App> {
    const { backend, processes } = this.#launcher;
    const call: CallSpec = {
      api: 'desktop.attach',
      title: 'Attach',
      optionNames: ['title', 'appId', 'pid', 'embedded', 'timeout'],
      onTakeover: 'continue',
      options,
    };
    return runOperation(bareScope(backend.ports), call, async (progress) => {
      const { embedded: host, title, appId, pid } = options ?? {};
      const findApp = (): Promise<AppProcess> => findOwner(backend, processes, { title, appId, pid }, progress);
      if (!host) return new App(await findApp());
      const owner = (title ?? appId ?? pid) === undefined ? undefined : await findApp();
      return new App(await joinRunning(backend, processes, { host, owner }, progress));
    });
  }

  /** The notifications that are open now, oldest first. */
  notifications(options?: never): Notification[] {
    validateOptions('desktop.notifications', options, []);
    refuseForAttached(this.#launcher.processes, 'notifications');
    return this.#launcher.backend.shell.notifications.open.map(
      (notice) => new Notification(this.#anyApp, this.#launcher.backend, notice),
    );
  }

  /** The next such event of any app. Call it before the action, and await it after. */
  async waitForEvent<E extends EventName>(
    event: E,
    options: Predicate<E> | { predicate?: Predicate<E>; timeout?: number } = {},
  ): Promise<DesktopEvents[E]> {
    const { backend, processes } = this.#launcher;
    const given = typeof options === 'function' ? { predicate: options } : options;
    validateOptions('waitForEvent', given, ['predicate', 'timeout']);
    const { predicate, timeout } = given;
    const call: CallSpec = {
      api: 'desktop.waitForEvent',
      title: `Wait for event "${event}"`,
      onTakeover: 'continue',
      timeout,
    };
    if (event === 'notification') refuseForAttached(processes, 'notifications');
    const watch = new EventWatch(this.#anyApp, this.#launcher, event);
    return runOperation(bareScope(backend.ports), call, (progress) => watch.next(progress, predicate)).finally(
      watch.stop,
    );
  }

  /** Tells the apps that run, through the portal. Null goes back to the option `colorScheme`. */
  emulateMedia(options: { colorScheme?: ColorScheme | null } = {}): Promise<void> {
    const { backend } = this.#launcher;
    return runOperation(
      this.#anyApp,
      { api: 'desktop.emulateMedia', title: 'Emulate media', optionNames: ['colorScheme'], options },
      async () => {
        const { portal } = backend.shell;
        if (!portal) throw new HandsError('unsupported', 'It needs the option portals: true.');
        if (options.colorScheme === undefined) return;
        portal.settings.setColorScheme(options.colorScheme && validateColorScheme(options.colorScheme));
        await backend.session.sessionBus.flush();
      },
    );
  }

  /** Opens the inspector, and gives the seat to you until you resume. The test's time stands still. */
  pause(): Promise<void> {
    const { backend, processes } = this.#launcher;
    return runOperation(
      bareScope(backend.ports),
      { api: 'desktop.pause', title: 'Pause', onTakeover: 'continue', timeout: 0 },
      async (progress) => {
        if (process.env.CI) throw new Error('CI is set, so nobody would resume it.');
        await this.#inspect(processes);
        await backend.seat.request('control', { person: true });
        await waitOutTakeover(backend.ports, progress);
      },
    );
  }

  /**
   * Opens the inspector, and pauses before the next call.
   * @internal
   */
  async debug(): Promise<void> {
    (await this.#inspect(this.#launcher.processes)).isStepping = true;
  }

  /** A PNG of the whole screen. On a live desktop, of the monitor with that name, or else the one that the person is on. */
  screenshot(options: ScreenCaptureOptions & { monitor?: string } = {}): Promise<Buffer> {
    const { backend } = this.#launcher;
    const client = backend.seat;
    const isLive = client.isLive;
    const call: CallSpec = {
      api: 'desktop.screenshot',
      title: 'Screenshot',
      optionNames: ['path', 'scale', 'clip', 'monitor', 'timeout'],
      options,
    };
    return runOperation(bareScope(backend.ports), call, async () => {
      if (options.monitor !== undefined && !isLive)
        throw new HandsError('unsupported', 'Only a live desktop has the option "monitor".');
      await backend.ports.activity.quiet(client.windows);
      return savePng(
        (await captureWindows(client, [isLive ? { monitor: options.monitor ?? '' } : undefined], options)).image,
        options.path,
      );
    });
  }

  /** Ends the apps and removes the home folder. Then rejects if there was a crash that no call has reported. */
  async close(): Promise<void> {
    const { calls } = this.#launcher.backend.ports;
    const fault = (await this.end()).find((each) => !calls.wasReported(each));
    if (fault) {
      calls.markReported(fault);
      throw fault;
    }
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /**
   * Closes the desktop, and resolves to what should fail its test. What is still waiting fails with `reason`.
   * @internal
   */
  end(reason = 'The desktop has been closed.'): Promise<Error[]> {
    this.#ending ??= this.#end(reason);
    return this.#ending;
  }

  async #end(reason: string): Promise<Error[]> {
    const { backend, processes } = this.#launcher;
    const { seat, session } = backend;
    const { calls, changes } = backend.ports;
    calls.expire(reason);
    await becomesTrue(changes, PENDING_CALL_GRACE, () => calls.isEmpty);
    await Promise.all(processes.map((process) => process.awaitShutdown()));
    const hasCrashed = processes.some((process) => process.crash && !process.isExitExpected);
    const teardownFaults: Error[] = [];
    await this.beforeTeardown?.(processes, hasCrashed || seat.failure !== undefined).catch((error) =>
      teardownFaults.push(error),
    );
    await Promise.all(processes.map((process) => process.pages.close()));
    await Promise.all([this.tracing.discard(), ...processes.map((process) => process.kill())]);
    backend.embeddedHosts.close();
    const seatFault = await session.confirm().catch((error: Error) => error);
    await session.close();
    // Apps die with their compositor, so their ends then mean nothing.
    if (seatFault) return calls.wasReported(seatFault) ? [] : [seatFault];
    const crashes = processes.flatMap((process) => (process.crash && !process.isExitExpected ? [process.crash] : []));
    return [...crashes, ...teardownFaults];
  }
}
