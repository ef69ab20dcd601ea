// Records the scenes whose names match the argument, for tests/unit/toolkits. Run it through record-trees.

import { readFileSync } from 'node:fs';
import { homedir, hostname, userInfo } from 'node:os';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { packageRoot } from '../../src/base/package.js';
import type { App } from '../../src/desktop/app.js';
import type { Backend } from '../../src/desktop/backend.js';
import { Desktop } from '../../src/desktop/desktop.js';
import { ariaOutline, renderAria } from '../../src/model/aria/outline.js';
import { flatten } from '../../src/model/traversal.js';
import type { Call } from '../../src/session/dbus/bus.js';
import { isRefused } from '../../src/session/dbus/bus-errors.js';
import { registeredApps } from '../../src/session/dbus/buses.js';
import type { AppLink } from '../../src/sources/atspi/app-link.js';
import { BusLink } from '../../src/sources/atspi/bus-link.js';
import type { Reference } from '../../src/sources/atspi/constants.js';
import { probeSocketStem } from '../../src/sources/probe/preload.js';
import { Probe } from '../../src/sources/probe/probe.js';
import { startDesktop } from '../../src/start.js';
import {
  encodeReply,
  FIXED_IDS,
  keyOf,
  PID,
  parseRecording,
  printRecording,
  type Recording,
  saveRecording,
} from '../unit/toolkits/recording.js';
import { type AppTree, probeOf, readApp, replay } from '../unit/toolkits/replay.js';
import { SCENES } from './tree-scenes.js';

const MAX_SIZE = 150_000;

/** In milliseconds. A recording keeps one reply for each call, so the app must have stopped changing. */
const SETTLE_TIME = 1500;

/** Such as `debian-12`. */
function systemName(): string {
  const release = readFileSync('/etc/os-release', 'utf8');
  return ['ID', 'VERSION_ID']
    .map((key) => new RegExp(`^${key}="?([^"\n]*)`, 'm').exec(release)?.[1] ?? 'testing')
    .join('-');
}

/** Passes each call on to the app, and adds its reply to the recording. */
function recordingLink(live: AppLink, recording: Recording): AppLink {
  const ids = new Map<string, string>();
  const nameObject = ([owner, path]: Reference): string => {
    if (!FIXED_IDS[path] && !ids.has(owner + path)) ids.set(owner + path, `@${ids.size + 1}`);
    return FIXED_IDS[path] ?? ids.get(owner + path) ?? '';
  };
  const ask = async <Body extends unknown[]>(call: Call): Promise<Body> => {
    const id = nameObject([call.destination, call.path]);
    const replies = recording.objects[id] ?? {};
    recording.objects[id] = replies;
    try {
      const body = await live.ask<Body>(call);
      replies[keyOf(call)] = encodeReply(call, body, nameObject);
      return body;
    } catch (error) {
      if (isRefused(error)) replies[keyOf(call)] = { error: error.type };
      throw error;
    }
  };
  const usesLibrary = (name: string): boolean => {
    recording.libraries[name] = live.process.usesLibrary(name);
    return recording.libraries[name];
  };
  const connectProbe: AppLink['connectProbe'] = async (request) => {
    const probe = await live.connectProbe?.(request);
    if (!probe) return undefined;
    recording.hasProbe = true;
    return probeOf(async (path) => {
      const id = nameObject([live.owner, path]);
      const facts = await probe.facts(path);
      recording.objects[id] = Object.assign(recording.objects[id] ?? {}, { facts: [structuredClone(facts)] });
      return facts;
    });
  };
  const process = { ...live.process, usesLibrary };
  return {
    owner: live.owner,
    process,
    findDirectRoute: async () => {},
    connectProbe,
    ask,
    askInOrder: ask,
    askApart: ask,
  };
}

/** What a replay must have in common with the read that was recorded. */
function summarise({ children }: AppTree): string {
  return renderAria(ariaOutline(children), true) + JSON.stringify(flatten(children).map(({ box }) => box));
}

function checkIsShareable(text: string, home: string): void {
  const { username } = userInfo();
  // Toolkits use "root" as a word of their own.
  const names = [hostname(), ...(username === 'root' ? [] : [username])];
  const leak =
    [packageRoot, dirname(home), `${homedir()}/`].find((path) => text.includes(path)) ??
    names.find((name) => text.split(/[^\w.-]+/).includes(name));
  if (leak) throw new Error(`It mentions ${leak}.`);
  if (text.length > MAX_SIZE)
    throw new Error(`It has ${text.length} bytes, more than ${MAX_SIZE}. Use a smaller scene.`);
}

async function record({ session, seat }: Backend, app: App, name: string): Promise<string> {
  await app.ariaSnapshot();
  await sleep(SETTLE_TIME);
  const { windows, screen } = seat;
  const bus = session.accessibilityBus;
  const findProbe = (pid, request) => Probe.connect(probeSocketStem(session.scratch, pid), request, () => {});
  const links = await Promise.all(
    (await registeredApps(bus)).map(async (owner) => new BusLink(bus, owner, await bus.pidOf(owner), findProbe)),
  );
  const live = links.findLast(({ process }) => process.pid === windows[0]?.pid);
  if (!live) throw new Error('The app is not on the accessibility bus.');
  const recording: Recording = {
    screen,
    windows: windows.map((window) => ({ ...window, pid: PID })),
    language: live.process.language(),
    libraries: {},
    objects: {},
  };
  const link = recordingLink(live, recording);
  const tree = await readApp(link, { windows, screen });
  // A read without the probe makes other calls.
  await readApp({ ...link, connectProbe: undefined }, { windows, screen });
  const text = printRecording(recording);
  checkIsShareable(text, session.home);
  if (summarise(await replay(parseRecording(text), name)) !== summarise(tree))
    throw new Error('Its replay differs from the live read. The app may still have been changing.');
  return text;
}

const wanted = new RegExp(process.argv[2] ?? '');
for (const [sceneName, { options, open }] of Object.entries(SCENES).filter(([name]) => wanted.test(name))) {
  const name = `${systemName()}/${sceneName}`;
  const desktop = await startDesktop(options);
  try {
    const text = await record(Desktop.backendOf(desktop), await open(desktop), name);
    saveRecording(name, text);
    console.log(`${name}: ${Math.round(text.length / 1000)} KB`);
  } catch (error) {
    console.error(`${name} was not recorded.`, error);
    process.exitCode = 1;
  } finally {
    await desktop.close();
  }
}
