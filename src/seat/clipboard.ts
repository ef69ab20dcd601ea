import { constants } from 'node:fs';
import { type FileHandle, mkdtemp, open, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Progress } from '../base/progress.js';
import { Queue } from '../base/queue.js';
import type { SeatWindow } from '../model/window.js';
import type { Session } from '../session/session.js';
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

export async function clipboardTypes({ client }: Session): Promise<string[]> {
  return (await client.request('clipboardTypes', {})).types;
}

/** Whether an app has read what `writeClipboard` has put there. */
export async function wasClipboardRead({ client }: Session): Promise<boolean> {
  return (await client.request('clipboardTypes', {})).reads > 0;
}

/** A named pipe whose writer has left before it was opened never signals its end, so it is polled. */
export async function drain(path: string, patience: number): Promise<Buffer> {
  const [pipe, chunks]: [FileHandle, Buffer[]] = [await open(path, constants.O_RDONLY | constants.O_NONBLOCK), []];
  try {
    for (let [size, heardAt] = [0, performance.now()]; size <= MAX_BYTES; ) {
      const read = await pipe
        .read(Buffer.allocUnsafe(PIPE_SIZE))
        .catch((error) => (error.code === 'EAGAIN' ? undefined : Promise.reject(error)));
      if (read?.bytesRead === 0) return Buffer.concat(chunks);
      if (read) {
        chunks.push(Buffer.from(read.buffer.subarray(0, read.bytesRead)));
        [size, heardAt] = [size + read.bytesRead, performance.now()];
      } else if (performance.now() - heardAt > patience) {
        throw new Error('The app that owns the clipboard does not send its content.');
      } else await sleep(1);
    }
    throw new Error(TOO_LARGE);
  } finally {
    await pipe.close();
  }
}

const reads = new WeakMap<Session, Queue>();

/** Null if the clipboard has nothing of that type. */
export function readClipboard(seat: Session, wanted: string, progress: Progress): Promise<Buffer | null> {
  const read = async (): Promise<Buffer | null> => {
    for (const type of namesOf(wanted)) {
      try {
        return await drain(
          (await seat.client.request('clipboardRead', { type })).path,
          Math.min(MAX_SILENCE, progress.remaining),
        );
      } catch (error) {
        if (!isRefusal(error, 'no_data')) throw error;
      }
    }
    return null;
  };
  // A connection has one pipe, which the next read replaces.
  const queue = reads.get(seat) ?? new Queue();
  reads.set(seat, queue);
  return queue.run(read);
}

/** `content` has the same thing in one or more MIME types. */
export async function writeClipboard(seat: Session, content: Record<string, string | Uint8Array>): Promise<void> {
  const folder = await mkdtemp(join(seat.scratch, 'clipboard-'));
  try {
    const files: [string, string][] = [];
    for (const [type, data] of Object.entries(content)) {
      if (typeof data !== 'string' && !(data instanceof Uint8Array)) {
        throw new Error(`The clipboard takes a string or a Buffer, not ${data}.`);
      }
      if (Buffer.byteLength(data) > MAX_BYTES) throw new Error(TOO_LARGE);
      const path = join(folder, String(files.length));
      await writeFile(path, data);
      for (const name of namesOf(type)) files.push([name, path]);
    }
    await seat.client.request('clipboardWrite', { files: Object.fromEntries(files) });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** On a live desktop, X11 apps have only the person's clipboard. */
export function canPaste({ client }: Session, { x11 }: SeatWindow): boolean {
  return client.can('clipboard') && !(x11 && client.can('claim'));
}

/** Runs `paste` with the text on the clipboard, and then puts back what was there, in all of its types. */
export async function borrowClipboard<T>(
  seat: Session,
  text: string,
  progress: Progress,
  paste: () => Promise<T>,
): Promise<T> {
  const kept: Record<string, Uint8Array> = {};
  for (const type of (await clipboardTypes(seat)).slice(0, MAX_TYPES - TEXT_TYPES.length)) {
    const data = await readClipboard(seat, type, progress);
    if (data) kept[type] = data;
  }
  await writeClipboard(seat, { 'text/plain': text });
  try {
    return await paste();
  } finally {
    await writeClipboard(seat, kept);
  }
}
