import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ChangeSignal } from '../base/change-signal.js';
import { withTimeLimit } from '../base/clock.js';
import { missingPart } from '../base/programs.js';
import type { SeatClient } from '../seat/client.js';
import { isBuilt } from '../setup/native/location.js';
import { announceAccessibilityBus } from './accessibility-status.js';
import { Services, START_DEADLINE } from './daemons.js';
import type { Bus } from './dbus/bus.js';
import { populateHome } from './home.js';
import { type KeptProgram, keepFolder } from './keeper.js';
import { localeVariables } from './locale.js';
import type { SeatSettings } from './settings.js';
import { explainShortage } from './shortages.js';
import type { ToolkitSetup } from './toolkit-setup.js';

/** A socket's path has at most 107 bytes, and a D-Bus address takes few characters unescaped. */
const FIT_FOR_SOCKETS = /^\/[\w./-]{0,59}$/;

/** A place to run apps in: a server of the seat protocol, an accessibility bus and a home. */
export interface Session {
  readonly client: SeatClient;
  readonly accessibilityBus: Bus;
  readonly sessionBus: Bus;
  readonly home: string;
  /** For files that go with the seat. */
  readonly scratch: string;
  readonly isDark: boolean;
  /** Is notified when a service or a program that runs here changes state. */
  readonly changes: ChangeSignal;
  /** `env` adds to the seat's variables; an undefined value removes one. */
  run(argv: string[], options: { env?: NodeJS.ProcessEnv; cwd: string }): KeptProgram;
  /** Throws if the seat is closed or a part of it has died. */
  check(): void;
  /** As `check`, but also waits for the status of a part that is only now dying. */
  confirm(): Promise<void>;
  /** For what has to be undone outside its folder. */
  onClose(undo: () => void): void;
  close(): Promise<void>;
}

/** Adds a fresh home and a session bus to the two parts that `open` starts or joins. */
export async function assembleSession(
  settings: SeatSettings,
  toolkits: readonly ToolkitSetup[],
  open: (services: Services) => [Promise<SeatClient>, Promise<Bus>],
): Promise<Session> {
  if (!isBuilt()) throw missingPart('The native parts of hands are not built for this machine');
  const temporary = FIT_FOR_SOCKETS.test(tmpdir()) ? tmpdir() : '/tmp';
  const folder = await keepFolder(join(temporary, 'hands-')).catch((error) =>
    Promise.reject(explainShortage(error, temporary)),
  );
  const services = new Services(folder, settings, toolkits);
  const start = async (): Promise<[SeatClient, Bus, Bus]> => {
    const parts = await Promise.all([
      ...open(services),
      services.startBus('session bus', services.paths.socket('bus')),
    ]);
    await announceAccessibilityBus(parts[2], parts[0], parts[1].address, toolkits);
    return parts;
  };
  try {
    populateHome(services.paths, settings, toolkits);
    const locale = await localeVariables(settings.locale, join(services.paths.root, 'locales'));
    const [client, accessibilityBus, sessionBus] = (await withTimeLimit(2 * START_DEADLINE, start())) ?? [];
    if (!client || !accessibilityBus || !sessionBus) throw new Error("The seat's buses do not answer.");
    return {
      client,
      accessibilityBus,
      sessionBus,
      home: settings.useRealHome ? homedir() : services.paths.home,
      scratch: services.paths.runtime,
      isDark: settings.colorScheme === 'dark',
      changes: services.changes,
      run: (argv, { env, cwd }) => services.run(argv, { env: { ...locale, ...env }, cwd }),
      check: () => {
        services.check();
        if (client.failure) throw client.failure;
      },
      confirm: async () => {
        await services.confirm();
        if (client.failure) throw client.failure;
      },
      onClose: (close) => void services.keep(async () => ({ close })),
      close: () => services.close(),
    };
  } catch (error) {
    // Before closing makes room again.
    const explained = explainShortage(error as Error, temporary);
    await services.close();
    throw explained;
  }
}
