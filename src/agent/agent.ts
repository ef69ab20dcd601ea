// One agent's desktop: its apps, what it has been shown, and what it has done.

import { basename, resolve } from 'node:path';
import { LRUCache } from 'lru-cache';
import { HandsError } from '../base/errors.js';
import { becomesTrue } from '../base/poll.js';
import { Queue } from '../base/queue.js';
import { Script } from '../codegen/script.js';
import { originOf, printStatement } from '../codegen/spec.js';
import { type AppView, readView, type ViewOptions } from '../codegen/view.js';
import { App } from '../desktop/app.js';
import type { Backend } from '../desktop/backend.js';
import { Desktop } from '../desktop/desktop.js';
import type { Ports } from '../engine/ports.js';
import type { Code } from '../model/code.js';
import type { SeatOptions } from '../session/settings.js';
import type { BrowserContext } from '../sources/pages/connection.js';
import { AgentError, failureOf, type ToolOutcome } from './errors.js';
import { recordExit } from './exits.js';
import type { OpenApp, SentImage } from './open-app.js';
import { Refs } from './refs.js';
import { SideEffectWatch } from './side-effects.js';
import { StateWriter } from './state.js';
import type { AgentStep } from './steps.js';
import type { DebuggedTest } from './tests/debugged-test.js';
import type { PausedTest } from './tests/paused-test.js';
import { findTool, parseArguments, type ToolOf, type ToolResult } from './tool.js';

const MAX_KEPT_STATES = 20;
const TAKEOVER_TIMEOUT = 10_000;

export interface AgentSetup {
  /** Called when a tool first needs a desktop. */
  open(owner: { actionTimeout(): number | undefined }): Promise<Desktop>;
  /** Those that it was opened with, for the spec. */
  options: SeatOptions;
  tools: ToolOf<Agent>[];
  /** The test that the desktop belongs to, if it is not the agent's own. */
  test?: PausedTest;
}

export class Agent {
  /** Whether a call may have changed the desktop, even if it has failed or its step was dropped. */
  hasActed = false;
  /** Until the next action. The app may have shown a passing state when it was made, such as a dialog about to close. */
  lastProposal?: { app: OpenApp; revise(view: AppView): void };
  readonly refs = new Refs();
  readonly writer = new StateWriter(this.refs);
  readonly script = new Script();
  readonly apps: OpenApp[] = [];
  /** What coordinates refer to. */
  image: SentImage | undefined;
  /** What lets go of each key and button that is held, by its name. */
  readonly held = new Map<string, AgentStep>();
  sideEffects: SideEffectWatch | undefined;
  /** In milliseconds: how long it has waited since its last action, in ways that the spec does not repeat. */
  waited = 0;
  /** A test that it has started. While that is paused, the test's session takes the calls. */
  debugged: DebuggedTest | undefined;
  /** The user's own browser, once they have allowed the connection. */
  browser: BrowserContext | undefined;
  /** The specs that it has written, by their paths. */
  readonly exported = new Map<string, string>();
  /** Where the caller's relative paths start from. */
  cwd = process.cwd();
  /** In milliseconds, while an action runs: the timeout of the calls that it makes. */
  actionTimeout: number | undefined;
  readonly #states = new LRUCache<number, { app: OpenApp; view: AppView }>({ max: MAX_KEPT_STATES });
  #lastState = 0;
  #desktop: Desktop | undefined;
  readonly #calls = new Queue();
  readonly #inputs = new Queue();
  #signal: AbortSignal | undefined;

  constructor(readonly setup: AgentSetup) {}

  get signal(): AbortSignal | undefined {
    return this.#signal;
  }

