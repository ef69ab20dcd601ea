// The inspector of one desktop: what its page can do there.

import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pause } from '../base/clock.js';
import { poll } from '../base/poll.js';
import { App } from '../desktop/app.js';
import type { Backend } from '../desktop/backend.js';
import { hasDisplay } from '../desktop/headed-viewer.js';
import type { AppProcess } from '../desktop/process/app-process.js';
import type { Call } from '../engine/instrumentation.js';
import type { InputEvent } from '../model/input.js';
import { keyFor } from '../model/keys.js';
import { visiblePart } from '../model/placement.js';
import { Recorder } from '../recorder/recorder.js';
import { ASSERTION_LABELS, assertionFor } from './assertions.js';
import { listRows, matchesOf, pick, targetFrom } from './elements.js';
import type { Commands, State } from './messages.js';
import { InspectorServer } from './server.js';

/** In milliseconds, between two states at the least. */
const ANNOUNCE_INTERVAL = 16;

export interface InspectorOptions {
  /** Without one there is a test, and what is recorded is only shown. */
  recording?: { recorder: Recorder; spec(): string };
}

export class Inspector {
  /** Pauses the test before its next call. */
  isStepping = false;
  readonly #server: InspectorServer;
  #recorder: Recorder | undefined;
  #call = 'Pause';

  constructor(
    private readonly backend: Backend,
    private readonly processes: AppProcess[],
    private readonly options: InspectorOptions = {},
  ) {
    const client = backend.seat;
    const commands: Commands = {
      input: ({ events }) => this.#input(events),
      tree: async () => (client.windows.length > 0 ? listRows(this.#app()) : []),
      pick: async (where) => pick(this.#app(), where),
      match: async ({ locator }) =>
        (await matchesOf(targetFrom(this.#app(), locator))).map((node) => visiblePart(node) ?? null),
      assert: async ({ locator, label }) => {
        const recorder = this.#recorderOfApp();
        // The value to expect is the one after the last input.
        await recorder.add();
        await recorder.add(await assertionFor(targetFrom(this.#app(), locator), label));
      },
      record: async ({ on }) => this.#recorderOfApp()[on ? 'start' : 'stop'](),
      secret: async ({ on }) => this.#recorderOfApp().markSecret(on),
      run: async ({ how }) => {
        this.isStepping = how === 'step';
        if (how !== 'pause') await this.#recorder?.stop();
        await client.request('control', { person: how === 'pause' });
      },
    };
    this.#server = new InspectorServer({ commands, state: () => this.#state(), frame: () => client.capture() });
    this.#recorder = options.recording?.recorder.on('change', () => backend.ports.changes.notify());
    backend.ports.instrumentation.add({ onCallStart: (_, call) => this.#beforeCall(call) });
  }

  /** Prints its address, and opens that where there is a desktop. */
  async open(): Promise<this> {
    const url = await this.#server.listen(Number(process.env.HANDS_INSPECTOR_PORT ?? 0));
    console.error(`hands: the inspector is at ${url}`);
    void this.#keepAnnouncing();
    if (!hasDisplay() || process.env.BROWSER === 'none') return this;
    // Other users can read a command line, so the secret goes through a file.
    const file = join(this.backend.session.scratch, 'inspector.html');
    writeFileSync(file, `<meta http-equiv="refresh" content="0; url=${url}">`, { mode: 0o600 });
    spawn('xdg-open', [file], { stdio: 'ignore', detached: true })
      .on('error', () => {})
      .unref();
    return this;
  }

  async #keepAnnouncing(): Promise<void> {
    const { seat, ports } = this.backend;
    await poll(ports.changes, { interval: 1000 }, async () => {
      if (seat.failure) return true;
      this.#server.announce();
      await pause(ports.clock, ANNOUNCE_INTERVAL);
      return false;
    });
    this.#server.close();
  }

  async #beforeCall({ title, subject, site }: Call): Promise<void> {
    const [place] = site.stack;
    this.#call = [title, subject, place && `(${basename(place.file)}:${place.line})`].filter(Boolean).join(' ');
    if (this.isStepping) await this.backend.seat.request('control', { person: true });
    this.isStepping = false;
    this.backend.ports.changes.notify();
  }

  /** The one that has the keyboard. */
  #app(): App {
    const process = this.processes.find((each) => each.windows().some(({ active }) => active)) ?? this.processes.at(-1);
    if (!process) throw new Error('No app has been launched yet.');
    return new App(process);
  }

  #recorderOfApp(): Recorder {
    this.#recorder ??= new Recorder(App.targetOf(this.#app()).scope, this.backend.seat).on('change', () =>
      this.backend.ports.changes.notify(),
    );
    return this.#recorder;
  }

  async #input(given: InputEvent[]): Promise<void> {
    const events = given.map((event) => (event.type === 'key' ? { ...event, key: keyFor(event.key) } : event));
    await (this.#recorder?.feed(events) ?? this.backend.seat.forward(events));
  }

  #state(): State {
    const { seat, title = '', ports } = this.backend;
    const { windows, screen, takeover } = seat;
    const { recording } = this.options;
    return {
      title,
      assertions: ASSERTION_LABELS,
      hasTest: !recording,
      call: this.#call,
      screen,
      frame: ports.activity.paints,
      isPaused: takeover !== undefined,
      isRecording: this.#recorder?.isRecording ?? false,
      isSecret: this.#recorder?.transcript.isMarkedSecret ?? false,
      code: recording?.spec() ?? this.#recorder?.transcript.lines.join('\n') ?? '',
      boxes: windows.flatMap(({ surfaces }) => surfaces.map(({ geometry }) => geometry)),
    };
  }
}
