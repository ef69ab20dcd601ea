// The inspector of one desktop: what its page can do there.

import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { App } from '../desktop/app.js';
import { hasDisplay } from '../desktop/headed-viewer.js';
import type { AppProcess } from '../desktop/process/app-process.js';
import type { Context } from '../engine/context.js';
import type { Call } from '../engine/instrumentation.js';
import { keyFor } from '../model/keys.js';
import { visiblePart } from '../model/placement.js';
import { Recorder } from '../recorder/recorder.js';
import type { InputEvent } from '../seat/protocol.js';
import { assertionFor, listRows, matchesOf, pick } from './elements.js';
import { parseLocator } from './locator-syntax.js';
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
    private readonly context: Context,
    private readonly processes: AppProcess[],
    private readonly options: InspectorOptions = {},
  ) {
    const { client } = context.seat;
    const commands: Commands = {
      input: ({ events }) => this.#input(events),
      tree: async () => (client.windows.length > 0 ? listRows(this.#app()) : []),
      pick: async (where) => pick(this.#app(), where),
      match: async ({ locator }) =>
        (await matchesOf(parseLocator(locator, this.#app()))).map((node) => visiblePart(node) ?? null),
      assert: async ({ locator, kind }) => {
        const recorder = this.#recorderOfApp();
        // The value to expect is the one after the last input.
        await recorder.add();
        await recorder.add(await assertionFor(this.#app(), locator, kind));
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
    this.#recorder = options.recording?.recorder.on('change', () => context.changes.notify());
    context.beforeCall = (call) => this.#beforeCall(call);
  }

  /** Prints its address, and opens that where there is a desktop. */
  async open(): Promise<this> {
    const url = await this.#server.listen(Number(process.env.HANDS_INSPECTOR_PORT ?? 0));
    console.error(`hands: the inspector is at ${url}`);
    void this.#keepAnnouncing();
    if (!hasDisplay() || process.env.BROWSER === 'none') return this;
    // Other users can read a command line, so the secret goes through a file.
    const file = join(this.context.seat.scratch, 'inspector.html');
    writeFileSync(file, `<meta http-equiv="refresh" content="0; url=${url}">`, { mode: 0o600 });
    spawn('xdg-open', [file], { stdio: 'ignore', detached: true })
      .on('error', () => {})
      .unref();
    return this;
  }

  async #keepAnnouncing(): Promise<void> {
    const { changes, seat } = this.context;
    while (!seat.client.failure) {
      const version = changes.version;
      this.#server.announce();
      await sleep(ANNOUNCE_INTERVAL);
      await changes.after(version, 1000);
    }
    this.#server.close();
  }

  async #beforeCall({ title, subject, site }: Call): Promise<void> {
    const [place] = site.stack;
    this.#call = [title, subject, place && `(${basename(place.file)}:${place.line})`].filter(Boolean).join(' ');
    if (this.isStepping) await this.context.seat.client.request('control', { person: true });
    this.isStepping = false;
    this.context.changes.notify();
  }

  /** The one that has the keyboard. */
  #app(): App {
    const process = this.processes.find((each) => each.windows().some(({ active }) => active)) ?? this.processes.at(-1);
    if (!process) throw new Error('No app has been launched yet.');
    return new App(process);
  }

  #recorderOfApp(): Recorder {
    this.#recorder ??= new Recorder(App.targetOf(this.#app()).scope).on('change', () => this.context.changes.notify());
    return this.#recorder;
  }

  async #input(given: InputEvent[]): Promise<void> {
    const events = given.map((event) => (event.type === 'key' ? { ...event, key: keyFor(event.key) } : event));
    await (this.#recorder?.feed(events) ?? this.context.seat.client.request('person', { events }));
  }

  #state(): State {
    const { seat, host, activity } = this.context;
    const { windows, screen, hasPerson } = seat.client;
    const { recording } = this.options;
    return {
      title: host.title ?? '',
      hasTest: !recording,
      call: this.#call,
      screen,
      frame: activity.paints,
      isPaused: hasPerson,
      isRecording: this.#recorder?.isRecording ?? false,
      isSecret: this.#recorder?.transcript.isMarkedSecret ?? false,
      code: recording?.spec() ?? this.#recorder?.transcript.lines.join('\n') ?? '',
      boxes: windows.flatMap(({ surfaces }) => surfaces.map(({ geometry }) => geometry)),
    };
  }
}
