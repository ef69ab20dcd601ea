import type { ChangeSignal } from '../../base/change-signal.js';
import type { Detail } from '../../model/details.js';
import type { NodeDraft } from '../../model/draft.js';
import type { Snapshot, Tree } from '../../model/snapshot.js';
import { flatten } from '../../model/traversal.js';
import type { SeatWindow } from '../../model/window.js';
import type { SeatClient } from '../../seat/client.js';
import type { InputQuirks, WheelStyle } from '../../seat/input.js';
import type { Damage } from '../../seat/protocol.js';
import type { Bus } from '../../session/dbus/bus.js';
import { orWhenRefused, orWhenRefusedOrGone } from '../../session/dbus/bus-errors.js';
import { registerEvent, registeredApps } from '../../session/dbus/buses.js';
import type { Session } from '../../session/session.js';
import { probeFolder } from '../probe/preload.js';
import { Probe } from '../probe/probe.js';
import { windowNode } from '../window-node.js';
import { TreeAbsence } from './absence.js';
import { Application, WANTED_EVENTS } from './application.js';
import { BusLink, type ProbeFinder } from './bus-link.js';
import { AtspiDriver } from './driver.js';
import { waitForPages } from './pages.js';
import { pairWithWindows } from './pairing.js';
import { type OnInsert, watchPasswords } from './passwords.js';
import { type AppRead, buildWindow } from './read-window.js';
import { Repaints } from './repaint.js';
import { Walk } from './walk.js';

/** With more repaints than this waiting to be looked at, it is cheaper to read everything again. */
const MAX_PENDING_DAMAGE = 64;

/** A name outside the snapshot does not matter, and a browser keeps renaming a hidden tab after its memory use. */
function wasRenamed({ driver }: NodeDraft, since: number): boolean {
  const raw = driver instanceof AtspiDriver ? driver.original : undefined;
  return raw !== undefined && [raw, ...raw.labels].some(({ object }) => object.renamedAt >= since);
}

/** The windows of a seat, read over AT-SPI. */
export class AtspiTree implements Tree<NodeDraft>, InputQuirks {
  readonly #apps = new Map<string, Application>();
  /** By window: the last read of it, and what has been repainted since. */
  readonly #lastReads = new Map<number, { root?: NodeDraft; damage: Damage[] }>();

  /** `changes` is notified of each event. */
  static async start(
    { accessibilityBus: bus, sessionBus, client, scratch }: Session,
    changes: ChangeSignal,
    onInsert: OnInsert,
  ): Promise<AtspiTree> {
    watchPasswords(bus, onInsert);
    const findProbe: ProbeFinder = (pid, request) =>
      Probe.connect(probeFolder(scratch), pid, request, () => changes.notify());
    const tree = new AtspiTree(bus, client, new TreeAbsence(client, sessionBus), findProbe, changes);
    await Promise.all([
      ...[...WANTED_EVENTS.map(({ rule }) => rule), 'member=NameOwnerChanged'].map((rule) =>
        bus.callDaemon('AddMatch', 's', rule),
      ),
      ...[...new Set(WANTED_EVENTS.map(({ event }) => event))].map((event) => bus.call(registerEvent(event))),
    ]);
    return tree;
  }

