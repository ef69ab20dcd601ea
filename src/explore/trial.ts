// One run of the app in a fresh desktop, in which moves are made and faults are noticed.

import { pause, withTimeLimit } from '../base/clock.js';
import { HandsError, hasCode, messageOf } from '../base/errors.js';
import { becomesTrue } from '../base/poll.js';
import { Progress } from '../base/progress.js';
import { queryForNode } from '../codegen/locators.js';
import { type AppView, readView } from '../codegen/view.js';
import { App } from '../desktop/app.js';
import { Desktop } from '../desktop/desktop.js';
import type { AppOptions } from '../desktop/launch-options.js';
import type { AppProcess } from '../desktop/process/app-process.js';
import { supervise } from '../engine/operation.js';
import { auditByLooking } from '../matchers/audit/audit.js';
import { describeExit } from '../session/program.js';
import { accessibilityFaults, crashFault, criticalFaults, type Fault, hangFault } from './faults.js';
import { perform, type TakenMove } from './moves.js';
import { type Screen, screenOf } from './screen.js';

/** In milliseconds. An app that gives no answer for this long has hung. */
export const HANG_TIME = 8000;

/** For a hang that is expected. */
export const SHORT_HANG_TIME = 1500;

/** An app may close one window and only then open the next. */
const NEXT_WINDOW_TIME = 2000;

const AUDIT_TIMEOUT = 5000;

export interface Subject {
  open(): Promise<Desktop>;
  launch: AppOptions;
}

export class Trial {
  /** The moves that have reached the app. */
  readonly history: TakenMove[] = [];
  #mainWindow = 0;
  #readOutput = 0;
  #isHung = false;

  private constructor(
    readonly desktop: Desktop,
    readonly process: AppProcess,
    /** In milliseconds. */
    readonly launchTime: number,
  ) {
    // The explorer reports a crash itself.
    process.isExitExpected = true;
    this.#mainWindow = process.windows().find(({ parent }) => parent === null)?.id ?? 0;
  }

  static async start({ open, launch }: Subject, { isTraced = false } = {}): Promise<Trial> {
    const desktop = await open();
    try {
      if (isTraced) await desktop.tracing.start({ title: 'Explore', sources: false });
      const start = performance.now();
      const app = await desktop.launch(launch);
      return new Trial(desktop, App.processOf(app), performance.now() - start);
    } catch (error) {
      await desktop.end();
      throw error;
    }
  }

  get isOver(): boolean {
    return this.#isHung || this.process.crash !== undefined || this.process.windows().length === 0;
  }

  /** The name of the last control, which is the same for a button and its menu command. */
  get trigger(): string {
    return (this.history.at(-1)?.name ?? '').toLowerCase().replace(/\W+$/, '');
  }

  /** Resolves to whether it has reached the app. */
  async make(move: TakenMove, timeout: number): Promise<boolean> {
    const isMade = await perform(this.process, move, timeout).then(
      () => true,
      (error) => {
        this.process.ports.health.check();
        const isAppsDoing = hasCode(
          error,
          'app_crashed',
          'app_exited',
          'app_gone',
          'not_responding',
          'no_reply',
          'no_effect',
        );
        return isAppsDoing && error instanceof HandsError && error.inputDelivered;
      },
    );
    if (isMade) this.history.push(move);
    return isMade;
  }

  /** Those since the last call. It waits until the app has dealt with the last move, or has had `hangTime` to. */
  async takeFaults(hangTime = HANG_TIME): Promise<Fault[]> {
    const { process, history, trigger } = this;
    const { seat, changes } = process.ports;
    const answers = await withTimeLimit(hangTime, Promise.all(process.windows().map(({ id }) => seat.ping(id))));
    if (process.windows().length === 0) {
      await becomesTrue(changes, NEXT_WINDOW_TIME, () => process.hasEnded || process.windows().length > 0);
      this.#mainWindow = process.windows().find(({ parent }) => parent === null)?.id ?? 0;
    }
    await process.confirm().catch(() => {});
    const { stderr } = process.program.output;
    // A line that is not whole yet is left for the next call.
    const output = stderr.slice(this.#readOutput, process.hasEnded ? undefined : stderr.lastIndexOf('\n') + 1);
    this.#readOutput += output.length;
    const { crash, cause } = process;
    if (crash) {
      const status = cause ?? { code: null, signal: null };
      return [crashFault(status, cause ? describeExit(cause) : 'has lost a page', crash.message, trigger, output)];
    }
    const typed = history.flatMap(({ calls }) =>
      calls.flatMap(({ name, args }) => (name === 'pressSequentially' ? String(args) : [])),
    );
    this.#isHung = answers === undefined;
    const hang = this.#isHung ? [hangFault(trigger, hangTime / 1000, await process.describeStacks(), output)] : [];
    return [...criticalFaults(output, typed), ...hang];
  }

  /** Gives the app time for what it has put off. */
  async linger(time: number): Promise<void> {
    const { changes, clock } = this.process.ports;
    const { length } = this.process.program.output.stderr;
    await becomesTrue(changes, time, () => this.isOver || this.process.program.output.stderr.length > length);
    // The rest of a message follows at once.
    if (!this.isOver) await pause(clock, 20);
  }

  /** Undefined if the app has gone, or does not answer. `takeFaults` then tells why. */
  async look(): Promise<{ view: AppView; screen: Screen } | undefined> {
    const view = await readView(this.process).catch(() => this.process.ports.health.check());
    const screen = view && screenOf(view, this.#mainWindow);
    return view && screen ? { view, screen } : undefined;
  }

  /** Tab is not tried, since that would change the app's state. */
  async audit(view: AppView, { layer, place, title }: Screen): Promise<Fault[]> {
    if (layer.isTreeless) return [];
    const target = { scope: this.process, query: queryForNode(layer, view) };
    const progress = new Progress(AUDIT_TIMEOUT, this.process.ports.clock);
    const violations = await supervise(this.process, progress, undefined, () => auditByLooking(target, progress)).catch(
      (error) => {
        // A screen that does not stand still is audited when it shows again.
        if (error instanceof HandsError) return [];
        throw new Error(`The audit has failed: ${messageOf(error)}`);
      },
    );
    return accessibilityFaults(violations, place, title);
  }

  /** The app is killed, since how it ends when it is asked to is no part of any finding. */
  async end(tracePath?: string): Promise<void> {
    if (tracePath) await this.desktop.tracing.stop({ path: tracePath });
    await Promise.all(Desktop.processesOf(this.desktop).map((process) => process.kill()));
    await this.desktop.end();
  }
}
