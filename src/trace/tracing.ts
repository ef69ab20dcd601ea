import { mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { describeProblem } from '../base/errors.js';
import { validateOptions } from '../base/validate.js';
import type { Backend } from '../desktop/backend.js';
import type { Tracing, TracingOptions } from '../desktop/tracing.js';
import type { PageTraces } from './page-traces.js';
import { TraceRecorder } from './recorder.js';

export class DesktopTracing implements Tracing {
  #recording: Promise<{ recorder: TraceRecorder; folder: string }> | undefined;
  readonly #backend: Backend;
  readonly #pages: PageTraces;

  constructor(backend: Backend, pages: PageTraces) {
    this.#backend = backend;
    this.#pages = pages;
  }

  async start(options: TracingOptions = {}): Promise<void> {
    validateOptions('tracing.start', options, ['title', 'screenshots', 'snapshots', 'sources']);
    const { title, screenshots = true, snapshots = true, sources = true } = options;
    const backend = this.#backend;
    backend.session.check();
    if (this.#recording) throw new Error('tracing.start: tracing has already been started.');
    this.#recording = mkdtemp(join(backend.session.scratch, 'trace-')).then(async (folder) => {
      await this.#pages.start(folder, { title, screenshots, snapshots, sources });
      const settings = { folder, name: 'call', title, screenshots, snapshots, sources, now: () => performance.now() };
      return { folder, recorder: new TraceRecorder(backend, settings) };
    });
    await this.#recording.catch((error) => {
      this.#recording = undefined;
      throw new Error(`tracing.start: ${describeProblem(error)}`);
    });
  }

  async stop(options: { path?: string } = {}): Promise<void> {
    validateOptions('tracing.stop', options, ['path']);
    if (!this.#recording)
      throw new Error('tracing.stop: tracing has not been started, or its desktop has been closed.');
    const recording = this.#recording;
    const { recorder, folder } = await recording;
    await recorder.stop();
    const parts = await this.#pages.parts({ goesOn: false });
    try {
      if (options.path) await recorder.log.save(options.path, parts);
    } catch (error) {
      // It is kept, so that it can be saved elsewhere.
      throw new Error(`tracing.stop: the trace was not saved to ${options.path}: ${describeProblem(error)}`);
    }
    this.#recording = undefined;
    this.#pages.forget();
    await rm(folder, { recursive: true, force: true });
  }

  async save(path: string): Promise<void> {
    if (!this.#recording) throw new Error('No trace is being recorded.');
    await (await this.#recording).recorder.save(path, await this.#pages.parts({ goesOn: true })).catch((error) => {
      throw new Error(`The trace was not saved to ${path}: ${describeProblem(error)}`);
    });
  }

  async discard(): Promise<void> {
    if (this.#recording) await this.stop().catch(() => {});
  }
}
