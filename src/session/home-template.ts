// Copies a template into the fresh home. The copy has no links, so no app can write through one to the user's files.
import {
  chmodSync,
  constants,
  copyFileSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  type Stats,
  statSync,
} from 'node:fs';
import { join } from 'node:path';
import { describeProblem } from '../base/errors.js';

class TemplateError extends Error {
  constructor(path: string, problem: string) {
    super(`homeTemplate: ${path} ${problem}`);
  }
}

function statTarget(path: string): Stats {
  try {
    return statSync(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ELOOP') throw new TemplateError(path, 'is a link in a loop of links. Remove it from the template.');
    if (code !== 'ENOENT' && code !== 'ENOTDIR') throw error;
    throw new TemplateError(
      path,
      `is a link to ${readlinkSync(path)}, which does not exist. Remove it from the template.`,
    );
  }
}

function describeSpecialFile(status: Stats): string {
  return status.isFIFO() ? 'a named pipe (FIFO)' : status.isSocket() ? 'a socket' : 'a device';
}

/** `inProgress` has the real paths of the home and of the folders whose copies are not finished. */
function copyFolder(source: string, target: string, inProgress: string[]): void {
  const real = realpathSync(source);
  if (inProgress.some((folder) => join(folder, '/').startsWith(join(real, '/'))))
    throw new TemplateError(source, `leads to ${real}, which holds the template or its copy. That loop has no end.`);
  for (const entry of readdirSync(source, { withFileTypes: true })) {
    const [from, to] = [join(source, entry.name), join(target, entry.name)];
    const status = entry.isFile() ? undefined : statTarget(from);
    if (!status || status.isFile()) {
      // Otherwise the new file is truncated, after which ext4 writes it to the disk at once.
      copyFileSync(from, to, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
    } else if (status.isDirectory()) {
      const isNew = mkdirSync(to, { recursive: true }) !== undefined;
      copyFolder(from, to, [...inProgress, real]);
      // Last, since the folder may be read-only.
      if (isNew) chmodSync(to, status.mode);
    } else {
      throw new TemplateError(from, `is ${describeSpecialFile(status)}, and only files and folders can be copied.`);
    }
  }
}

/** `fs.cp` cannot do this: from Node.js 22 it copies links as links, also with `dereference`. */
export function copyTemplate(template: string, home: string): void {
  try {
    copyFolder(template, home, [realpathSync(home)]);
  } catch (error) {
    throw error instanceof TemplateError
      ? error
      : new TemplateError(template, `cannot be copied: ${describeProblem(error)}`);
  }
}
