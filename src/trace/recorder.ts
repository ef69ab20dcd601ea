// Turns what happens on a desktop into the events of a trace.

import type { Progress } from '../base/progress.js';
import type { Backend } from '../desktop/backend.js';
import type { Call, Observer, TreeRead } from '../engine/instrumentation.js';
import type { Point } from '../model/geometry.js';
import type { InputEvent } from '../model/input.js';
import type { UiNode } from '../model/node.js';
import type { WindowSet } from '../model/snapshot.js';
import { TraceConsole } from './console.js';
import { TraceLog } from './log.js';
import { type Frame, type Scene, Scenes } from './scenes.js';
import { PAGE, Snapshots } from './snapshots.js';

const FORMAT_VERSION = 10;

/** How long after a repaint the film strip gets a frame, if no snapshot has taken one. */
const FILM_INTERVAL = 200;

const QUICK_READ = 100;

export interface RecorderOptions {
  folder: string;
  name: string;
  title?: string;
  /** The film strip. */
  screenshots: boolean;
  snapshots: boolean;
  sources: boolean;
  /** In milliseconds. */
  now(): number;
  /** The runner's step for the call that is beginning, which the viewer then shows as one row with it. */
  currentStep?(): { id: string; title: string } | undefined;
}

interface Open {
  callId: string;
  scope: WindowSet;
  before?: Scene;
  aimed?: { scene: Scene; node: UiNode };
  match?: UiNode;
  /** Any node of its last read of the tree. */
  looked?: UiNode;
  point?: Point;
}

