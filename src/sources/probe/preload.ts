// How the probe gets into the apps that hands launches.

import { randomBytes } from 'node:crypto';
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { innermostPidOf, sandboxOf, variableOf } from '../../base/processes.js';
import { nativePart } from '../../setup/native/location.js';

const LIBRARY = 'hands-probe.so';

/** Where the probes of a desktop's apps have their sockets. Only this user can enter it. */
function probeFolder(scratch: string): string {
  return join(scratch, 'probe');
}

/**
 * The variables that load the probe, for an app whose environment would otherwise be `env`. One that is confined numbers
 * its processes by itself, so its sockets need a folder of their own.
 */
export function probeVariables(scratch: string, env: NodeJS.ProcessEnv, isConfined = false): NodeJS.ProcessEnv {
  const folder = isConfined ? `${probeFolder(scratch)}-${randomBytes(3).toString('hex')}` : probeFolder(scratch);
  // LD_PRELOAD cannot name a path that has a space or a colon, as that of a project may.
  const library = join(folder, LIBRARY);
  if (!existsSync(library)) {
    mkdirSync(folder, { mode: 0o700 });
    symlinkSync(nativePart(LIBRARY), library);
  }
  return {
    HANDS_PROBE: folder,
    // The app's own come first, as a sanitizer's has to.
    LD_PRELOAD: [env.LD_PRELOAD, library].filter(Boolean).join(' '),
    // The probe has this as a default too, for a wrapper that sets the variable anew. An app may replace that default.
    ASAN_OPTIONS: ['verify_asan_link_order=0', env.ASAN_OPTIONS].filter(Boolean).join(':'),
  };
}

/**
 * As `probeVariables`, for a sandbox that is given the folder HANDS_PROBE. It sees no other file of the host, and
 * numbers its processes by itself, so that the sockets of two would have the same names.
 */
export function sandboxedProbeVariables(scratch: string): NodeJS.ProcessEnv {
  const folder = mkdtempSync(`${probeFolder(scratch)}-`);
  copyFileSync(nativePart(LIBRARY), join(folder, LIBRARY));
  return { HANDS_PROBE: folder, LD_PRELOAD: join(folder, LIBRARY) };
}

/** The path of the socket of a process's probe, without the name of its toolkit at the end. */
export function probeSocketStem(scratch: string, pid: number): string {
  const own = (sandboxOf(pid) || innermostPidOf(pid) !== pid) && variableOf(pid, 'HANDS_PROBE');
  return own ? join(own, `${innermostPidOf(pid)}-`) : join(probeFolder(scratch), `${pid}-`);
}

/** What to tell the user if an app has ended with that output before it was ready. */
export function adviseOnProbe(stderr: string): string | undefined {
  const isBlamed = stderr.includes(`(required by `) && stderr.includes(LIBRARY);
  return isBlamed || stderr.includes('ASan runtime does not come first')
    ? 'It cannot start with the probe that hands loads into apps. Launch it with { probe: false }.'
    : undefined;
}
