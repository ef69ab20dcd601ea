import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { startDesktop } from 'hands';

/** Runs `body` on a desktop with those options. */
export async function withDesktop(options, body) {
  const desktop = await startDesktop(options);
  try {
    return await body(desktop);
  } finally {
    await desktop.close();
  }
}

export function writeWithFolders(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** What a shell script prints on a desktop. */
export async function shell(desktop, script, options = {}) {
  const { stdout, stderr } = await desktop.run('sh', { args: ['-c', script], ...options });
  return (stdout + stderr).trim();
}

/** For the tests that have to hold on both. */
export const DISPLAYS = [
  ['Wayland', { x11: false }],
  ['X11', { x11: true }],
];
