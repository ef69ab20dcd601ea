import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ChangeSignal } from '../base/change-signal.js';
import { withTimeLimit } from '../base/clock.js';
import { indent } from '../base/errors.js';
import { becomesTrue } from '../base/poll.js';
import { isAlive } from '../base/processes.js';
import { findBusDaemon, missingPart } from '../base/programs.js';
import { Confinement, type ConfinementSettings } from './confinement.js';
import type { Bus } from './dbus/bus.js';
import { busConfig, nameOwned } from './dbus/buses.js';
import { SeatPaths, seatEnvironment } from './environment.js';
import { type KeptFolder, type KeptNetwork, keepNetwork } from './keeper.js';
import { describeExit, KeptProgram, type ProgramOptions } from './program.js';
import type { SeatSettings } from './settings.js';
import type { ToolkitSetup } from './toolkit-setup.js';

export const START_DEADLINE = 20_000;

/** From a service's socket closing to its exit status arriving, at the most. */
const EXIT_DEADLINE = 2000;

/** Unwinding has to read the symbols of every library on a stack. */
const STACKS_DEADLINE = 3000;

export type RunOptions = Pick<ProgramOptions, 'cwd' | 'input' | 'isTraced'> & { env?: NodeJS.ProcessEnv };

interface ServiceOptions extends Pick<RunOptions, 'env' | 'input'> {
  /** It starts programs for the apps, and so has their network and their confinement. */
  isLikeApps?: boolean;
  /** By default it is ready once it has printed a line. */
  isReady?(): boolean;
}

interface Connection {
  close(reason: Error): void;
}

/** The programs in one seat's folder, and what has gone wrong with those that the seat is made of. */
export class Services {
  readonly changes = new ChangeSignal();
  readonly paths: SeatPaths;
  /** For apps. It starts as that of the services, and gets what the user asks for. */
  readonly env: NodeJS.ProcessEnv;
  readonly #serviceEnv: NodeJS.ProcessEnv;
  readonly #services = new Map<string, KeptProgram>();
  readonly #apps = new Set<KeptProgram>();
  readonly #connections: Connection[] = [];
  #network: KeptNetwork | undefined;
  #confinement: Confinement | undefined;
  #failure: Error | undefined;

  constructor(
    private readonly folder: KeptFolder,
    settings: SeatSettings,
    toolkits: readonly ToolkitSetup[],
  ) {
    this.paths = new SeatPaths(folder.path);
    this.#serviceEnv = seatEnvironment(this.paths, toolkits, settings);
    this.env = { ...this.#serviceEnv };
  }

  /** For the apps that start from now on. */
  async cutOffNetwork(): Promise<void> {
    this.#network = await keepNetwork();
  }

  /** For the apps that start from now on. */
  confine(settings: ConfinementSettings): void {
    this.#confinement = new Confinement(this.paths, settings);
  }

  run(argv: string[], options: RunOptions): KeptProgram {
    const env = { ...this.env, ...options.env };
    const program = this.#spawn(this.#confinement?.wrap(argv, { env, cwd: options.cwd }) ?? argv, {
      ...options,
      env,
      network: this.#network?.pid,
    });
    this.#apps.add(program);
    return program.on('change', () => program.isGone && this.#apps.delete(program));
  }

