import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

export const packageRoot: string = fileURLToPath(new URL('../..', import.meta.url));

/** Resolves from this package, wherever it is installed. */
export const requireFromPackage: NodeJS.Require = createRequire(import.meta.url);

export const version: string = requireFromPackage('../../package.json').version;

/** What `hands test` runs with in a project that has no config. */
export const defaultConfigFile: string = fileURLToPath(new URL('../runner/default-config.js', import.meta.url));

/** Loaded on first use, which most workers never make. */
export function yaml(): typeof import('yaml') {
  return requireFromPackage('yaml');
}
