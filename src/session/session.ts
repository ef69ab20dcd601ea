import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ChangeSignal } from '../base/change-signal.js';
import { withTimeLimit } from '../base/clock.js';
import { missingPart } from '../base/programs.js';
import type { SeatClient } from '../seat/client.js';
import { isBuilt } from '../setup/native/location.js';
import { announceAccessibilityBus } from './accessibility-status.js';
import { type RunOptions, Services, START_DEADLINE } from './daemons.js';
import type { Bus } from './dbus/bus.js';
import { populateHome } from './home.js';
import { keepFolder } from './keeper.js';
import { localeVariables } from './locale.js';
import type { KeptProgram } from './program.js';
import { applyGSettings } from './services/gsettings.js';
import { type SessionBus, startSessionBus } from './services/session-bus.js';
import type { SeatSettings } from './settings.js';
import { explainShortage } from './shortages.js';
import type { ToolkitSetup } from './toolkit-setup.js';

/** A socket's path has at most 107 bytes, and a D-Bus address takes few characters unescaped. */
const FIT_FOR_SOCKETS = /^\/[\w./-]{0,59}$/;

/** A place to run apps in: a server of the seat protocol, an accessibility bus and a home. */
export interface Session extends SessionBus {
  readonly settings: SeatSettings;
  readonly client: SeatClient;
  readonly accessibilityBus: Bus;
  readonly home: string;
  /** The temporary folder that holds all of the seat's own files. */
  readonly root: string;
  /** For files that go with the seat. */
  readonly scratch: string;
  /** The environment of the programs that start from now on. An undefined value is a variable that they lack. */
  readonly env: NodeJS.ProcessEnv;
  /** Is notified when a service or a program that runs here changes state. */
  readonly changes: ChangeSignal;
  /** `env` adds to the seat's variables; an undefined value removes one. */
  run(argv: string[], options: RunOptions): KeptProgram;
  /** The stacks of a process's threads. Undefined if it does not run here. */
  readStacks(pid: number): Promise<string | undefined>;
  /** Throws if the seat is closed or a part of it has died. */
  check(): void;
  /** As `check`, but also waits for the status of a part that is only now dying. */
  confirm(): Promise<void>;
  /** Has a file outside its folder removed together with that. */
  adopt(path: string): void;
  close(): Promise<void>;
}

type Opener = (services: Services) => [Promise<SeatClient>, Promise<Bus>];

async function startParts(
  services: Services,
  settings: SeatSettings,
  toolkits: readonly ToolkitSetup[],
  open: Opener,
): Promise<Pick<Session, 'client' | 'accessibilityBus'> & SessionBus> {
  const [client, accessibilityBus, bus] = await Promise.all([
    ...open(services),
    startSessionBus(services, settings),
    settings.systemBus && services.startBus('system bus', services.paths.socket('system-bus')),
  ]);
  await announceAccessibilityBus(bus.sessionBus, client, accessibilityBus.address, toolkits);
  return { client, accessibilityBus, ...bus };
}

/** Adds a fresh home and a session bus to the two parts that `open` starts or joins. */
export async function assembleSession(
  settings: SeatSettings,
  toolkits: readonly ToolkitSetup[],
  open: Opener,
): Promise<Session> {
  if (!isBuilt()) throw missingPart('The native parts of hands are not built for this machine');
  const temporary = FIT_FOR_SOCKETS.test(tmpdir()) ? tmpdir() : '/tmp';
  const folder = await keepFolder(join(temporary, 'hands-')).catch((error) =>
    Promise.reject(explainShortage(error, temporary)),
  );
  const services = new Services(folder, settings, toolkits);
  try {
    populateHome(services.paths, settings, toolkits);
    const locale = await localeVariables(settings.locale, join(services.paths.root, 'locales'));
    Object.assign(services.env, locale, settings.env);
    if (settings.confine) services.confine(settings.confine);
    if (settings.offline) await services.cutOffNetwork();
    const parts = await withTimeLimit(2 * START_DEADLINE, startParts(services, settings, toolkits, open));
    if (!parts) throw new Error("The seat's buses do not answer.");
    if (settings.gsettings) applyGSettings(settings.gsettings, services.env);
    const { client } = parts;
    return {
      ...parts,
      settings,
      home: settings.useRealHome ? homedir() : services.paths.home,
      root: services.paths.root,
      scratch: services.paths.runtime,
      env: services.env,
      changes: services.changes,
      run: (argv, options) => services.run(argv, options),
      readStacks: (pid) => services.readStacks(pid),
      check: () => {
        services.check();
        if (client.failure) throw client.failure;
      },
      confirm: async () => {
        await services.confirm();
        if (client.failure) throw client.failure;
      },
      adopt: folder.adopt,
      close: () => services.close(),
    };
  } catch (error) {
    // Before closing makes room again.
    const explained = explainShortage(error as Error, temporary);
    await services.close();
    throw explained;
  }
}
