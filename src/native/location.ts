import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../base/package.js';

export const nativeSources: string = join(packageRoot, 'native');

const NATIVE_PARTS = ['hands-seat', 'hands-keeper', 'hands-ocr', 'addon.node'] as const;

let folder: string | undefined;

/** Named after the sources and the system, so that a cached or copied build is never used where it does not fit. */
export function folderFor(sources: string[], system: Buffer): string {
  const hash = createHash('sha256').update(process.arch).update(system);
  for (const source of sources) {
    for (const file of readdirSync(source, { recursive: true, encoding: 'utf8' }).sort()) {
      if (/(Makefile|\.[ch](pp)?|\.xml)$/.test(file)) hash.update(file).update(readFileSync(join(source, file)));
    }
  }
  return join(packageRoot, 'build', hash.digest('hex').slice(0, 12));
}

export function buildFolder(): string {
  folder ??= folderFor([nativeSources], readFileSync('/etc/os-release'));
  return folder;
}

export function isBuilt(): boolean {
  return NATIVE_PARTS.every((name) => existsSync(join(buildFolder(), name)));
}

export function nativePart(name: (typeof NATIVE_PARTS)[number]): string {
  return join(buildFolder(), name);
}
