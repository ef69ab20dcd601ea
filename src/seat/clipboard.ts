import { constants } from 'node:fs';
import { mkdtemp, open, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { HandsError } from '../base/errors.js';
import { pollAtIntervals } from '../base/poll.js';
import type { Progress } from '../base/progress.js';
import { Queue } from '../base/queue.js';
import type { SeatWindow } from '../model/window.js';
import type { SeatClient } from './client.js';
import { isRefusal } from './protocol.js';

const MAX_BYTES = 256 * 1024 * 1024;
const MAX_TYPES = 128;
const PIPE_SIZE = 65_536;
const TOO_LARGE = `The clipboard holds at most ${MAX_BYTES / 2 ** 20} MiB.`;

/** An owner that sends nothing for this long is given up on. */
const MAX_SILENCE = 10_000;

/** The names under which apps ask for plain text, best first. */
const TEXT_TYPES = ['text/plain;charset=utf-8', 'UTF8_STRING', 'text/plain'];

function namesOf(type: string): string[] {
  return TEXT_TYPES.includes(type) ? TEXT_TYPES : [type];
}

/** A named pipe whose writer has left before it was opened never signals its end, so it is polled. */
export async function drain(path: string, maxSilence: number): Promise<Buffer> {
  const pipe = await open(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const readChunk = (): Promise<Buffer | undefined> =>
    pipe.read(Buffer.allocUnsafe(PIPE_SIZE)).then(
      ({ buffer, bytesRead }) => Buffer.from(buffer.subarray(0, bytesRead)),
      (error) => (error.code === 'EAGAIN' ? undefined : Promise.reject(error)),
    );
  try {
    const chunks: Buffer[] = [];
    for (let size = 0; size <= MAX_BYTES; ) {
      const chunk = await pollAtIntervals({ limit: maxSilence, interval: 1 }, readChunk);
      if (!chunk) throw new Error('The app that owns the clipboard does not send its content.');
      if (chunk.length === 0) return Buffer.concat(chunks);
      chunks.push(chunk);
      size += chunk.length;
    }
    throw new Error(TOO_LARGE);
  } finally {
    await pipe.close();
  }
}

/** Gives `use` a file for each type of the content. The seat has opened them by the time that it replies. */
export async function withContentFiles(
  scratch: string,
  content: Record<string, string | Uint8Array>,
  use: (files: Record<string, string>) => Promise<unknown>,
): Promise<void> {
  const folder = await mkdtemp(join(scratch, 'clipboard-'));
  try {
    const files: [string, string][] = [];
    for (const [type, data] of Object.entries(content)) {
      if (typeof data !== 'string' && !(data instanceof Uint8Array))
        throw new HandsError('invalid_argument', `The clipboard takes a string or a Buffer, not ${data}.`);
      if (Buffer.byteLength(data) > MAX_BYTES) throw new HandsError('invalid_argument', TOO_LARGE);
      const path = join(folder, String(files.length));
      await writeFile(path, data);
      for (const name of namesOf(type)) files.push([name, path]);
    }
    await use(Object.fromEntries(files));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** The seat's clipboard, which its Wayland and X11 apps share. */
export class SeatClipboard {
  /** A connection has one pipe, which the next read replaces. */
  readonly #reads = new Queue();

  /** `scratch` is a folder that the compositor can read. */
  constructor(
    private readonly seat: SeatClient,
    private readonly scratch: string,
  ) {}

  /** On a live desktop, X11 apps have only the user's clipboard. */
  reaches({ x11 }: SeatWindow): boolean {
    return this.seat.can('clipboard') && !(x11 && this.seat.isLive);
  }

  async types(): Promise<string[]> {
    return (await this.seat.request('clipboardTypes', {})).types;
  }

  /** Whether an app has read what `write` has put there. */
  async wasRead(): Promise<boolean> {
    return (await this.seat.request('clipboardTypes', {})).reads > 0;
  }

  /** Null if the clipboard has nothing of that type. */
  read(wanted: string, progress: Progress): Promise<Buffer | null> {
    return this.#reads.run(async () => {
      for (const type of namesOf(wanted)) {
        try {
          const { path } = await this.seat.request('clipboardRead', { type });
          return await drain(path, Math.min(MAX_SILENCE, progress.remaining));
        } catch (error) {
          if (!isRefusal(error, 'no_data')) throw error;
        }
      }
      return null;
    });
  }

  /** `content` has the same thing in one or more MIME types. With `primary` it is the primary selection too. */
  async write(content: Record<string, string | Uint8Array>, { primary = false } = {}): Promise<void> {
    await withContentFiles(this.scratch, content, (files) => this.seat.request('clipboardWrite', { files, primary }));
  }

  /** Runs `paste` with the text on the clipboard, and then puts back what was there, in all of its types. */
  async borrow<T>(text: string, progress: Progress, paste: () => Promise<T>): Promise<T> {
    const kept: Record<string, Uint8Array> = {};
    for (const type of (await this.types()).slice(0, MAX_TYPES - TEXT_TYPES.length)) {
      const data = await this.read(type, progress);
      if (data) kept[type] = data;
    }
    await this.write({ 'text/plain': text });
    try {
      return await paste();
    } finally {
      await this.write(kept);
    }
  }
}
