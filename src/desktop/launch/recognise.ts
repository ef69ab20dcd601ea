// Browsers need flags to expose their pages, so they are recognised before they start, also behind wrapper scripts.

import { existsSync, realpathSync, statSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { readIfPossible } from '../../base/files.js';
import { findProgram } from '../../base/programs.js';

const MAX_SCRIPT_SIZE = 256 * 1024;
const MAX_WRAPPERS = 4;

export interface Browser {
  /** Electron counts as Chromium. */
  engine: 'chromium' | 'firefox';
  /** The command is the browser itself, or shell scripts that pass their open files on to it. */
  inheritsFiles: boolean;
}

/** A browser's resources lie beside its program. An app that merely embeds Chromium, through CEF, has flags of its own. */
function engineIn(folder: string): Browser['engine'] | undefined {
  const has = (file: string): boolean => existsSync(join(folder, file));
  if (has('resources.pak') && !has('libcef.so')) return 'chromium';
  return has('libxul.so') && has('browser') ? 'firefox' : undefined;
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

export function recogniseBrowser(
  command: string,
  env: NodeJS.ProcessEnv,
  wrappersLeft = MAX_WRAPPERS,
): Browser | undefined {
  const found = findProgram(command, env.PATH?.split(delimiter));
  if (!found) return undefined;
  const path = realpathSync(found);
  const folder = dirname(path);
  const engine = engineIn(folder);
  if (engine) return { engine, inheritsFiles: true };
  const text = wrappersLeft > 0 && statSync(path).size <= MAX_SCRIPT_SIZE ? readIfPossible(path) : '';
  if (!text?.startsWith('#!')) return undefined;
  // npm's electron command starts dist/electron, and packaged apps keep their script in bin/.
  if ([join(folder, 'dist'), dirname(folder)].some((other) => engineIn(other) === 'chromium'))
    return { engine: 'chromium', inheritsFiles: false };
  const browser = forwardingWords(text, folder, env)
    .map((word) => recogniseBrowser(word, env, wrappersLeft - 1))
    .find(Boolean);
  const passesFilesOn = /^#!.*\b(ba|da)?sh\b/.test(text) && !/\b[34][<>]/.test(text);
  return browser && { ...browser, inheritsFiles: browser.inheritsFiles && passesFilesOn };
}
