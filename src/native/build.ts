import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { requireFromPackage } from '../base/package.js';
import { buildFolder, isBuilt, nativePart, nativeSources } from './location.js';

/** Compiles the native parts into `folder`, which must lie inside the package. */
export function compile(folder: string, makeArguments: string[] = []): void {
  const env = {
    ...process.env,
    NODE_API: requireFromPackage('node-api-headers').include_dir,
    NODE_ADDON_API: dirname(requireFromPackage.resolve('node-addon-api')),
  };
  // A relative path, since make cannot take the spaces that a project's own path may have.
  const out = `OUT=${relative(nativeSources, folder)}`;
  const make = spawnSync('make', ['-s', `-j${availableParallelism()}`, out, ...makeArguments], {
    cwd: nativeSources,
    env,
    stdio: ['ignore', 'inherit', 'inherit'],
  });
  if (make.status !== 0) {
    throw new Error(`The native parts of hands did not build: ${make.error?.message ?? 'see the output above'}.`);
  }
}

/** A build stops loading when the system's wlroots is replaced. One that loads prints its usage. */
export function isUsable(): boolean {
  return isBuilt() && `${spawnSync(nativePart('hands-seat')).stderr}`.includes('usage:');
}

/** Builds aside and renames, so that an interrupted or concurrent build leaves nothing half made in use. */
export function build(): void {
  const parent = dirname(buildFolder());
  mkdirSync(parent, { recursive: true });
  const scratch = mkdtempSync(join(parent, 'partial-'));
  try {
    const output = join(scratch, 'output');
    mkdirSync(output);
    compile(output);
    if (!isUsable()) {
      rmSync(buildFolder(), { recursive: true, force: true });
      renameSync(output, buildFolder());
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
