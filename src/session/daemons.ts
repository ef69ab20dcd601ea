import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ChangeSignal } from '../base/change-signal.js';
import { indent } from '../base/errors.js';
import { becomesTrue } from '../base/poll.js';
import { isAlive } from '../base/processes.js';
import { findBusDaemon, missingPart } from '../base/programs.js';
import { Bus } from './dbus/bus.js';
import { BUS_CONFIG } from './dbus/buses.js';
import { SeatPaths, seatEnvironment } from './environment.js';
import { describeExit, type KeptFolder, KeptProgram } from './keeper.js';
import type { SeatSettings } from './settings.js';
import type { ToolkitSetup } from './toolkit-setup.js';

export const START_DEADLINE = 20_000;

/** From a service's socket closing to its exit status arriving, at the most. */
const EXIT_DEADLINE = 2000;

interface Connection {
  close(reason: Error): void;
}

/** The programs in one seat's folder, and what has gone wrong with those that the seat is made of. */
export class Services {
  readonly changes = new ChangeSignal();
  readonly paths: SeatPaths;
  readonly #environment: NodeJS.ProcessEnv;
  readonly #services = new Map<string, KeptProgram>();
  readonly #apps: KeptProgram[] = [];
  readonly #connections: Connection[] = [];
  #failure: Error | undefined;

  constructor(
    private readonly folder: KeptFolder,
    settings: SeatSettings,
    toolkits: readonly ToolkitSetup[],
  ) {
    this.paths = new SeatPaths(folder.path);
    this.#environment = seatEnvironment(this.paths, toolkits, settings);
  }

  run(argv: string[], { env, cwd }: { env?: NodeJS.ProcessEnv; cwd: string }, service?: string): KeptProgram {
    this.check();
    const program = new KeptProgram(this.folder.path, argv, { env: { ...this.#environment, ...env }, cwd });
    if (service) this.#services.set(service, program);
    else this.#apps.push(program);
    return program.on('change', () => {
      // What a dead service has forked may hold its sockets open, as a starting XWayland's parent does.
      if (service && program.exits.has(program.pid)) void program.kill();
      this.changes.notify();
    });
  }

  /** Starts a service, which is ready once `isReady` says so. By default that is when it has printed a line. */
  async start(name: string, argv: string[], env?: NodeJS.ProcessEnv, isReady?: () => boolean): Promise<void> {
    const program = this.run(argv, { env, cwd: '/' }, name);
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
  }

  async startBus(name: string, socket: string): Promise<Bus> {
    const [daemon, config] = [findBusDaemon(), join(this.paths.root, `${name}.conf`)];
    if (!daemon) throw missingPart('dbus-daemon is not installed');
    writeFileSync(config, BUS_CONFIG);
    await this.start(name, [daemon, `--config-file=${config}`, `--address=unix:path=${socket}`, '--print-address']);
    return this.connect(Bus.connect, socket);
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
    for (const programs of [this.#apps, [...this.#services.values()]]) {
      await Promise.all(programs.map((program) => program.kill()));
    }
    await this.folder.remove();
  }

  #findFailure(): Error | undefined {
    for (const [name, program] of this.#services) {
      const status = program.exits.get(program.pid);
      if (!this.#failure && program.isGone) {
        const output = program.output.stderr ? `\nIts last output:\n${indent(program.lastOutput())}` : '';
        this.#failure = new Error(`The seat's ${name} ${status ? describeExit(status) : 'was killed'}.${output}`);
      }
    }
    if (this.folder.isUnkept()) this.#failure ??= new Error("The seat's folder keeper was killed.");
    return this.#failure;
  }
}
