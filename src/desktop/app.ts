import { runAction } from '../actions/action.js';
import { createTarget } from '../actions/menu.js';
import type { TimeoutOptions } from '../actions/options.js';
import { READS } from '../actions/reads.js';
import { HandsError, TimeoutError } from '../base/errors.js';
import { validateOptions, validateValues } from '../base/validate.js';
import { type CallSpec, runOperation } from '../engine/operation.js';
import type { Scope, Target } from '../engine/target.js';
import { Locator, type ScreenshotOptions, toPictureRequest } from '../locators/locator.js';
import { Searchable } from '../locators/searchable.js';
import type { Keybinding } from '../model/embedded-host.js';
import type { MenuArguments, WindowOptions } from '../selectors/options.js';
import { type Step, step } from '../selectors/query.js';
import type { Page } from '../sources/pages/connection.js';
import type { ExitResult, ExportedAction, KeybindingOptions, LocatorHandlerOptions } from './app-types.js';
import { activateAction, listActions } from './exported-actions.js';
import { requireLink, runInHost, runKeybinding } from './host-commands.js';
import type { OutsideHost } from './launch/embedded.js';
import { LAUNCH_TIMEOUT } from './launch-options.js';
import type { AppProcess, Relaunch } from './process/app-process.js';
import { endGracefully } from './process/ending.js';
import { resultOf } from './run.js';
import { bareScope } from './scopes.js';
import { waitFor } from './wait-for.js';
import { Window } from './window.js';

/**
 * A running program, together with the processes that it has started. You get one from the `app` fixture,
 * `desktop.launch` or `desktop.attach`. An App has the methods of `Searchable`, which search all its windows.
 */
export class App extends Searchable<Locator> {
  readonly #source: AppProcess | OutsideHost;
  readonly #scope: Scope;
  /** Each launch of a single-instance app has its own, though all share a process. */
  readonly #relaunch: Relaunch | undefined;

  /** @internal */
  constructor(
    source: AppProcess | OutsideHost,
    scope: Scope = 'scope' in source ? source.scope : source,
    relaunch?: Relaunch,
  ) {
    super();
    this.#source = source;
    this.#scope = scope;
    this.#relaunch = relaunch;
  }

  get #process(): AppProcess {
    if ('scope' in this.#source)
      throw new HandsError('unsupported', 'hands has not launched this app, and so does not know its process.');
    return this.#source;
  }

  #launched(purpose: string): AppProcess {
    if (this.#process.isAttached)
      throw new HandsError('unsupported', `hands has not launched this app, and so cannot ${purpose}.`);
    return this.#process;
  }

  #targetOfHandler(locator: Locator): Target {
    const target = locator instanceof Locator ? Locator.targetOf(locator) : undefined;
    if (target?.scope.ports !== this.#scope.ports)
      throw new HandsError('invalid_argument', 'A locator handler needs a locator of the same desktop.');
    return target;
  }

