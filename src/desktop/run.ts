// Runs a helper command with the environment of the desktop's apps.

import type { TimeoutOptions } from '../actions/options.js';
import { HandsError, TimeoutError } from '../base/errors.js';
import { becomesTrue } from '../base/poll.js';
import type { Progress } from '../base/progress.js';
import { offerDisplay } from '../session/display.js';
import { describeOutput, type ExitStatus, OUTPUT_LIMIT, type Program } from '../session/program.js';
import { withFakeTime } from '../session/services/fake-time.js';
import type { ExitResult } from './app-types.js';
import type { Backend } from './backend.js';
import { resolveCommand, resolveFolder, waitForStart } from './launch/place.js';
import { waitFor } from './wait-for.js';

/** A daemon that a command has left may keep its output open, so the end of that is not waited for beyond this. */
const LAST_OUTPUT_WAIT = 100;

/** The options of `desktop.run`. */
export interface RunOptions extends TimeoutOptions {
  /** The command's arguments. They are passed unchanged, because no shell is involved. */
  args?: string[];
  /** What the command reads from its standard input. By default it reads nothing. */
  input?: string | Uint8Array;
  /** Variables to add to the command's environment. A value of `undefined` removes the variable. */
  env?: Record<string, string | undefined>;
  /** The working folder. A relative path starts from the config file's folder. The default is `desktop.home`. */
  cwd?: string;
}

/** @internal */
export async function resultOf(
  { ports }: Backend,
  program: Program,
  status: ExitStatus | undefined,
): Promise<ExitResult> {
  await becomesTrue(ports.changes, LAST_OUTPUT_WAIT, () => program.isGone);
  const { stdout, stderr } = program.output;
  return { code: status?.code ?? null, signal: status?.signal ?? null, stdout, stderr };
}

/** @internal */
export async function runCommand(
  backend: Backend,
  command: string,
  { args = [], input, env, cwd }: RunOptions,
  progress: Progress,
): Promise<ExitResult> {
  const { session, ports } = backend;
  const path = resolveCommand(backend, command);
  await offerDisplay(session);
  const program = session.run([path, ...args], {
    env: withFakeTime(session, env),
    input,
    cwd: resolveFolder(backend, cwd),
  });
  await waitForStart(program, 'run', path);
  progress.log(`waiting for ${command} to exit`);
  try {
    await waitFor(ports, progress, () => program.exits.has(program.pid) || program.isGone || program.isOutputCut);
  } catch (error) {
    await program.kill();
    if (error instanceof TimeoutError)
      error.message += ` ${command} was killed.${describeOutput(program, ports.secrets)}`;
    throw error;
  }
  const result = await resultOf(backend, program, program.exits.get(program.pid) ?? { code: null, signal: 'SIGKILL' });
  if (!program.isOutputCut) return result;
  await program.kill();
  throw new HandsError(
    'unsupported',
    `${command} has printed more than ${OUTPUT_LIMIT / 1e6} million characters, and was killed. Have it write to a file.`,
  );
}
