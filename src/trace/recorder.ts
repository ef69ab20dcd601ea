// Turns what happens on a desktop into the events of a trace.
import { isDeepStrictEqual } from 'node:util';
import { type Point, subtract } from '../base/geometry.js';
import type { Progress } from '../base/progress.js';
import { visiblePart } from '../locators/actionability.js';
import type { Context, Scope } from '../locators/context.js';
import type { Call, Observer } from '../locators/observer.js';
import type { InputEvent } from '../seat/protocol.js';
import type { UiNode } from '../tree/node.js';
import { TraceConsole } from './console.js';
import { TraceLog } from './log.js';
import { countNodes, type Html, OVERLAY_STYLE, placeAt } from './overlay.js';
import { type Frame, type Scene, Scenes } from './scenes.js';

const FORMAT_VERSION = 10;
const PAGE = 'page@desktop';

/** Every snapshot loads these addresses, and says which layers of a frame they stand for. */
const LAYER_URLS = ['https://hands.invalid/screen.png', 'https://hands.invalid/screen-before.png'];

/** How long after a repaint the film strip gets a frame, if no snapshot has taken one. */
const FILM_INTERVAL = 200;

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
  scope: Scope;
  before?: Scene;
  aimed?: { scene: Scene; node: UiNode };
  match?: UiNode;
  point?: Point;
}

