// The zip file of a trace.
import { createWriteStream } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import yauzl from 'yauzl';
import yazl from 'yazl';
import { type Mask, maskBytes, maskLine } from './masking.js';

export interface Entry {
  name: string;
  open(): Readable | Promise<Readable>;
}

async function* masked({ name, open }: Entry, mask: Mask | undefined): AsyncGenerator<Buffer> {
  const input = await open();
  if (!mask || /\.(png|jpeg|webm)$/.test(name)) yield* input;
  else if (!/\.(trace|network)$/.test(name)) yield maskBytes(await buffer(input), mask);
  else for await (const line of createInterface({ input })) yield Buffer.from(`${maskLine(line, mask)}\n`);
}

/** Each entry is opened only when its turn has come. */
export async function writeArchive(path: string, entries: Entry[], mask?: Mask): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const zip = new yazl.ZipFile();
  const output = zip.outputStream as Readable;
  zip.on('error', (error) => output.destroy(error));
  for (const entry of entries) {
    zip.addReadStreamLazy(entry.name, (give) =>
      give(
        null,
        Readable.from(masked(entry, mask)).on('error', (error) => output.destroy(error)),
      ),
    );
  }
  zip.end();
  await pipeline(output, createWriteStream(path));
}

/** If that fails, the archive is removed rather than left with a password in it. */
export async function maskArchive(path: string, mask: Mask): Promise<void> {
  const partial = `${path}.partial`;
  let zip: yauzl.ZipFile | undefined;
  try {
    const opened = await promisify<string, yauzl.Options, yauzl.ZipFile>(yauzl.open)(path, { autoClose: false });
    zip = opened;
    const entries: Entry[] = [];
    const open = promisify<yauzl.Entry, Readable>(opened.openReadStream.bind(opened));
    await new Promise((resolve, reject) => {
      opened.on('entry', (entry: yauzl.Entry) => entries.push({ name: entry.fileName, open: () => open(entry) }));
      opened.on('end', resolve).on('error', reject);
    });
    await writeArchive(partial, entries, mask);
    await rename(partial, path);
  } catch (error) {
    await Promise.all([path, partial].map((file) => rm(file, { force: true })));
    throw error;
  } finally {
    zip?.close();
  }
}
