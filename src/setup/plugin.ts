// Builds the Hyprland plugin.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../base/package.js';
import { buildAside, make } from '../native/build.js';
import { folderFor, nativeSources } from '../native/location.js';
import { installAdvice, packageManager } from './packages.js';

const SOURCES = join(packageRoot, 'plugin');
const HEADERS = { apt: 'hyprland-dev', dnf: 'hyprland-devel', pacman: 'hyprland' };

/** Each build of Hyprland needs its own. Undefined without its headers. */
export function pluginFile(): string | undefined {
  const prefix = spawnSync('pkg-config', ['--variable=prefix', 'hyprland']).stdout?.toString().trim();
  const version = join(prefix ?? '', 'hyprland/src/version.h');
  if (!prefix || !existsSync(version)) return undefined;
  return join(folderFor([SOURCES, join(nativeSources, 'protocol')], readFileSync(version)), 'hands.so');
}

/** Gives its path. */
export function buildPlugin(): string {
  const file = pluginFile();
  if (!file)
    throw new Error(
      `Hyprland's headers are missing. To install them:\n  ${installAdvice([HEADERS[packageManager() ?? 'apt']])}`,
    );
  if (!existsSync(file)) {
    console.error('Building the Hyprland plugin');
    buildAside(
      join(file, '..'),
      (folder) => make(SOURCES, folder),
      () => existsSync(file),
    );
  }
  return file;
}
