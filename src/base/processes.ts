import { readdirSync, readlinkSync } from 'node:fs';
import { readIfPossible } from './files.js';

/** The kernel's PF_EXITING. It is set before a process's sockets close, and so before its windows go. */
const EXITING_FLAG = 0x4;

export interface ProcessState {
  parent: number;
  /** By SIGSTOP or the like, or for its tracer, which mostly takes no more than a moment. */
  isStopped: boolean;
  /** Its main thread is running, or waiting for a processor, a disk or its tracer. */
  isRunning: boolean;
  isExiting: boolean;
}

function readProc(pid: number | string, file: string): string | undefined {
  return readIfPossible(`/proc/${pid}/${file}`);
}

/** undefined once the process has been reaped. The fields are those of proc_pid_stat(5). */
export function processState(pid: number | string): ProcessState | undefined {
  const text = readProc(pid, 'stat');
  if (!text) return undefined;
  const [state, parent, , , , , flags] = text.slice(text.lastIndexOf(')') + 2).split(' ');
  const isExiting = (Number(flags) & EXITING_FLAG) !== 0;
  return {
    parent: Number(parent),
    isStopped: /^t$/i.test(state ?? ''),
    isRunning: /^[RDt]$/.test(state ?? ''),
    isExiting,
  };
}

export function isAlive(pid: number): boolean {
  return processState(pid)?.isExiting === false;
}

/** Whether its main thread sleeps until another of its threads lets it go on, and not until there is input. */
export function waitsForThread(pid: number): boolean {
  return readProc(pid, 'wchan')?.includes('futex') ?? false;
}

/** Whether its main thread sleeps in an event loop. */
export function waitsForEvents(pid: number): boolean {
  return /poll|select/.test(readProc(pid, 'wchan') ?? '');
}

/** Whether it has loaded any of them. A name that ends in `*` stands for all that start with it. */
export function usesLibrary(pid: number, ...names: string[]): boolean {
  const maps = readProc(pid, 'maps') ?? '';
  return names.some((name) => maps.includes(name.endsWith('*') ? `/${name.slice(0, -1)}` : `/${name}.so`));
}

/** Clang links the runtime in, which then shows only by the memory that its allocator has reserved. */
export function isSanitized(pid: number): boolean {
  return /\/lib[al]san\.so|^(7fff7000|[56]00000000000)-/m.test(readProc(pid, 'maps') ?? '');
}

/** As it was when the process started. */
export function variableOf(pid: number, name: string): string | undefined {
  const variables = readProc(pid, 'environ')?.split('\0') ?? [];
  return variables.find((each) => each.startsWith(`${name}=`))?.slice(name.length + 1);
}

/** The id of the running Flatpak that it belongs to, if any. The file is described in flatpak-metadata(5). */
export function sandboxOf(pid: number): string | undefined {
  return /^instance-id=(.+)/m.exec(readProc(pid, 'root/.flatpak-info') ?? '')?.[1];
}

/** The id that the process sees as its own, in a sandbox. */
export function innermostPidOf(pid: number): number {
  return Number(/^NSpid:.*\s(\d+)$/m.exec(readProc(pid, 'status') ?? '')?.[1] ?? pid);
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

/** The language of its messages, as gettext chooses it. */
export function languageOf(pid: number): string {
  return ['LANGUAGE', 'LC_ALL', 'LC_MESSAGES', 'LANG'].map((name) => variableOf(pid, name)).find(Boolean) ?? 'C';
}

function listProc(pid: number | string, folder: string): string[] {
  try {
    return readdirSync(`/proc/${pid}/${folder}`);
  } catch {
    return [];
  }
}

/** As paths under /proc. */
function threadsOf(pid: number): string[] {
  return listProc(pid, 'task').map((thread) => `${pid}/task/${thread}`);
}

/** The threads of a process and of those that it has started, as paths under /proc. */
export function threadsOfFamily(pid: number | string): string[] {
  return listProc(pid, 'task').flatMap((thread) => {
    const children = readProc(pid, `task/${thread}/children`)?.match(/\d+/g) ?? [];
    return [`${pid}/task/${thread}`, ...children.flatMap(threadsOfFamily)];
  });
}

/** The processes that a process has started, and theirs. */
export function descendantsOf(pid: number): number[] {
  const family = new Set(threadsOfFamily(pid).map((thread) => Number.parseInt(thread, 10)));
  return [...family].filter((each) => each !== pid);
}

export function isRunning(thread: string): boolean {
  return processState(thread)?.isRunning ?? false;
}

export function hasRunningThread(pid: number): boolean {
  const threads = threadsOf(pid);
  // Twice, as work may pass from a thread that is yet to be looked at to one that has been.
  return threads.some(isRunning) || threads.some(isRunning);
}

/** The path of the file that it has open under that descriptor. */
export function openFileOf(pid: number, descriptor: number | string): string | undefined {
  try {
    return readlinkSync(`/proc/${pid}/fd/${descriptor}`);
  } catch {
    return undefined;
  }
}

function openFilesOf(pid: number): string[] {
  return listProc(pid, 'fd').flatMap((descriptor) => openFileOf(pid, descriptor) ?? []);
}

/** Whether it has a TCP socket that listens on the port. The fields are those of proc_net(5). */
export function listensOn(pid: number, port: number): boolean {
  const sockets = ['tcp', 'tcp6']
    .flatMap((table) => readProc(pid, `net/${table}`)?.split('\n') ?? [])
    .map((line) => line.trim().split(/\s+/))
    .filter(([, local = '', , state]) => state === '0A' && Number.parseInt(local.split(':')[1] ?? '', 16) === port)
    .map((fields) => `socket:[${fields[9]}]`);
  return openFilesOf(pid).some((file) => sockets.includes(file));
}

/** Whether it is the terminal of another program, which takes the master side of a pseudoterminal. */
export function emulatesTerminal(pid: number): boolean {
  return openFilesOf(pid).some((file) => file.endsWith('/ptmx'));
}

export function commandLineOf(pid: number): string {
  return readProc(pid, 'cmdline')?.replaceAll('\0', ' ') ?? '';
}

export function commandNameOf(pid: number | string): string {
  return readProc(pid, 'comm')?.trimEnd() ?? '';
}

export function sendSignal(pid: number, signal: string): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has exited by itself in the meantime.
  }
}
