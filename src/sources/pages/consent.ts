// Finds a running Chromium whose user has switched on chrome://inspect/#remote-debugging. Such a browser asks them
// before it accepts each connection, and answers nothing over HTTP.

import { readlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { readIfPossible } from '../../base/files.js';
import { listensOn } from '../../base/processes.js';
import type { Endpoint } from './connection.js';

export const HOW_TO_ALLOW = 'In Chromium 144 or later, the user can allow that at chrome://inspect/#remote-debugging.';

/** Under the user's folder of settings. */
const DATA_FOLDERS = ['chromium', 'google-chrome', 'google-chrome-beta', 'google-chrome-unstable'];

/** Where Chromium and Chrome keep their profiles, unless they are told otherwise. */
export function usualDataFolders({
  HOME = homedir(),
  CHROME_CONFIG_HOME,
  XDG_CONFIG_HOME,
}: NodeJS.ProcessEnv): string[] {
  return DATA_FOLDERS.map((name) => join(CHROME_CONFIG_HOME || XDG_CONFIG_HOME || join(HOME, '.config'), name));
}

/** The lock of a data folder is a link to the name of the machine and the id of the browser's process. */
function ownerOf(folder: string): number | undefined {
  try {
    return Number(readlinkSync(join(folder, 'SingletonLock')).split('-').at(-1));
  } catch {
    return undefined;
  }
}

/** The browser leaves its file behind, and another program may have taken the port since. */
export function findConsentingBrowser(folder: string): { pid: number; endpoint: Endpoint } | undefined {
  const [, port, path] =
    /^(\d+)\n(\/devtools\/browser[\w/-]*)/.exec(readIfPossible(join(folder, 'DevToolsActivePort')) ?? '') ?? [];
  const pid = ownerOf(folder);
  return pid && path && listensOn(pid, Number(port))
    ? { pid, endpoint: { socket: `ws://127.0.0.1:${port}${path}` } }
    : undefined;
}
