// The probe of one running app, and what hands asks of it.

import type { Point } from '../../model/geometry.js';
import type { PropertyValue, TextPolicy } from '../../model/widget-probe.js';
import { ProbeConnection } from './connection.js';
import type { GuardEvent, NamedWidget, ProbeRequest, Settled, Verdict } from './protocol.js';

/** The probe takes lines of 64 KiB, and no path is longer than 256 bytes. */
const PATHS_PER_REQUEST = 250;

type RawFacts = Record<string, unknown> | null;

/** What the guard has reported since it was armed. */
export type GuardEvents = Partial<Record<GuardEvent['event'], GuardEvent>>;

export class Probe {
  events: GuardEvents = {};
  #batch: { paths: string[]; answer: Promise<RawFacts[]> } | undefined;

  /** Undefined if the process has no probe for that toolkit. `onChange` is called for each event, and at the end. */
  static async connect(
    socketStem: string,
    { toolkit, watches }: ProbeRequest,
    onChange: () => void,
  ): Promise<Probe | undefined> {
    const connection = await ProbeConnection.open(socketStem + toolkit);
    if (!connection) return undefined;
    const requests = Object.entries(watches).map(([name, properties]) => ['watch', name, ...properties]);
    // If these fail, so do the requests after them.
    for (const [name = '', ...words] of [['hello'], ...requests]) connection.request(name, ...words).catch(() => {});
    return new Probe(connection, onChange);
  }

  private constructor(
    private readonly connection: ProbeConnection,
    onChange: () => void,
  ) {
    connection.onClose = onChange;
    connection.onEvent = (event) => {
      this.events[event.event] = event;
      onChange();
    };
  }

  get isOpen(): boolean {
    return this.connection.isOpen;
  }

  /** Null if the probe does not know the node. Those that are asked for in one turn go in one request. */
  async facts(path: string): Promise<RawFacts> {
    if (!this.#batch || this.#batch.paths.length === PATHS_PER_REQUEST) {
      const paths: string[] = [];
      const answer = new Promise((resolve) => process.nextTick(resolve)).then(async () => {
        if (this.#batch?.paths === paths) this.#batch = undefined;
        return (await this.connection.request<{ facts: RawFacts[] }>('facts', ...paths)).facts;
      });
      this.#batch = { paths, answer };
    }
    const index = this.#batch.paths.push(path) - 1;
    return (await this.#batch.answer)[index] ?? null;
  }

  /**
   * Resolves once the app's main loop has handled the input that it has got, and says what has changed. With `looksAtAll`
   * it goes through the widgets even if the app has shown no sign of a change.
   */
  settle(looksAtAll = false): Promise<Settled> {
    return this.connection.request('settle', ...(looksAtAll ? ['all'] : []));
  }

  async listNamed(window: string): Promise<NamedWidget[]> {
    return (await this.connection.request<{ named: NamedWidget[] }>('named', window)).named;
  }

  async readProperty(path: string, name: string, texts: TextPolicy): Promise<PropertyValue | undefined> {
    if (!/^[\w.-]{1,200}$/.test(name)) return { result: 'missing' };
    type Answer = { result: PropertyValue['result'] | 'gone'; value?: unknown };
    const { result, value } = await this.connection.request<Answer>('property', path, name, texts);
    if (result === 'gone') return undefined;
    return result === 'read' ? { result, value: value === null ? null : String(value) } : { result };
  }

  judgePress(request: 'hit' | 'guard-press', path: string, { x, y }: Point, isPassive: boolean): Promise<Verdict> {
    const words = [path, Math.round(x), Math.round(y), isPassive ? 'passive' : '-'];
    return request === 'hit' ? this.connection.request(request, ...words) : this.#arm(request, words);
  }

  guardKey(path: string): Promise<Verdict> {
    return this.#arm('guard-key', [path]);
  }

  async disarm(): Promise<void> {
    await this.connection.request('disarm');
  }

  async #arm(request: string, words: (string | number)[]): Promise<Verdict> {
    this.events = {};
    try {
      return await this.connection.request(request, ...words);
    } catch (error) {
      // An app that hangs arms the guard when it wakes, and would drop the input of some later action.
      this.disarm().catch(() => {});
      throw error;
    }
  }
}
