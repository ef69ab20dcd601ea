// Which services the session bus may start, and which it was asked for in vain.

import { copyFileSync, existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readIfPossible } from '../../base/files.js';
import type { Bus } from '../dbus/bus.js';
import { dataFolders } from '../environment.js';
import { SECRET_SERVICE } from './keyring.js';

export const SERVICE_FOLDER = 'dbus-1/services';

/** The services that an option of their own provides. */
const OPTIONS = new Map([
  [SECRET_SERVICE, 'keyring: true'],
  ['org.freedesktop.portal.Desktop', 'portals: true'],
]);

const MAX_REMEMBERED = 100;

/** The service file for each name. A file need not be called after its service. */
function installedServices(env: NodeJS.ProcessEnv): Map<string, string> {
  const folders = dataFolders(env).map((folder) => join(folder, SERVICE_FOLDER));
  const files = folders
    .filter(existsSync)
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .filter((path) => path.endsWith('.service'));
  // Of two files for one name, that in the earlier folder counts.
  return new Map(
    files.reverse().map((path) => [/^Name\s*=\s*(\S+)/m.exec(readIfPossible(path) ?? '')?.[1] ?? '', path] as const),
  );
}

/** Copies the files of the named services to a folder that the bus reads. */
export function allowServices(names: readonly string[], folder: string, env: NodeJS.ProcessEnv): void {
  if (names.length === 0) return;
  const installed = installedServices(env);
  mkdirSync(folder);
  for (const name of names) {
    const file = installed.get(name);
    if (!file)
      throw new Error(
        `services: no file in ${SERVICE_FOLDER} has the name "${name}". Install the package that provides it, or add its folder to XDG_DATA_DIRS in the option env.`,
      );
    copyFileSync(file, join(folder, `${name}.service`));
  }
}

/** The names that programs have asked the session bus to start, and that it has no service file for. */
export class RefusedServices {
  readonly #names = new Set<string>();

  /** The bus tells only a monitor of the errors that it sends to others, and a monitor can do nothing else. */
  static async watch(monitor: Bus, env: NodeJS.ProcessEnv): Promise<RefusedServices> {
    const refused = new RefusedServices(env);
    monitor.onError(({ errorName, body: [text] }) => {
      const [, name] = /^The name (\S+) was not provided/.exec(String(text)) ?? [];
      const isWanted = errorName === 'org.freedesktop.DBus.Error.ServiceUnknown' && name && !name.startsWith(':');
      if (isWanted && refused.#names.size < MAX_REMEMBERED) refused.#names.add(name);
    });
    await monitor.call({
      destination: 'org.freedesktop.DBus',
      path: '/org/freedesktop/DBus',
      interface: 'org.freedesktop.DBus.Monitoring',
      member: 'BecomeMonitor',
      signature: 'asu',
      body: [['type=error,sender=org.freedesktop.DBus'], 0],
    });
    return refused;
  }

  private constructor(private readonly env: NodeJS.ProcessEnv) {}

  /** A name that is not installed is left out, since a real desktop would not have it either. */
  describe(): string | undefined {
    if (this.#names.size === 0) return undefined;
    const installed = installedServices(this.env);
    // hands provides this one itself, though a daemon that starts beside it may ask too early.
    installed.delete('org.a11y.Bus');
    const names = [...this.#names].filter((name) => installed.has(name) || name === SECRET_SERVICE);
    const hints = names.map((name) => `${name} (${OPTIONS.get(name) ?? `services: ['${name}']`})`);
    return hints.length > 0
      ? `an app asked for D-Bus services that this desktop starts only with an option: ${hints.join(', ')}`
      : undefined;
  }
}
