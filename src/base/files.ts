import { readFileSync } from 'node:fs';

/** For a file that may be missing, or another user's. */
export function readIfPossible(path: string): string | undefined {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return undefined;
  }
}
