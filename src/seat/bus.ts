import type { EventEmitter } from 'node:events';
import type { Socket } from 'node:net';
import dbus from 'dbus-next';
import { batchWrites } from './socket.js';

const CALL_DEADLINE = 10_000;

/** To one destination. Further calls wait their turn, so that a large walk neither floods an app nor times out. */
const MAX_CALLS_OUT = 512;

export interface Call {
  destination: string;
  path: string;
  interface: string;
  member: string;
  signature?: string;
  body?: unknown[];
}

export type Reply = [signature: string, body: unknown[]];

/** A call that got an error or no reply. `type` is the D-Bus error's name. */
export class BusError extends Error {
  constructor(
    readonly type: string,
    message: string,
  ) {
    super(message);
  }
}

export const NO_REPLY = 'org.freedesktop.DBus.Error.NoReply';

interface PendingCall {
  call: Call;
  resolve(body: unknown[]): void;
  reject(error: Error): void;
}

/** The calls to one destination. */
interface Lane {
  /** By serial, oldest first. */
  out: Map<number, PendingCall>;
  waiting: PendingCall[];
  /** How many of `waiting` have left. */
  sent: number;
  /** Runs out if the oldest call gets no reply. */
  timer?: NodeJS.Timeout;
}

/** A D-Bus connection on which every call has a deadline, and calls made together leave in one write. */
export class Bus {
  readonly #bus: dbus.MessageBus;
  readonly #socket: Socket;
  readonly #lanes = new Map<string, Lane>();
  readonly #laneOfSerial = new Map<number, Lane>();
  #failure: Error | undefined;

  /** `explainLoss` says why the daemon has gone, if it ever does. */
  static async connect(socketPath: string, explainLoss: () => Promise<Error>): Promise<Bus> {
    // dbus-next opens `socket=` with Node's own net module, and `path=` with an optional native one.
    const connection = dbus.sessionBus({ busAddress: `unix:socket=${socketPath}` });
    const bus = new Bus(connection, explainLoss);
    await new Promise<void>((resolve, reject) => {
      connection.on('connect', resolve);
      bus.#socket.on('close', () => explainLoss().then(reject));
    });
    return bus;
  }

  private constructor(bus: dbus.MessageBus, explainLoss: () => Promise<Error>) {
    this.#bus = bus;
    // dbus-next neither reports a closed connection nor batches writes, so its socket is needed.
    this.#socket = (bus as unknown as { _connection: EventEmitter & { stream: Socket } })._connection.stream;
    this.#socket.on('close', async () => this.close(this.#failure ?? (await explainLoss())));
    bus.on('error', () => this.#socket.destroy());
    bus.on('message', (message) => this.#settle(message));
  }

  /** Resolves to the reply's values, which the caller knows the types of. */
  call<Body extends unknown[]>(call: Call): Promise<Body> {
    if (this.#failure) return Promise.reject(this.#failure);
    return new Promise((resolve, reject) => {
      const lane: Lane = this.#lanes.get(call.destination) ?? { out: new Map(), waiting: [], sent: 0 };
      this.#lanes.set(call.destination, lane);
      lane.waiting.push({ call, resolve: resolve as PendingCall['resolve'], reject });
      lane.timer ??= setTimeout(() => this.#closeLane(call.destination), CALL_DEADLINE);
      this.#advance(lane);
    });
  }

  /** Calls the bus daemon itself. */
  callDaemon<Body extends unknown[]>(member: string, signature: string, ...body: unknown[]): Promise<Body> {
    const daemon = 'org.freedesktop.DBus';
    return this.call({
      destination: daemon,
      path: '/org/freedesktop/DBus',
      interface: daemon,
      member,
      signature,
      body,
    });
  }

  onSignal(listener: (signal: dbus.Message) => void): void {
    this.#bus.on('message', (message) => {
      if (message.type === dbus.MessageType.SIGNAL) listener(message);
    });
  }

  /** Answers the calls for which `answer` promises a reply. It may fail only if the caller or the bus has gone. */
  serve(answer: (call: dbus.Message) => Promise<Reply> | undefined): void {
    this.#bus.addMethodHandler((call: dbus.Message) => {
      const reply = answer(call);
      reply?.then((values) => this.#send(dbus.Message.newMethodReturn(call, ...values))).catch(() => {});
      return reply !== undefined;
    });
  }

  close(reason: Error): void {
    this.#failure ??= reason;
    this.#socket.destroy();
    for (const destination of this.#lanes.keys()) this.#closeLane(destination);
  }

  #advance(lane: Lane): void {
    for (let next = lane.waiting[lane.sent]; next && lane.out.size < MAX_CALLS_OUT; next = lane.waiting[++lane.sent]) {
      const message = new dbus.Message(next.call);
      message.serial = this.#bus.newSerial();
      lane.out.set(message.serial, next);
      this.#laneOfSerial.set(message.serial, lane);
      this.#send(message);
    }
    if (lane.sent === lane.waiting.length) Object.assign(lane, { waiting: [], sent: 0 });
  }

  /** Fails the calls that it still has. */
  #closeLane(destination: string): void {
    const lane = this.#lanes.get(destination);
    if (!lane) return;
    this.#lanes.delete(destination);
    clearTimeout(lane.timer);
    for (const serial of lane.out.keys()) this.#laneOfSerial.delete(serial);
    for (const { call, reject } of [...lane.out.values(), ...lane.waiting.slice(lane.sent)]) {
      reject(this.#failure ?? new BusError(NO_REPLY, `no reply to ${call.member} within ${CALL_DEADLINE}ms`));
    }
  }

  #send(message: dbus.Message): void {
    if (!this.#socket.writable) return;
    batchWrites(this.#socket);
    this.#bus.send(message);
  }

  #settle(message: dbus.Message): void {
    const serial = Number(message.replySerial);
    const lane = this.#laneOfSerial.get(serial);
    const call = lane?.out.get(serial);
    if (!lane || !call) return;
    if (lane.out.keys().next().value === serial) lane.timer?.refresh();
    this.#laneOfSerial.delete(serial);
    lane.out.delete(serial);
    this.#advance(lane);
    if (lane.out.size === 0) this.#closeLane(call.call.destination);
    if (message.type === dbus.MessageType.ERROR)
      call.reject(new BusError(message.errorName, message.body[0] || message.errorName));
    else call.resolve(message.body);
  }
}
