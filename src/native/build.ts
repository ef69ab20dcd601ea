import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { requireFromPackage } from '../base/package.js';
import { buildFolder, isBuilt, nativePart, nativeSources } from './location.js';

/** `folder` must lie inside the package. */
export function make(sources: string, folder: string, makeArguments: string[] = [], variables: object = {}): void {
  // A relative path, since make cannot take the spaces that a project's own path may have.
  const out = `OUT=${relative(sources, folder)}`;
  const { status, error } = spawnSync('make', ['-s', `-j${availableParallelism()}`, out, ...makeArguments], {
    cwd: sources,
    env: { ...process.env, ...variables },
    stdio: ['ignore', 'inherit', 'inherit'],
  });
  if (status !== 0)
    throw new Error(`The native parts of hands did not build: ${error?.message ?? 'see the output above'}.`);
}

export function compile(folder: string, makeArguments: string[] = []): void {
  make(nativeSources, folder, makeArguments, {
    NODE_API: requireFromPackage('node-api-headers').include_dir,
    NODE_ADDON_API: dirname(requireFromPackage.resolve('node-addon-api')),
  });
}

/** A build stops loading when the system's wlroots is replaced. One that loads prints its usage. */
export function isUsable(): boolean {
  return isBuilt() && `${spawnSync(nativePart('hands-seat')).stderr}`.includes('usage:');
}

/** Builds aside and renames, so that an interrupted or concurrent build leaves nothing half made in use. */
export function buildAside(target: string, fill: (folder: string) => void, isDone: () => boolean): void {
  const parent = dirname(target);
  mkdirSync(parent, { recursive: true });
  const scratch = mkdtempSync(join(parent, 'partial-'));
  try {
    const output = join(scratch, 'output');
    mkdirSync(output);
    fill(output);
    if (!isDone()) {
      rmSync(target, { recursive: true, force: true });
      renameSync(output, target);
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

export function build(): void {
  buildAside(buildFolder(), compile, isUsable);
}
