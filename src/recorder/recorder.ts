// Records what a person does in one app. While it does, their input comes through here.
import { EventEmitter } from 'node:events';
import { messageOf } from '../base/errors.js';
import { commentStatement } from '../codegen/statements.js';
import type { Scope } from '../engine/target.js';
import type { Code } from '../model/code.js';
import type { InputEvent } from '../model/input.js';
import type { SeatClient } from '../seat/client.js';
import { Gestures } from './gestures.js';
import type { ImageKeeper } from './naming.js';
import { SnapshotPrefetcher } from './snapshot-prefetcher.js';
import { Transcript } from './transcript.js';

/** Emits `change` when its lines may have changed. */
export class Recorder extends EventEmitter<{ change: [] }> {
  readonly transcript: Transcript;
  #running: { prefetcher: SnapshotPrefetcher; gestures: Gestures } | undefined;
  /** Finding a locator may take OCR, so lines are written behind the input. */
  #writing: Promise<void> = Promise.resolve();

  constructor(
    readonly scope: Scope,
    private readonly seat: SeatClient,
    keepImage?: ImageKeeper,
  ) {
    super();
    this.transcript = new Transcript(scope, keepImage);
  }

  get isRecording(): boolean {
    return this.#running !== undefined;
  }

  async start(): Promise<void> {
    if (this.#running) return;
    const { scope, transcript } = this;
    const client = this.seat;
    const prefetcher = new SnapshotPrefetcher(scope, client).on('view', (view) =>
      this.#write(() => transcript.see(view)),
    );
    this.#running = {
      prefetcher,
      gestures: new Gestures(scope, client, prefetcher, (gesture) => this.#write(() => transcript.add(gesture))),
    };
    client.on('person', this.feed);
    await Promise.all([client.request('watch', { divert: true }), client.request('control', { person: true })]);
  }

  readonly feed = (events: InputEvent[]): Promise<unknown> | undefined => this.#running?.gestures.feed(events);

  /** After all that the person has done so far. */
  async add(line?: Code): Promise<void> {
    await this.feed([]);
    const view = await this.#running?.prefetcher.current({ anew: true });
    await this.#write(() => {
      if (view) this.transcript.see(view);
      if (line) this.transcript.write(line);
    });
  }

  /** After all that the person has done so far. */
  async markSecret(isOn: boolean): Promise<void> {
    await this.feed([]);
    await this.#write(() => this.transcript.markSecret(isOn));
  }

  async stop(): Promise<void> {
    const client = this.seat;
    // Its reply comes after the last input that was diverted.
    await client.request('watch', { divert: false }).catch(() => {});
    await this.add();
    client.off('person', this.feed);
    this.#running?.prefetcher.stop();
    this.#running = undefined;
    this.emit('change');
  }

  #write(body: () => unknown): Promise<void> {
    const note = (error: unknown): void =>
      this.transcript.write(commentStatement(`Some input is missing here: ${messageOf(error)}`));
    this.#writing = this.#writing
      .then(body)
      .catch(note)
      .then(() => void this.emit('change'));
    return this.#writing;
  }
}
