import { captureWindows, savePng } from '../actions/capture/picture.js';
import { CallSite } from '../base/call-site.js';
import { isRecord } from '../base/collections.js';
import { HandsError } from '../base/errors.js';
import { validateOptions } from '../base/validate.js';
import { type CallSpec, runOperation } from '../engine/operation.js';
import type { Scope } from '../engine/target.js';
import type { Debugger } from '../engine/test-follower.js';
import { definedVariables } from '../session/environment.js';
import { validateColorScheme } from '../session/settings.js';
import { App } from './app.js';
import type { ExitResult } from './app-types.js';
import type { Backend } from './backend.js';
import { Clipboard } from './clipboard.js';
import { Clock } from './clock.js';
import type { AttachOptions, DesktopScreenshotOptions, EmulateMediaOptions } from './desktop-options.js';
import { Ime, Keyboard, Mouse } from './devices.js';
import {
  type DesktopEvents,
  type EventName,
  type EventPredicate,
  EventWatch,
  type WaitForEventOptions,
} from './events.js';
import { findOwner, ownedWindows } from './find-window.js';
import { GlobalShortcut } from './global-shortcut.js';
import { joinRunning } from './launch/embedded.js';
import { type Launcher, launch } from './launch/launch.js';
import { type AppOptions, LAUNCH_OPTIONS, LAUNCH_TIMEOUT, type LaunchOptions } from './launch-options.js';
import { Notification } from './notification.js';
import { adoptActivatedApps } from './process/activated.js';
import type { AppProcess } from './process/app-process.js';
import { refuseForAttached } from './process/attached.js';
import { type RunOptions, runCommand } from './run.js';
import { bareScope, focusScope, foreignScope } from './scopes.js';
import { closeDesktop, crashesOf, type EvidenceCollector, finishTest } from './teardown.js';
import { Touchscreen } from './touchscreen.js';
import type { Tracing } from './tracing.js';
import { Tray } from './tray.js';
import { Window } from './window.js';

/** Opens the desktop's inspector, unless it is open. */
type Inspect = (processes: AppProcess[]) => Promise<Debugger>;

/**
 * The environment in which apps run: a screen, a keyboard, a mouse, a D-Bus session bus and a home folder. You get one
 * from the `desktop` fixture, `startDesktop` or `connectDesktop`.
 */
export class Desktop {
  /**
   * The folder that apps get as `HOME`. Unless `useRealHome` is set, it is a fresh folder, which hands removes when the
   * desktop closes.
   */
  readonly home: string;
  /** The keyboard, which sends keys to the window that has the focus. */
  readonly keyboard: Keyboard;
  /** The mouse, which acts at positions on the screen. */
  readonly mouse: Mouse;
  /** The touch screen, which needs the option `hasTouch: true`. */
  readonly touchscreen: Touchscreen;
  /** The date and the time that programs see. */
  readonly clock: Clock;
  /** The clipboard that the desktop's apps share. */
  readonly clipboard: Clipboard;
  /** The input method, which composes text in the focused field. */
  readonly ime: Ime;
  /** The system tray, which holds the apps' tray icons. */
  readonly tray: Tray;
  /** The recorder of traces, for use without the test runner. */
  readonly tracing: Tracing;
  /** Fails once any app has crashed. */
  readonly #anyApp: Scope;
  readonly #launcher: Launcher;
  readonly #inspect: Inspect;
  /**
   * Runs at the end of a test, while the apps still do.
   * @internal
   */
  collectEvidence: EvidenceCollector | undefined;
  /**
   * What `pause` hands the desktop to, in place of the inspector.
   * @internal
   */
  debugger: Debugger | undefined;
  #ending: Promise<Error[]> | undefined;

  /** @internal */
  static backendOf(desktop: Desktop): Backend {
    return desktop.#launcher.backend;
  }

  /** @internal */
  static processesOf(desktop: Desktop): readonly AppProcess[] {
    return desktop.#launcher.processes;
  }

