// Records what a person does in the apps of a desktop. While it does, their input comes through here.
import { EventEmitter } from 'node:events';
import { messageOf } from '../base/errors.js';
import { HomeFiles } from '../codegen/home-files.js';
import { clipboardOutcome } from '../codegen/outcomes.js';
import type { AppView } from '../codegen/view.js';
import type { Backend } from '../desktop/backend.js';
import type { InputEvent } from '../model/input.js';
import { editingCommandOf, type Gesture, Gestures } from './gestures.js';
import type { ImageKeeper } from './naming.js';
import type { RecordedApps } from './recorded-apps.js';
import { SnapshotPrefetcher } from './snapshot-prefetcher.js';
import { Transcript } from './transcript.js';

/** Emits `change` when its steps may have changed. */
export class Recorder extends EventEmitter<{ change: [] }> {
  readonly transcript: Transcript;
  readonly files: HomeFiles | undefined;
  #running: { prefetcher: SnapshotPrefetcher; gestures: Gestures } | undefined;
  /** Finding a locator may take OCR, so lines are written behind the input. */
  #writing: Promise<void> = Promise.resolve();
  /** The text that the steps so far leave on the clipboard. Any other has come from the person's own. */
  #copied: Promise<string | undefined> = Promise.resolve(undefined);

  constructor(
    private readonly backend: Backend,
    private readonly apps: RecordedApps,
    keepImage?: ImageKeeper,
  ) {
    super();
    const { home, settings } = backend.session;
    this.files = settings.useRealHome ? undefined : new HomeFiles(home);
    this.transcript = new Transcript(apps, keepImage);
  }

  get isRecording(): boolean {
    return this.#running !== undefined;
  }

  async start(): Promise<void> {
    if (this.#running) return;
    const { scope } = this.apps;
    const client = this.backend.seat;
    const prefetcher = new SnapshotPrefetcher(scope, client).on('view', (view) => this.#see(view));
    this.transcript.steps.start();
    this.files?.takeChanges();
    this.#running = { prefetcher, gestures: new Gestures(scope, client, prefetcher, (gesture) => this.#add(gesture)) };
    client.on('person', this.feed).on('copied', this.#noteCopy);
    await Promise.all([client.request('watch', { divert: true }), client.request('control', { person: true })]);
  }

  readonly feed = (events: InputEvent[]): Promise<unknown> | undefined => this.#running?.gestures.feed(events);

  /** Makes a change after all that the person has done so far. */
  async edit<T>(change: (transcript: Transcript) => T): Promise<T> {
    await this.feed([]);
    const view = await this.#running?.prefetcher.current({ anew: true });
    if (view) this.#see(view);
    const result = this.#writing.then(() => change(this.transcript));
    await this.#write(() => result.catch(() => {}));
    return result;
  }

  async stop(): Promise<void> {
    const client = this.backend.seat;
    // Its reply comes after the last input that was diverted.
    await client.request('watch', { divert: false }).catch(() => {});
    await this.edit(() => {});
    client.off('person', this.feed).off('copied', this.#noteCopy);
    this.#running?.prefetcher.stop();
    this.#running = undefined;
    this.emit('change');
  }

  #see(view: AppView): void {
    // What a press has done belongs to the click that is still to come.
    if (this.#running?.gestures.isPressing) return;
    const files = this.files?.takeChanges();
    void this.#write(() => this.transcript.steps.see(view, files));
  }

  #readClipboard(): Promise<string | undefined> {
    return clipboardOutcome(this.backend.ports)
      .read()
      .catch(() => undefined);
  }

  readonly #noteCopy = (): void => {
    this.#copied = this.#readClipboard();
  };

  #add(gesture: Gesture): void {
    const known = this.#copied;
    const pasted = editingCommandOf(gesture) === 'paste' ? this.#readClipboard() : undefined;
    this.#copied = pasted ?? known;
    void this.#write(async () =>
      this.transcript.add(gesture, pasted && (await pasted) !== (await known) ? await pasted : undefined),
    );
  }

  #write(body: () => unknown): Promise<void> {
    this.#writing = this.#writing
      .then(body)
      .catch((error) => this.transcript.noteLostInput(messageOf(error)))
      .then(() => void this.emit('change'));
    return this.#writing;
  }
}
