// `flatpak run` drops most of what a desktop sets for its apps, so that is handed into the sandbox in other ways.

import { cpSync, existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { findProgram } from '../../base/programs.js';
import { linkDisplay } from '../../session/display.js';
import type { Session } from '../../session/session.js';
import { sandboxedProbeVariables } from '../../sources/probe/preload.js';

/** The script that Flatpak makes for each app, which only passes its arguments to `flatpak run`. */
const EXPORTED_COMMAND = /\/flatpak\/exports\/bin\/([^/]+)$/;

/** The folders in `.config` that hold a desktop's settings for toolkits. */
const SETTINGS = ['gtk-3.0', 'gtk-4.0', 'glib-2.0', 'kdeglobals'];

export interface FlatpakRun {
  /** Up to and including `run`. */
  command: string[];
  /** Its options, the app, and the app's arguments. */
  rest: string[];
  id: string;
}

/** Undefined unless the command runs a Flatpak app. */
export function parseFlatpakRun([program = '', ...args]: string[]): FlatpakRun | undefined {
  const [, exported] = EXPORTED_COMMAND.exec(findProgram(program) ?? '') ?? [];
  if (exported) return { command: ['flatpak', 'run'], rest: [exported, ...args], id: exported };
  const words = args.filter((arg) => !arg.startsWith('-'));
  // An app is named by its id, which may be a part of a reference such as app/org.example.App/x86_64/stable.
  const id = words.flatMap((word) => word.split('/')).find((part) => /^[\w-]+(\.[\w-]+){2,}$/.test(part));
  if (basename(program) !== 'flatpak' || words[0] !== 'run' || !id) return undefined;
  const end = args.indexOf('run') + 1;
  return { command: [program, ...args.slice(0, end)], rest: args.slice(end), id };
}

/** A fresh home would hide the apps that are installed for the user. */
function userInstallation(home: string): string | undefined {
  const own = join(process.env.XDG_DATA_HOME ?? join(homedir(), '.local/share'), 'flatpak');
  const isInHome = existsSync(join(home, '.local/share/flatpak/app'));
  return process.env.FLATPAK_USER_DIR ?? (!isInHome && existsSync(join(own, 'app')) ? own : undefined);
}

/** The app has a folder of its own in place of `.config`. The user's real one is left alone. */
function copySettings({ home }: Session, id: string): void {
  if (home === homedir()) return;
  for (const name of SETTINGS)
    cpSync(join(home, '.config', name), join(home, '.var/app', id, 'config', name), { recursive: true, force: false });
}

export function prepareFlatpak(
  { command, rest, id }: FlatpakRun,
  session: Session,
  { env, hasProbe }: { env: NodeJS.ProcessEnv; hasProbe: boolean },
): { argv: string[]; variables: NodeJS.ProcessEnv } {
  copySettings(session, id);
  linkDisplay(session, session.env.DISPLAY);
  const probe = hasProbe ? sandboxedProbeVariables(session.scratch) : {};
  const flags = [
    ...(probe.HANDS_PROBE ? [`--filesystem=${probe.HANDS_PROBE}`] : []),
    ...Object.entries(probe).map(([name, value]) => `--env=${name}=${value}`),
  ];
  // These name files of the host, which a sandbox lacks.
  const unusable = { FONTCONFIG_FILE: undefined, JAVA_TOOL_OPTIONS: undefined, GTK2_MODULES: undefined };
  return {
    argv: [...command, ...flags, ...rest],
    variables: { ...unusable, FLATPAK_USER_DIR: userInstallation(session.home), ...env },
  };
}
