// Where an exploration leaves its files. It replaces those of an earlier one, unless somebody has changed them.

import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { describeProblem } from '../base/errors.js';
import { readIfPossible } from '../base/files.js';
import { jsonOrText } from '../model/text.js';

const LIST_FILE = '.written.json';

/** By the name of each file: the hash of its content. */
const LIST = z.record(z.string().regex(/^(screens\/)?\w[\w.-]*$/), z.string());

export class OutputFolder {
  readonly #written: Record<string, string> = {};

  /** Fails now, and not after the exploration, if it cannot be written. */
  constructor(readonly path: string) {
    try {
      mkdirSync(path, { recursive: true });
      writeFileSync(join(path, LIST_FILE), '', { flag: 'a' });
    } catch (error) {
      throw new Error(`Cannot write to ${path}: ${describeProblem(error)}`);
    }
  }

  removeEarlierRun(): void {
    const { data = {} } = LIST.safeParse(jsonOrText(readIfPossible(join(this.path, LIST_FILE)) ?? ''));
    for (const [name, hash] of Object.entries(data)) if (this.#hashOf(name) === hash) rmSync(join(this.path, name));
  }

  /** That name, or with a number if a file of the user's has it. */
  freeName(name: string): string {
    for (let number = 1; ; number++) {
      const free = number > 1 ? name.replace(/(?=\.)/, `-${number}`) : name;
      if (!existsSync(join(this.path, free))) return free;
    }
  }

  /** Returns the name that it has got. */
  write(wanted: string, content: string | Buffer): string {
    const name = this.freeName(wanted);
    mkdirSync(dirname(join(this.path, name)), { recursive: true });
    writeFileSync(join(this.path, name), content, { flag: 'wx' });
    this.adopt(name);
    return name;
  }

  /** For a file that something else has written. */
  adopt(name: string): void {
    this.#written[name] = this.#hashOf(name) ?? '';
    writeFileSync(join(this.path, LIST_FILE), JSON.stringify(this.#written));
  }

  #hashOf(name: string): string | undefined {
    const path = join(this.path, name);
    return existsSync(path) ? createHash('sha256').update(readFileSync(path)).digest('hex') : undefined;
  }
}
