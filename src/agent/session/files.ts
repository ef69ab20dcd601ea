// Where named sessions are: a socket each, in a folder that is the user's alone.
import { lstatSync, mkdirSync, openSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { AgentError } from '../errors.js';

/** In milliseconds. */
export const DEFAULT_LEASE = 30_000;

const NAME = /^[\p{L}\p{N}][\p{L}\p{N}_.-]*$/u;
const MAX_NAME_BYTES = 64;

function ownFolder(path: string): string {
  mkdirSync(path, { recursive: true, mode: 0o700 });
  const stats = lstatSync(path);
  if (!stats.isDirectory() || stats.uid !== process.getuid?.() || stats.mode & 0o077)
    throw new AgentError('failed', `${path} must be a folder that only you can enter: its sockets control your apps.`);
  return path;
}

function stateFolder(name: string): string {
  return join(process.env.XDG_STATE_HOME || join(homedir(), '.local/state'), name);
}

let sockets: string | undefined;

/** By a descriptor, since a socket's path may have only 107 bytes. */
function socketFolder(): string {
  const { XDG_RUNTIME_DIR } = process.env;
  sockets ??= `/proc/self/fd/${openSync(ownFolder(XDG_RUNTIME_DIR ? join(XDG_RUNTIME_DIR, 'hands-sessions') : stateFolder('hands-sessions')), 'r')}`;
  return sockets;
}

export function socketOf(name: string): string {
  if (!NAME.test(name) || Buffer.byteLength(name) > MAX_NAME_BYTES)
    throw new AgentError(
      'bad_arguments',
      `A session's name has letters, digits, ".", "-" and "_", in up to ${MAX_NAME_BYTES} bytes. ${JSON.stringify(name)} is none.`,
    );
  return `${socketFolder()}/${name}.sock`;
}

export function logOf(name: string): string {
  return join(ownFolder(stateFolder('hands-logs')), `${name}.log`);
}

export function sessionNames(): string[] {
  return readdirSync(socketFolder())
    .flatMap((file) => /^(.+)\.sock$/.exec(file)?.[1] ?? [])
    .sort();
}
