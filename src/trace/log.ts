// The files of a trace that is being recorded: its events, in version 10 of Playwright's format, and its frames.
import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync, mkdirSync, type WriteStream } from 'node:fs';
import { extname, join } from 'node:path';
import { finished } from 'node:stream/promises';
import { allSecrets } from '../model/secrets/secrets.js';
import { type Entry, mergeArchives } from './archive.js';
import { maskValue } from './masking.js';

export type TraceEvent = { type: string } & Record<string, unknown>;

export class TraceLog {
  /** Where frames go. */
  readonly resources: string;
  /** The files that the archive gets beside its events. */
  readonly sources = new Set<string>();
  readonly #frames = new Set<string>();
  readonly #file: string;
  readonly #stream: WriteStream;
  #written: Promise<unknown> = Promise.resolve();
  #problem: unknown;
  /** In bytes: what has reached the file. */
  #length = 0;

  constructor(folder: string, name: string) {
    this.resources = join(folder, 'resources');
    this.#file = join(folder, `${name}.trace`);
    mkdirSync(this.resources, { recursive: true });
    this.#stream = createWriteStream(this.#file).on('error', (error) => this.fail(error));
  }

  /** The first problem is reported when the trace is saved, so that it fails no action. */
  fail(problem: unknown): void {
    this.#problem ??= problem;
  }

  /** The name by which an event refers to a frame. */
  refer(frame: string): string {
    this.#frames.add(frame);
    return `resources/${frame}`;
  }

  add(event: TraceEvent): void {
    this.addLater(undefined, () => [event]);
  }

  /** Events are made and written in the order of these calls, also those that wait for a frame. */
  addLater<T>(awaited: T, make: (value: Awaited<T>) => TraceEvent[]): void {
    const write = ([value]: [Awaited<T>, unknown]): void => {
      // A live viewer reads the file before it is masked as a whole.
      const events = make(value).map((event) =>
        allSecrets.isEmpty ? event : maskValue(event, (text) => allSecrets.mask(text)),
      );
      const lines = Buffer.from(events.map((event) => `${JSON.stringify(event)}\n`).join(''));
      if (this.#stream.writable)
        this.#stream.write(lines, () => {
          this.#length += lines.length;
        });
    };
    this.#written = Promise.all([awaited, this.#written])
      .then(write)
      .catch((error) => this.fail(error));
  }

  async close(): Promise<void> {
    await this.#written;
    await finished(this.#stream.end()).catch(() => {});
  }

  /** What has been added so far, together with the traces in the archives `others`. */
  async save(path: string, others: string[] = []): Promise<void> {
    await this.#written;
    if (this.#stream.writable) await new Promise((resolve) => this.#stream.write('', resolve));
    // Only whole lines, as more may be written meanwhile.
    const end = this.#length - 1;
    if (this.#problem) throw this.#problem;
    const entry = (name: string, file: string): Entry => ({ name, open: () => createReadStream(file) });
    const sourceName = (file: string): string => `src/${createHash('sha1').update(file).digest('hex')}${extname(file)}`;
    const entries = [
      { name: 'trace.trace', open: () => createReadStream(this.#file, { end }) },
      ...[...this.#frames].map((frame) => entry(`resources/${frame}`, join(this.resources, frame))),
      ...[...this.sources].filter(existsSync).map((file) => entry(sourceName(file), file)),
    ];
    await mergeArchives(path, entries, others, allSecrets.isEmpty ? undefined : allSecrets);
  }
}
