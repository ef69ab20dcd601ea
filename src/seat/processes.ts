import { readFileSync } from 'node:fs';

/** The kernel's PF_EXITING. It is set before a process's sockets close, and so before its windows go. */
const EXITING_FLAG = 0x4;

export interface ProcessState {
  parent: number;
  /** By SIGSTOP or the like. */
  isStopped: boolean;
  /** Its main thread is running, or waiting for a processor or a disk. */
  isRunning: boolean;
  isExiting: boolean;
}

function readProc(pid: number, file: string): string | undefined {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'latin1');
  } catch {
    return undefined;
  }
}

/** undefined once the process has been reaped. The fields are those of proc_pid_stat(5). */
export function processState(pid: number): ProcessState | undefined {
  const text = readProc(pid, 'stat');
  if (!text) return undefined;
  const [state, parent, , , , , flags] = text.slice(text.lastIndexOf(')') + 2).split(' ');
  const isExiting = (Number(flags) & EXITING_FLAG) !== 0;
  return { parent: Number(parent), isStopped: state === 'T', isRunning: state === 'R' || state === 'D', isExiting };
}

export function usesLibrary(pid: number, name: string): boolean {
  return readProc(pid, 'maps')?.includes(`/${name}.so`) ?? false;
}

/** The process and its ancestors below `ancestor`; undefined if it does not descend from that one. */
export function lineage(pid: number, ancestor: number): number[] | undefined {
  const line: number[] = [];
  for (let next: number | undefined = pid; next; next = processState(next)?.parent) {
    if (next === ancestor) return line;
    line.push(next);
  }
  return undefined;
}
