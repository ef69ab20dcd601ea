import { readdirSync, readFileSync } from 'node:fs';

function read(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

/** The live processes whose environment or command line mentions a folder that the test itself made. */
export function processesOf(folder) {
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .filter((pid) => ['environ', 'cmdline'].some((file) => read(pid, file).includes(folder)))
    .map((pid) => ({ pid: Number(pid), argv: read(pid, 'cmdline').split('\0') }));
}
