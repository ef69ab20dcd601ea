import { writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Pulse, within } from '../base/pulse.js';
import { isBuilt, nativePart } from '../native/location.js';
import { announceAccessibilityBus } from './accessibility-status.js';
import { Bus } from './bus.js';
import { BUS_CONFIG, nameOwned, REGISTRY } from './buses.js';
import { SeatClient } from './client.js';
import { WAYLAND_DISPLAY } from './environment.js';
import { furnish } from './home.js';
import { type KeptProgram, keepFolder } from './keeper.js';
import { localeVariables } from './locale.js';
import { findBusDaemon, findRegistry, missingPart } from './programs.js';
import { Services, START_DEADLINE } from './services.js';
import type { SeatSettings } from './settings.js';

/** A socket's path has at most 107 bytes, and a D-Bus address takes few characters unescaped. */
const FIT_FOR_SOCKETS = /^\/[\w./-]{0,59}$/;

/** A place to run apps in: a server of the seat protocol, an accessibility bus and a home. */
export interface Seat {
  readonly client: SeatClient;
  readonly accessibilityBus: Bus;
  readonly sessionBus: Bus;
  readonly home: string;
  /** For files that go with the seat. */
  readonly scratch: string;
  readonly isDark: boolean;
  /** Beats when a service or a program that runs here changes state. */
  readonly pulse: Pulse;
  /** `env` adds to the seat's variables; an undefined value removes one. */
  run(argv: string[], options: { env?: NodeJS.ProcessEnv; cwd: string }): KeptProgram;
  /** Throws if the seat is closed or a part of it has died. */
  check(): void;
  /** As `check`, but also waits for the status of a part that is only now dying. */
  confirm(): Promise<void>;
  close(): Promise<void>;
}

async function startCompositor(
  services: Services,
  { screen, keyboardLayout, globalMenu }: SeatSettings,
): Promise<SeatClient> {
  const socket = services.paths.socket('seat');
  const args = [socket, WAYLAND_DISPLAY, screen.width, screen.height, screen.scale, keyboardLayout].map(String);
  await services.start('compositor', [nativePart('hands-seat'), ...args, ...(globalMenu ? ['--global-menu'] : [])]);
  return services.connect(SeatClient.connect, socket);
}

async function startBuses(
  services: Services,
  daemon: string,
  registry: string,
  compositor: Promise<SeatClient>,
): Promise<Pick<Seat, 'accessibilityBus' | 'sessionBus'>> {
  const config = join(services.paths.root, 'bus.conf');
  writeFileSync(config, BUS_CONFIG);
  const start = async (name: string, socket: string): Promise<Bus> => {
    await services.start(name, [daemon, `--config-file=${config}`, `--address=unix:path=${socket}`, '--print-address']);
    return services.connect(Bus.connect, socket);
  };
  const socket = services.paths.socket('a11y-bus');
  const address = `unix:path=${socket}`;
  const [accessibility, session] = await Promise.all([
    start('accessibility bus', socket),
    start('session bus', services.paths.socket('bus')),
  ]);
  let registered = false;
  await Promise.all([
    services.start('accessibility registry', [registry], { AT_SPI_BUS_ADDRESS: address }, () => registered),
    compositor.then((client) => announceAccessibilityBus(session, client, address)),
    nameOwned(accessibility, REGISTRY).then(() => {
      registered = true;
      services.pulse.beat();
    }),
  ]);
  return { accessibilityBus: accessibility, sessionBus: session };
}

/** Starts a compositor, a session bus, an accessibility bus with its registry, and a fresh home. */
export async function startPrivateSeat(settings: SeatSettings): Promise<Seat> {
  const [daemon, registry] = [findBusDaemon(), findRegistry()];
  if (!daemon) throw missingPart('dbus-daemon is not installed');
  if (!registry) throw missingPart('at-spi2-registryd, from at-spi2-core, is not installed');
  if (!isBuilt()) throw missingPart('The native parts of hands are not built for this machine');

  const services = new Services(
    await keepFolder(join(FIT_FOR_SOCKETS.test(tmpdir()) ? tmpdir() : '/tmp', 'hands-')),
    settings,
  );
  try {
    furnish(services.paths, settings);
    const locale = await localeVariables(settings.locale, join(services.paths.root, 'locales'));
    const compositor = startCompositor(services, settings);
    const parts = Promise.all([startBuses(services, daemon, registry, compositor), compositor]);
    const [buses, client] = (await within(2 * START_DEADLINE, parts)) ?? [];
    if (!buses || !client) throw new Error("The seat's buses do not answer.");
    return {
      client,
      ...buses,
      home: settings.useRealHome ? homedir() : services.paths.home,
      scratch: services.paths.runtime,
      isDark: settings.colorScheme === 'dark',
      pulse: services.pulse,
      run: (argv, { env, cwd }) => services.run(argv, { env: { ...locale, ...env }, cwd }),
      check: () => {
        services.check();
        if (client.failure) throw client.failure;
      },
      confirm: () => services.confirm(),
      close: () => services.close(),
    };
  } catch (error) {
    await services.close();
    throw error;
  }
}