  async readStacks(pid: number): Promise<string | undefined> {
    const program = [...this.#apps, ...this.#services.values()].find((each) => each.lineageOf(pid));
    return (program && (await withTimeLimit(STACKS_DEADLINE, program.readStacks(pid)))) || undefined;
  }

  async start(
    name: string,
    argv: string[],
    { env, input, isLikeApps, isReady }: ServiceOptions = {},
  ): Promise<KeptProgram> {
    const network = isLikeApps ? this.#network?.pid : undefined;
    const place = { env: { ...this.#serviceEnv, ...env }, cwd: '/' };
    const confined = isLikeApps ? this.#confinement?.wrap(argv, { ...place, seesProcesses: true }) : undefined;
    const program = this.#spawn(confined ?? argv, { ...place, input, network });
    this.#services.set(name, program);
    // What a dead service has forked may hold its sockets open, as a starting XWayland's parent does.
    program.on('change', () => program.exits.has(program.pid) && void program.kill());
    await program.started.catch((error: Error) => {
      throw missingPart(`Cannot run ${argv[0]}, the seat's ${name}: ${error.message}`);
    });
    const ready = isReady ?? ((): boolean => program.output.stdout.includes('\n'));
    if (!(await becomesTrue(this.changes, START_DEADLINE, () => ready() || program.isGone))) {
      throw new Error(`The seat's ${name} was not ready after ${START_DEADLINE}ms.\n${indent(program.lastOutput())}`);
    }
    const status = program.exits.get(program.pid);
    if (program.isGone)
      throw missingPart(
        `The seat's ${name} did not start: ${program.lastOutput() || `it ${status ? describeExit(status) : 'ended'}`}`,
      );
    return program;
  }

  /** Starts a service that is ready once it has that name on the bus. */
  async startOwnerOf(bus: Bus, busName: string, name: string, argv: string[], options: ServiceOptions): Promise<void> {
    let isOwned = false;
    await Promise.all([
      this.start(name, argv, { ...options, isReady: () => isOwned }),
      nameOwned(bus, busName).then(() => {
        isOwned = true;
        this.changes.notify();
      }),
    ]);
  }

  async startBus(
    name: string,
    socket: string,
    { serviceFolders = [], ...options }: ServiceOptions & { serviceFolders?: string[] } = {},
  ): Promise<KeptProgram> {
    const [daemon, config] = [findBusDaemon(), join(this.paths.root, `${name}.conf`)];
    if (!daemon) throw missingPart('dbus-daemon is not installed');
    writeFileSync(config, busConfig(serviceFolders));
    return this.start(
      name,
      [daemon, `--config-file=${config}`, `--address=unix:path=${socket}`, '--print-address'],
      options,
    );
  }

  /** To one of the services. */
  connect<T extends Connection>(
    open: (path: string, explainLoss: () => Promise<Error>) => Promise<T>,
    path: string,
  ): Promise<T> {
    return this.keep(() =>
      open(path, async () => {
        await becomesTrue(this.changes, EXIT_DEADLINE, () => this.#findFailure() !== undefined);
        this.#failure ??= new Error(`The connection to the seat's socket ${path} was lost.`);
        return this.#failure;
      }),
    );
  }

  /** The connection closes with the seat, also if that has happened first. */
  async keep<T extends Connection>(open: () => Promise<T>): Promise<T> {
    const connection = await open();
    this.#connections.push(connection);
    if (this.#failure) connection.close(this.#failure);
    return connection;
  }

  check(): void {
    if (this.#findFailure()) throw this.#failure;
  }

  async confirm(): Promise<void> {
    if ([...this.#services.values()].some(({ pid }) => !isAlive(pid))) {
      await becomesTrue(this.changes, EXIT_DEADLINE, () => this.#findFailure() !== undefined);
    }
    this.check();
  }

  async close(): Promise<void> {
    this.#failure ??= new Error('The desktop has been closed.');
    for (const connection of this.#connections) connection.close(this.#failure);
    this.changes.notify();
    // Apps first, or they would complain of the loss of their display.
    for (const programs of [[...this.#apps], [...this.#services.values()]]) {
      await Promise.all(programs.map((program) => program.kill()));
    }
    await Promise.all([this.folder.remove(), this.#network?.close()]);
  }

  #spawn(argv: string[], options: ProgramOptions): KeptProgram {
    this.check();
    return new KeptProgram(this.folder.path, argv, options).on('change', () => this.changes.notify());
  }

  #findFailure(): Error | undefined {
    const hasLoss = !this.#failure && [...this.#services.values()].some(({ isGone }) => isGone);
    // A service may exit because one that started before it has died, and be reported first.
    const first = hasLoss && [...this.#services].find(([, { isGone, pid }]) => isGone || (pid > 0 && !isAlive(pid)));
    if (first) {
      const [name, program] = first;
      const status = program.exits.get(program.pid);
      const output = program.output.stderr ? `\nIts last output:\n${indent(program.lastOutput())}` : '';
      this.#failure = new Error(`The seat's ${name} ${status ? describeExit(status) : 'was killed'}.${output}`);
    }
    if (this.folder.isUnkept()) this.#failure ??= new Error("The seat's folder keeper was killed.");
    if (this.#network?.isUnkept()) this.#failure ??= new Error("The seat's network keeper was killed.");
    return this.#failure;
  }
}
