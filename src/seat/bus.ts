import type { EventEmitter } from 'node:events';
import type { Socket } from 'node:net';
import dbus from 'dbus-next';
import { batchWrites } from './socket.js';

export const CALL_DEADLINE = 10_000;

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
  resolve(body: unknown[]): void;
  reject(error: Error): void;
  timer: NodeJS.Timeout;
}

/** A D-Bus connection on which every call has a deadline, and calls made together leave in one write. */
export class Bus {
  readonly #bus: dbus.MessageBus;
  readonly #socket: Socket;
  readonly #pending = new Map<number, PendingCall>();
  #failure: Error | undefined;

  /** `explainLoss` says why the daemon has gone, if it ever does. */
  static async connect(socketPath: string, explainLoss: () => Promise<Error>): Promise<Bus> {
    // dbus-next opens `socket=` with Node's own net module, and `path=` with an optional native one.
    const connection = dbus.sessionBus({ busAddress: `unix:socket=${socketPath}` });
    const bus = new Bus(`unix:path=${socketPath}`, connection, explainLoss);
    await new Promise<void>((resolve, reject) => {
      connection.on('connect', resolve);
      bus.#socket.on('close', () => explainLoss().then(reject));
    });
    return bus;
  }

  private constructor(
    readonly address: string,
    bus: dbus.MessageBus,
    explainLoss: () => Promise<Error>,
  ) {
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
      const message = new dbus.Message(call);
      const serial = this.#bus.newSerial();
      const timer = setTimeout(() => {
        this.#pending.delete(serial);
        reject(new BusError(NO_REPLY, `no reply to ${call.member} within ${CALL_DEADLINE}ms`));
      }, CALL_DEADLINE);
      this.#pending.set(serial, { resolve: resolve as PendingCall['resolve'], reject, timer });
      message.serial = serial;
      this.#send(message);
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
    for (const { reject, timer } of this.#pending.values()) {
      clearTimeout(timer);
      reject(this.#failure);
    }
    this.#pending.clear();
  }

  #send(message: dbus.Message): void {
    if (!this.#socket.writable) return;
    batchWrites(this.#socket);
    this.#bus.send(message);
  }

  #settle(message: dbus.Message): void {
    const serial = Number(message.replySerial);
    const call = this.#pending.get(serial);
    if (!call) return;
    this.#pending.delete(serial);
    clearTimeout(call.timer);
    if (message.type === dbus.MessageType.ERROR)
      call.reject(new BusError(message.errorName, message.body[0] || message.errorName));
    else call.resolve(message.body);
  }
}
