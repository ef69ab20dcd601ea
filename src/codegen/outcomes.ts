// What a step can bring about outside the app's tree: a file, some output, the clipboard. Each can be read now, and has
// the code that reads it in a spec.

import { readFile, stat } from 'node:fs/promises';
import { HandsError } from '../base/errors.js';
import { Progress } from '../base/progress.js';
import type { Ports } from '../engine/ports.js';
import { type Code, callCode, code, declaredName, methodCode, sourceCode, valueCode } from '../model/code.js';
import { DESKTOP, EXPECT } from './statements.js';

const MAX_FILE_BYTES = 64 * 2 ** 20;
const CLIPBOARD_TIMEOUT = 3000;

export interface Outcome {
  /** For messages, such as `the clipboard`. */
  name: string;
  /** Undefined if there is no such thing. */
  read(): Promise<string | undefined>;
  expression: Code;
  /** Of what may not exist: the expression that tells whether it does. */
  existence?: Code;
}

/** Exactly one of these. */
export interface Expectation {
  text?: string;
  contains?: string;
  exists?: boolean;
}

/** What a folder or a pipe reads as. It exists, and no text is its content. */
const NO_TEXT = '\0';

export function fileOutcome(path: string): Outcome {
  const read = async (): Promise<string | undefined> => {
    const stats = await stat(path).catch((error) =>
      /^(ENOENT|ENOTDIR)$/.test(error.code) ? undefined : Promise.reject(error),
    );
    if (stats?.isFile() && stats.size > MAX_FILE_BYTES)
      throw new HandsError('unsupported', `${path} is larger than ${MAX_FILE_BYTES / 2 ** 20} MiB.`);
    return stats && (stats.isFile() ? readFile(path, 'utf8') : NO_TEXT);
  };
  return {
    name: `the file ${path}`,
    read,
    expression: callCode(declaredName('readFileSync'), [path, 'utf8']),
    existence: callCode(declaredName('existsSync'), [path]),
  };
}

export function outputOutcome(app: Code, stream: 'stdout' | 'stderr', read: () => string): Outcome {
  return { name: `the app's ${stream}`, read: async () => read(), expression: methodCode(app, stream) };
}

export function clipboardOutcome({ clipboard, clock }: Pick<Ports, 'clipboard' | 'clock'>): Outcome {
  return {
    name: 'the clipboard',
    read: async () => String((await clipboard.read('text/plain', new Progress(CLIPBOARD_TIMEOUT, clock))) ?? ''),
    expression: code`${DESKTOP}.clipboard.readText()`,
  };
}

export function meets(content: string | undefined, { text, contains, exists }: Expectation): boolean {
  if (exists !== undefined) return exists === (content !== undefined);
  return text === undefined ? contains !== undefined && (content?.includes(contains) ?? false) : content === text;
}

export function outcomeStatement(
  { expression, existence }: Pick<Outcome, 'expression' | 'existence'>,
  { text, contains, exists }: Expectation,
  timeout?: number,
): Code {
  // `expect.poll` gives up at the first exception, which a file that is yet to be written would cause.
  const guarded = existence ? code`${existence} ? ${expression} : ''` : expression;
  const isOfExistence = existence && exists !== undefined;
  const polled = isOfExistence ? existence : text === '' && existence ? code`${existence} && ${expression}` : guarded;
  const matcher = contains === undefined ? 'toBe' : 'toContain';
  const poll = callCode(code`${EXPECT}.poll`, [code`() => ${polled}`, { timeout }]);
  return code`await ${poll}.${sourceCode(matcher)}(${valueCode(exists ?? text ?? contains)});`;
}