  /** @internal */
  static targetOf(app: App): Target {
    return { scope: app.#scope, query: [step('app')], isApp: true };
  }

  /** @internal */
  static processOf(app: App): AppProcess {
    return app.#process;
  }

  /**
   * The id of the process that shows the windows. If the command was only a launcher, this is not the process that
   * hands started.
   */
  get pid(): number {
    return this.#process.pid;
  }

  /**
   * Returns a locator for the window with the given title. Without a title, it matches the oldest window that is not a
   * dialog.
   *
   * @example
   * ```ts
   * await app.window({ title: 'Preferences' }).getByRole('tab', { name: 'Fonts' }).click();
   * ```
   */
  window(options: WindowOptions = {}): Window {
    return new Window(createTarget(this.#scope, [step('window', options)]));
  }

  /**
   * Returns a locator for a command in the menu bar of the most recently used window. Each part of the path is a whole
   * name or a regular expression.
   *
   * Using the locator opens the menus on its path, by clicking or over D-Bus. hands closes them again after a read or
   * an assertion. If you search inside the locator, filter it, or use a negated text matcher on it, hands also opens
   * the item's own submenu. See docs/desktop.md#exported-menus.
   *
   * @example
   * ```ts
   * await app.menu('File', 'Save As...').click();
   * await expect(app.menu('Edit', 'Undo')).toBeDisabled();
   * ```
   */
  menu(...path: MenuArguments): Locator {
    return this.narrow(step('menu', ...path));
  }

  /** Returns the actions that a GTK app exports for its most recently used window. See docs/desktop.md#actions. */
  actions(options?: TimeoutOptions): Promise<ExportedAction[]> {
    const call: CallSpec = { api: 'app.actions', title: 'List actions', options };
    return runOperation(this.#scope, call, (progress) =>
      listActions(this.#source.backend.tree, App.targetOf(this), progress),
    );
  }

  /**
   * Waits until an exported action is enabled and no modal dialog is open, and activates it. It sends no pointer or key
   * input, so it can run an action that the user cannot reach.
   *
   * @example
   * ```ts
   * await app.activateAction('win.mode', 'advanced');
   * ```
   */
  activateAction(name: string, parameter?: unknown, options?: TimeoutOptions): Promise<void> {
    const call: CallSpec = {
      api: 'app.activateAction',
      title: 'Activate action',
      subject: name,
      options,
      values: { action: name },
    };
    return runOperation(this.#scope, call, (progress) =>
      activateAction(this.#source.backend.tree, App.targetOf(this), progress, { name, parameter }),
    );
  }

  /**
   * Waits until a Chromium or Electron app has a tab or a window, and returns Playwright's own Page for the first one.
   * See docs/pages.md.
   *
   * @example
   * ```ts
   * const page = await app.page();
   * await page.getByRole('button', { name: 'Buy' }).click();
   * ```
   */
  page(options?: TimeoutOptions): Promise<Page> {
    const call: CallSpec = { api: 'app.page', title: 'Get page', onTakeover: 'continue', options };
    return runOperation(this.#scope, call, async (progress) => this.#process.pages.first(progress));
  }

  /** Returns Playwright's own Page for each tab and window that a Chromium or Electron app has open now. */
  pages(options?: TimeoutOptions): Promise<Page[]> {
    const call: CallSpec = { api: 'app.pages', title: 'List pages', onTakeover: 'continue', options };
    return runOperation(this.#scope, call, async (progress) => this.#process.pages.all(progress));
  }

  /**
   * Runs a command of an embedded host, and returns its result. See docs/embedded.md#commands-and-keybindings.
   *
   * @example
   * ```ts
   * await app.invoke('todo.add', { title: 'Tea' });
   * ```
   */
  invoke(name: string, args?: unknown, options?: TimeoutOptions): Promise<unknown> {
    const call: CallSpec = { api: 'app.invoke', title: 'Invoke', subject: name, options };
    return runOperation(this.#scope, call, async (progress) =>
      runInHost(this.#scope, requireLink(this.#source.link), progress, { op: 'invoke', name, args }),
    );
  }

  /** Returns the keybindings of an embedded host. */
  keybindings(options?: TimeoutOptions): Promise<Keybinding[]> {
    const call: CallSpec = { api: 'app.keybindings', title: 'List keybindings', options };
    return runOperation(this.#scope, call, async () => requireLink(this.#source.link).client.keybindings());
  }

  /**
   * Asks an embedded host to run the action of a keybinding. It sends no key input.
   *
   * @example
   * ```ts
   * await app.keybinding('todo.clear', { confirm: true });
   * ```
   */
  keybinding(id: string, options: KeybindingOptions = {}): Promise<void> {
    const call: CallSpec = {
      api: 'app.keybinding',
      title: 'Run keybinding',
      optionNames: ['confirm', 'scope', 'chord', 'timeout'],
      subject: id,
      options,
    };
    return runOperation(this.#scope, call, async (progress) => {
      await runKeybinding(this.#scope, requireLink(this.#source.link), progress, id, options);
    });
  }

  /** Returns the app's open windows, oldest first. */
  windows(options?: never): Window[] {
    validateOptions('app.windows', options, []);
    return this.#scope.windows().map((window) => Window.pinned(this.#scope, window));
  }

  /**
   * Waits until the app has exited, and returns its exit status and its output. The exit then does not fail the test,
   * even if it was a crash, so check the `code`. A command that shows no window has exited even if it has left a daemon.
   * See docs/endings.md#when-an-app-exits.
   *
   * @example
   * ```ts
   * await app.menu('File', 'Quit').click();
   * expect((await app.waitForExit()).code).toBe(0);
   * ```
   */
  waitForExit(options?: TimeoutOptions): Promise<ExitResult> {
    const process = this.#process;
    const call: CallSpec = {
      api: 'app.waitForExit',
      title: 'Wait for exit',
      onTakeover: 'continue',
      subject: process.name,
      options,
    };
    return runOperation(bareScope(process.ports), call, async (progress) => {
      progress.log(`waiting for ${process.name} to exit`);
      await waitFor(process.ports, progress, async () => (await process.confirmEnd()) || process.hasLeftDaemons).catch(
        async (error) => {
          if (error instanceof TimeoutError) error.message += await process.describeStacks();
          throw error;
        },
      );
      await process.ports.health.confirm();
      // What the command has left may be the app itself, whose crash still counts.
      process.isExitExpected = !process.hasLeftDaemons || process.crash !== undefined;
      return resultOf(process.backend, process.program, process.outcome);
    });
  }

  /**
   * Returns what the app has written to its standard output since it was launched, or last restarted. hands keeps at
   * least the last 4 million characters.
   *
   * @example
   * ```ts
   * await expect.poll(() => app.stdout()).toContain('Saved');
   * ```
   */
  stdout(): string {
    return this.#launched('read its output').program.output.stdout;
  }

  /** Returns what the app has written to its standard error, as `stdout` does. */
  stderr(): string {
    return this.#launched('read its output').program.output.stderr;
  }

  /**
   * Ends the app as the end of a test does, and launches it again with the same options and the same home folder. Its
   * locators and locator handlers go on working. It fails if the app crashes as it ends. See docs/endings.md.
   *
   * @example
   * ```ts
   * await app.menu('View', 'Line Numbers').check();
   * await app.restart();
   * await expect(app.menu('View', 'Line Numbers')).toBeChecked();
   * ```
   */
  async restart(options?: TimeoutOptions): Promise<void> {
    const process = this.#launched('restart it');
    const call: CallSpec = {
      api: 'app.restart',
      title: 'Restart',
      onTakeover: 'continue',
      subject: process.name,
      options,
      timeout: LAUNCH_TIMEOUT,
    };
    return runOperation(bareScope(process.ports), call, async (progress) => {
      const relaunch = this.#relaunch ?? process.relaunch;
      if (!relaunch) throw new HandsError('unsupported', 'The session bus has started this app, and no launch.');
      await process.awaitShutdown();
      await endGracefully(process);
      if (!process.isExitExpected) process.check();
      await relaunch(progress);
    });
  }

  /**
   * Registers a handler for something that the app may show unasked, such as a tip of the day. Whenever an action or an
   * assertion on this app finds the locator visible, it runs the handler first, and then waits until the locator is
   * hidden. That time counts towards its timeout. See docs/guide.md#dialogs-that-come-unasked.
   *
   * @example
   * ```ts
   * const tip = app.window({ title: 'Tip of the Day' });
   * await app.addLocatorHandler(tip, () => tip.getByRole('button', { name: 'OK' }).click());
   * ```
   */
  async addLocatorHandler<L extends Locator>(
    locator: L,
    handler: (locator: L) => Promise<unknown>,
    options: LocatorHandlerOptions = {},
  ): Promise<void> {
    validateValues({ handler });
    validateOptions('app.addLocatorHandler', options, ['times', 'noWaitAfter']);
    const { times = Number.POSITIVE_INFINITY, noWaitAfter } = options;
    const target = this.#targetOfHandler(locator);
    this.#process.interruptions.add({
      target,
      run: () => handler(locator),
      timesLeft: times,
      waitsUntilHidden: !noWaitAfter,
    });
  }

  /** Removes all the handlers that `addLocatorHandler` has registered for a locator. */
  async removeLocatorHandler(locator: Locator): Promise<void> {
    this.#process.interruptions.remove(this.#targetOfHandler(locator));
  }

  /**
   * Ends the app with SIGTERM, followed by SIGKILL if it is still running after 3 seconds. If hands did not launch the
   * app or the embedded host, it only disconnects from it.
   */
  async close(options?: never): Promise<void> {
    if ('scope' in this.#source) return this.#source.link.client.close();
    const process = this.#process;
    const call: CallSpec = {
      api: 'app.close',
      title: 'Close app',
      optionNames: [],
      onTakeover: 'continue',
      subject: process.name,
      options,
      timeout: 0,
    };
    return runOperation(bareScope(process.ports), call, () => process.terminate());
  }

  /**
   * Returns a PNG of the app's windows and popups. The windows of other apps never cover them. See
   * docs/snapshots.md#what-a-screenshot-shows.
   */
  screenshot(options: ScreenshotOptions = {}): Promise<Buffer> {
    return runAction('app', App.targetOf(this), READS.screenshot, [toPictureRequest(options)]);
  }

  /**
   * Returns the roles, names, states and text in all the app's windows as YAML. See
   * docs/snapshots.md#tomatchariasnapshot.
   *
   * @example
   * ```ts
   * console.log(await app.ariaSnapshot());
   * ```
   */
  ariaSnapshot(options: TimeoutOptions = {}): Promise<string> {
    return runAction('app', App.targetOf(this), READS.ariaSnapshot, [options]);
  }

  /** @internal */
  protected override narrow(step: Step): Locator {
    return new Locator(createTarget(this.#scope, [step]));
  }
}
