// The inspector of one desktop: what its page can do there.

import { basename } from 'node:path';
import { readIfPossible } from '../base/files.js';
import { becomesTrue, poll } from '../base/poll.js';
import { Progress } from '../base/progress.js';
import type { Step } from '../codegen/script.js';
import { frameOf, originOf, printBody } from '../codegen/spec.js';
import { variableOf } from '../debugging/app-variables.js';
import type { Backend } from '../desktop/backend.js';
import type { AppProcess } from '../desktop/process/app-process.js';
import { waitOutTakeover } from '../engine/takeover.js';
import { type Debugger, describeCall, TestFollower } from '../engine/test-follower.js';
import type { Code } from '../model/code.js';
import type { InputEvent } from '../model/input.js';
import { keyFor } from '../model/keys.js';
import { RecordedApps } from '../recorder/recorded-apps.js';
import { Recorder } from '../recorder/recorder.js';
import { ASSERTION_LABELS, assertionFor, OUTCOME_LABELS, outcomeAssertionFor } from './assertions.js';
import { Elements } from './elements.js';
import type { CodeBlock, Commands, State, TestState } from './messages.js';
import { InspectorServer, type InspectorSource } from './server.js';

/** In milliseconds, between two states at the least. */
const ANNOUNCE_INTERVAL = 16;

/** What `hands codegen` and `hands inspect` make. Without one there is a test, and what is recorded is only shown. */
export interface Recording {
  recorder: Recorder;
  apps: RecordedApps;
  launchStep: Step;
  title: string;
  /** The desktop's. */
  options: object;
  output?: string;
}

export class Inspector implements Debugger {
  readonly follower = new TestFollower((progress) => this.pause(progress));
  readonly #apps: RecordedApps;
  readonly #elements: Elements;
  readonly #recorder: Recorder;
  readonly #source: InspectorSource;
  #server: InspectorServer | undefined;
  #ending: State['ending'];
  /** Printing it for each repaint would be too slow. */
  #code: CodeBlock[] | undefined;

