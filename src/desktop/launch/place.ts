// What `launch` and `run` share: where a command and its folder are, and why it could not be started.

import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { HandsError } from '../../base/errors.js';
import type { KeptProgram } from '../../session/program.js';
import type { Backend } from '../backend.js';

/** A command with a `/` is a path. Any other is looked up on PATH. */
export function resolveCommand(backend: Backend, command: string): string {
  if (typeof command !== 'string' || command === '')
    throw new HandsError('invalid_argument', 'The command must name a program.');
  return command.includes('/') ? resolve(backend.baseFolder(), command) : command;
}

export function resolveFolder(backend: Backend, folder = backend.session.home): string {
  const cwd = resolve(backend.baseFolder(), folder);
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
    throw new HandsError('not_found', `The folder ${cwd} does not exist.`);
  return cwd;
}

export async function waitForStart(program: KeptProgram, verb: 'launch' | 'run', path: string): Promise<void> {
  await program.started.catch(({ message, code }: NodeJS.ErrnoException) => {
    const isMissing = code === 'ENOENT';
    const advice = isMissing && path.includes(' ') ? ' Arguments go in "args": no shell is involved.' : '';
    const cause = isMissing && !path.includes('/') ? 'it is not installed, or not on PATH' : message;
    throw new HandsError('not_found', `Cannot ${verb} "${path}": ${cause}.${advice}`);
  });
}
