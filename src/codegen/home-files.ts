// Notices the files that an app writes in a temporary home folder. Hidden ones are its settings and caches.

import { readdirSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { readIfPossible } from '../base/files.js';
import type { Code } from '../model/code.js';
import { allSecrets } from '../model/secrets/secrets.js';
import { fileOutcome, outcomeStatement } from './outcomes.js';

/** The folder is listed after every step, so a large one is not followed at all. */
const MAX_ENTRIES = 2000;

const MAX_PROPOSED_BYTES = 200;
const MAX_REMEMBERED = 20;

export interface FileChange {
  path: string;
  kind: 'created' | 'changed' | 'removed';
}

/** By path: what changes whenever the file does. */
function listFiles(home: string): Map<string, string> | undefined {
  const stamps = new Map<string, string>();
  for (const folders = [home]; folders.length > 0 && stamps.size <= MAX_ENTRIES; ) {
    const folder = folders.pop() ?? home;
    for (const entry of readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !name.startsWith('.'))) {
      const path = join(folder, entry.name);
      const stats = entry.isFile() ? statSync(path) : undefined;
      stamps.set(path, stats ? `${stats.size} ${stats.mtimeMs}` : '');
      if (entry.isDirectory()) folders.push(path);
    }
  }
  return stamps.size <= MAX_ENTRIES ? stamps : undefined;
}

export class HomeFiles {
  /** From the home folder, the last one first. */
  written: string[] = [];
  #last: Map<string, string> | undefined;

  constructor(private readonly home: string) {
    this.takeChanges();
  }

  /** Those since the last call. */
  takeChanges(): FileChange[] {
    const before = this.#last;
    try {
      this.#last = listFiles(this.home);
    } catch {
      // The app is renaming or removing something just now. The next call tells of it.
      return [];
    }
    const now = this.#last;
    if (!before || !now) return [];
    const written = [...now].filter(([path, stamp]) => before.get(path) !== stamp);
    const names = written.flatMap(([path, stamp]) => (stamp ? relative(this.home, path) : []));
    this.written = [...new Set([...names, ...this.written])].slice(0, MAX_REMEMBERED);
    return [
      ...written.map(([path]): FileChange => ({ path, kind: before.has(path) ? 'changed' : 'created' })),
      ...[...before.keys()].filter((path) => !now.has(path)).map((path): FileChange => ({ path, kind: 'removed' })),
    ];
  }
}

/** The whole text of a short file, or else that it has come or gone. */
export function proposeForFiles(changes: FileChange[], timeout?: number): Code | undefined {
  // A backup, a lock or a log is not what the step was for.
  for (const { path, kind } of changes.filter((each) => !/(~|#|\.(bak|tmp|swp|lock|part|log))$/.test(each.path))) {
    const outcome = fileOutcome(path);
    const stats = statSync(path, { throwIfNoEntry: false });
    const size = stats?.isFile() ? stats.size : 0;
    const text = size > 0 && size <= MAX_PROPOSED_BYTES ? readIfPossible(path) : undefined;
    const isPlainText = text && !/[\0\ufffd]/.test(text) && allSecrets.mask(text) === text;
    if (isPlainText) return outcomeStatement(outcome, { text }, timeout);
    if (kind === (stats ? 'created' : 'removed'))
      return outcomeStatement(outcome, { exists: kind === 'created' }, timeout);
  }
  return undefined;
}
