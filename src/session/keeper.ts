// Folders, networks and programs that go when this process goes, however it ends. See native/keeper/keeper.c.

import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';
import type { EventEmitter } from 'node:events';
import { closeSync, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { getSystemErrorName } from 'node:util';
import { addon } from '../setup/native/addon.js';
import { nativePart } from '../setup/native/location.js';

type KeeperOptions = Pick<SpawnOptions, 'env' | 'cwd'> & { input?: string | Uint8Array };

const NO_DESCRIPTORS = 'No process can be started: too many open files (EMFILE).';

export class Keeper {
  readonly process: ChildProcess;
  readonly stdout: Socket;
  readonly stderr: Socket;
  /** The rest of the first report, or a rejection with the reason for which the keeper failed. */
  readonly opening: Promise<string>;
  /** Settles when the keeper has finished and all its reports are in. */
  readonly finished: Promise<void>;
  readonly #control: Socket;

  /** `onReport` gets the words of each report but the first. */
  constructor(args: string[], { input, ...options }: KeeperOptions = {}, onReport?: (words: string[]) => void) {
    const path = nativePart('hands-keeper');
    const pipes = addon().makePipes(3);
    if (!pipes) throw new Error(NO_DESCRIPTORS);
    const [stdin, stdout, stderr] = pipes;
    // A program need not read all of its input.
    const feed = new Socket({ fd: stdin.writer, readable: false }).on('error', () => {}).end(input ?? '');
    this.stdout = new Socket({ fd: stdout.reader, writable: false }).resume();
    this.stderr = new Socket({ fd: stderr.reader, writable: false }).resume();
    try {
      // Detached, so that a terminal's Ctrl-C or a signal to the process group leaves it alive to clean up.
      this.process = spawn(path, args, {
        ...options,
        detached: true,
        stdio: [input === undefined ? 'ignore' : stdin.reader, stdout.writer, stderr.writer, 'pipe'],
      });
    } finally {
      for (const descriptor of [stdin.reader, stdout.writer, stderr.writer]) closeSync(descriptor);
    }
    // Node.js gives a process no pipes when it has no descriptors left, and tells why only later.
    if (!this.process.stdio) {
      this.process.on('error', () => {});
      throw new Error(NO_DESCRIPTORS);
    }
    this.#control = this.process.stdio[3] as Socket;
    const closings = [this.process, this.stdout, this.stderr].map(
      (each: EventEmitter) => new Promise((resolve) => each.on('close', resolve)),
    );
    this.finished = Promise.all(closings).then(() => {});
    // A keeper that was itself killed may leave processes behind, which would hold its pipes open for ever.
    this.process.on('exit', (_, signal) => {
      if (signal) for (const stream of [feed, this.stdout, this.stderr, this.#control]) stream.destroy();
    });
    this.opening = new Promise((resolve, reject) => {
      this.process.on('error', reject).on('close', () => reject(new Error('its keeper ended')));
      createInterface({ input: this.#control })
        .on('error', reject)
        .on('line', (line) => {
          const [kind = '', ...words] = line.split(' ');
          if (kind === 'failed') reject(systemError(words));
          else if (['folder', 'network', 'started'].includes(kind)) resolve(words.join(' '));
          else onReport?.([kind, ...words]);
        });
    });
  }

  order(line: string): void {
    if (this.#control.writable) this.#control.write(`${line}\n`);
  }

  finish(): Promise<void> {
    this.#control.end();
    return this.finished;
  }
}

export interface KeptFolder {
  path: string;
  /** Its keeper has been killed, so the folder would outlast a crash of this process. */
  isUnkept(): boolean;
  /** Has a file elsewhere removed together with the folder. */
  adopt(path: string): void;
  /** Waits for the programs that run in the folder to end. */
  remove(): Promise<void>;
}

export async function keepFolder(prefix: string): Promise<KeptFolder> {
  const keeper = new Keeper(['folder', `${prefix}XXXXXX`]);
  const path = await keeper.opening.catch((error: Error) => {
    throw new Error(`Cannot make the temporary folder ${prefix}XXXXXX: ${error.message}.`);
  });
  const isUnkept = (): boolean => keeper.process.signalCode !== null;
  const adopted: string[] = [];
  const adopt = (file: string): void => {
    adopted.push(file);
    keeper.order(`adopt ${file}`);
  };
  const remove = async (): Promise<void> => {
    await keeper.finish();
    if (!isUnkept()) return;
    await rm(path, { recursive: true, force: true, maxRetries: 3 });
    // What still leads to a socket is something that another desktop has since put in the same place.
    for (const file of adopted)
      if (!statSync(file, { throwIfNoEntry: false })?.isSocket()) await rm(file, { force: true });
  };
  return { path, isUnkept, adopt, remove };
}

export interface KeptNetwork {
  /** What a program joins it by. */
  pid: number;
  /** Its keeper has been killed, so no more programs can join it. */
  isUnkept(): boolean;
  close(): Promise<void>;
}

/** A network that has only a loopback interface of its own. */
export async function keepNetwork(): Promise<KeptNetwork> {
  const keeper = new Keeper(['network']);
  const pid = await keeper.opening.catch((error: Error) => {
    throw new Error(
      `offline: this system does not let hands make a network namespace (${error.message}). That needs root or unprivileged user namespaces, which a container's seccomp profile or AppArmor may forbid.`,
    );
  });
  return { pid: Number(pid), isUnkept: () => keeper.process.signalCode !== null, close: () => keeper.finish() };
}

/** From the keeper's report of a failed system call. It has a `code` such as ENOENT, as the errors of Node.js do. */
function systemError([errno, ...reason]: string[]): Error {
  return Object.assign(new Error(reason.join(' ')), { code: getSystemErrorName(-Number(errno)) });
}
