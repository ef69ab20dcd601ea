// Asks the pages of Chromium when they have changed, and has them verify a press, over sessions of hands' own.

import { withTimeLimit } from '../../base/clock.js';
import type { DevToolsPipe } from './pipe.js';
import { createWatcher, type PressQuestion, type Watcher } from './watcher.js';

/** A page that takes longer is busy, or shows a dialog. In milliseconds. */
export const ANSWER_TIME = 100;

/** A page's tree and its picture can hardly change unless one of these does. */
const SIGNS_OF_WORK = /^(LayoutCount|RecalcStyleCount|ScriptDuration)$/;

/** These are drawn within a page by other processes, which the page knows nothing of. */
const EMBEDDED_TARGETS = /^(iframe|webview)$/;

const HOVER_EVENTS = /^(mouse|pointer)(over|enter|move)$/;

type Answer<Method extends keyof Watcher> = Awaited<ReturnType<Watcher[Method]>>;

export class WatchedPage {
  #context: Promise<number> | undefined;
  #work: string | undefined;

  constructor(
    private readonly pipe: DevToolsPipe,
    private readonly targetId: string,
    private readonly session: Promise<string>,
  ) {}

  /** Rejects if the page has gone or has been replaced. The next call then finds the new one. */
  async call<Method extends keyof Watcher>(
    method: Method,
    ...args: Parameters<Watcher[Method]>
  ): Promise<Answer<Method>> {
    this.#context ??= this.#install();
    const context = this.#context;
    try {
      return await this.#evaluate<Answer<Method>>(`handsWatcher.${method}(...${JSON.stringify(args)})`, await context);
    } catch (error) {
      if (this.#context === context) this.#context = undefined;
      throw error;
    }
  }

  async mark(method: 'mark' | 'nextFrame'): Promise<void> {
    this.#work = undefined;
    await this.call(method);
    this.#work = await this.#readWork();
  }

  async hasChanged(): Promise<boolean> {
    const [hasChanged, work] = await Promise.all([this.call('hasChanged'), this.#readWork()]);
    return hasChanged || work !== this.#work;
  }

  /** For the element that it guards. A script may react to the pointer a moment late, whereas a style does so at once. */
  async hasHoverListeners(): Promise<boolean> {
    type Remote = { objectId?: string };
    const objectGroup = 'hands';
    const params = { expression: 'handsWatcher.guardedPath()', contextId: await this.#context, objectGroup };
    const { result: path } = await this.#request<{ result: Remote }>('Runtime.evaluate', params);
    const { result: members } = await this.#request<{ result: { value?: Remote }[] }>('Runtime.getProperties', {
      objectId: path.objectId,
      ownProperties: true,
    });
    // Without `pierce` it gives only the listeners of the isolated world.
    const listenersOf = (objectId: string): Promise<{ listeners: { type: string }[] }> =>
      this.#request('DOMDebugger.getEventListeners', { objectId, pierce: true });
    const answers = await Promise.all(members.flatMap(({ value }) => value?.objectId ?? []).map(listenersOf));
    this.#request('Runtime.releaseObjectGroup', { objectGroup }).catch(() => {});
    return answers.some(({ listeners }) => listeners.some(({ type }) => HOVER_EVENTS.test(type)));
  }

  async #readWork(): Promise<string> {
    const { metrics } = await this.#request<{ metrics: { name: string }[] }>('Performance.getMetrics');
    return JSON.stringify(metrics.filter(({ name }) => SIGNS_OF_WORK.test(name)));
  }

  async #install(): Promise<number> {
    // The main frame has the id of its target.
    const world = { frameId: this.targetId, worldName: 'hands' };
    const [{ executionContextId }] = await Promise.all([
      this.#request<{ executionContextId: number }>('Page.createIsolatedWorld', world),
      this.#request('Performance.enable'),
    ]);
    await this.#evaluate(`void (globalThis.handsWatcher ??= (${createWatcher})())`, executionContextId);
    return executionContextId;
  }

