// An AppImage is one file, so only its runtime can tell what lies beside its program.

import { spawnSync } from 'node:child_process';
import { closeSync, mkdtempSync, openSync, readdirSync, readSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Type 2 of the format has these in the padding of its ELF header. */
const MAGIC = { offset: 8, bytes: Buffer.from('AI\x02', 'latin1') };

const EXTRACTION_TIMEOUT = 5000;

export function isAppImage(path: string): boolean {
  const found = Buffer.alloc(MAGIC.bytes.length);
  try {
    const file = openSync(path, 'r');
    readSync(file, found, 0, found.length, MAGIC.offset);
    closeSync(file);
  } catch {
    // A program may be executable and not readable, which an AppImage cannot be.
    return false;
  }
  return found.equals(MAGIC.bytes);
}

/** The runtime answers this flag itself, without FUSE and without starting the app. */
export function imageHolds(path: string, pattern: string): boolean {
  const cwd = mkdtempSync(join(tmpdir(), 'hands-image-'));
  try {
    spawnSync(path, ['--appimage-extract', pattern], { cwd, env: {}, stdio: 'ignore', timeout: EXTRACTION_TIMEOUT });
    return readdirSync(cwd, { recursive: true, withFileTypes: true }).some((entry) => entry.isFile());
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
