import { runAction } from '../actions/action.js';
import { createTarget } from '../actions/menu.js';
import type { TimeoutOptions } from '../actions/options.js';
import { READS } from '../actions/reads.js';
import { HandsError } from '../base/errors.js';
import { becomesTrue } from '../base/poll.js';
import { validateOptions } from '../base/validate.js';
import { type CallSpec, runOperation } from '../engine/operation.js';
import type { Scope, Target } from '../engine/target.js';
import { Locator, type ScreenshotOptions, toPictureRequest } from '../locators/locator.js';
import { Searchable } from '../locators/searchable.js';
import type { MenuArguments, WindowOptions } from '../selectors/options.js';
import { type Step, step } from '../selectors/query.js';
import type { Keybinding } from '../sources/gpui/protocol/protocol.js';
import type { Page } from '../sources/pages/connection.js';
import { activateAction, type ExportedAction, listActions } from './exported-actions.js';
import { type KeybindingOptions, requireLink, runInHost, runKeybinding } from './host-commands.js';
import type { OutsideHost } from './launch/embedded.js';
import type { AppProcess } from './process/app-process.js';
import { bareScope } from './scopes.js';
import { waitFor } from './wait-for.js';
import { Window } from './window.js';

export interface ExitResult {
  /** Null if a signal ended it. */
  code: number | null;
  signal: NodeJS.Signals | null;
  stdout: string;
  stderr: string;
}

/** A launched program, with the processes that it has started. Its locators search all their windows. */
export class App extends Searchable<Locator> {
  readonly #source: AppProcess | OutsideHost;
  readonly #scope: Scope;

  /** @internal */
  constructor(source: AppProcess | OutsideHost, scope: Scope = 'scope' in source ? source.scope : source) {
    super();
    this.#source = source;
    this.#scope = scope;
  }

  get #process(): AppProcess {
    if ('scope' in this.#source)
      throw new HandsError('unsupported', 'hands has not launched this app, and so does not know its process.');
    return this.#source;
  }

  /** @internal */
  static targetOf(app: App): Target {
    return { scope: app.#scope, query: [step('app')], isApp: true };
  }

  /** @internal */
  static processOf(app: App): AppProcess {
    return app.#process;
  }

  /** The process that shows the windows, which is not the one that was launched if that was only a launcher. */
  get pid(): number {
    return this.#process.pid;
  }

  /** The window with that title, matched as names are. Without a title, the oldest that is not a dialog. */
  window(options: WindowOptions = {}): Window {
    return new Window(createTarget(this.#scope, [step('window', options)]));
  }

  /** A command of the menu bar, each part matched whole: `menu('File', 'Save As...')`. Using it opens its menus. */
  menu(...path: MenuArguments): Locator {
    return this.narrow(step('menu', ...path));
  }

  /** The actions that a GTK app exports for its active window. */
  actions(options?: TimeoutOptions): Promise<ExportedAction[]> {
    const call: CallSpec = { api: 'app.actions', title: 'List actions', options };
    return runOperation(this.#scope, call, (progress) =>
      listActions(this.#source.backend.tree, App.targetOf(this), progress),
    );
  }

  /** Waits until that action is enabled and no modal dialog is open, and activates it. It is no input. */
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

  /** Playwright's own Page for the first tab or window of a Chromium or Electron app. It waits for one. */
  page(options?: TimeoutOptions): Promise<Page> {
    const call: CallSpec = { api: 'app.page', title: 'Get page', onTakeover: 'continue', options };
    return runOperation(this.#scope, call, async (progress) => this.#process.pages.first(progress));
  }

  /** Those that are open now. */
  pages(options?: TimeoutOptions): Promise<Page[]> {
    const call: CallSpec = { api: 'app.pages', title: 'List pages', onTakeover: 'continue', options };
    return runOperation(this.#scope, call, async (progress) => this.#process.pages.all(progress));
  }

  /** Runs a command of an embedded host, and resolves to its result. */
  invoke(name: string, args?: unknown, options?: TimeoutOptions): Promise<unknown> {
    const call: CallSpec = { api: 'app.invoke', title: 'Invoke', subject: name, options };
    return runOperation(this.#scope, call, async (progress) =>
      runInHost(this.#scope, requireLink(this.#source.link), progress, { op: 'invoke', name, args }),
    );
  }

  /** Those of an embedded host. */
  keybindings(options?: TimeoutOptions): Promise<Keybinding[]> {
    const call: CallSpec = { api: 'app.keybindings', title: 'List keybindings', options };
    return runOperation(this.#scope, call, async () => requireLink(this.#source.link).client.keybindings());
  }

  /** Has an embedded host run what a shortcut is bound to. It is no input. */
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

  /** The windows that are open now, oldest first. */
  windows(options?: never): Window[] {
    validateOptions('app.windows', options, []);
    return this.#scope.windows().map((window) => Window.pinned(this.#scope, window));
  }

  /** Waits for the app to end. However it ends, that does not fail the test. */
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
      const { changes, health } = process.ports;
      progress.log(`waiting for ${process.name} to exit`);
      await waitFor(process.ports, progress, async () => {
        await process.confirm().catch(() => {});
        return process.hasEnded;
      });
      await health.confirm();
      process.isExitExpected = true;
      await becomesTrue(changes, 100, () => process.program.isGone);
      const { stdout, stderr } = process.program.output;
      return { code: null, signal: null, ...process.outcome, stdout, stderr };
    });
  }

  /** Ends the app with SIGTERM, or SIGKILL if that is not enough. An app or host that hands has not launched is only left. */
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

  /** A PNG of the app's windows and popups, with no other app over them. */
  screenshot(options: ScreenshotOptions = {}): Promise<Buffer> {
    return runAction('app', App.targetOf(this), READS.screenshot, [toPictureRequest(options)]);
  }

  /** The roles, names, states and text of all its windows, as YAML. */
  ariaSnapshot(options: TimeoutOptions = {}): Promise<string> {
    return runAction('app', App.targetOf(this), READS.ariaSnapshot, [options]);
  }

  /** @internal */
  protected override narrow(step: Step): Locator {
    return new Locator(createTarget(this.#scope, [step]));
  }
}
