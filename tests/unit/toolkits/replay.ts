// Runs the real detection, walk, repairs and layout on a recording, with no desktop.

import type { Detail } from '../../../src/model/details.js';
import type { UiNode } from '../../../src/model/node.js';
import type { Call } from '../../../src/session/dbus/bus.js';
import { BusError } from '../../../src/session/dbus/bus-errors.js';
import type { AppLink } from '../../../src/sources/atspi/app-link.js';
import { Application } from '../../../src/sources/atspi/application.js';
import { pairWithWindows } from '../../../src/sources/atspi/pairing.js';
import { buildWindow } from '../../../src/sources/atspi/read-window.js';
import { Walk } from '../../../src/sources/atspi/walk.js';
import type { Probe } from '../../../src/sources/probe/probe.js';
import { decodeReply, idOf, keyOf, loadRecording, OWNER, PID, type Recording } from './recording.js';

/** What generated locators and exact aria snapshots need. */
const DETAILS = new Set<Detail>(['text', 'labels', 'placeholder', 'id', 'roles', 'marks']);

export interface AppTree {
  /** The name and version of the toolkit that was detected. */
  toolkit: string;
  /** The windows. */
  children: UiNode[];
}

/** One read of an app with an empty cache, in the steps that AtspiTree takes. The recorder runs it too. */
export async function readApp(
  link: AppLink,
  { windows, screen }: Pick<Recording, 'windows' | 'screen'>,
): Promise<AppTree> {
  const app = new Application(link);
  const unpaired = await pairWithWindows(app, { windows, foreign: [] }, await app.listFrames());
  const walk = new Walk(DETAILS);
  const children: UiNode[] = [];
  for (const window of windows) {
    const object = app.frames.get(window.id);
    const frame = object && (await walk.read(object));
    if (!frame) throw new Error(`The window "${window.title}" was paired with no frame.`);
    children.push(await buildWindow({ app, walk, unpaired }, window, frame, screen));
  }
  return { toolkit: app.toolkit.name, children };
}

/** A probe that has only facts. No recorded scene has a widget that its tree leaves out. */
export function probeOf(facts: (path: string) => Promise<unknown>): Probe {
  return { facts, listNamed: async () => [] } as unknown as Probe;
}

export async function replay(recording: Recording, name: string, usesProbe = true): Promise<AppTree> {
  const missing = new Set<string>();
  const lack = (what: string): never => {
    missing.add(what);
    throw new Error(`not recorded: ${what}`);
  };
  const ask = async <Body extends unknown[]>(call: Call): Promise<Body> => {
    const [id, key] = [idOf(call.path), keyOf(call)];
    const reply = recording.objects[id]?.[key] ?? lack(`${key} of the object ${id}`);
    if ('error' in reply) throw new BusError(reply.error, reply.error);
    return decodeReply(call, reply) as Body;
  };
  const facts = async (path: string): Promise<unknown> =>
    structuredClone(recording.objects[idOf(path)]?.facts ?? lack(`the facts of the object ${idOf(path)}`))[0];
  const link: AppLink = {
    owner: OWNER,
    process: {
      pid: PID,
      language: () => recording.language,
      usesLibrary: (library) => recording.libraries[library] ?? lack(`whether the process uses ${library}`),
      isBusy: () => false,
      isBusyItself: () => false,
    },
    findDirectRoute: async () => {},
    connectProbe: async () => (recording.hasProbe && usesProbe ? probeOf(facts) : undefined),
    ask,
    askInOrder: ask,
    askApart: ask,
  };
  // The reader ignores the failures of some calls, so the error of a missing one may not reach this function.
  return readApp(link, recording).finally(() => {
    if (missing.size === 0) return;
    throw new Error(
      `The recording ${name} lacks ${[...missing].slice(0, 5).join('; ')}.\n` +
        'If the reader is meant to ask for that, record again with tests/support/record-trees.',
    );
  });
}

const trees = new Map<string, Promise<AppTree>>();

/** Nodes are read-only, so the tests of one worker share a tree. */
export function recordedTree(name: string, usesProbe = true): Promise<AppTree> {
  const key = `${name} ${usesProbe}`;
  const tree = trees.get(key) ?? replay(loadRecording(name), name, usesProbe);
  trees.set(key, tree);
  return tree;
}
