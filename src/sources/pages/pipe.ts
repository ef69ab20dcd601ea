// The DevTools protocol over two named pipes, which only this user can open. A message is JSON and a zero byte.
import { constants, existsSync, openSync } from 'node:fs';
import { Socket } from 'node:net';
import type { ConnectOverCDPTransport } from '@playwright/test';
import { openFileOf } from '../../base/processes.js';

/** Chromium reads descriptor 3 and writes 4. Opened both ways, neither waits for the other side, or ever ends. */
const OPEN_PIPES = 'command -p mkfifo -m 600 "$0.in" "$0.out" && exec "$@" 3<>"$0.in" 4<>"$0.out"';

/** Playwright counts its requests from 1. */
const FIRST_OWN_ID = 2 ** 30;

interface Message {
  id?: number;
  sessionId?: string;
  result?: unknown;
  error?: { message: string };
}

export function withPipes(argv: string[], stem: string): string[] {
  return ['/bin/sh', '-c', OPEN_PIPES, stem, ...argv];
}

export function hasPipes(stem: string): boolean {
  return existsSync(`${stem}.out`);
}

/** By stem. A pipe can have only one reader. */
const open = new Map<string, DevToolsPipe>();

/** Carries Playwright's messages and those of hands. It closes when its browser ends. */
export class DevToolsPipe {
  /** Playwright ignores the events of a session that is not its own. */
  readonly transport: ConnectOverCDPTransport = {
    send: (message) => void this.#output.write(`${JSON.stringify(message)}\0`),
    close: () => void this.#input.destroy(),
  };
  readonly #output: Socket;
  readonly #input: Socket;
  readonly #pending = new Map<number, (reply: Message) => void>();
  #lastId = FIRST_OWN_ID;

  static at(stem: string): DevToolsPipe {
    const pipe = open.get(stem) ?? new DevToolsPipe(stem);
    open.set(stem, pipe);
    return pipe;
  }

  /** Undefined unless the process has been given pipes in that folder. */
  static ofProcess(pid: number, folder: string): DevToolsPipe | undefined {
    const path = openFileOf(pid, 3);
    return path?.startsWith(`${folder}/`) && path.endsWith('.in') ? DevToolsPipe.at(path.slice(0, -3)) : undefined;
  }

  private constructor(stem: string) {
    const { O_RDONLY, O_RDWR, O_NONBLOCK } = constants;
    const { transport } = this;
    this.#output = new Socket({ fd: openSync(`${stem}.in`, O_RDWR | O_NONBLOCK), readable: false });
    this.#input = new Socket({ fd: openSync(`${stem}.out`, O_RDONLY | O_NONBLOCK), writable: false });
    let rest = '';
    this.#input.setEncoding('utf8').on('data', (text: string) => {
      const messages = text.split('\0');
      messages[0] = rest + messages[0];
      rest = messages.pop() ?? '';
      for (const message of messages) this.#receive(JSON.parse(message));
    });
    this.#output.on('error', transport.close);
    this.#input.on('error', transport.close).on('close', () => {
      open.delete(stem);
      this.#output.destroy();
      for (const id of this.#pending.keys()) this.#receive({ id, error: { message: 'The browser has gone.' } });
      setImmediate(() => transport.onclose?.());
    });
  }

  async request<Result>(method: string, params: object = {}, sessionId?: string): Promise<Result> {
    if (this.#input.destroyed) throw new Error('The browser has gone.');
    const id = ++this.#lastId;
    const { result, error } = await new Promise<Message>((resolve) => {
      this.#pending.set(id, resolve);
      this.transport.send({ id, method, params, sessionId });
    });
    if (error) throw new Error(`${method}: ${error.message}`);
    return result as Result;
  }

  #receive(message: Message): void {
    const { id = 0 } = message;
    // Playwright expects the handlers of one message to have run before the next comes.
    if (id <= FIRST_OWN_ID) setImmediate(() => this.transport.onmessage?.(message));
    this.#pending.get(id)?.(message);
    this.#pending.delete(id);
  }
}
