import { EventEmitter } from 'node:events';
import { createConnection, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { isDeepStrictEqual } from 'node:util';
import { Queue } from '../base/queue.js';
import { batchWrites } from '../base/socket.js';
import type { Box, Point } from '../model/geometry.js';
import type { Image } from '../model/image/image.js';
import type { InputEvent } from '../model/input.js';
import type { SeatWindow, SurfaceHit } from '../model/window.js';
import { addon } from '../setup/native/addon.js';
import {
  type Capability,
  type Damage,
  hasEffect,
  isRefusal,
  type Methods,
  PROTOCOL_VERSION,
  SeatError,
  type ServerMessage,
} from './protocol.js';

/** For every request but `ping`, whose answer is up to an app. */
const REQUEST_DEADLINE = 20_000;

const TAKEOVER = 'a person has taken over the seat';

/** A window with its popups and nothing over them; a monitor, where '' is the user's; or all of the seat's windows. */
type Subject = number | { monitor: string } | undefined;

export interface Frame extends Image {
  /** The part of the screen that it shows. */
  bounds: Box;
}

interface PendingRequest {
  resolve(result: unknown): void;
  reject(error: Error): void;
  timer?: NodeJS.Timeout;
}

interface SeatEvents {
  windows: [];
  damage: [Damage];
  /** Before input goes out, and after it has been delivered. A command over D-Bus is input with no events. */
  sending: [InputEvent[]];
  input: [];
  control: [];
  /** For a client that diverts it. */
  person: [InputEvent[]];
  /** An app has set the clipboard, while the user had the seat. */
  copied: [];
}

/** A connection to any server of the seat protocol, with a live copy of its windows. */
export class SeatClient extends EventEmitter<SeatEvents> {
  /** Bottom first. */
  windows: SeatWindow[] = [];
  /** The person's own, on a live desktop. No event tells of them. */
  foreign: SeatWindow[] = [];
  screen: Box = { x: 0, y: 0, width: 0, height: 0 };
  scale = 1;
  /** Why calls have to wait, while the user has taken over the seat. */
  takeover: string | undefined;
  #deliveries = 0;
  readonly #socket: Socket;
  readonly #pending = new Map<number, PendingRequest>();
  #capabilities: Capability[] = [];
  #epoch = 0;
  #lastId = 0;
  readonly #captures = new Queue();
  #failure: Error | undefined;

  /** `explainLoss` says why the server has gone, if it ever does. */
  static async connect(path: string, explainLoss: () => Promise<Error>): Promise<SeatClient> {
    const client = new SeatClient(path, explainLoss);
    const greeting = await client.request('hello', { version: PROTOCOL_VERSION });
    client.#capabilities = greeting.capabilities;
    client.#receive({ ...greeting, event: 'screen' });
    client.#receive({ ...greeting, event: 'windows' });
    client.#receive({ ...greeting, event: 'epoch' });
    client.#receive({ person: false, ...greeting, event: 'control' });
    return client;
  }

  private constructor(
    readonly path: string,
    explainLoss: () => Promise<Error>,
  ) {
    super();
    const socket = createConnection(path);
    this.setMaxListeners(0);
    this.#socket = socket;
    createInterface({ input: socket })
      .on('line', (line) => this.#receive(JSON.parse(line)))
      // A close follows every error.
      .on('error', () => {});
    socket.on('error', () => {}).on('close', async () => this.close(this.#failure ?? (await explainLoss())));
  }

  /** Why the seat can no longer be used, if it cannot. */
  get failure(): Error | undefined {
    return this.#failure;
  }

  /** Counts the input that may have done something. */
  get deliveries(): number {
    return this.#deliveries;
  }

  /** It is the user's own desktop, and not a private one. */
  get isLive(): boolean {
    return this.can('claim');
  }

  can(capability: Capability): boolean {
    return this.#capabilities.includes(capability);
  }

  window(id: number | null): SeatWindow | undefined {
    return this.windows.find((window) => window.id === id);
  }

  /** Any window that opens from now on has a higher id. */
  get lastWindowId(): number {
    return Math.max(0, ...this.windows.map(({ id }) => id));
  }

  request<M extends keyof Methods>(method: M, params: Methods[M]['params']): Promise<Methods[M]['result']> {
    if (this.#failure) return Promise.reject(this.#failure);
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      const giveUp = (): void => this.close(new Error(`The compositor did not answer for ${REQUEST_DEADLINE}ms.`));
      const timer = method === 'ping' ? undefined : setTimeout(giveUp, REQUEST_DEADLINE);
      this.#pending.set(id, { resolve: resolve as PendingRequest['resolve'], reject, timer });
      batchWrites(this.#socket);
      this.#socket.write(`${JSON.stringify({ id, method, params })}\n`);
    });
  }

  async input(events: InputEvent[], window?: number): Promise<void> {
    this.emit('sending', events);
    // Input counts from the moment that it leaves, since only a refusal proves that none of it has arrived.
    const count = Number(events.some(hasEffect));
    this.#deliveries += count;
    await this.request('input', { epoch: this.#epoch, events, window }).catch((error) => {
      if (error instanceof SeatError) this.#deliveries -= count;
      throw error;
    });
    this.emit('input');
  }

  /** Runs a request that reaches an app by another route, such as D-Bus. For listeners it is input with no events. */
  async command(send: () => Promise<void>): Promise<void> {
    if (this.takeover) throw new SeatError('taken_over', this.takeover);
    this.#deliveries++;
    this.emit('sending', []);
    await send();
    this.emit('input');
  }

  /** Delivers input of the user's, which a recorder has diverted or the inspector has received. */
  async forward(events: InputEvent[]): Promise<void> {
    await this.request('person', { events });
    if (events.some(hasEffect)) this.emit('input');
  }

  hitTest(point: Point): Promise<SurfaceHit> {
    return this.request('hitTest', point);
  }

  /** Resolves to whether the user had taken the keyboard back since the last time. */
  async activate(window: number): Promise<boolean> {
    return (await this.request('activate', { window })).regained ?? false;
  }

  dragState(): Promise<Methods['drag']['result']> {
    return this.request('drag', {});
  }

  /** `files` has the content for each MIME type. */
  async startDrag(files: Record<string, string>): Promise<void> {
    await this.request('startDrag', { epoch: this.#epoch, files });
  }

  /** Returns the function that removes the listener. */
  onTakeover(listener: () => void): () => void {
    this.on('control', listener);
    return () => this.off('control', listener);
  }

  /** Resolves once the window's app has read all that was sent to it: false if the window or the app has gone. */
  async ping(window: number): Promise<boolean> {
    try {
      return (await this.request('ping', { window })).answered;
    } catch (error) {
      if (isRefusal(error, 'no_window')) return false;
      throw error;
    }
  }

  capture(subject?: Subject, scale = this.scale): Promise<Frame> {
    // A connection has one frame, which the next capture overwrites.
    return this.#captures.run(async () => {
      const { path, width, height, stride, bounds } = await this.request('capture', {
        ...(typeof subject === 'object' ? subject : { window: subject }),
        scale,
      });
      return { bounds, width, height, data: await addon().readFrame(path, width, height, stride) };
    });
  }

  close(reason: Error): void {
    this.#failure ??= reason;
    this.#socket.destroy();
    for (const { reject, timer } of this.#pending.values()) {
      clearTimeout(timer);
      reject(this.#failure);
    }
    this.#pending.clear();
  }

  #receive(message: ServerMessage): void {
    if (message.event === 'windows') {
      const own = message.windows.filter(({ foreign }) => !foreign);
      this.foreign = message.windows.filter(({ foreign }) => foreign);
      if (this.isLive && isDeepStrictEqual(own, this.windows)) return;
      this.windows = own;
      this.emit('windows');
    } else if (message.event === 'screen') {
      const { scale, ...size } = message.screen;
      [this.screen, this.scale] = [{ x: 0, y: 0, ...size }, scale];
    } else if (message.event === 'damage') {
      this.emit('damage', message);
    } else if (message.event === 'epoch') {
      this.#epoch = message.epoch;
    } else if (message.event === 'control') {
      this.takeover = message.person ? (message.why ?? TAKEOVER) : undefined;
      // For caches, all that the person does is input.
      this.emit('input');
      this.emit('control');
    } else if (message.event === 'copied') {
      this.emit('copied');
    } else if (message.event === 'person') {
      this.emit('person', message.events);
    } else if (message.event === undefined) {
      const request = this.#pending.get(message.id);
      this.#pending.delete(message.id);
      clearTimeout(request?.timer);
      if (message.error) request?.reject(new SeatError(message.error.code, message.error.message));
      else request?.resolve(message.result);
    }
  }
}
