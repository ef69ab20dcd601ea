import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { requireFromPackage } from '../../base/package.js';
import { isBuilt, NATIVE_PARTS, nativePart, nativePlaces, nativeSources, objectCache } from './location.js';

interface Job {
  sources: string;
  parts: readonly string[];
  target: string;
  /** Whether another process has finished the same build meanwhile. */
  isDone(): boolean;
}

function make(sources: string, output: string): void {
  const { status, signal, error } = spawnSync('make', ['-s', `-j${availableParallelism()}`, `OUT=${output}`], {
    cwd: sources,
    env: {
      ...process.env,
      NODE_API: requireFromPackage('node-api-headers').include_dir,
      NODE_ADDON_API: dirname(requireFromPackage.resolve('node-addon-api')),
      OBJECT_CACHE: objectCache(),
    },
    // The standard output may be a reporter's, or an agent's.
    stdio: ['ignore', process.stderr, 'inherit'],
  });
  if (signal) throw new Error(`The build of the native parts of hands was ended by ${signal}.`);
  if (status !== 0)
    throw new Error(`The native parts of hands did not build: ${error?.message ?? 'see the output above'}.`);
}

function withFolder(prefix: string, use: (folder: string) => void): void {
  const folder = mkdtempSync(prefix);
  // Ctrl-C ends make, and with it this call. Without a listener it would end this process before the clean-up.
  const goOn = (): void => {};
  process.on('SIGINT', goOn);
  try {
    use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
    process.off('SIGINT', goOn);
  }
}

/** Builds aside and renames, so that an interrupted or concurrent build leaves nothing half made in use. */
export function buildAside({ sources, parts, target, isDone }: Job): void {
  mkdirSync(dirname(target), { recursive: true });
  // make cannot take the spaces that a project's path or TMPDIR may have.
  withFolder('/tmp/hands-build-', (output) => {
    make(sources, output);
    withFolder(join(dirname(target), 'partial-'), (partial) => {
      const finished = join(partial, 'parts');
      mkdirSync(finished);
      for (const part of parts) copyFileSync(join(output, part), join(finished, part));
      if (isDone()) return;
      rmSync(target, { recursive: true, force: true });
      renameSync(finished, target);
    });
  });
}

/** A build stops loading when the system's wlroots is replaced. One that loads prints its usage. */
export function isUsable(): boolean {
  return isBuilt() && `${spawnSync(nativePart('hands-seat')).stderr}`.includes('usage:');
}

export function build(target = nativePlaces().next): void {
  console.error('Building the native parts of hands');
  buildAside({ sources: nativeSources, parts: NATIVE_PARTS, target, isDone: isUsable });
}
