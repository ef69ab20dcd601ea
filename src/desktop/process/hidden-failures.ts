// Which ends of an app's processes are failures, among those that their own parents have reaped and may keep quiet about.

import type { ExitStatus } from '../../session/program.js';

/** With these a program tells another, or is told by its pipeline, that it is no longer needed. */
const DISMISSAL = /^SIG(TERM|INT|HUP|PIPE)$/;

/** What C, Python and Node.js exit with for an error that has no code of its own. */
const EXIT_FAILURE = 1;

/** A process that has shown a window or a tray icon. */
export interface WindowOwner {
  /** Its own id, and those of its ancestors up to the one that the keeper will report. */
  readonly lineage: readonly number[];
  readonly command: string;
  /** The owners that had ended when it first showed. */
  readonly predecessors: readonly number[];
  /** What its tree has had. Undefined as long as no tree has been read. */
  shows?: 'main window' | 'only dialogs';
}

export interface HiddenFailure {
  readonly status: ExitStatus;
  /**
   * From when it counts. An app may exit with a code of its own to ask its wrapper for a restart, and a script may act
   * on the code of its dialog by showing another.
   */
  readonly counts: 'at once' | 'without a restart' | 'once the app has ended';
}

type Owners = ReadonlyMap<number, WindowOwner>;

function wasRestarted(owners: Owners, pid: number, { command }: WindowOwner): boolean {
  // The dialog of another program is more likely to report the failure.
  const isSuccessor = (next: WindowOwner): boolean => next.shows === 'main window' || next.command === command;
  return [...owners.values()].some((next) => next.predecessors.includes(pid) && isSuccessor(next));
}

function judge(owners: Owners, pid: number, owner: WindowOwner, status: ExitStatus): HiddenFailure['counts'] | false {
  const outermost = owner.lineage.findLast((each) => owners.get(each)?.shows === 'main window');
  const isMainApp = outermost === pid;
  if (status.signal) return (!DISMISSAL.test(status.signal) || (isMainApp && status.signal === 'SIGPIPE')) && 'at once';
  // The code of a helper, or of one of several dialogs that a script has run, is its answer.
  if (status.code === 0 || !(isMainApp || owners.size === 1)) return false;
  if (isMainApp && status.code === EXIT_FAILURE) return 'at once';
  if (owner.shows === 'only dialogs') return 'once the app has ended';
  return !wasRestarted(owners, pid, owner) && 'without a restart';
}

/** In the order of `statuses`, which has the ends of the processes that their own parents have reaped. */
export function findHiddenFailures(owners: Owners, statuses: ReadonlyMap<number, ExitStatus>): HiddenFailure[] {
  return [...statuses].flatMap(([pid, status]) => {
    const owner = owners.get(pid);
    const counts = owner && judge(owners, pid, owner, status);
    return counts ? [{ status, counts }] : [];
  });
}
