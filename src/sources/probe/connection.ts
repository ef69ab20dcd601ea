// The socket of one app's probe. It answers requests in their order, and sends the events of its guard in between.

import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { batchWrites } from '../../base/socket.js';
import { BusError, CALL_DEADLINE, CallTimeoutError, NO_REPLY } from '../../session/dbus/bus-errors.js';
import type { GuardEvent } from './protocol.js';

interface PendingRequest {
  name: string;
  resolve(answer: never): void;
  reject(error: Error): void;
}

/** It fails in the ways that a call on the accessibility bus does, since both serve the same reads. */
export class ProbeConnection {
  onEvent: (event: GuardEvent) => void = () => {};
  onClose: () => void = () => {};
  readonly #pending: PendingRequest[] = [];
  readonly #timer: NodeJS.Timeout;

  /** Undefined if nothing listens there. */
  static async open(path: string): Promise<ProbeConnection | undefined> {
    const socket = connect(path);
    return once(socket, 'connect').then(
      () => new ProbeConnection(socket),
      () => undefined,
    );
  }

  private constructor(private readonly socket: Socket) {
    this.#timer = setTimeout(() => this.#giveUp(), CALL_DEADLINE).unref();
    createInterface({ input: socket.unref() })
      .on('line', (line) => this.#receive(JSON.parse(line)))
      .on('error', () => {});
    socket.on('close', () => {
      clearTimeout(this.#timer);
      for (const { reject } of this.#pending.splice(0)) reject(this.#goneError());
      this.onClose();
    });
  }

  get isOpen(): boolean {
    return !this.socket.destroyed;
  }

  /** No word may hold a space or a line break. */
  request<Answer>(name: string, ...words: (string | number)[]): Promise<Answer> {
    if (!this.isOpen) return Promise.reject(this.#goneError());
    return new Promise((resolve, reject) => {
      this.#pending.push({ name, resolve, reject });
      this.#timer.refresh().ref();
      batchWrites(this.socket);
      this.socket.write(`${[name, ...words].join(' ')}\n`);
    });
  }

  #goneError(): Error {
    return new BusError(NO_REPLY, 'no reply from its probe, which has closed the connection');
  }

  #receive(message: { event?: string; error?: string }): void {
    if (message.event) return void this.onEvent(message as GuardEvent);
    const request = this.#pending.shift();
    if (this.#pending.length === 0) this.#timer.unref();
    else this.#timer.refresh();
    if (message.error) request?.reject(new Error(`The probe has refused "${request.name}": ${message.error}.`));
    else request?.resolve(message as never);
  }

  /** The requests stay in line, since their answers still come if the app wakes up. */
  #giveUp(): void {
    for (const { name, reject } of this.#pending) reject(new CallTimeoutError(`the probe's "${name}"`));
  }
}