  constructor(
    private readonly backend: Backend,
    processes: readonly AppProcess[],
    private readonly recording?: Recording,
  ) {
    const { ports, seat } = backend;
    const knownAs = (app: AppProcess): string | undefined => variableOf(app, this.follower.test?.location.file);
    this.#apps = recording?.apps ?? new RecordedApps(ports, processes, knownAs);
    this.#elements = new Elements(backend, this.#apps);
    this.#recorder = recording?.recorder ?? new Recorder(backend, this.#apps);
    this.#recorder.on('change', () => {
      this.#code = undefined;
      ports.changes.notify();
    });
    this.follower.on('change', () => this.#server?.announce());
    ports.instrumentation.add(this.follower);
    this.#source = { commands: this.#commands(), state: () => this.#state(), frame: () => seat.capture() };
  }

  async open(): Promise<this> {
    this.#server = await InspectorServer.show(this.#source, this.backend.session.scratch);
    void this.#keepAnnouncing();
    return this;
  }

  async pause(progress = new Progress(0)): Promise<void> {
    await InspectorServer.show(this.#source, this.backend.session.scratch);
    await this.backend.seat.request('control', { person: true });
    await waitOutTakeover(this.backend.ports, progress);
  }

  /** Tells the page that nothing more will come. */
  async finish(text: string): Promise<void> {
    this.#ending = { text, isFinal: true };
    await this.#server?.close();
  }

  #commands(): Commands {
    const [elements, recorder, apps] = [this.#elements, this.#recorder, this.#apps];
    const addAssertion = async (app: AppProcess, write: (timeout?: number) => Promise<Code>): Promise<void> => {
      // The value to expect is the one after the last input.
      const statement = await write(await recorder.edit(({ steps }) => steps.timeout));
      await recorder.edit(({ steps }) =>
        steps.write(...apps.declare(app), { kind: 'assertion', statements: [statement] }),
      );
    };
    return {
      input: ({ events }) => this.#input(events),
      tree: () => elements.listRows(),
      pick: (where) => elements.pick(where),
      match: async ({ locator }) => elements.match(elements.targetFrom(locator)),
      target: async () => {
        const { query, scope } = this.follower.call ?? {};
        const app = apps.ownerOf(scope?.windows()[0]?.id ?? 0);
        return app && query ? elements.match({ scope: app, query }) : { boxes: [] };
      },
      source: async () => readIfPossible(this.#testState().location?.file ?? '') ?? '',
      assert: async ({ locator, label }) => {
        const target = elements.targetFrom(locator);
        await addAssertion(target.scope, (timeout) =>
          assertionFor(apps.variableOf(target.scope), target, label, timeout),
        );
      },
      assertOutcome: async (args) => {
        const app = elements.activeApp();
        await addAssertion(app, (timeout) => outcomeAssertionFor(app, apps.variableOf(app), args, timeout));
      },
      accept: ({ step }) => recorder.edit(({ steps }) => steps.acceptProposal(step)),
      drop: ({ step }) => recorder.edit(({ steps }) => steps.drop(step)),
      record: ({ on }) => recorder[on ? 'start' : 'stop'](),
      secret: ({ on }) => recorder.edit((transcript) => transcript.markSecret(on)),
      run: async ({ how }) => {
        this.follower.pauseAt = how === 'step' ? 'next' : undefined;
        // `hands codegen` stops its recorder itself, once it has the seat back.
        if (how !== 'pause') await (this.recording ? recorder.edit(() => {}) : recorder.stop());
        await this.backend.seat.request('control', { person: how === 'pause' });
      },
    };
  }

  async #keepAnnouncing(): Promise<void> {
    const { seat, ports } = this.backend;
    await poll(ports.changes, { interval: 1000 }, async () => {
      this.#server?.announce();
      // The process may end right after its desktop, so that has to be told at once.
      return becomesTrue(ports.changes, ANNOUNCE_INTERVAL, () => seat.failure !== undefined);
    });
    this.#ending ??= { text: 'The desktop has closed.', isFinal: false };
    this.#server?.announce();
  }

  async #input(given: InputEvent[]): Promise<void> {
    const events = given.map((event) => (event.type === 'key' ? { ...event, key: keyFor(event.key) } : event));
    await (this.#recorder.feed(events) ?? this.backend.seat.forward(events));
  }

  #printCode(): CodeBlock[] {
    const { recording } = this;
    const origin = originOf(this.backend);
    const steps = this.#recorder.transcript.steps.all;
    const all = recording ? [recording.launchStep, ...steps] : steps;
    const body = printBody(all, origin);
    // Printed after the steps, so that the apps have the same names in them.
    const proposals = printBody(
      [...all, ...steps.map(({ proposal }): Step => ({ kind: 'assertion', statements: [proposal ?? []].flat() }))],
      origin,
    ).lines.slice(all.length);
    const indent = recording ? '  ' : '';
    const blocks = body.lines.map((lines, index): CodeBlock => {
      const at = index - (all.length - steps.length);
      return {
        text: lines.map((line) => indent + line).join('\n'),
        step: steps[at]?.number,
        proposal: proposals[at]?.[0],
      };
    });
    if (!recording) return blocks;
    const { before, after } = frameOf(body, recording.title, recording.options);
    return [{ text: before.join('\n') }, ...blocks, { text: after.join('\n') }];
  }

  #testState(): TestState {
    const { call, callCount, failure, failedAt, test } = this.follower;
    const { secrets } = this.backend.ports;
    const place = failedAt ?? call?.location ?? test?.location;
    return {
      call: secrets.mask(call ? describeCall(call) : ''),
      callId: callCount,
      location: place && { file: place.file, name: basename(place.file), line: place.line },
      log: call?.progress.callLog.map((line) => secrets.mask(line)) ?? [],
      failure,
    };
  }

  #state(): State {
    const { seat, title = '', ports } = this.backend;
    const { windows, screen, takeover } = seat;
    const recorder = this.#recorder;
    this.#code ??= this.#printCode();
    return {
      title: this.follower.test?.title ?? title,
      assertions: ASSERTION_LABELS,
      outcomes: OUTCOME_LABELS,
      apps: this.#apps.withWindows.map((app) => this.#apps.nameOf(app)),
      files: recorder.files?.written ?? [],
      test: this.recording ? undefined : this.#testState(),
      output: this.recording?.output,
      screen,
      frame: ports.activity.paints,
      isPaused: takeover !== undefined,
      isRecording: recorder.isRecording,
      isSecret: recorder.transcript.isMarkedSecret,
      code: this.#code,
      boxes: windows.flatMap(({ surfaces }) => surfaces.map(({ geometry }) => geometry)),
      ending: this.#ending,
    };
  }
}
