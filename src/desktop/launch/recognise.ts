// Some apps need flags to expose their content, so they are recognised before they start, also behind wrapper scripts.

import { realpathSync, statSync } from 'node:fs';
import { delimiter, dirname } from 'node:path';
import { readIfPossible } from '../../base/files.js';
import { findProgram } from '../../base/programs.js';
import { TOOLKIT_MODULES } from '../../sources/atspi/toolkits/index.js';
import type { ToolkitLauncher } from '../../sources/atspi/toolkits/launcher.js';
import { imageHolds, isAppImage } from './app-image.js';

const MAX_SCRIPT_SIZE = 256 * 1024;
const MAX_WRAPPERS = 4;

const LAUNCHERS = TOOLKIT_MODULES.flatMap(({ launcher }) => launcher ?? []);

export interface RecognisedApp {
  launcher: ToolkitLauncher;
  /** See LaunchRequest. */
  inheritsFiles: boolean;
  /** What to run in place of the command. */
  program?: string;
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

export function recogniseApp(
  command: string,
  env: NodeJS.ProcessEnv,
  wrappersLeft = MAX_WRAPPERS,
): RecognisedApp | undefined {
  const found = findProgram(command, env.PATH?.split(delimiter));
  if (!found) return undefined;
  const path = realpathSync(found);
  const folder = dirname(path);
  const launcher = LAUNCHERS.find((each) => each.recognises(folder));
  if (launcher) {
    const program = wrappersLeft === MAX_WRAPPERS ? launcher.programBehind?.(folder, env) : undefined;
    return { launcher, program, inheritsFiles: program !== undefined || !path.endsWith('.js') };
  }
  if (isAppImage(path)) {
    const packed = LAUNCHERS.find((each) => each.imagePatterns?.some((pattern) => imageHolds(path, pattern)));
    return packed && { launcher: packed, inheritsFiles: false };
  }
  const text = wrappersLeft > 0 && statSync(path).size <= MAX_SCRIPT_SIZE ? readIfPossible(path) : '';
  if (!text?.startsWith('#!')) return undefined;
  const nearby = LAUNCHERS.find((each) => each.foldersNearScript?.(folder).some((other) => each.recognises(other)));
  if (nearby) return { launcher: nearby, inheritsFiles: false };
  const app = forwardingWords(text, folder, env)
    .map((word) => recogniseApp(word, env, wrappersLeft - 1))
    .find(Boolean);
  const passesFilesOn = /^#!.*\b(ba|da)?sh\b/.test(text) && !/\b[34][<>]/.test(text);
  return app && { ...app, inheritsFiles: app.inheritsFiles && passesFilesOn };
}
