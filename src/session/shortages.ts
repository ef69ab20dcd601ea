// Names what a machine has run out of, where the error that comes of it does not.
import { closeSync, openSync, statfsSync } from 'node:fs';

/** In bytes. A file system with less room cannot hold a seat's sockets and settings, or its keymap and frames. */
const MIN_ROOM = 256 * 1024;

/** A step of the start that has failed for want of descriptors leaves fewer than this free, with those that it gave back. */
const MIN_DESCRIPTORS = 32;

function lacksDescriptors(): boolean {
  const opened: number[] = [];
  try {
    while (opened.length < MIN_DESCRIPTORS) opened.push(openSync('/dev/null', 'r'));
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EMFILE';
  } finally {
    for (const descriptor of opened) closeSync(descriptor);
  }
}

function isFull(folder: string): boolean {
  try {
    const { bavail, bsize, blocks, ffree, files } = statfsSync(folder);
    return (blocks > 0 && bavail * bsize < MIN_ROOM) || (files > 0 && ffree === 0);
  } catch {
    return false;
  }
}

/** The error to give for a seat that did not start. `temporary` is the folder that it was to be made in. */
export function explainShortage(error: Error, temporary: string): Error {
  const { code } = error as NodeJS.ErrnoException;
  let cause: string | undefined;
  if (code === 'EMFILE' || lacksDescriptors())
    cause = 'this process may not open any more files. Raise the limit, as with `ulimit -n 4096`';
  else if (code === 'ENOSPC' || isFull(temporary))
    cause = `${temporary} is full. Make room there, or set TMPDIR to another folder`;
  else if (isFull('/dev/shm')) cause = "/dev/shm is full. Make room there, or enlarge it, as with Docker's --shm-size";
  return cause ? new Error(`The desktop cannot start: ${cause}.`, { cause: error }) : error;
}
