// Shifts the time of programs with libfaketime. Their monotonic clocks, and so their timers, stay as they are.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { becomesTrue } from '../../base/poll.js';
import { missingPackage } from '../../setup/packages.js';
import { libraryFolders } from '../../setup/requirements.js';
import { START_DEADLINE } from '../daemons.js';
import type { Session } from '../session.js';

/** The build for programs that have threads, where the distribution has two. */
const LIBRARIES = ['libfaketimeMT.so.1', 'libfaketime.so.1'];

function findLibrary(): string {
  const folders = ['faketime', 'libfaketime'].flatMap(libraryFolders);
  const library = LIBRARIES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!library) throw missingPackage('Setting the time', 'libfaketime', { apt: 'libfaketime' });
  return library;
}

/**
 * Older releases put two files in /dev/shm for each process that is not given a pair, and leave them there if it is
 * killed. So one process makes a pair for all, which goes with the desktop.
 */
async function makeSharedFiles(session: Session, variables: NodeJS.ProcessEnv): Promise<string | undefined> {
  const script = 'printf %s "$FAKETIME_SHARED"; kill -KILL $$';
  const maker = session.run(['/bin/sh', '-c', script], { env: variables, cwd: '/' });
  await maker.started;
  for (const name of ['sem.faketime_sem', 'faketime_shm']) session.adopt(`/dev/shm/${name}_${maker.pid}`);
  await becomesTrue(session.changes, START_DEADLINE, () => maker.isGone);
  return maker.output.stdout || undefined;
}

export async function setSystemTime(session: Session, time: number): Promise<void> {
  const library = findLibrary();
  const preloaded = session.env.LD_PRELOAD ?? '';
  if (!preloaded.includes(library)) {
    const variables = {
      LD_PRELOAD: `${preloaded} ${library}`.trim(),
      FAKETIME_DONT_FAKE_MONOTONIC: '1',
      // Its workaround for a faked monotonic clock makes timed waits return at once.
      FAKETIME_FORCE_MONOTONIC_FIX: '0',
      // A file keeps its date, so that caches stay valid.
      NO_FAKE_STAT: '1',
      FAKETIME_DISABLE_SHM: '1',
    };
    await session.setVariables({ ...variables, FAKETIME_SHARED: await makeSharedFiles(session, variables) });
  }
  // An offset is the same for all processes, whenever they start and whatever their time zone.
  const offset = (time - Date.now()) / 1000;
  await session.setVariables({ FAKETIME: `${offset < 0 ? '' : '+'}${offset.toFixed(3)}` });
}

/** A program's own variables, so changed that its preloads do not displace the library that sets its time. */
export function withFakeTime({ env }: Session, own: NodeJS.ProcessEnv = {}): NodeJS.ProcessEnv {
  if (!env.FAKETIME_DISABLE_SHM || !('LD_PRELOAD' in own)) return own;
  return { ...own, LD_PRELOAD: `${own.LD_PRELOAD ?? ''} ${findLibrary()}`.trim() };
}
