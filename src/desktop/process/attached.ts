// Apps of a live desktop that hands has not started. It only ever lets go of them.

import { EventEmitter } from 'node:events';
import { HandsError } from '../../base/errors.js';
import { isAlive } from '../../base/processes.js';
import type { SeatWindow } from '../../model/window.js';
import type { ExitStatus, Program, ProgramEvents } from '../../session/program.js';
import type { Backend } from '../backend.js';
import { AppProcess } from './app-process.js';

/** Its output and its exit status go to whoever started it. */
function foreignProgram(pid: number): Program {
  const unknown = {
    output: { stdout: '', stderr: '', all: '' },
    exits: new Map(),
    watchedExits: new Map(),
    crashing: new Map(),
    lineageOf: () => undefined,
    watch: () => {},
    lastOutput: () => '',
  };
  return Object.assign(new EventEmitter<ProgramEvents>(), {
    ...unknown,
    pid,
    keeperPid: pid,
    isGone: false,
    kill: async () => {},
  });
}

class AttachedProcess extends AppProcess {
  override readonly isAttached = true;
  #isLeft = false;
  #end: Error | undefined;

  /** Any end counts, since a crash cannot be told from a clean exit. */
  override get crash(): Error | undefined {
    if (!this.#isLeft && this.hasEnded) {
      this.#end ??= new HandsError(
        'app_crashed',
        `The app ${this.name} has ended. hands has not started it, and cannot tell whether it crashed. If it is meant to end, call app.waitForExit().`,
      );
    }
    return this.#end;
  }

  override get hasEnded(): boolean {
    return this.#isLeft || !isAlive(this.program.pid);
  }

  override get status(): ExitStatus | undefined {
    return undefined;
  }

  /** Those that were attached to, and those that hands has opened from them. */
  override windows(): SeatWindow[] {
    const { windows } = this.backend.seat;
    return windows.filter(({ pid }) => pid === this.program.pid && !this.#isLeft).sort((a, b) => a.id - b.id);
  }

  override async confirm(): Promise<void> {
    this.check();
  }

  override describeEnd(): string | undefined {
    return this.#isLeft ? `hands has let go of the app ${this.name}.` : undefined;
  }

  override async terminate(): Promise<void> {
    await this.waitForPendingCrash();
    await this.pages.close();
    await this.kill();
  }

  override async kill(): Promise<void> {
    // An end before this one still counts.
    if (this.#isLeft || this.crash) return;
    this.#isLeft = true;
    await this.backend.seat.request('release', { pid: this.program.pid }).catch(() => {});
  }
}

/** Takes up a window of the person's, in the app that has its others. */
export async function claim(
  backend: Backend,
  processes: AppProcess[],
  { id, pid, appId, title }: SeatWindow,
): Promise<AppProcess> {
  await backend.seat.request('claim', { window: id });
  const known = processes.find((each) => each.isAttached && each.program.pid === pid && !each.hasEnded);
  const process = known ?? new AttachedProcess(backend, appId || title, foreignProgram(pid), false);
  if (!known) processes.push(process);
  return process;
}

/** They use the person's session bus, where hands is no more than a guest. */
export function refuseForAttached(processes: AppProcess[], what: string): void {
  const attached = processes.find((process) => process.isAttached && !process.hasEnded);
  if (attached)
    throw new HandsError(
      'unsupported',
      `On a live desktop, hands sees ${what} only of apps that it has launched, and ${attached.name} is attached.`,
    );
}
