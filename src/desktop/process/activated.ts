// A service that the session bus has started counts as an app once it shows a window, as GNOME Terminal's server does.

import { EventEmitter } from 'node:events';
import { becomesTrue } from '../../base/poll.js';
import { commandNameOf, sendSignal } from '../../base/processes.js';
import type { ExitStatus, Program, ProgramEvents } from '../../session/program.js';
import type { Backend } from '../backend.js';
import { AppProcess } from './app-process.js';

/** From SIGKILL to the news of the end. */
const KILL_DEADLINE = 2000;

/** One process of the bus's program, with those that it starts. All services share one output. */
function serviceProgram({ session: { busProgram: bus, changes } }: Backend, pid: number): Program {
  const exits = new Map<number, ExitStatus>();
  const program = Object.assign(new EventEmitter<ProgramEvents>(), {
    pid,
    keeperPid: pid,
    output: bus.output,
    exits,
    watchedExits: bus.watchedExits,
    crashing: bus.crashing,
    isGone: false,
    watch: bus.watch.bind(bus),
    lastOutput: bus.lastOutput.bind(bus),
    lineageOf(other: number): number[] | undefined {
      const line = bus.lineageOf(other) ?? [];
      return line.includes(pid) ? line.slice(0, line.indexOf(pid) + 1) : undefined;
    },
    async kill(): Promise<void> {
      if (!program.isGone && bus.lineageOf(pid)) sendSignal(pid, 'SIGKILL');
      await becomesTrue(changes, KILL_DEADLINE, () => program.isGone);
    },
  });
  const forward = (...lines: ProgramEvents['lines']): void => void program.emit('lines', ...lines);
  const follow = (): void => {
    const status = bus.exits.get(pid) ?? bus.watchedExits.get(pid);
    if (status) exits.set(pid, status);
    program.isGone = bus.isGone || status !== undefined;
    if (program.isGone) bus.off('change', follow).off('lines', forward);
    program.emit('change');
  };
  bus.setMaxListeners(0).on('change', follow).on('lines', forward);
  return program;
}

export class ActivatedProcess extends AppProcess {
  /** For a process that already shows a window. */
  constructor(backend: Backend, pid: number) {
    super(backend, commandNameOf(pid), serviceProgram(backend, pid), backend.readsBacktraces);
    this.noteWindows();
  }
}

/** Adds to `processes` from now on. */
export function adoptActivatedApps(backend: Backend, processes: AppProcess[]): void {
  const { seat, session } = backend;
  let known = new Set<number>();
  seat.on('windows', () => {
    const pids = new Set(seat.windows.map(({ pid }) => pid));
    for (const pid of pids) {
      const isNewService = !known.has(pid) && session.busProgram.lineageOf(pid) !== undefined;
      if (!isNewService || processes.some(({ program }) => program.lineageOf(pid))) continue;
      processes.push(new ActivatedProcess(backend, pid));
    }
    known = pids;
  });
}
