// A program that runs under a keeper: its output, and how its processes end.

import { EventEmitter } from 'node:events';
import { constants, release } from 'node:os';
import { section } from '../base/errors.js';
import { isSanitized, lineage, processState, sendSignal } from '../base/processes.js';
import type { Secrets } from '../model/secrets/secrets.js';
import { Keeper } from './keeper.js';
import { formatStacks } from './stacks.js';

/** A stream that grows beyond this many characters is cut to its last half. */
export const OUTPUT_LIMIT = 8_000_000;

const MAX_LINE = 65_536;

export interface ExitStatus {
  code: number | null;
  signal: NodeJS.Signals | null;
  /** The stack of the thread that has crashed, if the process was traced. */
  backtrace?: string;
}

export function describeExit({ code, signal }: ExitStatus): string {
  return signal ? `was killed by ${signal}` : `exited with code ${code}`;
}

/** To follow the message of an error. */
export function describeOutput(program: Program, secrets: Secrets): string {
  return section(
    'Its last output',
    program.lastOutput((text) => secrets.maskOutput(text)),
  );
}

function signalName(number: number): NodeJS.Signals {
  const named = Object.entries(constants.signals).find(([, value]) => value === number);
  return (named?.[0] ?? `SIG${number}`) as NodeJS.Signals;
}

function kernelKeepsStatuses(): boolean {
  return release().localeCompare('6.15', 'en', { numeric: true }) >= 0;
}

export interface ProgramOptions {
  env: NodeJS.ProcessEnv;
  cwd: string;
  /** For its standard input, which is otherwise empty. */
  input?: string | Uint8Array;
  /** From its start, so that a crash before its first window has a backtrace too. */
  isTraced?: boolean;
  /** The `pid` of a KeptNetwork, in place of the machine's. */
  network?: number;
}

export type Program = Pick<
  KeptProgram,
  | 'pid'
  | 'keeperPid'
  | 'output'
  | 'exits'
  | 'watchedExits'
  | 'crashing'
  | 'watch'
  | 'lineageOf'
  | 'isGone'
  | 'lastOutput'
  | 'kill'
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
  /** The traced processes that have met a fatal fault, with its signal. Each ends once its backtrace has been read. */
  readonly crashing = new Map<number, number>();
  /** The start of a stream in `output` has been dropped. */
  isOutputCut = false;
  /** Every process has ended, and all output is in. */
  isGone = false;
  /** Rejects with the system's reason if the program cannot be run. */
  readonly started: Promise<void>;
  readonly #keeper: Keeper;

  readonly #backtraces = new Map<number, string>();
  readonly #stackReaders: ((stacks: string) => void)[] = [];
  readonly #stackLines: string[] = [];

  constructor(folder: string, argv: string[], { isTraced = false, network = 0, ...options }: ProgramOptions) {
    super();
    const args = ['run', folder, isTraced ? 'traced' : 'untraced', String(network), ...argv];
    this.#keeper = new Keeper(args, options, (words) => this.#takeReport(words));
    for (const stream of ['stdout', 'stderr'] as const) {
      let unfinished = '';
      this.#keeper[stream].on('close', () => this.emit('lines', unfinished, stream));
      this.#keeper[stream].setEncoding('utf8').on('data', (text: string) => {
        const end = text.lastIndexOf('\n');
        if (end >= 0) this.emit('lines', unfinished + text.slice(0, end), stream);
        unfinished = (end >= 0 ? text.slice(end + 1) : unfinished + text).slice(0, MAX_LINE);
        this.isOutputCut ||= this.output[stream].length + text.length > OUTPUT_LIMIT;
        for (const kept of [stream, 'all'] as const) {
          const joined = this.output[kept] + text;
          this.output[kept] = joined.length > OUTPUT_LIMIT ? joined.slice(-OUTPUT_LIMIT / 2) : joined;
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

  /** The process and its ancestors, up to the one that the keeper reports. Undefined for that of another program. */
  lineageOf(pid: number): number[] | undefined {
    return lineage(pid, this.keeperPid);
  }

  /** Asks for the status of a descendant whose own parent may reap it, and if it crashes, for a backtrace too. */
  watch(pid: number, { wantsBacktrace = false } = {}): void {
    const needsTracer = wantsBacktrace || (!kernelKeepsStatuses() && !this.#isKeepersChild(pid));
    // LeakSanitizer has to trace its process itself, and fails if another does.
    if (needsTracer && !isSanitized(pid)) this.#keeper.order(`trace ${pid}`);
    else if (wantsBacktrace || !this.#isKeepersChild(pid)) this.#keeper.order(`watch ${pid}`);
  }

  /** Resolves to the stacks of a descendant's threads, which are empty if they cannot be read. */
  readStacks(pid: number): Promise<string> {
    this.#keeper.order(`stacks ${pid}`);
    const stacks = new Promise<string>((resolve) => this.#stackReaders.push(resolve));
    return Promise.race([stacks, this.#keeper.finished.then(() => '')]);
  }

  /** `mask` gets more than the lines that are kept, since half a secret could not be recognised. */
  lastOutput(mask = (text: string): string => text): string {
    return mask(this.output.all.slice(-16_384)).slice(-8192).trimEnd().split('\n').slice(-20).join('\n');
  }

  kill(): Promise<void> {
    return this.#keeper.finish();
  }

  #isKeepersChild(pid: number): boolean {
    return processState(pid)?.parent === this.keeperPid;
  }

  #takeReport([kind, ...words]: string[]): void {
    if (kind === 'stack') return void this.#stackLines.push(words.join(' '));
    const [pid = 0, number = 0] = words.map(Number);
    if (kind === 'stacks') this.#stackReaders.shift()?.(this.#takeStacks());
    else if (kind === 'backtrace') this.#backtraces.set(pid, this.#takeStacks());
    else if (kind === 'crashing') this.crashing.set(pid, number);
    // A process that its parent never reaped comes to the keeper when that parent ends, and is reported again.
    else if (!this.exits.has(pid) && !this.watchedExits.has(pid)) {
      // A fault counts even if the process has ended otherwise while the keeper held the signal back.
      const signal = this.crashing.get(pid) ?? (kind === 'killed' ? number : undefined);
      const status = signal
        ? { code: null, signal: signalName(signal), backtrace: this.#backtraces.get(pid) }
        : { code: number, signal: null };
      (words[2] === 'watched' ? this.watchedExits : this.exits).set(pid, status);
    }
    this.emit('change');
  }

  #takeStacks(): string {
    return formatStacks(this.#stackLines.splice(0));
  }
}
