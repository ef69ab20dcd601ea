// In the fresh home, npx would not see the project's packages, and would fetch others of those names.

import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

/** These only say whether npx may fetch a package. */
const FETCH_FLAGS = new Set(['--no', '--no-install', '--yes', '-y', '--']);

function findPackageCommand(name: string, folder: string): string | undefined {
  const path = join(folder, 'node_modules/.bin', name);
  if (existsSync(path)) return path;
  return dirname(folder) === folder ? undefined : findPackageCommand(name, dirname(folder));
}

/** The command that npx would run in that folder, if it is installed there. Any other command stays as it is. */
export function withoutNpx(path: string, args: readonly string[], folder: string): [path: string, ...args: string[]] {
  const at = args.findIndex((arg) => !FETCH_FLAGS.has(arg));
  const name = basename(path) === 'npx' ? args[at] : undefined;
  const installed = name && /^\w[\w.-]*$/.test(name) ? findPackageCommand(name, folder) : undefined;
  return installed ? [installed, ...args.slice(at + 1)] : [path, ...args];
}
