// The file of a recording, which is a whole spec at every moment, and the images beside it.
import { constants, copyFileSync, existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { describeProblem } from '../base/errors.js';
import type { Image } from '../model/image/image.js';
import { encodePng } from '../model/image/png.js';

function freePath(make: (number: number) => string): string {
  for (let number = 1; ; number++) if (!existsSync(make(number))) return make(number);
}

export class SpecFile {
  /** Where what was in the file before has been kept. */
  backup: string | undefined;
  #written: string | undefined;

  constructor(readonly path: string) {}

  write(spec: string): void {
    const { path } = this;
    if (spec === this.#written) return;
    try {
      mkdirSync(dirname(path), { recursive: true });
      if (this.#written === undefined && existsSync(path)) {
        this.backup = freePath((number) => `${path}.${number}.bak`);
        copyFileSync(path, this.backup, constants.COPYFILE_EXCL);
      }
      writeFileSync(`${path}.partial`, spec);
      renameSync(`${path}.partial`, path);
      this.#written = spec;
    } catch (error) {
      throw new Error(`Cannot write ${path}: ${describeProblem(error)}`);
    }
  }

  readonly keepImage = (image: Image): string => {
    const path = freePath((number) => `${this.path.replace(/(\.spec|\.test)?\.\w+$/, '')}-${number}.png`);
    writeFileSync(path, encodePng(image));
    return relative('.', path);
  };
}
