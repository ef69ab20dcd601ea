// The portal's methods that take a file by its descriptor: moving it to the trash, and printing it.

import {
  cpSync,
  createReadStream,
  createWriteStream,
  existsSync,
  mkdirSync,
  openSync,
  readlinkSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { pathToFileURL } from 'node:url';
import { toVariant } from '../dbus/dbus-next.js';
import { type PortalRequests, version } from './portal-requests.js';
import { type Dictionary, type Interface, refusal, unsigned, valueIn } from './serve.js';

/** In millimetres: A4, with the margins that GTK gives it. */
const PAGE = { Width: 210, Height: 297, MarginTop: 6.35, MarginBottom: 14.224, MarginLeft: 6.35, MarginRight: 6.35 };

export interface PrintJob {
  title: string;
  path: string;
}

function linkTo(descriptor: number | undefined): string {
  if (descriptor === undefined) throw refusal('InvalidArgs', 'No file descriptor came with the call.');
  return `/proc/self/fd/${descriptor}`;
}

export function pathOfDescriptor(descriptor: number | undefined): string {
  const path = readlinkSync(linkTo(descriptor));
  if (!path.startsWith('/') || !existsSync(path)) throw refusal('InvalidArgs', 'The descriptor is not of a file.');
  return path;
}

/** By the Trash specification, in which the record comes first and claims the name. */
function moveToTrash(path: string, trash: string): void {
  const [files, records] = [join(trash, 'files'), join(trash, 'info')];
  for (const folder of [files, records]) mkdirSync(folder, { recursive: true, mode: 0o700 });
  const recordOf = (name: string): string => join(records, `${name}.trashinfo`);
  let name = basename(path);
  for (let copy = 2; [recordOf(name), join(files, name)].some(existsSync); copy++) name = `${basename(path)}.${copy}`;
  // This locale writes the local time in the order of ISO 8601.
  const date = new Date().toLocaleString('sv').replace(' ', 'T');
  writeFileSync(recordOf(name), `[Trash Info]\nPath=${pathToFileURL(path).pathname}\nDeletionDate=${date}\n`);
  try {
    renameSync(path, join(files, name));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EXDEV') {
      rmSync(recordOf(name));
      throw error;
    }
    cpSync(path, join(files, name), { recursive: true, preserveTimestamps: true, verbatimSymlinks: true });
    rmSync(path, { recursive: true });
  }
}

export function trashInterface(dataHome: string): Interface {
  const run = (_: unknown, descriptor?: number): [number] => {
    moveToTrash(pathOfDescriptor(descriptor), join(dataHome, 'Trash'));
    return [1];
  };
  return { ...version(1), methods: { TrashFile: { takes: ['h'], gives: ['u'], run } } };
}

/** What a user would get who accepts the dialog as the app has proposed it, and prints to a file. */
function printSettings(settings: Dictionary, pageSetup: Dictionary): Dictionary {
  const page = Object.entries(PAGE).map(([name, value]) => [name, toVariant('d', value)]);
  const hasPage = valueIn(pageSetup, 'Width', 'd') !== undefined;
  return {
    settings: toVariant('a{sv}', { 'output-file-format': toVariant('s', 'pdf'), ...settings }),
    'page-setup': toVariant(
      'a{sv}',
      hasPage ? pageSetup : { Name: toVariant('s', 'iso_a4'), ...Object.fromEntries(page) },
    ),
    token: unsigned(1),
  };
}

/** Each document goes to a file in `folder`. */
export function printInterface(requests: PortalRequests, folder: string, onJob: (job: PrintJob) => void): Interface {
  let jobs = 0;
  const print = async (title: string, document: number): Promise<Dictionary> => {
    const path = join(folder, `printed-${++jobs}`);
    await pipeline(createReadStream('', { fd: document }), createWriteStream(path));
    onJob({ title, path });
    return {};
  };
  return {
    ...version(1),
    methods: {
      PreparePrint: {
        takes: ['s', 's', 'a{sv}', 'a{sv}', 'a{sv}'],
        gives: ['o'],
        run: (call, _: string, __: string, settings: Dictionary, pageSetup: Dictionary, options: Dictionary) =>
          requests.grant(call, options, printSettings(settings, pageSetup)),
      },
      Print: {
        takes: ['s', 's', 'h', 'a{sv}'],
        gives: ['o'],
        run: (call, _: string, title: string, descriptor: number | undefined, options: Dictionary) =>
          requests.grant(call, options, print(title, openSync(linkTo(descriptor), 'r'))),
      },
    },
  };
}
