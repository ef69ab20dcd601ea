// The tree of a browser, or of a toolkit with threads of its own, lags behind its input and its picture. This waits for
// it. From outside that means waiting out a frame and reading everything again. A page of Chromium can say when it has
// got a click and when it has sent its changes, and then those alone are read.

import { napUntil, withTimeLimit } from '../../base/clock.js';
import type { InputReport, PageGuard } from '../../model/widget-probe.js';
import { ANSWER_TIME, type PageWatch, type WatchedPage } from '../pages/page-watch.js';
import type { PressQuestion, PressVerdict } from '../pages/watcher.js';
import type { Accessible } from './accessible.js';
import type { ProcessFacts } from './app-link.js';
import { waitUntilIdle } from './pages.js';
import type { Toolkit } from './toolkits/toolkit.js';

/** A listener of the page's own may keep a press from the guard. After this many milliseconds the page is asked. */
const PRESS_TIME = 500;

/** The browser's own threads mostly take less to pass on what a page has sent. In milliseconds. */
const PASSING_TIME = 1;

const REPORTS: Record<PressVerdict, InputReport> = {
  reaches: {},
  unseen: {},
  covered: { obstacle: 'another element has come under the pointer', isCovered: true },
  changed: { obstacle: 'element changed as the pointer reached it' },
};

interface LaggingApp {
  readonly process: ProcessFacts;
  readonly toolkit: Toolkit;
  readonly toolkits: Toolkit[];
  readonly frames: Map<number, Accessible>;
  forgetAll(): void;
}

export class TreeLag {
  /** Undefined unless the app is Chromium, and has a DevTools pipe. */
  watch: PageWatch | undefined;
  /** What the app has had since its tree last caught up. */
  #cause: 'input' | 'repaint' | undefined = 'input';
  /** The last wait has only been for what the pages had done by then, and not for work that they had put off. */
  #wasBrief = false;
  #isClicking = false;
  /** The last wait, which a second read at the same time has to wait for too. */
  #wait: Promise<void> = Promise.resolve();

  constructor(private readonly app: LaggingApp) {}

  /** All that has changed in the tree is announced or repainted, or the cache is emptied before the next read. */
  get isFollowed(): boolean {
    return this.watch !== undefined && this.#cause !== 'input';
  }

  noteInput(): void {
    if (!this.#isClicking) this.#cause = 'input';
  }

  noteRepaint(): void {
    this.#cause ??= 'repaint';
  }

  /** Resolves once the tree shows what the app's input and repaints so far have done. */
  catchUp({ mayBeBrief = false } = {}): Promise<void> {
    if (!this.app.toolkits.some(({ catchUp }) => catchUp)) return Promise.resolve();
    const cause = this.#cause;
    const isDue = cause === 'input' || (this.#wasBrief && !mayBeBrief);
    if (!cause && !isDue) return this.#wait;
    this.#cause = undefined;
    return this.#waitAfterLast(async () => {
      if (isDue || !this.watch || (await this.watch.hasChanged())) await this.#waitOut();
    });
  }

  /** Undefined unless the element is surely at that point, and its page has not changed since the tree was read. */
  async guardPress(question: PressQuestion): Promise<PageGuard | undefined> {
    const page = this.isFollowed ? await this.watch?.guardPress(question) : undefined;
    return page && this.#guard(page);
  }

  #guard(page: WatchedPage): PageGuard {
    this.#isClicking = true;
    // A page that has gone may have gone because of the press.
    const orUnseen = (verdict: Promise<PressVerdict>): Promise<PressVerdict> => verdict.catch(() => 'unseen');
    const pressed = orUnseen(page.call('press'));
    const released = page.call('release').then(
      () => true,
      () => false,
    );
    const mayReactLate = page.hasHoverListeners().catch(() => true);
    const react = async (): Promise<unknown> => (await mayReactLate) && page.call('twoFrames').catch(() => {});
    let verdict: PressVerdict | undefined;
    return {
      waitForHover: async () => void (await withTimeLimit(PRESS_TIME, react())),
      async readPress() {
        verdict ??= (await withTimeLimit(PRESS_TIME, pressed)) ?? (await orUnseen(page.call('disarm')));
        return REPORTS[verdict];
      },
      readRelease: async () => ({}),
      disarm: async () => {
        this.#isClicking = false;
        if (verdict === 'reaches') return void this.#waitAfterLast(() => this.#follow(page, released)).catch(() => {});
        this.#cause = 'input';
        // The release of a press that was dropped has to be dropped too.
        if (verdict) await withTimeLimit(PRESS_TIME, released);
        await withTimeLimit(PRESS_TIME, orUnseen(page.call('disarm')));
      },
    };
  }

  #waitAfterLast(wait: () => Promise<void>): Promise<void> {
    // The waits from outside do not depend on each other.
    const next = this.watch ? this.#wait.then(wait) : wait();
    this.#wait = next.catch(() => {});
    return next;
  }

  async #follow(page: WatchedPage, released: Promise<boolean>): Promise<void> {
    const { process, toolkit, frames } = this.app;
    this.#wasBrief = true;
    // A press that opens a dialog or a list is never released in the page.
    const isHandled = await withTimeLimit(ANSWER_TIME, released);
    if (isHandled) await toolkit.requestChanges?.([...frames.values()]);
    else page.call('disarm').catch(() => {});
    if (!isHandled || !(await this.watch?.nextFrame())) return this.#waitOut();
    if (!napUntil(PASSING_TIME, () => !process.isBusyItself())) await waitUntilIdle(process);
  }

  async #waitOut(): Promise<void> {
    const { app } = this;
    this.#wasBrief = false;
    await this.watch?.mark();
    await Promise.all(app.toolkits.map(({ catchUp }) => catchUp?.(app.process, [...app.frames.values()])));
    if (this.watch) app.forgetAll();
  }
}
