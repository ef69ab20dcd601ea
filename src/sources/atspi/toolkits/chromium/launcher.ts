import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { withPipes } from '../../../pages/pipe.js';
import type { ToolkitLauncher } from '../launcher.js';
import { withChromiumFlags } from './flags.js';

/** Since Electron 42 its npm package fetches the program only when its command is first run. */
function isElectronPackage(folder: string): boolean {
  return basename(folder) === 'electron' && ['cli.js', 'install.js'].every((name) => existsSync(join(folder, name)));
}

/** The package's command would not pass the DevTools pipe on. */
function programOfPackage(folder: string, env: NodeJS.ProcessEnv): string | undefined {
  const program = join(env.ELECTRON_OVERRIDE_DIST_PATH || join(folder, 'dist'), 'electron');
  return isElectronPackage(folder) && existsSync(program) ? program : undefined;
}

/** An app's folder, as `electron .` takes it, lies with the project and never in the fresh home. */
function withProjectPath(args: string[], baseFolder: string): string[] {
  const at = args.findIndex((arg) => !arg.startsWith('-'));
  const path = resolve(baseFolder, args[at] ?? '');
  return at >= 0 && existsSync(path) ? args.with(at, path) : args;
}

export const chromiumLauncher: ToolkitLauncher = {
  // Its resources lie beside its program. An app that merely embeds Chromium, through CEF, has flags of its own.
  recognises: (folder) =>
    isElectronPackage(folder) || (existsSync(join(folder, 'resources.pak')) && !existsSync(join(folder, 'libcef.so'))),
  programBehind: programOfPackage,
  // Packaged apps keep their script in bin/.
  foldersNearScript: (folder) => [join(folder, 'dist'), dirname(folder)],
  // Where electron-builder and Electron Forge put it.
  imagePatterns: ['resources.pak', 'usr/lib/*/resources.pak'],
  isChosenBy: ({ chromium }) => Boolean(chromium),
  prepare({
    path,
    args: given,
    options: { x11 = false, chromium, cwd },
    inheritsFiles,
    needsDarkFlag,
    hasKeyring,
    scratch,
    baseFolder,
  }) {
    if (!(chromium ?? true)) return undefined;
    const args = basename(path) === 'electron' && cwd === undefined ? withProjectPath(given, baseFolder) : given;
    const flagged = (devtools?: string): string[] => [
      path,
      ...withChromiumFlags(args, { x11, isDark: needsDarkFlag, hasKeyring, devtools }),
    ];
    // A wrapper may not pass a pipe on, and any user of the machine could use a port.
    if (!inheritsFiles || args.some((arg) => arg.startsWith('--remote-debugging-'))) return { argv: flagged() };
    const devtoolsPipe = join(scratch, `devtools-${randomUUID()}`);
    return { argv: withPipes(flagged('--remote-debugging-pipe'), devtoolsPipe), devtoolsPipe };
  },
};
