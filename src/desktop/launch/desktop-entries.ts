// The apps that are installed, by the Desktop Entry Specification.

import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { HandsError } from '../../base/errors.js';
import { readIfPossible } from '../../base/files.js';
import { findProgram } from '../../base/programs.js';
import { dataFolders } from '../../session/environment.js';

const SUFFIX = '.desktop';

export interface DesktopEntry {
  id: string;
  path: string;
  name: string;
  icon?: string;
  /** The words of its Exec, with the field codes still in. */
  exec: string[];
  cwd?: string;
  /** Why it cannot be launched, if it cannot. */
  problem?: string;
  /** A desktop's menu would list it. */
  isListed: boolean;
}

function readEntry(path: string, id = basename(path, SUFFIX)): DesktopEntry {
  const groups = (readIfPossible(path) ?? '').split(/^\ufeff?\[/m);
  const group = groups.find((each) => each.startsWith('Desktop Entry]')) ?? '';
  const escapes: Record<string, string> = { s: ' ', n: '\n', t: '\t', r: '\r', '\\': '\\' };
  const value = (key: string): string | undefined =>
    new RegExp(`^${key} *= *(.*?)\\s*$`, 'm')
      .exec(group)?.[1]
      ?.replace(/\\([sntr\\])/g, (_, letter) => escapes[letter] ?? '');
  const words = value('Exec')?.match(/(?:"(?:[^"\\]|\\.)*"|[^\s"])+/g) ?? [];
  const exec = words.map((word) => word.replace(/"((?:[^"\\]|\\.)*)"/g, (_, quoted) => quoted.replace(/\\(.)/g, '$1')));
  const problem = [
    value('Type') !== 'Application' && 'is not that of an application',
    value('Hidden') === 'true' && 'is marked as deleted, by Hidden=true',
    exec.length === 0 && 'has no Exec',
    value('Terminal') === 'true' && 'needs a terminal. Launch one, and pass it the command',
  ].find(Boolean);
  const isListed = !problem && value('NoDisplay') !== 'true' && !!findProgram(value('TryExec') ?? exec[0] ?? '');
  const [name, icon, cwd] = [value('Name') ?? id, value('Icon') || undefined, value('Path') || undefined];
  return { id, path, name, icon, exec, cwd, problem: problem || undefined, isListed };
}

/** The file for each id. Of two with one id, that in the earlier folder counts. */
function entryFiles(folders: string[]): Map<string, string> {
  const files = new Map<string, string>();
  for (const folder of folders
    .map((each) => join(each, 'applications'))
    .filter(existsSync)
    .reverse()) {
    for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
      const path = join(folder, name);
      if (name.endsWith(SUFFIX) && statSync(path, { throwIfNoEntry: false })?.isFile())
        files.set(name.slice(0, -SUFFIX.length).replaceAll('/', '-'), path);
    }
  }
  return files;
}

/** Those of the user's own menu. */
export function listedEntries(): DesktopEntry[] {
  return [...entryFiles(dataFolders(process.env))]
    .map(([id, path]) => readEntry(path, id))
    .filter(({ isListed }) => isListed)
    .sort((a, b) => a.id.localeCompare(b.id));
}

/**
 * The entry that a command stands for: its path, its id with `.desktop`, or its bare id if no program has that name.
 * A fresh home would hide the entries that are installed for the user, so those come after the desktop's.
 */
export function findEntry(command: string, env: NodeJS.ProcessEnv): DesktopEntry | undefined {
  const [isPath, hasSuffix] = [command.includes('/'), command.endsWith(SUFFIX)];
  if (!hasSuffix && (isPath || findProgram(command, env.PATH?.split(':')))) return undefined;
  const id = basename(command, SUFFIX);
  const path = isPath ? command : entryFiles([...dataFolders(env), ...dataFolders(process.env)]).get(id);
  if (path && existsSync(path)) {
    const entry = readEntry(path, id);
    if (entry.problem) throw new HandsError('unsupported', `The desktop entry ${path} ${entry.problem}.`);
    return entry;
  }
  if (hasSuffix) throw new HandsError('not_found', `There is no desktop entry ${command}.`);
  return undefined;
}

/** `args` take the place of its files, or else come last. */
export function commandOf({ exec, name, icon, path }: DesktopEntry, args: string[]): string[] {
  const isPlace = (word: string): boolean => /^%[fFuU]$/.test(word);
  const takesFileInWord = !exec.some(isPlace) && exec.some((word) => /%[fu]/.test(word.replaceAll('%%', '')));
  const [file = '', ...rest] = takesFileInWord ? args : ['', ...args];
  const values: Record<string, string> = { '%': '%', c: name, k: path, f: file, u: file };
  const words = exec.flatMap((word) => {
    if (isPlace(word)) return args;
    if (word === '%i') return icon ? ['--icon', icon] : [];
    return word.replace(/%(.)/g, (_, code) => values[code] ?? '') || (word === '' ? word : []);
  });
  return exec.some(isPlace) ? words : [...words, ...rest];
}
