// What a test calls the apps that it has launched.

import { readIfPossible } from '../base/files.js';
import type { AppProcess } from '../desktop/process/app-process.js';

/** Undefined if only a helper or a fixture of the user's knows the app, or if the session bus has started it. */
export function variableOf({ launchSite }: AppProcess, specFile?: string): string | undefined {
  const [place] = launchSite?.stack ?? [];
  if (launchSite && !place) return 'app';
  if (!place || place.file !== (specFile ?? place.file)) return undefined;
  const line = readIfPossible(place.file)?.split('\n')[place.line - 1] ?? '';
  return /([A-Za-z_$][\w$]*)\s*(?::[^=]+)?=\s*await\s+[\w$.]+\.launch\(/.exec(line)?.[1];
}
