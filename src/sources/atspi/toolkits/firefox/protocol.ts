// A client of Firefox's Remote Debugging Protocol. A packet is its length in bytes, a colon, and JSON.

import type { Socket } from 'node:net';

export interface DebugTarget {
  actor: string;
  consoleActor: string;
}

/** Stands for a value that is not sent. `undefined` and `null` come as ones without a preview. */
interface Grip {
  type: string;
  actor: string;
  length?: number;
  preview?: { ownProperties: Record<string, { value: unknown }> };
}

/** A reply, or with a `type` an event. Only the fields that hands reads are listed. */
export interface Packet {
  from: string;
  type?: string;
  error?: string;
  message?: string;
  actor?: string;
  tabs?: { actor: string; isZombieTab: boolean }[];
  processDescriptor?: { actor: string };
  process?: DebugTarget;
  target?: DebugTarget;
  result?: string | number | boolean | Grip;
  substring?: string;
  hasException?: boolean;
  exceptionMessage?: unknown;
}

type Waiter = (packet: Packet) => void;

/** Returns the packets that are complete, and the bytes after them. */
export function splitPackets(bytes: Buffer): [Packet[], Buffer] {
  const packets: Packet[] = [];
  let rest = bytes;
  for (let start = rest.indexOf(':') + 1; start > 0; start = rest.indexOf(':') + 1) {
    const end = start + Number(rest.toString('latin1', 0, start - 1));
    if (end > rest.length) break;
    packets.push(JSON.parse(rest.toString('utf8', start, end)));
    rest = rest.subarray(end);
  }
  return [packets, rest];
}

export class FirefoxConnection {
  /** The frames of the tabs that are watched, by their actors. */
  readonly targets = new Map<string, DebugTarget>();
  /** An actor replies in the order of its requests, and the server begins with a greeting that answers none. */
  readonly #replies = new Map<string, Waiter[]>([['root', [() => {}]]]);
  /** A console reports the results of its evaluations as events, in their order too. */
  readonly #results = new Map<string, Waiter[]>();

  constructor(private readonly socket: Socket) {
    let rest: Buffer = Buffer.alloc(0);
    socket.on('data', (bytes: Buffer) => {
      const [packets, after] = splitPackets(Buffer.concat([rest, bytes]));
      rest = after;
      for (const packet of packets) this.#receive(packet);
    });
    socket.on('error', () => socket.destroy());
    socket.on('close', () => [...this.#replies.keys()].forEach((actor) => void this.#abandon(actor)));
  }

  async request(to: string, type: string, fields: object = {}): Promise<Packet> {
    if (this.socket.destroyed) throw new Error('The connection to Firefox is closed.');
    const json = JSON.stringify({ to, type, ...fields });
    this.socket.write(`${Buffer.byteLength(json)}:${json}`);
    const reply = await this.#next(this.#replies, to);
    if (reply.error) throw new Error(`Firefox refused ${type}: ${reply.message ?? reply.error}`);
    return reply;
  }

  /** The expression must give a plain value, or a small object of those, as anything else is sent only as a reference. */
  async evaluate({ consoleActor }: DebugTarget, text: string): Promise<unknown> {
    const [{ result, hasException, exceptionMessage, error }] = await Promise.all([
      this.#next(this.#results, consoleActor),
      this.request(consoleActor, 'evaluateJSAsync', { text, disableBreaks: true }),
    ]);
    if (hasException || error) throw new Error(`Firefox could not evaluate a question: ${exceptionMessage ?? error}`);
    if (typeof result !== 'object') return result;
    if (result.type === 'longString') return this.#readLongString(result);
    const properties = result.preview && Object.entries(result.preview.ownProperties);
    return properties && Object.fromEntries(properties.map(([name, { value }]) => [name, value]));
  }

  close(): void {
    this.socket.destroy();
  }

  async #readLongString({ actor, length }: Grip): Promise<string | undefined> {
    const { substring } = await this.request(actor, 'substring', { start: 0, end: length });
    await this.request(actor, 'release');
    this.#replies.delete(actor);
    return substring;
  }

  #next(queues: Map<string, Waiter[]>, actor: string): Promise<Packet> {
    return new Promise((resolve) => queues.set(actor, [...(queues.get(actor) ?? []), resolve]));
  }

  #abandon(actor: string): void {
    for (const queues of [this.#replies, this.#results]) {
      for (const waiter of queues.get(actor) ?? []) waiter({ from: actor, error: 'it has gone' });
      queues.delete(actor);
    }
  }

  #receive(packet: Packet): void {
    const { from, type, target } = packet;
    if (type === undefined) this.#replies.get(from)?.shift()?.(packet);
    else if (type === 'evaluationResult') this.#results.get(from)?.shift()?.(packet);
    else if (type === 'target-available-form' && target) this.targets.set(target.actor, target);
    else if (type === 'target-destroyed-form' && target) {
      this.#abandon(this.targets.get(target.actor)?.consoleActor ?? '');
      this.targets.delete(target.actor);
    }
  }
}
