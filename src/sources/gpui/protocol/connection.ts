// One connection to a host: its challenge, and then one request at a time.

import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { withTimeLimit } from '../../../base/clock.js';
import { shorten } from '../../../model/text.js';
import {
  authFor,
  HostError,
  type HostOperation,
  MAX_LINE_BYTES,
  parseAddress,
  readLines,
  VERSION,
} from './protocol.js';
import { CHALLENGE, REPLY, type Reply, validatePart } from './replies.js';

/** The reference host gives this id to a line that it could not read, or could not hand to its app. */
const UNKNOWN_ID = '?';

export class Connection {
  /** Once set, the connection is of no more use. */
  failure: HostError | undefined;
  usedAt = performance.now();
  readonly #socket: Socket;
  #auth: string | undefined;
  #lastId = 0;
  #waiting: { resolve(line: unknown): void; reject(error: Error): void } | undefined;

  constructor(private readonly address: string) {
    const { host, port } = parseAddress(address);
    // While a reply is waited for, its timer keeps the process alive.
    this.#socket = connect({ host, port, noDelay: true }).unref();
    this.#socket.on('error', () => {});
    this.#socket.on('end', () => this.close()).on('close', () => this.close());
    readLines(
      this.#socket,
      (line) => this.#receive(line),
      () => this.#fail('bad_response', "sent a line that is over the protocol's limit of 1 MiB"),
    );
  }

  async open(token: string | undefined, timeout: number): Promise<void> {
    const greeting = token ? this.#nextLine() : undefined;
    greeting?.catch(() => {});
    const reached = await withTimeLimit(timeout, once(this.#socket, 'connect')).catch(
      (error: NodeJS.ErrnoException) => error,
    );
    if (!Array.isArray(reached)) {
      this.close();
      throw new HostError('connect_failed', `No host listens at ${this.address} (${reached?.code ?? 'ETIMEDOUT'}).`);
    }
    if (!token || !greeting) return;
    const line = await withTimeLimit(timeout, greeting);
    if (line === undefined) throw this.#fail('timeout', 'sent no challenge. It has stalled, or runs without a token');
    const { v, nonce } = validatePart(CHALLENGE, line, this.address, 'a challenge');
    this.#validateVersion(v);
    this.#auth = authFor(token, nonce);
  }

  async exchange(operation: HostOperation, timeout: number): Promise<Reply> {
    const id = String(++this.#lastId);
    // A fingerprint is kept as text, since a number could not hold its digits.
    const request = JSON.stringify({
      expect_fingerprint: undefined,
      ...operation,
      v: VERSION,
      id,
      auth: this.#auth,
    }).replace(/^(\{"expect_fingerprint":)"(\d+)"/, '$1$2');
    if (Buffer.byteLength(request) > MAX_LINE_BYTES)
      throw new HostError('bad_request', `The request "${operation.op}" is over the protocol's limit of 1 MiB.`);
    const answer = this.#nextLine();
    this.#socket.write(`${request}\n`);
    const line = await withTimeLimit(timeout, answer);
    this.usedAt = performance.now();
    if (line === undefined) throw this.#fail('timeout', `did not answer "${operation.op}" in ${timeout} ms`);
    if (CHALLENGE.safeParse(line).success) throw this.#fail('unauthorized', 'needs a token, and none was given');
    const reply = validatePart(REPLY, line, this.address, 'a reply');
    this.#validateVersion(reply.v);
    if (reply.id === id || (reply.id === UNKNOWN_ID && !reply.ok)) return reply;
    throw this.#fail('bad_response', `answered request ${id} with the id ${JSON.stringify(shorten(reply.id, 40))}`);
  }

  close(): void {
    this.#fail('connection_closed', 'closed the connection before it had answered');
  }

  #validateVersion(version: number): void {
    if (version !== VERSION)
      throw this.#fail('unsupported_version', `speaks version ${version} of the protocol, and not ${VERSION}`);
  }

  #nextLine(): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.failure) reject(this.failure);
      else this.#waiting = { resolve, reject };
    });
  }

  #receive(line: string): void {
    const excerpt = JSON.stringify(shorten(line, 60));
    const waiting = this.#waiting;
    try {
      const value: unknown = JSON.parse(line);
      this.#waiting = undefined;
      if (waiting) waiting.resolve(value);
      else if (CHALLENGE.safeParse(value).success) this.#fail('unauthorized', 'needs a token, and none was given');
      else this.#fail('bad_response', `sent a line that answers no request: ${excerpt}`);
    } catch {
      this.#fail('bad_response', `sent a line that is not JSON: ${excerpt}`);
    }
  }

  #fail(code: string, what: string): HostError {
    this.failure ??= new HostError(code, `The host at ${this.address} ${what}.`);
    this.#socket.destroy();
    this.#waiting?.reject(this.failure);
    this.#waiting = undefined;
    return this.failure;
  }
}