  /** Throws before the first launch. */
  get desktop(): Desktop {
    if (!this.#desktop) throw new AgentError('no_app', 'No app has been launched. Use launch_app.');
    return this.#desktop;
  }

  get backend(): Backend {
    return Desktop.backendOf(this.desktop);
  }

  get ports(): Ports {
    return this.backend.ports;
  }

  get isLive(): boolean {
    return this.#desktop ? this.backend.seat.isLive : this.setup.options.seat === 'hyprland';
  }

  get running(): OpenApp[] {
    return this.apps.filter(({ process }) => !process.hasEnded);
  }

  async start(): Promise<Desktop> {
    if (!this.#desktop) {
      this.#desktop = await this.setup.open({ actionTimeout: () => this.actionTimeout });
      this.sideEffects = new SideEffectWatch(this.backend);
      if (!this.setup.test) await this.#desktop.tracing.start({ title: 'Agent', sources: false });
    }
    return this.#desktop;
  }

  adopt(app: App, known: Pick<OpenApp, 'command'> & Partial<OpenApp>): OpenApp {
    const free = (number: number): string => {
      const name = `app${number > 1 ? number : ''}`;
      return this.apps.some(({ id }) => id === name) ? free(number + 1) : name;
    };
    const { scope } = App.targetOf(app);
    const opened = { id: free(1), args: [], setting: '', app, scope, process: App.processOf(app), ...known };
    this.apps.push(opened);
    return opened;
  }

  /** By its id or its command, or else the app of a ref's window, or the only one. */
  app(name?: string, ref?: string): OpenApp {
    const { running } = this;
    const window = ref && this.refs.windowOf(ref);
    const byId = this.apps.filter(({ id }) => id === name);
    const named = byId.length > 0 ? byId : running.filter(({ command }) => basename(command) === name);
    const owners = running.filter(({ scope }) => scope.windows().some(({ id }) => id === window)).slice(-1);
    if (ref && name === undefined && owners.length === 0) throw staleRef(ref, window !== undefined);
    const [app, other] =
      name === undefined ? (ref ? owners : running.length > 0 ? running : this.apps.slice(-1)) : named;
    if (app && !other) return app;
    const choices = running.map(({ id, command }) => `${id} (${basename(command)})`).join(', ');
    const problem =
      name === undefined || other ? 'Say which app, with "app"' : `There is no app ${JSON.stringify(name)}`;
    throw new AgentError(
      'no_app',
      choices ? `${problem}. These run: ${choices}.` : 'No app is running. Use launch_app.',
    );
  }

  async readView(app: OpenApp, options?: ViewOptions): Promise<AppView> {
    try {
      return await readView(app.scope, options);
    } catch (error) {
      throw this.explain(app, error);
    }
  }

  /** A crash is told once for each call on that app, and stops no other. */
  explain(app: OpenApp, error: unknown): unknown {
    const { process } = app;
    if (!process.crash) return error;
    // A crash still fails the test that the desktop belongs to.
    process.isExitExpected ||= !this.setup.test;
    recordExit(this.script, app);
    return new AgentError('app_crashed', process.crash.message);
  }

  /** Gives the view a number that `wait_for` can refer to. */
  remember(app: OpenApp, view: AppView): number {
    this.#states.set(++this.#lastState, { app, view });

    return this.#lastState;
  }

  recall(state: number): { app: OpenApp; view: AppView } {
    const kept = this.#states.peek(state);
    if (!kept)
      throw new AgentError('stale', `State ${state} is not one of the last ${MAX_KEPT_STATES}. Use get_app_state.`);
    return kept;
  }

  print(statement: Code): string {
    return printStatement(statement, originOf(this.backend));
  }

  path(given: string): string {
    return resolve(this.cwd, given);
  }

  throwIfCancelled(): void {
    if (this.#signal?.aborted) throw new HandsError('cancelled', 'The call was cancelled.');
  }

  /** Calls run one after the other. It never rejects. */
  call(
    name: string,
    args: unknown,
    { cwd = process.cwd(), signal }: { cwd?: string; signal?: AbortSignal } = {},
  ): Promise<ToolOutcome> {
    return this.#calls.run(async (): Promise<ToolOutcome> => {
      const mask = (text: string): string => (this.#desktop ? this.ports.secrets.mask(text) : text);
      const cancel = (): void => this.#cancel();
      [this.cwd, this.#signal] = [cwd, signal];
      signal?.addEventListener('abort', cancel);
      try {
        this.throwIfCancelled();
        const tool = findTool(this.setup.tools, name);
        if (this.debugged?.isRunning && !tool.staysWithCaller) return await this.debugged.call(name, args, signal);
        const run = (): Promise<ToolResult> => {
          const parsed = parseArguments(tool, args);
          this.hasActed ||= tool.effect === 'acts' && !tool.letsTestAct;
          return tool.run(this, parsed);
        };
        if (!tool.staysWithCaller) this.setup.test?.requirePause(tool);
        if (tool.effect === 'acts') await this.#waitForPerson();
        const { text, data, image, proposal } = await (tool.effect === 'acts' ? this.#inputs.run(run) : run());
        const whole = proposal ? `${text}\n${proposal}` : text;
        return { ok: true, text: mask(whole), data: maskStrings(data, mask), image: image?.toString('base64') };
      } catch (error) {
        if (error instanceof Error) error.message = mask(error.message);
        return failureOf(error);
      } finally {
        signal?.removeEventListener('abort', cancel);
      }
    });
  }

  /** Lets go of all keys and buttons, also while a call that only reads is waiting. */
  release(): Promise<void> {
    return this.#inputs.run(async () => {
      for (const { run, statement } of [...this.held.values()].reverse()) {
        await run().catch(() => {});
        this.script.add({ kind: 'support', statements: [statement ?? []].flat() });
      }
    });
  }

  /** Resolves to the path of the trace, if there was a desktop. */
  close(tracePath: string): Promise<string | undefined> {
    this.#cancel();
    this.setup.test?.stop();
    return this.#calls.run(async () => {
      await Promise.all([this.debugged?.stop(), this.browser?.browser()?.close()]);
      return this.setup.test ? undefined : this.reset(tracePath);
    });
  }

  /** Ends the desktop, and forgets all steps. Resolves to the path of the trace, if there was a desktop. */
  async reset(tracePath: string): Promise<string | undefined> {
    const desktop = this.#desktop;
    [this.#desktop, this.sideEffects, this.image, this.waited] = [undefined, undefined, undefined, 0];
    for (const each of [this.script, this.held, this.#states, this.refs]) each.clear();
    this.apps.length = 0;
    await desktop?.tracing.stop({ path: tracePath }).finally(() => desktop.end());
    return desktop && tracePath;
  }

  /** Not for ever, since a client gives up on a call that takes too long. */
  async #waitForPerson(): Promise<void> {
    if (!this.#desktop) return;
    const { changes, seat } = this.ports;
    const isFree = await becomesTrue(changes, TAKEOVER_TIMEOUT, () => !seat.takeover || this.#signal?.aborted === true);
    this.throwIfCancelled();
    if (!isFree)
      throw new AgentError(
        'taken_over',
        `Nothing was done, since ${seat.takeover}. Call again to wait until they continue, and then read the state anew.`,
      );
  }

  #cancel(): void {
    if (this.#desktop && this.setup.test?.isPaused !== false) this.ports.calls.cancel('The call was cancelled.');
  }
}

function maskStrings<T>(data: T, mask: (text: string) => string): T {
  return data && JSON.parse(JSON.stringify(data, (_, value) => (typeof value === 'string' ? mask(value) : value)));
}

export function staleRef(ref: string, wasGiven: boolean): AgentError {
  const cause = wasGiven ? 'is stale: its element has gone, is hidden, or has another name' : 'was never given';
  return new AgentError('stale', `The ref ${ref} ${cause}. Nothing was done. Use get_app_state, or a target.`);
}

/** Where a run's trace is kept. */
export function tracePathFor(name: string): string {
  return resolve('reports/agent', `${name}-${new Date().toISOString().replace(/[-:]|\..*/g, '')}-${process.pid}.zip`);
}
