import { execFile } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { missingPart } from '../base/programs.js';

const run = promisify(execFile);

const DEFINITIONS = '/usr/share/i18n/locales';

/** `de-DE`, `de_DE.UTF-8` and `de` all give `de_DE`. */
function posixName(locale: string): string {
  try {
    const { language, region } = new Intl.Locale(locale.replace(/\..*/, '').replace('_', '-')).maximize();
    return `${language}_${region}`;
  } catch {
    throw new Error(`locale: ${JSON.stringify(locale)} is not a language tag. Write it as "de-DE".`);
  }
}

/** The variables that give apps a locale. One that the machine has not generated is compiled into `folder`. */
export async function localeVariables(locale: string | undefined, folder: string): Promise<NodeJS.ProcessEnv> {
  if (locale === undefined) return {};
  const name = posixName(locale);
  const variables = { LANG: `${name}.UTF-8` };
  if ((await run('locale', ['-a'])).stdout.split('\n').includes(`${name}.utf8`)) return variables;
  if (!existsSync(DEFINITIONS)) throw missingPart("The C library's locale definitions are not installed");
  if (!existsSync(join(DEFINITIONS, name))) throw new Error(`locale: the C library has no locale ${name}.`);
  mkdirSync(folder);
  await run('localedef', ['-i', name, '-f', 'UTF-8', join(folder, variables.LANG)]);
  return { ...variables, LOCPATH: folder };
}
