// An app's web pages, which are connected to when they are first asked for.

import type { Progress } from '../base/progress.js';
import { within } from '../base/pulse.js';
import { type BrowserContext, connectTo, type Endpoint, type Page } from '../pages/connection.js';
import { hasPipes } from '../pages/pipe.js';
import { commandLineOf, listensOn } from '../seat/processes.js';
import type { AppProcess } from './app-process.js';
import { waitFor } from './window-events.js';

/** A page that hangs, or shows a dialog, may never hand over its part of a trace. */
const CLOSE_PATIENCE = 5000;

export class AppPages {
  /** The stem of the paths of its DevTools pipes. */
  pipe: string | undefined;
  #browser: Promise<BrowserContext> | undefined;

  constructor(private readonly process: AppProcess) {}

  browser(progress: Progress): Promise<BrowserContext> {
    this.#refuseEnded();
    this.#browser ??= this.#connect(progress).catch((error) => {
      this.#browser = undefined;
      throw error;
    });
    return this.#browser;
  }

  async first(progress: Progress): Promise<Page> {
    const browser = await this.browser(progress);
    progress.log('waiting for a page');
    return waitFor(this.process.context, progress, async () => {
      this.#refuseEnded();
      return browser.pages()[0];
    });
  }

  /** Only disconnects. The runner takes the pages' part of its trace as their context closes. */
  async close(): Promise<void> {
    const leave = async (): Promise<void> => {
      const browser = await this.#browser;
      if (browser) await this.process.context.pageTracer?.release(browser);
      await browser?.close();
    };
    await within(CLOSE_PATIENCE, leave()).catch(() => {});
  }

  #refuseEnded(): void {
    this.process.check();
    if (this.process.hasEnded) throw new Error(`The app ${this.process.name} has ended.`);
  }

  async #connect(progress: Progress): Promise<BrowserContext> {
    const { context } = this.process;
    const endpoint = await waitFor(context, progress, async () => this.#findEndpoint(progress));
    const browser = await connectTo(endpoint, progress.timeout && Math.max(1, progress.remaining));
    browser.setDefaultTimeout(context.timeout);
    await context.pageTracer?.adopt(browser);
    return browser;
  }

  #findEndpoint(progress: Progress): Endpoint | undefined {
    const { process, pipe } = this;
    this.#refuseEnded();
    if (pipe) return hasPipes(pipe) ? { pipe } : undefined;
    const { pid, program } = process;
    const [, announced] = /^DevTools listening on ws:\/\/127\.0\.0\.1:(\d+)/m.exec(program.output.stderr) ?? [];
    const port = announced ?? /--remote-debugging-port[= ](\d+)/.exec(commandLineOf(pid))?.[1];
    if (port === undefined && process.windows().length > 0)
      throw new Error(
        'The app has no DevTools connection open. If it is Chromium or Electron, launch it with the argument --remote-debugging-port=0.',
      );
    progress.log('waiting for the app to listen on its DevTools port');
    // Another browser may have taken the port first.
    return listensOn(pid, Number(port)) ? { port: Number(port) } : undefined;
  }
}