  /** @internal */
  constructor(backend: Backend, tracing: Tracing, inspect: Inspect) {
    this.#inspect = inspect;
    this.tracing = tracing;
    this.#launcher = { backend, processes: [] };
    adoptActivatedApps(backend, this.#launcher.processes);
    const scope = focusScope(backend, this.#launcher.processes);
    this.home = backend.session.home;
    const devices = { scope, seat: backend.seat, input: backend.input };
    this.keyboard = new Keyboard(devices);
    this.mouse = new Mouse(devices);
    this.touchscreen = new Touchscreen(devices);
    this.clock = new Clock(backend);
    this.clipboard = new Clipboard(scope, backend);
    this.ime = new Ime(devices);
    this.#anyApp = { ...scope, windows: () => [] };
    this.tray = new Tray({
      ...this.#anyApp,
      prepare: async () => refuseForAttached(this.#launcher.processes, 'tray icons'),
      tree: backend.tree.tray,
    });
  }

  /**
   * The environment of the desktop's programs. With it, a D-Bus client or a process that the test starts itself reaches
   * the desktop's buses and its screen. hands does not end such a process, as it does those of `run`.
   */
  get env(): Record<string, string> {
    return definedVariables(this.#launcher.backend.session.env);
  }

  /**
   * Starts a program, and by default waits until one of its windows can take input.
   *
   * A command that contains a `/` is a path. A relative path starts from the config file's folder, or from the current
   * folder if there is no config file. Any other command is looked up on `PATH`. The command may also be the id or the
   * path of a desktop entry, or an object such as the option `launch` takes.
   *
   * @example
   * ```ts
   * const editor = await desktop.launch('mousepad', { args: ['note.txt'] });
   * const calculator = await desktop.launch('org.gnome.Calculator.desktop');
   * ```
   */
  launch(command: string | AppOptions, options: LaunchOptions = {}): Promise<App> {
    if (isRecord(command) && isRecord(options)) {
      const { command: program, ...own } = command as AppOptions;
      return this.launch(typeof program === 'string' ? program : '', { ...own, ...options });
    }
    const call: CallSpec = {
      api: 'desktop.launch',
      title: 'Launch',
      optionNames: LAUNCH_OPTIONS,
      onTakeover: 'continue',
      subject: String(command),
      options,
      timeout: LAUNCH_TIMEOUT,
    };
    const site = new CallSite();
    return runOperation(bareScope(this.#launcher.backend.ports), call, async (progress) => {
      const app = await launch(this.#launcher, command as string, options, progress);
      App.processOf(app).launchSite ??= site;
      return app;
    });
  }

  /**
   * Runs a command with the environment of the desktop's apps, and returns its exit status and its output once it has
   * exited. A status other than 0 is no error, so check the `code`. A daemon that the command leaves runs until the
   * desktop closes. hands kills the command if the time runs out, or if it prints more than 8 million characters.
   *
   * @example
   * ```ts
   * const { stdout } = await desktop.run('gsettings', { args: ['get', 'org.gnome.calculator', 'button-mode'] });
   * ```
   */
  run(command: string, options: RunOptions = {}): Promise<ExitResult> {
    const { backend } = this.#launcher;
    const call: CallSpec = {
      api: 'desktop.run',
      title: 'Run',
      optionNames: ['args', 'input', 'env', 'cwd', 'timeout'],
      onTakeover: 'continue',
      subject: command,
      options,
    };
    return runOperation(bareScope(backend.ports), call, (progress) => runCommand(backend, command, options, progress));
  }

  /** Returns the open windows of all apps, oldest first. */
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

  /**
   * Waits for a window that matches the options, or connects to a running embedded host, and returns its app. It is an
   * error if the windows of several apps match.
   *
   * @example
   * ```ts
   * const viewer = await desktop.attach({ title: 'report.pdf' });
   * ```
   */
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

  /** Returns the notifications that are open now, oldest first. See docs/desktop.md#notifications. */
  notifications(options?: never): Notification[] {
    validateOptions('desktop.notifications', options, []);
    refuseForAttached(this.#launcher.processes, 'notifications');
    return this.#launcher.backend.shell.notifications.open.map(
      (notice) => new Notification(this.#anyApp, this.#launcher.backend, notice),
    );
  }

  /** Returns the shortcuts that apps have registered with the portal. It needs the option `portals: true`. */
  globalShortcuts(options?: never): GlobalShortcut[] {
    validateOptions('desktop.globalShortcuts', options, []);
    const { backend } = this.#launcher;
    if (!backend.shell.portal)
      throw new HandsError('unsupported', 'desktop.globalShortcuts: it needs the option portals: true.');
    return backend.shell.portal.shortcuts.bound.map((bound) => new GlobalShortcut(this.#anyApp, backend, bound));
  }

  /**
   * Waits for the next of the `DesktopEvents` from any app, and returns its value.
   * Call it before the action that causes the event, and await it afterwards. The second argument is either the options
   * or just the predicate.
   *
   * @example
   * ```ts
   * const opened = desktop.waitForEvent('window');
   * await app.menu('Edit', 'Preferences').click();
   * await expect(await opened).toHaveTitle('Preferences');
   * ```
   */
  async waitForEvent<E extends EventName>(
    event: E,
    options: EventPredicate<E> | WaitForEventOptions<E> = {},
  ): Promise<DesktopEvents[E]> {
    const { backend, processes } = this.#launcher;
    const given = typeof options === 'function' ? { predicate: options } : options;
    validateOptions('waitForEvent', given, ['predicate', 'timeout']);
    const { predicate, timeout, signal } = given;
    const call: CallSpec = {
      api: 'desktop.waitForEvent',
      title: `Wait for event "${event}"`,
      onTakeover: 'continue',
      timeout,
      signal,
    };
    if (event === 'notification') refuseForAttached(processes, 'notifications');
    const watch = new EventWatch(this.#anyApp, this.#launcher, event);
    return runOperation(bareScope(backend.ports), call, (progress) => watch.next(progress, predicate)).finally(
      watch.stop,
    );
  }

  /**
   * Changes the colour scheme of the running apps that follow the portal's setting. It needs the option
   * `portals: true`.
   *
   * @example
   * ```ts
   * await desktop.emulateMedia({ colorScheme: 'dark' });
   * ```
   */
  emulateMedia(options: EmulateMediaOptions = {}): Promise<void> {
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

  /**
   * Opens the inspector, and gives you control of the desktop until you resume. The pause does not count towards the
   * test's timeout. It is an error on a live desktop, and if the environment variable `CI` is set. See
   * docs/recording.md#the-inspector. Under `hands test --debug=cli`, it hands the desktop to an agent instead.
   */
  pause(): Promise<void> {
    const scope = bareScope(this.#launcher.backend.ports);
    const call = { api: 'desktop.pause', title: 'Pause', onTakeover: 'continue', site: new CallSite() } as const;
    return runOperation(scope, { ...call, timeout: 0 }, async (progress) => {
      if (process.env.CI && !this.debugger) throw new Error('CI is set, so nobody would resume it.');
      const chosen = this.debugger ?? (await this.openInspector());
      chosen.follower.follow(progress, call, scope);
      await chosen.pause(progress);
      progress.throwIfAborted();
    });
  }

  /** @internal */
  openInspector(): Promise<Debugger> {
    return this.#inspect(this.#launcher.processes);
  }

  /**
   * Returns a PNG of the whole screen, or of one monitor of a live desktop.
   *
   * @example
   * ```ts
   * await desktop.screenshot({ path: 'screen.png' });
   * ```
   */
  screenshot(options: DesktopScreenshotOptions = {}): Promise<Buffer> {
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

  /**
   * Ends the desktop and the apps that it has launched, and removes the temporary home folder. It then rejects if there
   * was a crash that no call has reported. The `desktop` fixture closes its desktop for you.
   */
  async close(): Promise<void> {
    const { calls } = this.#launcher.backend.ports;
    const fault = (await this.end()).find((each) => !calls.wasReported(each));
    if (fault) {
      calls.markReported(fault);
      throw fault;
    }
  }

  /** Calls `close`, so that you can declare a desktop with `await using`. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /**
   * Closes the desktop, and resolves to what should fail its test. What is still waiting fails with `reason`.
   * @internal
   */
  end(reason = 'The desktop has been closed.'): Promise<Error[]> {
    this.#ending ??= this.tracing.discard().then(() => closeDesktop(this.#launcher, reason, this.collectEvidence));
    return this.#ending;
  }

  /**
   * As `end`, for a desktop that goes on to the next test.
   * @internal
   */
  finishTest(reason: string): Promise<Error[]> {
    return finishTest(this.#launcher, reason, this.collectEvidence);
  }

  /** @internal */
  get crashes(): Error[] {
    return crashesOf(this.#launcher.processes);
  }

  /** @internal */
  get isClosed(): boolean {
    return this.#ending !== undefined;
  }
}