export class Recorder implements Observer {
  readonly log: TraceLog;
  readonly #scenes: Scenes;
  readonly #console: TraceConsole;
  readonly #open = new Map<Progress, Open>();
  #calls = 0;
  #snapshots = 0;
  #lastOverlay: { html: Html; snapshot: number; nodes: number } | undefined;
  #filmTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly context: Context,
    private readonly options: RecorderOptions,
  ) {
    const { client } = context.seat;
    const { title, now } = options;
    const log = new TraceLog(options.folder, options.name, context.secrets);
    this.log = log;
    this.#scenes = new Scenes(context, log.resources, {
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
      ...{ type: 'context-options', version: FORMAT_VERSION, origin: 'library', browserName: 'hands', title },
      ...{ platform: process.platform, sdkLanguage: 'javascript', wallTime: Date.now(), monotonicTime: now() },
      options: { viewport: { width, height }, deviceScaleFactor: client.scale },
    });
    const response = { status: 200, headers: [], content: { mimeType: 'image/png' } };
    for (const url of LAYER_URLS)
      log.add({
        type: 'resource-snapshot',
        snapshot: { _monotonicTime: now() - 1, request: { method: 'GET', url, headers: [] }, response },
      });
    client.on('damage', this.#onRepaint).on('windows', this.#onWindows).on('sending', this.#onInput);
    context.observers.add(this);
    this.#onRepaint();
  }

  /** Calls that are still running stay unfinished in the trace. */
  async stop(): Promise<void> {
    if (!this.context.observers.delete(this)) return;
    this.context.seat.client
      .off('damage', this.#onRepaint)
      .off('windows', this.#onWindows)
      .off('sending', this.#onInput);
    clearTimeout(this.#filmTimer);
    // Also if nothing has changed, so that the strip runs to the end.
    if (this.options.screenshots) this.#film(await this.#scenes.frame());
    await this.log.close();
  }

  async begin(progress: Progress, { api, title, subject, site }: Call, scope: Scope): Promise<void> {
    const { now, sources, currentStep } = this.options;
    const step = currentStep?.();
    const callId = step?.id ?? `${this.options.name}@${++this.#calls}`;
    const open: Open = { callId, scope };
    const [owner, method] = api.split('.');
    const shown = step?.title ?? title;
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
      stack: site.stack,
      pageId: PAGE,
    });
    if (sources) for (const { file } of site.stack) this.log.sources.add(file);
    progress.listeners.push((message) => this.log.add({ type: 'log', callId, time: now(), message }));
    if (!this.options.snapshots) return;
    open.before = await this.#scenes.scene(scope);
    this.#snapshot(callId, 'before', open.before);
  }

  match(progress: Progress, node: UiNode): void {
    const open = this.#open.get(progress);
    if (open) open.match = node;
  }

  async aim(progress: Progress, node: UiNode, point?: Point): Promise<void> {
    const open = this.#open.get(progress);
    if (open && this.options.snapshots)
      Object.assign(open, { point, aimed: { node, scene: await this.#scenes.scene(open.scope) } });
  }

  async end(progress: Progress, error?: Error): Promise<void> {
    const open = this.#open.get(progress);
    if (!open) return;
    const { callId, scope, before, aimed, match, point } = open;
    const endTime = this.options.now();
    this.#open.delete(progress);
    if (before) {
      const after = await this.#scenes.scene(scope, error !== undefined);
      // What only looks is shown as it last looked, and what sends input as it was just before.
      const scene = aimed?.scene ?? (match || error ? after : before);
      this.#snapshot(callId, 'action', scene, aimed?.node ?? match);
      if (point) this.log.add({ type: 'input', callId, point: subtract(point, scene.area) });
      this.#snapshot(callId, 'after', after);
    }
    this.log.add({ type: 'after', callId, endTime, error: error && { name: error.name, message: error.message } });
  }

  output(app: string, text: string, stream?: 'stdout' | 'stderr'): void {
    this.#console.output(app, text, stream);
  }

  #snapshot(callId: string, phase: string, { area, stored, overlay }: Scene, target?: UiNode): void {
    const last = this.#lastOverlay;
    const index = this.#snapshots++;
    // An overlay that was written before is referred to: by how many snapshots ago, and by its place in that one.
    const tree = last && isDeepStrictEqual(last.html, overlay) ? [[index - last.snapshot, last.nodes - 1]] : overlay;
    if (tree === overlay) this.#lastOverlay = { html: overlay, snapshot: index, nodes: countNodes(overlay) };
    const box = target && visiblePart(target);
    const mark = box
      ? [
          [
            'X-TARGET',
            {
              __playwright_target__: '',
              style: `position:absolute;z-index:9999;pointer-events:none;${placeAt(box, area)}`,
            },
          ],
        ]
      : [];
    const { width, height } = area;
    const title = this.context.seat.client.windows.find(({ active }) => active)?.title;
    const facts = {
      callId,
      phase,
      pageId: PAGE,
      frameId: 'frame@desktop',
      isMainFrame: true,
      doctype: 'html',
      frameUrl: title ?? '',
    };
    const timestamp = this.options.now();
    this.log.add(
      stored.then((frame) => {
        const resourceOverrides = (frame?.layers ?? []).map((name, layer) => ({
          url: LAYER_URLS[layer],
          file: this.log.refer(name),
        }));
        const pictures = resourceOverrides.map(({ url }) => `url(${url}) 0 0/${width}px ${height}px no-repeat,`);
        const style = `height:${height}px;background:${pictures.join('')}#303030`;
        const html = ['HTML', {}, ['BODY', { style }, tree, ...mark, ['STYLE', {}, OVERLAY_STYLE]]];
        return {
          type: 'frame-snapshot',
          snapshot: { ...facts, viewport: { width, height }, timestamp, resourceOverrides, html },
        };
      }),
    );
  }

  #film({ area: { width, height }, stored }: Frame): void {
    if (!this.options.screenshots) return;
    const frame = { type: 'screencast-frame', pageId: PAGE, width, height, timestamp: this.options.now() };
    this.log.add(stored.then((each) => (each?.whole ? { ...frame, file: this.log.refer(each.whole) } : undefined)));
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
    this.#console.showWindows(this.context.seat.client.windows);
    this.#onRepaint();
  };

  /** The desktop's mouse aims at no element. */
  readonly #onInput = (events: InputEvent[]): void => {
    const open = [...this.#open.values()].at(-1);
    if (open && !open.aimed && events.some(({ type }) => type === 'button')) open.point ??= this.context.input.position;
  };
}
