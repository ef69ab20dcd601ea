// Reads recipes and schemas.
import { createReadStream } from 'node:fs';
import { messageOf } from '../base/errors.js';
import { RecipeError } from './errors.js';

const MAX_BYTES = 4 * 2 ** 20;
const MAX_DEPTH = 64;

/** `-` is the standard input. */
export async function readText(path: string): Promise<string> {
  try {
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
      size += chunk.length;
      if (size > MAX_BYTES) throw new Error('it is over 4 MiB');
      chunks.push(chunk);
    }
    return new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(chunks));
  } catch (error) {
    throw new RecipeError('io', `Cannot read ${path}: ${messageOf(error)}.`);
  }
}

/** JSON.parse would let the last of two equal keys win. */
function refuseRepeatedKeys(text: string): void {
  const open: Set<string>[] = [];
  for (const { 0: token, 1: literal = '', 2: colon, index } of text.matchAll(
    /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[{}[\]]/g,
  )) {
    if (token === '{' || token === '[') open.push(new Set());
    else if (!literal) open.pop();
    if (open.length > MAX_DEPTH) throw new Error(`it is nested more than ${MAX_DEPTH} deep`);
    if (!colon) continue;
    const [keys, key] = [open.at(-1), JSON.parse(literal)];
    if (keys?.has(key)) throw new Error(`line ${text.slice(0, index).split('\n').length} repeats the key ${literal}`);
    keys?.add(key);
  }
}

export function parseJson(text: string, reason: 'parse' | 'invalid_schema', what: string): unknown {
  try {
    // A number could not hold the digits of a fingerprint.
    const value: unknown = JSON.parse(text.replace(/("expect_fingerprint"\s*:\s*)(\d+)/g, '$1"$2"'));
    refuseRepeatedKeys(text);
    return value;
  } catch (error) {
    throw new RecipeError(reason, `${what} is not valid JSON: ${messageOf(error)}.`);
  }
}
