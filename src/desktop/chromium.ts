// Chromium and Electron have to be told by flags to expose their pages, so they are recognised before they start.

import { existsSync, realpathSync, statSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { readIfPossible } from '../base/files.js';
import { findProgram } from '../seat/programs.js';

const MAX_SCRIPT_SIZE = 256 * 1024;
const MAX_WRAPPERS = 4;

/** Chromium's resources lie beside its program. An app that merely embeds it, through CEF, has flags of its own. */
function isChromiumFolder(folder: string): boolean {
  return existsSync(join(folder, 'resources.pak')) && !existsSync(join(folder, 'libcef.so'));
}

/** The words of the lines that pass a shell script's arguments on. What only running it could tell is `folder`. */
function forwardingWords(script: string, folder: string, env: NodeJS.ProcessEnv): string[] {
  const variables = new Map(Object.entries(env));
  const expand = (text: string): string =>
    text
      .replace(/\$\((?:[^()]|\([^()]*\))*\)|`[^`]*`|\$\{0%[^}]*\}/g, () => folder)
      .replace(/\$\{(\w+)(?::?[-=]([^}]*))?\}|\$(\w+)/g, (_, braced, fallback, bare) => {
        return variables.get(braced ?? bare) ?? fallback ?? folder;
      });
  const split = (text: string): string[] =>
    (text.match(/(?:"[^"]*"|'[^']*'|[^\s"';])+/g) ?? []).map((word) => word.replace(/["']/g, ''));
  const words: string[] = [];
  for (const line of script.replaceAll('\\\n', ' ').split('\n')) {
    const [, name, value = ''] = /^\s*(?:export\s+|readonly\s+)?(\w+)=(.*)/.exec(line) ?? [];
    if (/^[^#]*\$\{?[@*]/.test(line)) words.push(...split(expand(line)));
    else if (name) variables.set(name, split(expand(value))[0] ?? '');
  }
  return words;
}

/** `direct` is the program itself, or shell scripts that pass their open files on to it. */
export type Route = 'direct' | 'indirect';

export function routeToChromium(
  command: string,
  env: NodeJS.ProcessEnv,
  wrappersLeft = MAX_WRAPPERS,
): Route | undefined {
  const found = findProgram(command, env.PATH?.split(delimiter));
  if (!found) return undefined;
  const path = realpathSync(found);
  const folder = dirname(path);
  if (isChromiumFolder(folder)) return 'direct';
  const text = wrappersLeft > 0 && statSync(path).size <= MAX_SCRIPT_SIZE ? readIfPossible(path) : '';
  if (!text?.startsWith('#!')) return undefined;
  // npm's electron command starts dist/electron, and packaged apps keep their script in bin/.
  if (isChromiumFolder(join(folder, 'dist')) || isChromiumFolder(dirname(folder))) return 'indirect';
  const route = forwardingWords(text, folder, env)
    .map((word) => routeToChromium(word, env, wrappersLeft - 1))
    .find(Boolean);
  return route && (/^#!.*\b(ba|da)?sh\b/.test(text) && !/\b[34][<>]/.test(text) ? route : 'indirect');
}

/** The user's own flags win. */
export function withChromiumFlags(
  args: string[],
  { x11, isDark, devtools }: { x11: boolean; isDark: boolean; devtools?: string },
): string[] {
  const flags = [
    '--force-renderer-accessibility',
    `--ozone-platform=${x11 ? 'x11' : 'wayland'}`,
    '--enable-wayland-ime',
    '--wayland-text-input-version=3',
    '--disable-gpu',
    '--disable-smooth-scrolling',
    '--no-first-run',
    // Its dialogs would ignore clicks for half a second.
    '--disable-input-event-activation-protection',
    // The seat has no keyring to wait for.
    '--password-store=basic',
    ...(devtools ? [devtools] : []),
    ...(isDark ? ['--force-dark-mode'] : []),
    // It does not start as root without the first, and shows a bar about that without the second.
    ...(process.getuid?.() === 0 ? ['--no-sandbox', '--test-type'] : []),
  ];
  const nameOf = (flag: string): string => flag.replace(/=.*/s, '');
  const given = new Set(args.map(nameOf));
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  return args.toSpliced(end, 0, ...flags.filter((flag) => !given.has(nameOf(flag))));
}