  async #evaluate<T>(expression: string, contextId: number): Promise<T> {
    const params = { expression, contextId, awaitPromise: true, returnByValue: true, silent: true };
    type Reply = { result: { value: T }; exceptionDetails?: { text: string } };
    const { result, exceptionDetails } = await this.#request<Reply>('Runtime.evaluate', params);
    if (exceptionDetails) throw new Error(exceptionDetails.text);
    return result.value;
  }

  async #request<Result>(method: string, params?: object): Promise<Result> {
    return this.pipe.request(method, params, await this.session);
  }
}

/** No method rejects, or waits long. Each has an answer for pages that cannot tell, after which they are waited out. */
export class PageWatch {
  /** The sessions within it are not announced to Playwright, which would take them for its own. */
  #browser: Promise<string> | undefined;
  #pages = new Map<string, WatchedPage>();
  /** Questions that have had no answer in time, and still have none. */
  #overdue = 0;

  constructor(private readonly pipe: DevToolsPipe) {}

  /** Sets the moment that `hasChanged` counts from. Resolves to whether all the pages have answered. */
  async mark(): Promise<boolean> {
    return (await this.#askAll((page) => page.mark('mark'))) !== undefined;
  }

  /** As `mark`, once each page has made a frame. */
  async nextFrame(): Promise<boolean> {
    return (await this.#askAll((page) => page.mark('nextFrame'))) !== undefined;
  }

  async hasChanged(): Promise<boolean> {
    return (await this.#askAll((page) => page.hasChanged()))?.includes(true) ?? true;
  }

  /** Resolves to the page that guards the next press, if just one has that element. */
  async guardPress(question: PressQuestion): Promise<WatchedPage | undefined> {
    const asked: WatchedPage[] = [];
    const answers = await this.#askAll((page) => {
      asked.push(page);
      return page.call('guardPress', question);
    });
    const [only, other] = asked.filter((_, index) => answers?.[index]);
    if (only && !other) return only;
    for (const page of asked) page.call('disarm').catch(() => {});
    return undefined;
  }

  async #askAll<T>(ask: (page: WatchedPage) => Promise<T>): Promise<T[] | undefined> {
    if (this.#overdue > 0) return undefined;
    let isLate = false;
    const askEach = async (): Promise<T[] | undefined> => {
      const pages = await this.#listPages();
      return pages && !isLate ? Promise.all(pages.map(ask)) : undefined;
    };
    const asking = askEach().then(
      (answers) => ({ answers }),
      () => ({ answers: undefined }),
    );
    const outcome = await withTimeLimit(ANSWER_TIME, asking);
    if (outcome) return outcome.answers;
    isLate = true;
    this.#overdue++;
    void asking.then(() => this.#overdue--);
    return undefined;
  }

  /** Undefined if something else shows a part of a page. */
  async #listPages(): Promise<WatchedPage[] | undefined> {
    const { pipe } = this;
    type Attached = { sessionId: string };
    this.#browser ??= pipe.request<Attached>('Target.attachToBrowserTarget').then(({ sessionId }) => sessionId);
    const browser = await this.#browser;
    type Targets = { targetInfos: { targetId: string; type: string }[] };
    const { targetInfos } = await pipe.request<Targets>('Target.getTargets', {}, browser);
    if (targetInfos.some(({ type }) => EMBEDDED_TARGETS.test(type))) return undefined;
    const attach = async (targetId: string): Promise<string> =>
      (await pipe.request<Attached>('Target.attachToTarget', { targetId, flatten: true }, browser)).sessionId;
    const ids = targetInfos.flatMap(({ type, targetId }) => (type === 'page' ? targetId : []));
    this.#pages = new Map(ids.map((id) => [id, this.#pages.get(id) ?? new WatchedPage(pipe, id, attach(id))]));
    return [...this.#pages.values()];
  }
}
