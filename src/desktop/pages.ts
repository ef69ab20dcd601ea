// An app's web pages, which are connected to when they are first asked for.

import { Progress } from '../base/progress.js';
import { within } from '../base/pulse.js';
import type { PageQuestions } from '../locators/context.js';
import { type BrowserContext, connectTo, type Endpoint, type Frame, type Page } from '../pages/connection.js';
import { type CoverQuestion, findCoverInFrame } from '../pages/covers.js';
import { watchPasswordFields } from '../pages/passwords.js';
import { hasPipes } from '../pages/pipe.js';
import { countSelectedInFrame, LISTS, type ListQuestion } from '../pages/selection.js';
import { commandLineOf, listensOn } from '../seat/processes.js';
import type { AppProcess } from './app-process.js';
import { waitFor } from './wait-for.js';

/** A page that hangs, or shows a dialog, may never hand over its part of a trace. */
const CLOSE_PATIENCE = 5000;

const QUESTION_PATIENCE = 4000;

export class AppPages implements PageQuestions {
  /** The stem of the paths of its DevTools pipes. */
  pipe: string | undefined;
  #browser: Promise<BrowserContext> | undefined;
  #initial: Page[] = [];

  constructor(private readonly process: AppProcess) {}

  /** An attempt that takes too long goes on, since a pipe can be connected to only once. */
  async browser(progress: Progress): Promise<BrowserContext> {
    const { context } = this.process;
    const endpoint = await waitFor(context, progress, async () => this.#findEndpoint(progress));
    this.#browser ??= this.#connect(endpoint).catch((error) => {
      this.#browser = undefined;
      throw error;
    });
    progress.log('waiting for the pages to answer, which one that shows a dialog does not');
    const connecting = this.#browser;
    return waitFor(context, progress, () => within(100, connecting));
  }

  /** Those that were open at first, by address, and then the others as they opened. */
  async all(progress: Progress): Promise<Page[]> {
    const pages = (await this.browser(progress)).pages();
    return [...new Set([...this.#initial.filter((page) => pages.includes(page)), ...pages])];
  }

  first(progress: Progress): Promise<Page> {
    return waitFor(this.process.context, progress, async () => (await this.all(progress))[0]);
  }

  async showsTestId(id: string | RegExp): Promise<boolean | undefined> {
    return (await this.#askFrames((frame) => frame.getByTestId(id).filter({ visible: true }).count()))?.some(Boolean);
  }

  async readTextAreas(): Promise<string[] | undefined> {
    const read = (frame: Frame): Promise<string[]> =>
      frame.locator('textarea:visible').evaluateAll((areas: HTMLTextAreaElement[]) => areas.map(({ value }) => value));
    return (await this.#askFrames(read))?.flat();
  }

  async countSelected(question: ListQuestion): Promise<number | undefined> {
    return (await this.#askFrames((frame) => frame.locator(LISTS).evaluateAll(countSelectedInFrame, question)))?.find(
      Boolean,
    );
  }

  async findCover(question: CoverQuestion): Promise<string | undefined> {
    return (await this.#askFrames((frame) => frame.evaluate(findCoverInFrame, question)))?.find(Boolean);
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

  /** Undefined if the pages cannot be asked: there is no pipe to them, or one shows a dialog. */
  async #askFrames<T>(question: (frame: Frame) => Promise<T>): Promise<T[] | undefined> {
    const ask = async (): Promise<T[]> =>
      Promise.all((await this.all(new Progress(QUESTION_PATIENCE))).flatMap((page) => page.frames().map(question)));
    return this.pipe ? within(QUESTION_PATIENCE, ask()).catch(() => undefined) : undefined;
  }

  #refuseEnded(): void {
    this.process.check();
    if (this.process.hasEnded) throw new Error(`The app ${this.process.name} has ended.`);
  }

  async #connect(endpoint: Endpoint): Promise<BrowserContext> {
    const { context } = this.process;
    const browser = await connectTo(endpoint);
    // Playwright has them as they happened to answer.
    this.#initial = browser.pages().sort((a, b) => a.url().localeCompare(b.url()));
    browser.setDefaultTimeout(context.timeout);
    await watchPasswordFields(browser, (value) => context.secrets.noteValue(value));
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
        'The app has no DevTools connection open. If it is Chromium or Electron, launch it with the argument --remote-debugging-port=0, which opens a port that every user of this machine can reach.',
      );
    progress.log('waiting for the app to listen on its DevTools port');
    // Another browser may have taken the port first.
    return listensOn(pid, Number(port)) ? { port: Number(port) } : undefined;
  }
}