  private constructor(
    private readonly bus: Bus,
    private readonly seat: SeatClient,
    private readonly absence: TreeAbsence,
    private readonly findProbe: ProbeFinder,
    changes: ChangeSignal,
  ) {
    bus.onSignal((signal) => {
      if (signal.member === 'NameOwnerChanged' && signal.body[2] === '') this.#apps.delete(signal.body[0]);
      this.#apps.get(signal.sender)?.handleEvent(signal);
      changes.notify();
    });
    seat.on('windows', () => {
      this.#lastReads.clear();
      for (const app of this.#apps.values()) app.forgetAll();
    });
    seat.on('input', () => {
      for (const app of this.#apps.values()) {
        app.mayLag = true;
        if (!app.toolkit.announcesChanges) app.forgetAll();
      }
    });
    seat.on('damage', (damage) => {
      const app = this.#appOf(seat.window(damage.window)?.pid);
      const pending = this.#lastReads.get(damage.window)?.damage;
      if (app) app.mayLag = true;
      if (app?.toolkit.announcesChanges && pending && pending.length < MAX_PENDING_DAMAGE) pending.push(damage);
      else app?.forgetAll();
    });
  }

  async covers(window: SeatWindow): Promise<boolean> {
    const app = await this.#findApp(window.pid);
    if (!app) return false;
    app.forgetAll();
    await pairWithWindows(app, this.seat, await orWhenRefused(app.listFrames(), []));
    const frame = app.frames.get(window.id);
    if (!frame || !app.toolkit.hasPageProcesses) return frame !== undefined;
    // A browser shows its window before its page.
    const nodes = flatten((await this.read([window], new Set(['outline']), true)).windows);
    return (
      nodes.some(({ role }) => role === 'document' || role === 'dialog') &&
      !nodes.some(({ unread }) => unread?.deferred === 'content')
    );
  }

  async isSplash({ id, pid }: SeatWindow): Promise<boolean> {
    const app = this.#appOf(pid);
    const frame = app?.frames.get(id);
    return app !== undefined && frame !== undefined && orWhenRefused(app.toolkit.isSplash(frame), false);
  }

  async enterDelay(window: SeatWindow): Promise<number> {
    if (!this.#appOf(window.pid)?.frames.has(window.id)) await this.covers(window);
    const app = this.#appOf(window.pid);
    const frame = app?.frames.get(window.id);
    return app && frame ? app.toolkit.enterDelay(await orWhenRefused(frame.role(), '')) : 0;
  }

  async waitForRelayedKeys({ pid }: SeatWindow): Promise<boolean> {
    const app = await this.#findApp(pid);
    const roundTrip = async (): Promise<unknown> => app && orWhenRefusedOrGone(app.listFrames(), []);
    if (!app?.isIdentified) await roundTrip();
    if (app?.toolkit.hasPageProcesses) await waitForPages(app.process);
    if (!app?.toolkit.relaysKeys) return false;
    // Two calls in a row span a whole turn of the app's main loop, in which it empties its queues. So the keys are
    // with the registry after the first two, on their way back after its reply, and handled after the last two.
    for (const call of [roundTrip, roundTrip, () => registeredApps(this.bus), roundTrip, roundTrip]) await call();
    return true;
  }

  async dropsAstralKeys(window: SeatWindow): Promise<boolean> {
    if (!this.#appOf(window.pid)?.isIdentified) await this.covers(window);
    return this.#appOf(window.pid)?.toolkit.dropsAstralKeys ?? false;
  }

  wheelStyle({ pid }: SeatWindow): WheelStyle {
    return this.#appOf(pid)?.toolkit.wheelStyle ?? 'plain';
  }

  async catchUp(pid: number): Promise<void> {
    const app = this.#appOf(pid);
    if (app) await app.catchUpWithPages();
  }

  async read(windows: SeatWindow[], details: ReadonlySet<Detail>, fresh: boolean): Promise<Snapshot<NodeDraft>> {
    const layoutBefore = this.seat.windows;
    const snapshot: Snapshot<NodeDraft> = { windows: [], isFresh: true, isSettled: true, withoutIds: [] };
    const pids = [...new Set(windows.map((window) => window.pid))];
    await Promise.all(
      pids.map((pid) => {
        const own = windows.filter((window) => window.pid === pid);
        return this.#readApp(pid, own, details, fresh, snapshot);
      }),
    );
    snapshot.windows.sort((a, b) => a.window.id - b.window.id);
    snapshot.isSettled &&= this.seat.windows === layoutBefore;
    return snapshot;
  }

  async #readApp(
    pid: number,
    windows: SeatWindow[],
    details: ReadonlySet<Detail>,
    fresh: boolean,
    snapshot: Snapshot<NodeDraft>,
  ): Promise<void> {
    const askedAt = performance.now();
    const app = await this.#findApp(pid);
    if (!app) {
      snapshot.windows.push(...(await Promise.all(windows.map((window) => this.#withoutTree(window, false, askedAt)))));
      return;
    }
    await app.catchUpWithPages();
    await app.settle();
    const repaints = this.#takeRepaints(app, windows);
    repaints.forget();
    const [frames] = await Promise.all([orWhenRefused(app.listFrames(), []), fresh || repaints.readAgain()]);
    if (fresh) app.forgetAll();
    snapshot.isFresh &&= app.isCacheEmpty;
    const [reshapesBefore, readsBefore, start] = [app.reshapes, app.reads, performance.now()];
    const unpaired = await pairWithWindows(app, this.seat, frames);
    const walk = new Walk(app.toolkit, details);
    const roots = await Promise.all(
      windows.map(
        async (window) =>
          (await this.#readWindow({ app, walk, unpaired }, window)) ?? this.#withoutTree(window, true, askedAt),
      ),
    );
    if (app.reads !== readsBefore) await orWhenRefused(app.awaitEvents(), undefined);
    snapshot.windows.push(...roots);
    const nodes = flatten(roots);
    if (walk.isTorn || app.reshapes !== reshapesBefore || nodes.some((node) => wasRenamed(node, start)))
      snapshot.isSettled = false;
    const hasIds = app.toolkit.exposesIds || app.probe || nodes.some((node) => node.ids.length > 0);
    if (details.has('id') && !hasIds) snapshot.withoutIds.push(app.toolkit.name);
  }

  async #readWindow(read: AppRead, window: SeatWindow): Promise<NodeDraft | undefined> {
    const object = read.app.frames.get(window.id);
    const frame = object && (await read.walk.read(object));
    if (!frame) return undefined;
    this.absence.noteTree(window);
    const root = await buildWindow(read, window, frame, this.seat.screen);
    const lastRead = this.#lastReads.get(window.id);
    if (lastRead) lastRead.root = root;
    return root;
  }

  async #withoutTree(window: SeatWindow, isRegistered: boolean, askedAt: number): Promise<NodeDraft> {
    const node = windowNode(window, this.seat.screen);
    const lack = `the window "${window.title}" has no accessibility tree`;
    node.isTreeless = await this.absence.isFinal(window, isRegistered, askedAt);
    node.unread = node.isTreeless
      ? { reason: `${lack}, so only getByText, getByScreenText and getByImage find anything in it`, deferred: 'tree' }
      : { reason: `${lack} yet; if none is to come, use getByScreenText or getByImage` };
    if (node.role === 'dialog') node.modal = 'unknown';
    return node;
  }

  #takeRepaints(app: Application, windows: SeatWindow[]): Repaints {
    const repaints = new Repaints();
    for (const { id } of windows) {
      const { root, damage = [] } = this.#lastReads.get(id) ?? {};
      if (root) for (const each of damage) repaints.add(root, each);
      else if (damage.length > 0) app.forgetAll();
      this.#lastReads.set(id, { root, damage: [] });
    }
    return repaints;
  }

  #appOf(pid: number | undefined): Application | undefined {
    return [...this.#apps.values()].findLast((app) => app.pid === pid);
  }

  async #findApp(pid: number): Promise<Application | undefined> {
    if (this.#appOf(pid)) return this.#appOf(pid);
    for (const name of await registeredApps(this.bus)) {
      const link = this.#apps.has(name)
        ? undefined
        : await orWhenRefusedOrGone(BusLink.connect(this.bus, name, this.findProbe), undefined);
      if (link && !this.#apps.has(name)) this.#apps.set(name, new Application(link));
    }
    return this.#appOf(pid);
  }
}
