// The zip file of a trace.
import { createWriteStream } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import type yauzl from 'yauzl';
import type { Secrets } from '../model/secrets/secrets.js';
import { consoleTextOf, maskBytes, maskLine } from './masking.js';

type Masks = Pick<Secrets, 'mask' | 'maskOutput'>;

export interface Entry {
  name: string;
  open(): Readable | Promise<Readable>;
}

/** What the apps have printed, in order. It is masked as a whole, since a secret may be spread over its lines. */
async function maskedConsole({ open }: Entry, secrets: Masks): Promise<string[]> {
  const texts: string[] = [];
  for await (const line of createInterface({ input: await open() })) texts.push(...[consoleTextOf(line) ?? []].flat());
  const lines = secrets.maskOutput(texts.join('\n')).split('\n');
  return texts.map((text) => lines.splice(0, text.split('\n').length).join('\n'));
}

async function* masked(entry: Entry, secrets: Masks | undefined): AsyncGenerator<Buffer> {
  const { name, open } = entry;
  if (!secrets || /\.(png|jpeg|webm)$/.test(name)) return yield* await open();
  const mask = (text: string): string => secrets.mask(text);
  if (!/\.(trace|network)$/.test(name)) return yield maskBytes(await buffer(await open()), mask);
  const texts = (await maskedConsole(entry, secrets)).values();
  for await (const line of createInterface({ input: await open() })) {
    const text = consoleTextOf(line) === undefined ? undefined : texts.next().value;
    yield Buffer.from(`${maskLine(line, mask, text)}\n`);
  }
}

/** Each entry is opened only when its turn has come. */
async function writeArchive(path: string, entries: Entry[], mask?: Masks): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const zip = new (await import('yazl')).ZipFile();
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

async function withArchive(path: string, use: (entries: Entry[]) => Promise<void>): Promise<void> {
  const openZip = (await import('yauzl')).open;
  const zip = await promisify<string, yauzl.Options, yauzl.ZipFile>(openZip)(path, { autoClose: false });
  try {
    const entries: Entry[] = [];
    const open = promisify<yauzl.Entry, Readable>(zip.openReadStream.bind(zip));
    await new Promise((resolve, reject) => {
      zip.on('entry', (entry: yauzl.Entry) => entries.push({ name: entry.fileName, open: () => open(entry) }));
      zip.on('end', resolve).on('error', reject);
    });
    await use(entries);
  } finally {
    zip.close();
  }
}

/** The viewer shows all the traces in an archive as one. Their other files are named after their content. */
export function mergeArchives(path: string, entries: Entry[], [first, ...rest]: string[], mask?: Masks): Promise<void> {
  if (first === undefined) return writeArchive(path, entries, mask);
  return withArchive(first, (more) => {
    const renamed = more.map((entry) => ({ ...entry, name: entry.name.replace(/^trace\./, `${rest.length}-trace.`) }));
    const byName = new Map([...renamed, ...entries].map((entry) => [entry.name, entry]));
    return mergeArchives(path, [...byName.values()], rest, mask);
  });
}

/** If that fails, the archive is removed rather than left with a password in it. */
export async function maskArchive(path: string, mask: Masks): Promise<void> {
  const partial = `${path}.partial`;
  try {
    await withArchive(path, (entries) => writeArchive(partial, entries, mask));
    await rename(partial, path);
  } catch (error) {
    await Promise.all([path, partial].map((file) => rm(file, { force: true })));
    throw error;
  }
}
