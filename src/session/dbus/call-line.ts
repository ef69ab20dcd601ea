// dbus-next spends about 0.1 ms on a call, and a look at an app makes hundreds. These go through the addon.

import { connect, type Socket } from 'node:net';
import { messageOf } from '../../base/errors.js';
import { addon, type BusReply } from '../../setup/native/addon.js';
import { type Call, daemonCall } from './bus.js';
import { BusError, CALL_DEADLINE, CallTimeoutError } from './bus-errors.js';

/** Enough to keep the app busy, and within what any bus allows. */
const MAX_CALLS_OUT = 512;

/** So that the app starts on the first calls while later ones are encoded. */
const CALLS_PER_WRITE = 32;

/** With no identity given, the server goes by the socket's credentials. */
const HANDSHAKE = '\0AUTH EXTERNAL\r\nDATA\r\nBEGIN\r\n';
const ACCEPTED = /^DATA\r\nOK \w+\r\n/;

export const DISCONNECTED = 'org.freedesktop.DBus.Error.Disconnected';

/** A bus, or an app that takes calls directly. */
export interface Route {
  socketPath: string;
  isBus: boolean;
}

interface PendingCall {
  call: Call;
  resolve(body: unknown[]): void;
  reject(error: Error): void;
}

/**
 * A connection for calls whose arguments are strings and 32-bit integers. It gets no signals, so its replies are in
 * no order with those. It closes when it has been idle for a while, or when a call is overdue.
 */
export class CallLine {
  readonly #addon = addon();
  readonly #socket: Socket;
  readonly #timer: NodeJS.Timeout;
  readonly #out = new Map<number, PendingCall>();
  readonly #waiting = new Set<PendingCall>();
  #serial = 0;
  #isAccepted = false;
  #isSendDue = false;
  #unread: Buffer[] = [];
  /** How many more bytes the message in `#unread` needs. */
  #missing = 0;

  constructor({ socketPath, isBus }: Route) {
    this.#socket = connect(socketPath).unref();
    this.#timer = setTimeout(() => this.#giveUp(), CALL_DEADLINE).unref();
    const lose = (): void => this.close();
    this.#socket.on('data', (chunk) => this.#receive(chunk));
    this.#socket.on('error', lose).on('close', lose).write(HANDSHAKE);
    // If this fails, so do the calls after it.
    if (isBus) this.call(daemonCall('Hello', '')).catch(() => {});
  }

  get isOpen(): boolean {
    return !this.#socket.destroyed;
  }

  call<Body extends unknown[]>(call: Call): Promise<Body> {
    return new Promise((resolve, reject) => {
      if (this.#out.size + this.#waiting.size === 0) this.#timer.refresh().ref();
      this.#waiting.add({ call, resolve: resolve as PendingCall['resolve'], reject });
      if (!this.#isSendDue) process.nextTick(() => this.#send());
      this.#isSendDue = true;
    });
  }

  close(reason = new BusError(DISCONNECTED, 'the connection was lost')): void {
    clearTimeout(this.#timer);
    this.#socket.destroy();
    for (const { reject } of [...this.#out.values(), ...this.#waiting]) reject(reason);
    this.#out.clear();
    this.#waiting.clear();
  }

  #send(): void {
    this.#isSendDue = false;
    const batch: string[] = [];
    const write = (): boolean => this.#socket.write(batch.splice(0).join(''), 'latin1');
    for (const pending of this.#waiting) {
      if (this.#out.size >= MAX_CALLS_OUT) break;
      this.#waiting.delete(pending);
      this.#serial = (this.#serial % 2 ** 31) + 1;
      try {
        batch.push(this.#addon.encodeCall(pending.call, this.#serial));
        this.#out.set(this.#serial, pending);
      } catch (error) {
        pending.reject(new BusError('org.freedesktop.DBus.Error.InvalidArgs', messageOf(error)));
      }
      if (batch.length === CALLS_PER_WRITE) write();
    }
    if (batch.length > 0) write();
    if (this.#out.size === 0) this.#timer.unref();
  }

  #receive(chunk: Buffer): void {
    this.#unread.push(chunk);
    this.#missing -= chunk.length;
    if (this.#missing > 0) return;
    let bytes = Buffer.concat(this.#unread);
    if (!this.#isAccepted) {
      const [greeting] = ACCEPTED.exec(bytes.toString('latin1')) ?? [];
      // A server that refuses hangs up at BEGIN.
      if (!greeting) return;
      this.#isAccepted = true;
      bytes = bytes.subarray(greeting.length);
    }
    const decoded = this.#addon.decodeReplies(bytes);
    if (!decoded) return void this.close();
    this.#unread = [bytes.subarray(decoded.used)];
    this.#missing = decoded.used + decoded.needed - bytes.length;
    const [oldest = 0] = this.#out.keys();
    for (const reply of decoded.replies) this.#settle(reply);
    if (!this.#out.has(oldest)) this.#timer.refresh();
    this.#send();
  }

  #settle({ serial, body, error }: BusReply): void {
    const pending = this.#out.get(serial);
    this.#out.delete(serial);
    if (error) pending?.reject(new BusError(error, `${body[0] || error}`));
    else pending?.resolve(body);
  }

  #giveUp(): void {
    const [oldest] = this.#out.values();
    this.close(oldest && new CallTimeoutError(oldest.call.member));
  }
}
