// Playwright's own traces of pages, in parts, for a trace that the runner does not record.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { TracingOptions } from '../desktop/tracing.js';
import type { BrowserContext, PageTracer } from '../sources/pages/connection.js';

export class PageTraces implements PageTracer {
  readonly #connected = new Set<BrowserContext>();
  readonly #traced = new Set<BrowserContext>();
  #recording: { folder: string; options: TracingOptions; parts: string[] } | undefined;

  async start(folder: string, options: TracingOptions): Promise<void> {
    this.#recording = { folder, options, parts: [] };
    await Promise.all([...this.#connected].map((browser) => this.adopt(browser)));
  }

  async adopt(browser: BrowserContext): Promise<void> {
    this.#connected.add(browser);
    // It is refused while the runner or the user traces those pages.
    if (this.#recording)
      await browser.tracing.start(this.#recording.options).then(
        () => this.#traced.add(browser),
        () => {},
      );
  }

  async release(browser: BrowserContext): Promise<void> {
    this.#connected.delete(browser);
    await this.#cut(browser, false);
  }

  /** The archives of all that has been recorded. */
  async parts({ goesOn }: { goesOn: boolean }): Promise<string[]> {
    await Promise.all([...this.#traced].map((browser) => this.#cut(browser, goesOn)));
    return this.#recording?.parts ?? [];
  }

  forget(): void {
    this.#recording = undefined;
  }

  async #cut(browser: BrowserContext, goesOn: boolean): Promise<void> {
    if (!this.#recording || !this.#traced.delete(browser)) return;
    const { folder, parts } = this.#recording;
    const path = join(folder, `${randomUUID()}.zip`);
    try {
      await browser.tracing.stop({ path });
      parts.push(path);
      if (goesOn) await this.adopt(browser);
    } catch {
      // The app has ended, and its pages' part with it.
    }
  }
}
