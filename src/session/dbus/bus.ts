import type { Socket } from 'node:net';
import type dbus from 'dbus-next';
import { messageOf } from '../../base/errors.js';
import { batchWrites } from '../../base/socket.js';
import { BusError, CALL_DEADLINE, CallTimeoutError } from './bus-errors.js';
import { dbusNext } from './dbus-next.js';
import { acceptDescriptors, type Connection } from './descriptors.js';

const DAEMON = 'org.freedesktop.DBus';

export interface Call {
  destination: string;
  path: string;
  interface: string;
  member: string;
  signature?: string;
  body?: unknown[];
  /** The signature that the reply must have. */
  gives?: string;
}

export type Reply = [signature: string, body: unknown[]];

export function daemonCall(member: string, signature: string, ...body: unknown[]): Call {
  return { destination: DAEMON, path: '/org/freedesktop/DBus', interface: DAEMON, member, signature, body };
}

interface PendingCall {
  resolve(body: unknown[]): void;
  reject(error: Error): void;
  timer: NodeJS.Timeout;
  gives?: string;
}

/** A D-Bus connection on which every call has a deadline, and calls made together leave in one write. */
export class Bus {
  readonly #bus: dbus.MessageBus;
  readonly socket: Socket;
  readonly #pending = new Map<number, PendingCall>();
  #failure: Error | undefined;

  /** `explainLoss` says why the daemon has gone, if it ever does. */
  static async connect(
    socketPath: string,
    explainLoss: () => Promise<Error>,
    { takesDescriptors = false } = {},
  ): Promise<Bus> {
    // dbus-next opens `socket=` with Node's own net module, and `path=` with an optional native one.
    const connection = dbusNext().sessionBus({ busAddress: `unix:socket=${socketPath}` });
    const bus = new Bus(socketPath, connection, explainLoss, takesDescriptors);
    await new Promise<void>((resolve, reject) => {
      connection.on('connect', resolve);
      bus.socket.on('close', () => explainLoss().then(reject));
    });
    return bus;
  }

  private constructor(
    readonly socketPath: string,
    bus: dbus.MessageBus,
    explainLoss: () => Promise<Error>,
    takesDescriptors: boolean,
  ) {
    this.#bus = bus;
    // dbus-next neither reports a closed connection nor batches writes, so its socket is needed.
    const connection = (bus as unknown as { _connection: Connection })._connection;
    this.socket = connection.stream;
    this.socket.on('close', async () => this.close(this.#failure ?? (await explainLoss())));
    const nextDescriptors = takesDescriptors ? acceptDescriptors(connection) : undefined;
    const read = this.socket.read.bind(this.socket);
    // dbus-next passes a second argument when it reads the body of a message.
    this.socket.read = (size, isBody?: null) => {
      const chunk = read(size);
      if (!chunk || isBody === undefined) return chunk;
      // A message may name a descriptor that did not come with it. dbus-next would throw where nothing can catch.
      return Object.assign(chunk, { fds: { ...nextDescriptors?.(), length: Number.POSITIVE_INFINITY } });
    };
    // Once it is connected, an error is about one message that dbus-next could not read.
    bus.on('error', () => (bus as unknown as { name: string | null }).name ?? this.socket.destroy());
    bus.on('message', (message) => this.#settle(message));
  }

  get address(): string {
    return `unix:path=${this.socketPath}`.replace('path=\0', 'abstract=');
  }

  /** Resolves to the reply's values, which the caller knows the types of. */
  call<Body extends unknown[]>(call: Call): Promise<Body> {
    if (this.#failure) return Promise.reject(this.#failure);
    return new Promise((resolve, reject) => {
      const message = new (dbusNext().Message)(call);
      const serial = this.#bus.newSerial();
      message.serial = serial;
      // It throws for a value that does not fit its signature.
      this.#send(message);
      const timer = setTimeout(() => {
        this.#pending.delete(serial);
        reject(new CallTimeoutError(call.member));
      }, CALL_DEADLINE);
      this.#pending.set(serial, { resolve: resolve as PendingCall['resolve'], reject, timer, gives: call.gives });
    });
  }

  /** Calls the bus daemon itself. */
  callDaemon<Body extends unknown[]>(member: string, signature: string, ...body: unknown[]): Promise<Body> {
    return this.call(daemonCall(member, signature, ...body));
  }

  async pidOf(name: string): Promise<number> {
    return (await this.callDaemon<[number]>('GetConnectionUnixProcessID', 's', name))[0];
  }

  onSignal(listener: (signal: dbus.Message) => void): void {
    this.#bus.on('message', (message) => {
      if (message.type === dbusNext().MessageType.SIGNAL) listener(message);
    });
  }

  onError(listener: (error: dbus.Message) => void): void {
    this.#bus.on('message', (message) => {
      if (message.type === dbusNext().MessageType.ERROR) listener(message);
    });
  }

  /** With each name that has lost its owner. The bus must have been asked for NameOwnerChanged. */
  onDeparture(listener: (name: string) => void): void {
    this.onSignal(({ sender, member, body }) => {
      if (sender === DAEMON && member === 'NameOwnerChanged' && body[2] === '') listener(body[0]);
    });
  }

  /** To all who listen, unless it has a destination. */
  signal(signal: Omit<Call, 'destination'> & { destination?: string }): void {
    this.#send(new (dbusNext().Message)({ ...signal, type: dbusNext().MessageType.SIGNAL }));
  }

  /** Resolves once the bus has passed on what was sent before. */
  async flush(): Promise<void> {
    await this.callDaemon('GetId', '');
  }

  /** Answers the calls for which `answer` promises a reply. If that fails, the caller gets the error. */
  serve(answer: (call: dbus.Message) => Promise<Reply> | undefined): void {
    this.#bus.addMethodHandler((call: dbus.Message) => {
      const reply = answer(call);
      const refuse = (error: unknown): void => {
        const errorName = error instanceof BusError ? error.type : `${DAEMON}.Error.Failed`;
        const to = { destination: call.sender, replySerial: call.serial as unknown as string };
        this.#send(
          new (dbusNext().Message)({
            ...to,
            type: dbusNext().MessageType.ERROR,
            errorName,
            signature: 's',
            body: [messageOf(error)],
          }),
        );
      };
      reply?.then((values) => this.#send(dbusNext().Message.newMethodReturn(call, ...values))).catch(refuse);
      return reply !== undefined;
    });
  }

  close(reason: Error): void {
    this.#failure ??= reason;
    this.socket.destroy();
    for (const { reject, timer } of this.#pending.values()) {
      clearTimeout(timer);
      reject(this.#failure);
    }
    this.#pending.clear();
  }

  #send(message: dbus.Message): void {
    if (!this.socket.writable) return;
    batchWrites(this.socket);
    this.#bus.send(message);
  }

  #settle(message: dbus.Message): void {
    const serial = Number(message.replySerial);
    const call = this.#pending.get(serial);
    if (!call) return;
    this.#pending.delete(serial);
    clearTimeout(call.timer);
    if (message.type === dbusNext().MessageType.ERROR)
      call.reject(new BusError(message.errorName, message.body[0] || message.errorName));
    else if (call.gives !== undefined && call.gives !== message.signature)
      call.reject(
        new BusError(`${DAEMON}.Error.InvalidSignature`, `a reply of (${message.signature}), not (${call.gives})`),
      );
    else call.resolve(message.body);
  }
}
