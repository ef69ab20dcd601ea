// A client of one host. It keeps its connection, makes a new one when need be, and never sends a change twice.

import { Queue } from '../../../base/queue.js';
import type { HostAddress, Keybinding } from '../../../model/embedded-host.js';
import { shorten } from '../../../model/text.js';
import { Connection } from './connection.js';
import { codeOfText, HostError, type HostOperation, parseAddress, UnansweredError } from './protocol.js';
import { HELLO, type Hello, KEYBINDINGS, type Reply, TREE, validatePart, type WireNode } from './replies.js';

const REQUEST_TIMEOUT = 8000;
const SCREENSHOT_TIMEOUT = 30_000;

/** Shorter, so that an assertion on a stalled host still says why it failed. */
const SNAPSHOT_TIMEOUT = 4000;

/** A host closes a connection after 30 seconds of silence. A change must not be on its way just then. */
const MAX_IDLE_TIME = 25_000;

const READS = new Set(['hello', 'wait', 'snapshot', 'revision', 'keybindings', 'assert', 'wait_until']);

/** A core host closes the connection on any other. */
const CORE = new Set([
  ...['hello', 'wait', 'snapshot', 'keybindings', 'keybinding.list', 'assert', 'wait_until', 'screenshot'],
  ...['click', 'type', 'set_value', 'key', 'keybinding', 'invoke', 'shutdown'],
]);

/** After these it is certain that the host has changed nothing. */
const UNDELIVERED = new Set([
  ...['unauthorized', 'bad_request', 'unsupported_version', 'unsupported_op', 'not_found', 'duplicate_id'],
  ...['mailbox_full', 'stale_target', 'target_gone', 'virtual_unavailable', 'keybinding_unavailable', 'connect_failed'],
]);

export function isUndelivered({ code }: HostError): boolean {
  return UNDELIVERED.has(code);
}

/** The feature that `hello` must offer for an operation, if any. */
function featureFor(operation: HostOperation): string | undefined {
  const { op, action, state, states, inline, since, format } = operation;
  if (operation.expect_fingerprint !== undefined && CORE.has(op)) return 'expect_fingerprint';
  if (op === 'system') return `system.${action}`;
  if (op === 'revision') return 'rev';
  if (op === 'blob' || inline) return 'screenshot_inline';
  if (op === 'snapshot' && format === 'compact') return 'snapshot_compact';
  if (op === 'snapshot' && since != null) return 'snapshot_since';
  // No feature stands for these two, but a host that lists none would ignore them, and pass the assertion.
  if (state != null || states != null) return '';
  return CORE.has(op) ? undefined : op;
}

export class HostClient {
  readonly address: string;
  readonly #token: string | undefined;
  #connection: Connection | undefined;
  #hello: Hello | undefined;
  readonly #queue = new Queue();
  #isClosed = false;

  constructor({ address, token, allowRemote }: HostAddress) {
    if (!parseAddress(address).isLoopback && !(allowRemote && token))
      throw new Error(`The address ${address} is not loopback, so it must be allowed explicitly, and needs a token.`);
    [this.address, this.#token] = [address, token];
  }

  get isConnected(): boolean {
    return this.#connection !== undefined && !this.#connection.failure;
  }

  async hello(): Promise<Hello> {
    this.#hello = validatePart(HELLO, (await this.request({ op: 'hello' })).hello, this.address, 'a hello');
    return this.#hello;
  }

  async snapshot(): Promise<{ ready: boolean; nodes: WireNode[] }> {
    return validatePart(TREE, (await this.request({ op: 'snapshot' }, SNAPSHOT_TIMEOUT)).tree, this.address, 'a tree');
  }

  async keybindings(): Promise<Keybinding[]> {
    const { result } = await this.request({ op: 'keybindings' });
    return validatePart(KEYBINDINGS, result, this.address, 'a list of keybindings').keybindings;
  }

  /** Rejects with a HostError unless the host says `ok`. */
  async request(operation: HostOperation, timeout?: number): Promise<Reply> {
    await this.#validateOffer(operation);
    const usual = operation.op === 'screenshot' ? SCREENSHOT_TIMEOUT : REQUEST_TIMEOUT;
    const reply = await this.#queue.run(() =>
      this.#send(operation, timeout ?? usual + Number(operation.timeout_ms ?? 0)),
    );

    if (reply.ok) return reply;
    const text = shorten(reply.error ?? 'it gave no reason', 2000);
    const code = reply.error_code ?? codeOfText(text);
    if (code !== 'unauthorized') throw new HostError(code, text);
    this.#connection?.close();
    throw new HostError(code, `The host at ${this.address} has another token: ${text}.`);
  }

  close(): void {
    this.#isClosed = true;
    this.#connection?.close();
  }

  async #validateOffer(operation: HostOperation): Promise<void> {
    const feature = featureFor(operation);
    if (feature === undefined) return;
    const { app, features } = this.#hello ?? (await this.hello());
    if (feature ? features?.includes(feature) : features?.length) return;
    throw new HostError('unsupported_op', `The host ${app} does not offer ${feature || 'assertions on states'}.`);
  }

  async #send(operation: HostOperation, timeout: number): Promise<Reply> {
    const kept = this.#connection;
    const connection = await this.#connect(timeout);
    try {
      return await connection.exchange(operation, timeout);
    } catch (error) {
      if (!(error instanceof HostError) || isUndelivered(error)) throw error;
      connection.close();
      if (!READS.has(operation.op))
        throw new UnansweredError(
          error.code,
          `${error.message} What came of "${operation.op}" is not known; it was not sent again.`,
        );
      if (error.code === 'connection_closed' && connection === kept) return this.#send(operation, timeout);
      throw error;
    }
  }

  async #connect(timeout: number): Promise<Connection> {
    if (this.#isClosed) throw new HostError('connect_failed', `The connection to ${this.address} has been closed.`);
    const kept = this.#connection;
    if (kept && !kept.failure && performance.now() - kept.usedAt < MAX_IDLE_TIME) return kept;
    kept?.close();
    const connection = new Connection(this.address);
    this.#connection = connection;
    await connection.open(this.#token, timeout).catch((error) => {
      connection.close();
      throw error;
    });
    return connection;
  }
}
