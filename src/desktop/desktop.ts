import type { Context } from '../locators/context.js';
import { runOperation } from '../locators/operation.js';
import { type ScreenshotOptions, toPng } from '../locators/screenshot.js';
import type { App } from './app.js';
import { Keyboard, Mouse } from './devices.js';
import { type Launcher, type LaunchOptions, launch } from './launch.js';
import { bareScope, focusScope } from './scopes.js';
import { Window } from './window.js';

const LAUNCH_TIMEOUT = 30_000;

/** What is still waiting at the end has this long to say what it was waiting for, while the apps still run. */
const LAST_WORDS_GRACE = 3000;

/** A private desktop: a screen, a keyboard, a mouse, a session bus and a home folder. */
export class Desktop {
  /** A fresh folder that apps get as HOME. It is removed with the desktop. */
  readonly home: string;
  readonly keyboard: Keyboard;
  readonly mouse: Mouse;
  readonly #launcher: Launcher;
  #ending: Promise<Error[]> | undefined;

  /** @internal */
  constructor(context: Context, baseFolder: string) {
    this.#launcher = { context, baseFolder, processes: [] };
    const scope = focusScope(context, this.#launcher.processes);
    this.home = context.seat.home;
    this.keyboard = new Keyboard(scope);
    this.mouse = new Mouse(scope);
  }

  /** Starts a program, found on PATH or by its path, and waits until one of its windows can take input. */
  launch(command: string, options: LaunchOptions = {}): Promise<App> {
    const operation = {
      api: 'desktop.launch',
      title: 'Launch',
      subject: command,
      timeout: options.timeout ?? LAUNCH_TIMEOUT,
    };
    return runOperation(bareScope(this.#launcher.context), operation, (progress) =>
      launch(this.#launcher, command, options, progress),
    );
  }

  /** The windows of all apps that are open now, oldest first. */
  windows(): Window[] {
    return this.#launcher.processes
      .flatMap((process) => process.windows().map((window) => ({ process, window })))
      .sort((a, b) => a.window.id - b.window.id)
      .map(({ process, window }) => Window.pinned(process, window));
  }

  /** A PNG of the whole screen. */
  screenshot(options: ScreenshotOptions = {}): Promise<Buffer> {
    const { context } = this.#launcher;
    const { client } = context.seat;
    const operation = { api: 'desktop.screenshot', title: 'Screenshot', timeout: options.timeout };
    return runOperation(bareScope(context), operation, async () => {
      await context.activity.settle(client.windows);
      return toPng([await client.capture()], options);
    });
  }

  /** Ends the apps and removes the home folder. Then rejects if there was a crash that no call has reported. */
  async close(): Promise<void> {
    const { reported } = this.#launcher.context;
    const fault = (await this.end()).find((each) => !reported.has(each));
    if (fault) {
      reported.add(fault);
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
    const { context, processes } = this.#launcher;
    const { seat, reported, running, changes } = context;
    for (const progress of running) progress.expire(reason);
    changes.beat();
    await changes.until(() => running.size === 0, LAST_WORDS_GRACE);
    await Promise.all(processes.map((process) => process.finish()));
    const seatFault = await seat.confirm().catch((error: Error) => error);
    await seat.close();
    // Apps die with their compositor, so their ends then mean nothing.
    if (seatFault) return reported.has(seatFault) ? [] : [seatFault];
    return processes.flatMap((process) => (process.crash && !process.isExitExpected ? [process.crash] : []));
  }
}
