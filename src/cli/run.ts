import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

export async function runCommand(script: string, args: string[]): Promise<void> {
  const path = resolve(script);
  if (!existsSync(path)) throw new Error(`There is no file ${script}.`);
  (await import('tsx/cjs/api')).register();
  (await import('tsx/esm/api')).register();
  process.argv = [process.execPath, path, ...args];
  await import(pathToFileURL(path).href).catch((error) => {
    // With its stack, as Node would print it. An open desktop would keep the process alive.
    console.error(error);
    process.exit(1);
  });
}
