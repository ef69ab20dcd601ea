// The end of a test on a desktop, and the end of the desktop itself.

import { becomesTrue } from '../base/poll.js';
import type { Launcher } from './launch/launch.js';
import type { AppProcess } from './process/app-process.js';
import { endGracefully } from './process/ending.js';

/** What is still waiting at the end has this long to say what it was waiting for, while the apps still run. */
const PENDING_CALL_GRACE = 5000;

/** Runs while the apps still do. `hasFaults` says that the test is going to fail for a crash. */
export type EvidenceCollector = (apps: AppProcess[], hasFaults: boolean) => Promise<void>;

export function crashesOf(processes: AppProcess[]): Error[] {
  return processes.flatMap(({ crash, isExitExpected }) => (crash && !isExitExpected ? [crash] : []));
}

/** Apps die with their compositor, so their ends then mean nothing. */
async function unlessSeatHasFailed({ backend }: Launcher, faults: Error[]): Promise<Error[]> {
  const seatFault = await backend.session.confirm().catch((error: Error) => error);
  if (!seatFault) return faults;
  return backend.ports.calls.wasReported(seatFault) ? [] : [seatFault];
}

async function endCalls({ backend }: Launcher, reason: string): Promise<void> {
  const { calls, changes } = backend.ports;
  calls.expire(reason);
  await becomesTrue(changes, PENDING_CALL_GRACE, () => calls.isEmpty);
}

async function findFaults({ backend, processes }: Launcher, collect?: EvidenceCollector): Promise<Error[]> {
  await Promise.all(processes.map((process) => process.awaitShutdown()));
  const hasFaults = crashesOf(processes).length > 0 || backend.seat.failure !== undefined;
  const problem = await collect?.(processes, hasFaults).catch((error: Error) => error);
  await Promise.all(processes.map((process) => process.confirm().catch(() => {})));
  return [...crashesOf(processes), ...(problem ? [problem] : [])];
}

/** For a desktop that goes on to the next test. Resolves to what should fail this one. */
export async function finishTest(launcher: Launcher, reason: string, collect?: EvidenceCollector): Promise<Error[]> {
  const { backend, processes } = launcher;
  await endCalls(launcher, reason);
  // A crash that this causes is still the fault of this test. A seat that has failed is reported below.
  await backend.input.releaseAll().catch(() => {});
  const faults = await findFaults(launcher, collect);
  if (faults.length === 0) processes.splice(0, processes.length, ...processes.filter(({ program }) => !program.isGone));
  // The report of the next test has only what is printed from now on.
  for (const { output } of [...processes.map(({ program }) => program), backend.session.busProgram]) output.all = '';
  return unlessSeatHasFailed(launcher, faults);
}

/** A crash on the way out is no fault of the test, which was over by then. Observers are told of it. */
async function endApp(process: AppProcess): Promise<void> {
  const { hasEnded, crash: earlier } = process;
  await endGracefully(process);
  const { crash, backend } = process;
  if (crash && !earlier && !hasEnded && !backend.seat.failure)
    await process.ports.instrumentation.crashedInTeardown(process.name, crash.message);
}

/** Resolves to what should fail the desktop's test. What is still waiting fails with `reason`. */
export async function closeDesktop(launcher: Launcher, reason: string, collect?: EvidenceCollector): Promise<Error[]> {
  const { backend, processes } = launcher;
  try {
    await endCalls(launcher, reason);
    const faults = await findFaults(launcher, collect);
    await Promise.all(processes.map(endApp));
    return await unlessSeatHasFailed(launcher, faults);
  } finally {
    backend.embeddedHosts.close();
    await backend.session.close();
  }
}