export class TraceRecorder implements Observer {
  readonly log: TraceLog;
  readonly #scenes: Scenes;
  readonly #console: TraceConsole;
  readonly #open = new Map<Progress, Open>();
  #calls = 0;
  readonly #snapshots: Snapshots;
  /** A read that includes texts makes a better overlay, but a large tree has no time to spare. */
  wantsText = true;
  #filmTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly backend: Backend,
    private readonly options: RecorderOptions,
  ) {
    const client = backend.seat;
    const { title, now } = options;
    const log = new TraceLog(options.folder, options.name);
    this.log = log;
    this.#scenes = new Scenes(backend, log.resources, {
      onFrame: (frame) => this.#film(frame),
      onProblem: (error) => log.fail(error),
    });
    this.#console = new TraceConsole(client.windows, ({ source, ...line }) =>
      log.add({
        type: 'console',
        time: now(),
        pageId: PAGE,
        ...line,
        location: { url: source, lineNumber: 0, columnNumber: 0 },
      }),
    );
    const { width, height } = client.screen;
    log.add({
      type: 'context-options',
      version: FORMAT_VERSION,
      origin: 'library',
      browserName: 'hands',
      title,
      platform: process.platform,
      sdkLanguage: 'javascript',
      wallTime: Date.now(),
      monotonicTime: now(),
      options: { viewport: { width, height }, deviceScaleFactor: client.scale },
    });
    this.#snapshots = new Snapshots(log, now);
    client
      .on('damage', this.#onRepaint)
      .on('windows', this.#onWindows)
      .on('sending', this.#onSending)
      .on('input', this.#onDelivered);
    backend.ports.instrumentation.add(this);
    this.#onRepaint();
  }

  async stop(): Promise<void> {
    if (!this.backend.ports.instrumentation.remove(this)) return;
    this.backend.seat
      .off('damage', this.#onRepaint)
      .off('windows', this.#onWindows)
      .off('sending', this.#onSending)
      .off('input', this.#onDelivered);
    clearTimeout(this.#filmTimer);
    for (const progress of [...this.#open.keys()]) await this.onCallEnd(progress, new Error('It had not finished.'));
    await this.#scenes.catchUp();
    // Also if nothing has changed, so that the strip runs to the end.
    if (this.options.screenshots) this.#film(await this.#scenes.frame());
    await this.log.close();
  }

  /** Between two calls. */
  async save(path: string, others: string[]): Promise<void> {
    await this.#scenes.catchUp();
    await this.log.save(path, others);
  }

  async onCallStart(progress: Progress, { api, title, subject, site }: Call, scope: WindowSet): Promise<void> {
    const { now, sources, currentStep } = this.options;
    const step = currentStep?.();
    const callId = step?.id ?? `${this.options.name}@${++this.#calls}`;
    const open: Open = { callId, scope };
    const [owner, method] = api.split('.');
    const shown = step?.title ?? title;
    const { stack } = site;
    this.#open.set(progress, open);
    // The viewer fills in what stands in braces, so text that has any is given as a parameter.
    const heading = shown.includes('{')
      ? { title: '{title}', params: { title: shown, locator: subject } }
      : { title: shown, params: { locator: subject } };
    this.log.add({
      type: 'before',
      callId,
      startTime: now(),
      class: owner,
      method,
      ...heading,
      subtitle: subject && '{locator}',
      // The viewer cannot load a failed call with an empty one.
      stack: stack.length > 0 ? stack : undefined,
      pageId: PAGE,
    });
    if (sources) for (const { file } of stack) this.log.sources.add(file);
    progress.listeners.push((message) => this.log.add({ type: 'log', callId, time: now(), message }));
    if (!this.options.snapshots) return;
    open.before = await this.#scenes.scene(scope);
    this.#snapshots.add({ callId, phase: 'before', scene: open.before });
  }

  onTreeRead(progress: Progress, { scope, roots, match, duration }: TreeRead): void {
    const open = this.#open.get(progress);
    if (open) Object.assign(open, { match, looked: match ?? roots[0] });
    this.wantsText = duration < QUICK_READ;
    this.#scenes.saw(scope, [...roots]);
  }

  async onInput(progress: Progress, node: UiNode, point?: Point): Promise<void> {
    const open = this.#open.get(progress);
    if (open && this.options.snapshots)
      Object.assign(open, { point, aimed: { node, scene: await this.#scenes.scene(open.scope, node) } });
  }

  async onCallEnd(progress: Progress, error?: Error): Promise<void> {
    const open = this.#open.get(progress);
    if (!open) return;
    const { callId, scope, before, aimed, match, looked, point } = open;
    const endTime = this.options.now();
    this.#open.delete(progress);
    if (before) {
      const after = await this.#scenes.scene(scope, aimed ? undefined : looked);
      // A call that only reads is shown as it last saw the app, and one that sends input as the app was just before.
      const scene = aimed && !(error && match !== aimed.node) ? aimed.scene : looked || error ? after : before;
      const isAimed = scene === aimed?.scene;
      this.#snapshots.add({
        callId,
        phase: 'action',
        scene,
        target: isAimed ? aimed.node : match,
        point: aimed && !isAimed ? undefined : point,
      });
      this.#snapshots.add({ callId, phase: 'after', scene: after });
    }
    this.log.add({ type: 'after', callId, endTime, error: error && { name: error.name, message: error.message } });
  }

  onAppOutput(app: string, text: string, stream?: 'stdout' | 'stderr'): void {
    this.#console.output(app, text, stream);
  }

  #film({ area: { width, height }, stored }: Frame): void {
    if (!this.options.screenshots) return;
    const frame = { type: 'screencast-frame', pageId: PAGE, width, height, timestamp: this.options.now() };
    this.log.addLater(stored, (each) => (each?.whole ? [{ ...frame, file: this.log.refer(each.whole) }] : []));
  }

  readonly #onRepaint = (): void => {
    if (!this.options.screenshots) return;
    this.#filmTimer ??= setTimeout(() => {
      void this.#scenes.frame().then(() => {
        this.#filmTimer = undefined;
      });
    }, FILM_INTERVAL).unref();
  };

  readonly #onWindows = (): void => {
    this.#console.showWindows(this.backend.seat.windows);
    this.#onRepaint();
  };

  readonly #onDelivered = (): void => this.#scenes.invalidate();

  readonly #onSending = (events: InputEvent[]): void => {
    this.#scenes.invalidate();
    // The desktop's mouse aims at no element.
    const open = [...this.#open.values()].at(-1);
    if (open && !open.aimed && events.some(({ type }) => type === 'button')) open.point ??= this.backend.input.position;
  };
}
