import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { ToolkitLauncher } from '../launcher.js';
import { debuggerVariables, FirefoxPages, SERVER_FLAG } from './pages.js';

/** Starts Firefox with its debugger server, which is the way into its pages. */
export const firefoxLauncher: ToolkitLauncher = {
  recognises: (folder) => existsSync(join(folder, 'libxul.so')) && existsSync(join(folder, 'browser')),
  prepare({ path, args, env, scratch }) {
    // A server that the user has asked for is left to the user.
    if (args.some((arg) => arg.includes(SERVER_FLAG.slice(1)))) return undefined;
    // The path of a socket must be short.
    const socket = join(scratch, `firefox-${randomUUID().slice(0, 8)}`);
    return {
      argv: [path, SERVER_FLAG, socket, ...args],
      variables: debuggerVariables(env),
      connectToPages: () => new FirefoxPages(socket),
    };
  },
};
