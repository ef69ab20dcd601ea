// Folders and programs that go when this process goes, however it ends. See native/keeper/keeper.c.

import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { rm } from 'node:fs/promises';
import type { Socket } from 'node:net';
import { constants, release } from 'node:os';
import { createInterface } from 'node:readline';
import { getSystemErrorName } from 'node:util';
import { isSanitized, sendSignal } from '../base/processes.js';
import { nativePart } from '../setup/native/location.js';

/** How many characters are kept of each of a program's streams: the last ones. */
const OUTPUT_LIMIT = 4 * 1024 * 1024;

const MAX_LINE = 65_536;

export interface ExitStatus {
  code: number | null;
  signal: NodeJS.Signals | null;
}

export function describeExit({ code, signal }: ExitStatus): string {
  return signal ? `was killed by ${signal}` : `exited with code ${code}`;
}

function signalName(number: number): NodeJS.Signals {
  const named = Object.entries(constants.signals).find(([, value]) => value === number);
  return (named?.[0] ?? `SIG${number}`) as NodeJS.Signals;
}

function kernelKeepsStatuses(): boolean {
  return release().localeCompare('6.15', 'en', { numeric: true }) >= 0;
}

class Keeper {
  readonly process: ChildProcess;
  /** The rest of the first report, or a rejection with the reason for which the keeper failed. */
  readonly opening: Promise<string>;
  /** Settles when the keeper has finished and all its reports are in. */
  readonly finished: Promise<void>;
  readonly #control: Socket;

  constructor(
    args: string[],
    options: SpawnOptions,
    onExit?: (pid: number, status: ExitStatus, isWatched: boolean) => void,
  ) {
    // Detached, so that a terminal's Ctrl-C or a signal to the process group leaves it alive to clean up.
    this.process = spawn(nativePart('hands-keeper'), args, {
      ...options,
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    });
    // Node.js gives a process no pipes when it has no descriptors left, and tells why only later.
    if (!this.process.stdio) {
      this.process.on('error', () => {});
      throw new Error('No process can be started: too many open files (EMFILE).');
    }
    this.#control = this.process.stdio[3] as Socket;
    this.finished = new Promise((resolve) => this.process.on('close', () => resolve()));
    // A keeper that was itself killed may leave processes behind, which would hold its pipes open for ever.
    this.process.on('exit', (_, signal) => {
      if (signal) for (const stream of this.process.stdio) stream?.destroy();
    });
    this.opening = new Promise((resolve, reject) => {
      this.process.on('error', reject).on('close', () => reject(new Error('its keeper ended')));
      createInterface({ input: this.#control })
        .on('error', reject)
        .on('line', (line) => {
          const [kind, ...words] = line.split(' ');
          const [pid = 0, number = 0] = words.map(Number);
          const isWatched = words[2] === 'watched';
          if (kind === 'exited') onExit?.(pid, { code: number, signal: null }, isWatched);
          else if (kind === 'killed') onExit?.(pid, { code: null, signal: signalName(number) }, isWatched);
          else if (kind === 'failed') reject(systemError(words));
          else resolve(words.join(' '));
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
  /** Waits for the programs that run in the folder to end. */
  remove(): Promise<void>;
}

export async function keepFolder(prefix: string): Promise<KeptFolder> {
  const keeper = new Keeper(['folder', `${prefix}XXXXXX`], {});
  const path = await keeper.opening.catch((error: Error) => {
    throw new Error(`Cannot make the temporary folder ${prefix}XXXXXX: ${error.message}.`);
  });
  const isUnkept = (): boolean => keeper.process.signalCode !== null;
  const remove = async (): Promise<void> => {
    await keeper.finish();
    if (isUnkept()) await rm(path, { recursive: true, force: true, maxRetries: 3 });
  };
  return { path, isUnkept, remove };
}

export type Program = Pick<
  KeptProgram,
  'pid' | 'keeperPid' | 'output' | 'exits' | 'watchedExits' | 'watch' | 'isGone' | 'lastOutput' | 'kill'
> &
  EventEmitter<ProgramEvents>;

export type ProgramEvents = { change: []; lines: [string, 'stdout' | 'stderr'] };

/** A program, with every process that it starts. Emits `change` on output and when a process ends, and `lines` for whole lines of output. */
export class KeptProgram extends EventEmitter<ProgramEvents> {
  pid = 0;
  /** `all` has both streams, as they came. */
  readonly output = { stdout: '', stderr: '', all: '' };
  /** The first process's status, and that of each descendant that outlived its parent. */
  readonly exits = new Map<number, ExitStatus>();
  /** Those of the descendants that `watch` was called for, and that ended before their parent. */
  readonly watchedExits = new Map<number, ExitStatus>();
  /** Every process has ended, and all output is in. */
  isGone = false;
  /** Rejects with the system's reason if the program cannot be run. */
  readonly started: Promise<void>;
  readonly #keeper: Keeper;

  constructor(folder: string, argv: string[], options: { env: NodeJS.ProcessEnv; cwd: string }) {
    super();
    this.#keeper = new Keeper(['run', folder, ...argv], options, (pid, status, isWatched) => {
      // A process that its parent never reaped comes to the keeper when that parent ends, and is reported again.
      if (this.exits.has(pid) || this.watchedExits.has(pid)) return;
      (isWatched ? this.watchedExits : this.exits).set(pid, status);
      this.emit('change');
    });
    for (const stream of ['stdout', 'stderr'] as const) {
      let unfinished = '';
      this.#keeper.process[stream]?.on('close', () => this.emit('lines', unfinished, stream));
      this.#keeper.process[stream]?.setEncoding('utf8').on('data', (text: string) => {
        const end = text.lastIndexOf('\n');
        if (end >= 0) this.emit('lines', unfinished + text.slice(0, end), stream);
        unfinished = (end >= 0 ? text.slice(end + 1) : unfinished + text).slice(0, MAX_LINE);
        for (const kept of [stream, 'all'] as const) {
          const joined = this.output[kept] + text;
          this.output[kept] = joined.length > 2 * OUTPUT_LIMIT ? joined.slice(-OUTPUT_LIMIT) : joined;
        }
        this.emit('change');
      });
    }
    this.started = this.#keeper.opening.then((pid) => {
      this.pid = Number(pid);
    });
    void this.#keeper.finished.then(() => {
      // The program dies with a keeper that is killed, but the rest of its group does not.
      if (this.#keeper.process.signalCode && this.pid && !this.exits.has(this.pid)) sendSignal(-this.pid, 'SIGKILL');
      this.isGone = true;
      this.emit('change');
    });
  }

  /** The ancestor of all the program's processes. */
  get keeperPid(): number {
    return this.#keeper.process.pid ?? 0;
  }

  /** Asks for the status of a descendant whose own parent will reap it. */
  watch(pid: number): void {
    // LeakSanitizer has to trace its process itself, and fails if another does.
    this.#keeper.order(`${kernelKeepsStatuses() || isSanitized(pid) ? 'watch' : 'trace'} ${pid}`);
  }

  /** `mask` gets more than the lines that are kept, since half a secret could not be recognised. */
  lastOutput(mask = (text: string): string => text): string {
    return mask(this.output.all.slice(-16_384)).slice(-8192).trimEnd().split('\n').slice(-20).join('\n');
  }

  kill(): Promise<void> {
    return this.#keeper.finish();
  }
}

/** From the keeper's report of a failed system call. It has a `code` such as ENOENT, as the errors of Node.js do. */
function systemError([errno, ...reason]: string[]): Error {
  return Object.assign(new Error(reason.join(' ')), { code: getSystemErrorName(-Number(errno)) });
}
