// The processes of one launch that have shown a window or a tray icon. Their ends are the ones that count.

import { commandNameOf, isAlive } from '../../base/processes.js';
import type { UiNode } from '../../model/node.js';
import type { ExitStatus, Program } from '../../session/program.js';
import { findHiddenFailures, type HiddenFailure, type WindowOwner } from './hidden-failures.js';

export class WindowOwners {
  /** When the last of them ended whose own parent reaps it. */
  lastHiddenExitAt = 0;
  readonly #owners = new Map<number, WindowOwner>();
  readonly #otherProcesses = new Set<number>();

  constructor(
    private readonly program: Program,
    private readonly wantsBacktraces: boolean,
  ) {
    let exitCount = 0;
    program.on('change', () => {
      const count = this.pids.filter((pid) => program.watchedExits.has(pid)).length;
      if (count > exitCount) [exitCount, this.lastHiddenExitAt] = [count, performance.now()];
    });
  }

  /** In the order in which they first showed. */
  get pids(): number[] {
    return [...this.#owners.keys()];
  }

  get isEmpty(): boolean {
    return this.#owners.size === 0;
  }

  has(pid: number): boolean {
    return this.#owners.has(pid);
  }

  /** For a process that shows something now. Adds it if it is one of the launch's, and says whether it is. */
  admit(pid: number): boolean {
    if (!this.#owners.has(pid) && !this.#otherProcesses.has(pid)) {
      const line = this.program.lineageOf(pid);
      if (line) this.#add(pid, line);
      else this.#otherProcesses.add(pid);
    }
    return this.#owners.has(pid);
  }

  withAncestors(pids = this.pids): number[] {
    return pids.flatMap((pid) => this.#owners.get(pid)?.lineage ?? []);
  }

  noteTrees(roots: readonly UiNode[]): void {
    for (const { role, driver, window } of roots) {
      const owner = driver.isWidget ? this.#owners.get(window.pid) : undefined;
      if (owner && owner.shows !== 'main window') owner.shows = role === 'window' ? 'main window' : 'only dialogs';
    }
  }

  hiddenFailure(counts: HiddenFailure['counts']): ExitStatus | undefined {
    return findHiddenFailures(this.#owners, this.program.watchedExits).find((each) => each.counts === counts)?.status;
  }

  #add(pid: number, line: number[]): void {
    const predecessors = this.pids.filter((each) => !isAlive(each));
    this.#owners.set(pid, { lineage: line, command: commandNameOf(pid), predecessors });
    for (const each of line) this.program.watch(each, { wantsBacktrace: this.wantsBacktraces && each === pid });
  }
}
