import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { withPipes } from '../../../pages/pipe.js';
import type { ToolkitLauncher } from '../launcher.js';
import { withChromiumFlags } from './flags.js';

export const chromiumLauncher: ToolkitLauncher = {
  // Its resources lie beside its program. An app that merely embeds Chromium, through CEF, has flags of its own.
  recognises: (folder) => existsSync(join(folder, 'resources.pak')) && !existsSync(join(folder, 'libcef.so')),
  // npm's electron command starts dist/electron, and packaged apps keep their script in bin/.
  foldersNearScript: (folder) => [join(folder, 'dist'), dirname(folder)],
  isChosenBy: ({ chromium }) => Boolean(chromium),
  prepare({ path, args, options: { x11 = false, chromium }, inheritsFiles, needsDarkFlag, scratch }) {
    if (!(chromium ?? true)) return undefined;
    const flagged = (devtools?: string): string[] => [
      path,
      ...withChromiumFlags(args, { x11, isDark: needsDarkFlag, devtools }),
    ];
    // A wrapper may not pass a pipe on, and any user of the machine could use a port.
    if (!inheritsFiles || args.some((arg) => arg.startsWith('--remote-debugging-'))) return { argv: flagged() };
    const devtoolsPipe = join(scratch, `devtools-${randomUUID()}`);
    return { argv: withPipes(flagged('--remote-debugging-pipe'), devtoolsPipe), devtoolsPipe };
  },
};
