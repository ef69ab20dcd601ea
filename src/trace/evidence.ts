// What is gathered at the end of a test. A seat that has died, or an app that hangs, only leaves less of it.

import { ARIA_DETAILS, showOutline } from '../actions/capture/aria-snapshot.js';
import { captureWindows } from '../actions/capture/picture.js';
import { withTimeLimit } from '../base/clock.js';
import type { Backend } from '../desktop/backend.js';
import type { AppProcess } from '../desktop/process/app-process.js';
import { ariaOutline } from '../model/aria/outline.js';
import { encodePng } from '../model/image/png.js';
import { shorten } from '../model/text.js';
import { askModules } from '../sources/atspi/toolkits/index.js';

const EVIDENCE_TIMEOUT = 2000;
const MAX_ARIA_LENGTH = 100_000;
const MAX_CRITICALS = 5;

export async function screenEvidence({ seat }: Backend): Promise<Buffer | undefined> {
  const taken = await withTimeLimit(EVIDENCE_TIMEOUT, captureWindows(seat, [undefined], {})).catch(() => undefined);
  return taken && encodePng(taken.image);
}

export async function ariaEvidence(backend: Backend, apps: AppProcess[]): Promise<string | undefined> {
  const parts = apps.map(async (app) => {
    const read = backend.tree.read(app.windows(), new Set(ARIA_DETAILS), 'cached');
    const snapshot = await withTimeLimit(EVIDENCE_TIMEOUT, read).catch(() => undefined);
    return snapshot
      ? showOutline(backend.ports, ariaOutline(snapshot.windows))
      : `# ${JSON.stringify(app.name)} did not give its tree in time`;
  });
  return shorten((await Promise.all(parts)).filter(Boolean).join('\n'), MAX_ARIA_LENGTH) || undefined;
}

export function criticalsIn(output: string): string[] {
  const lines = output
    .split(/[\n\r\u2028\u2029]/)
    .flatMap((line) => askModules((module) => module.parseCritical?.(line)) ?? []);
  return [...new Set(lines)].slice(0, MAX_CRITICALS).map((line) => shorten(line, 200));
}
