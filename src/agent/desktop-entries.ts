// The apps that are installed, by the Desktop Entry Specification.

import { existsSync, readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { readIfPossible } from '../base/files.js';
import { findProgram } from '../base/programs.js';

export interface DesktopEntry {
  id: string;
  name: string;
  /** The words of its Exec, with the field codes still in. */
  exec: string[];
  cwd?: string;
}

function parse(id: string, text: string): DesktopEntry[] {
  const group = text.split(/^\ufeff?\[/m).find((each) => each.startsWith('Desktop Entry]')) ?? '';
  const escapes: Record<string, string> = { s: ' ', n: '\n', t: '\t', r: '\r', '\\': '\\' };
  const value = (key: string): string | undefined =>
    new RegExp(`^${key} *= *(.*?)\\s*$`, 'm')
      .exec(group)?.[1]
      ?.replace(/\\([sntr\\])/g, (_, letter) => escapes[letter] ?? '');
  const words = value('Exec')?.match(/(?:"(?:[^"\\]|\\.)*"|[^\s"])+/g) ?? [];
  const exec = words.map((word) => word.replace(/"((?:[^"\\]|\\.)*)"/g, (_, quoted) => quoted.replace(/\\(.)/g, '$1')));
  const isShown =
    value('Type') === 'Application' && !['NoDisplay', 'Hidden', 'Terminal'].some((key) => value(key) === 'true');
  return isShown && findProgram(value('TryExec') ?? exec[0] ?? '')
    ? [{ id, name: value('Name') ?? id, exec, cwd: value('Path') || undefined }]
    : [];
}

export function desktopEntries(): DesktopEntry[] {
  const { XDG_DATA_HOME, XDG_DATA_DIRS } = process.env;
  const folders = [
    XDG_DATA_HOME || join(homedir(), '.local/share'),
    ...(XDG_DATA_DIRS || '/usr/local/share:/usr/share').split(':'),
  ];
  // Of two files with one id, that in the earlier folder counts.
  const files = new Map<string, string>();
  for (const folder of folders
    .map((each) => join(each, 'applications'))
    .filter(existsSync)
    .reverse()) {
    for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
      const path = join(folder, name);
      if (name.endsWith('.desktop') && statSync(path, { throwIfNoEntry: false })?.isFile())
        files.set(name.slice(0, -8).replaceAll('/', '-'), path);
    }
  }
  return [...files]
    .flatMap(([id, path]) => parse(id, readIfPossible(path) ?? ''))
    .sort((a, b) => a.id.localeCompare(b.id));
}

/** `args` take the place of its files, or else come last. */
export function commandOf({ exec }: DesktopEntry, args: string[]): string[] {
  const hasPlace = exec.some((word) => /^%[fFuU]$/.test(word));
  const words = exec.flatMap((word) =>
    /^%[fFuU]$/.test(word)
      ? args
      : /^%[a-zA-Z]$/.test(word)
        ? []
        : word.replace(/%(.)/g, (_, code) => (code === '%' ? '%' : '')),
  );
  return hasPlace ? words : [...words, ...args];
}
