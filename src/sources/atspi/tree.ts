import type { ChangeSignal } from '../../base/change-signal.js';
import { usesLibrary } from '../../base/processes.js';
import type { Detail } from '../../model/details.js';
import type { NodeDraft } from '../../model/draft.js';
import { originalOf } from '../../model/lazy-tree.js';
import type { UiNode } from '../../model/node.js';
import type { Freshness, Snapshot, Tree } from '../../model/snapshot.js';
import { flatten } from '../../model/traversal.js';
import { type SeatWindow, toplevelOf } from '../../model/window.js';
import type { SeatClient } from '../../seat/client.js';
import type { InputQuirks } from '../../seat/input.js';
import type { Damage } from '../../seat/protocol.js';
import type { WheelStyle } from '../../seat/wheel.js';
import type { Bus } from '../../session/dbus/bus.js';
import { orWhenRefused, orWhenRefusedOrGone } from '../../session/dbus/bus-errors.js';
import { registerEvent, registeredApps } from '../../session/dbus/buses.js';
import type { Session } from '../../session/session.js';
import { PageWatch } from '../pages/page-watch.js';
import { DevToolsPipe } from '../pages/pipe.js';
import { probeSocketStem } from '../probe/preload.js';
import { Probe } from '../probe/probe.js';
import { windowNode } from '../window-node.js';
import { adviseOnMissingPackage, isKnownModeless, TreeAbsence } from './absence.js';
import { type Application, WANTED_EVENTS } from './application.js';
import { Applications } from './applications.js';
import type { AppChannels } from './bus-link.js';
import { AtspiDriver } from './driver.js';
import { waitForPages } from './pages.js';
import { pairWithWindows } from './pairing.js';
import { type OnInsert, watchPasswords } from './passwords.js';
import { WindowPictures } from './pictures.js';
import { type AppRead, buildWindow } from './read-window.js';
import { Repaints } from './repaint.js';
import { TOOLKIT_MODULES } from './toolkits/index.js';
import { toolkitOf } from './toolkits/toolkit.js';
import { Walk } from './walk.js';

const PAGE_LIBRARIES = TOOLKIT_MODULES.flatMap(({ pageLibraries }) => pageLibraries ?? []);

/** With more repaints than this waiting to be looked at, it is cheaper to read everything again. */
const MAX_PENDING_DAMAGE = 64;

/** The probe does not notice every change of the others. */
const TRACKED_DETAILS = new Set<Detail>(['text', 'items', 'roles', 'menu', 'exported']);

/** A name outside the snapshot does not matter, and a browser keeps renaming a hidden tab after its memory use. */
function wasRenamed({ driver }: UiNode, since: number): boolean {
  const raw = driver instanceof AtspiDriver ? driver.original : undefined;
  return raw !== undefined && [raw, ...raw.labels].some(({ object }) => object.renamedAt >= since);
}

/** The windows of a seat, read over AT-SPI. */
export class AtspiTree implements Tree<NodeDraft>, InputQuirks {
  /** By window: the last read of it, and what has been repainted since. */
  readonly #lastReads = new Map<number, { root?: UiNode; damage: Damage[] }>();
  readonly #pictures: WindowPictures;

  /** `changes` is notified of each event. */
  static async start(
    { accessibilityBus: bus, sessionBus, client, scratch }: Session,
    changes: ChangeSignal,
    onInsert: OnInsert,
  ): Promise<AtspiTree> {
    watchPasswords(bus, onInsert);
    const channels: AppChannels = {
      connectProbe: (pid, request) => Probe.connect(probeSocketStem(scratch, pid), request, () => changes.notify()),
      watchPages(pid) {
        const pipe = DevToolsPipe.ofProcess(pid, scratch);
        return pipe && new PageWatch(pipe);
      },
    };
    const tree = new AtspiTree(
      bus,
      client,
      new TreeAbsence(client, sessionBus),
      new Applications(bus, channels),
      changes,
    );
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
    private readonly apps: Applications,
    changes: ChangeSignal,
  ) {
    this.#pictures = new WindowPictures(seat);
    bus.onSignal((signal) => {
      apps.handleSignal(signal);
      changes.notify();
    });
    seat.on('windows', () => {
      this.#lastReads.clear();
      for (const app of apps.all) app.forgetUntracked();
    });
    seat.on('input', () => {
      for (const app of apps.all) {
        app.lag.noteInput();
        if (!app.announcesChanges) app.forgetUntracked();
      }
    });
    seat.on('damage', (damage) => {
      const window = seat.window(damage.window);
      const app = window && apps.ofWindow(window);
      const pending = this.#lastReads.get(damage.window)?.damage;
      app?.lag.noteRepaint();
      if (app?.announcesChanges && pending && pending.length < MAX_PENDING_DAMAGE) pending.push(damage);
      else app?.forgetUntracked();
    });
  }

  async covers(window: SeatWindow): Promise<boolean> {
    for (const app of await this.apps.find([window])) {
      app.forgetUntracked();
      await pairWithWindows(app, this.seat, await orWhenRefused(app.listFrames(), []));
    }
    const app = this.apps.ofWindow(window);
    if (!app?.frames.has(window.id)) return false;
    const { isBrowser } = app.toolkit;
    if (!isBrowser && !usesLibrary(window.pid, ...PAGE_LIBRARIES)) return true;
    // A browser shows its window before its page, and so does an app with a web view.
    const nodes = flatten((await this.read([window], new Set(['outline']), 'fresh')).windows);
    const hasPage = nodes.some(({ role }) => role === 'document' || role === 'dialog');
    const awaitsPage = !hasPage && (isBrowser || app.process.isBusy());
    return !awaitsPage && !nodes.some(({ unread }) => unread?.deferred === 'content');
  }

  async isSplash(window: SeatWindow): Promise<boolean> {
    const app = this.apps.ofWindow(window);
    const frame = app?.frames.get(window.id);
    return app !== undefined && frame !== undefined && orWhenRefused(app.toolkit.isSplash(frame), false);
  }

  async enterDelay(window: SeatWindow): Promise<number> {
    if (!this.apps.ofWindow(window)?.frames.has(window.id)) await this.covers(window);
    const app = this.apps.ofWindow(window);
    const frame = app?.frames.get(window.id);
    return frame ? toolkitOf({ object: frame }).enterDelay(await orWhenRefused(frame.role(), '')) : 0;
  }

  async waitForRelayedKeys(window: SeatWindow): Promise<boolean> {
    const app = this.apps.ofWindow(window) ?? (await this.apps.find([window])).at(-1);
    const roundTrip = async (): Promise<unknown> => app && orWhenRefusedOrGone(app.listFrames(), []);
    if (!app?.isIdentified) await roundTrip();
    if (app?.toolkits.some(({ isBrowser }) => isBrowser)) await waitForPages(app.process);
    else if (app) await orWhenRefusedOrGone(app.lag.catchUp(), undefined);
    if (!app?.toolkit.relaysKeys) return false;
    // Two calls in a row span a whole turn of the app's main loop, in which it empties its queues. So the keys are
    // with the registry after the first two, on their way back after its reply, and handled after the last two.
    for (const call of [roundTrip, roundTrip, () => registeredApps(this.bus), roundTrip, roundTrip]) await call();
    return true;
  }

  async dropsAstralKeys(window: SeatWindow): Promise<boolean> {
    if (!this.apps.ofWindow(window)?.isIdentified) await this.covers(window);
    return this.apps.ofWindow(window)?.toolkit.dropsAstralKeys ?? false;
  }

  needsModifiersFirst(window: SeatWindow): boolean {
    return this.apps.ofWindow(window)?.toolkits.some(({ needsModifiersFirst }) => needsModifiersFirst) ?? false;
  }

  wheelStyle(window: SeatWindow): WheelStyle {
    return this.apps.ofWindow(window)?.toolkit.wheelStyle ?? 'plain';
  }

  async catchUp(pid: number): Promise<void> {
    await Promise.all(this.apps.ofProcess(pid).map((app) => app.lag.catchUp()));
  }

  async read(windows: SeatWindow[], details: ReadonlySet<Detail>, freshness: Freshness): Promise<Snapshot<NodeDraft>> {
    const layoutBefore = this.seat.windows;
    const snapshot: Snapshot<NodeDraft> = { windows: [], isFresh: true, isSettled: true, withoutIds: [] };
    const pids = [...new Set(windows.map((window) => window.pid))];
    await Promise.all(
      pids.map((pid) => {
        const own = windows.filter((window) => window.pid === pid);
        return this.#readProcess(own, details, freshness, snapshot);
      }),
    );
    snapshot.windows.sort((a, b) => a.window.id - b.window.id);
    snapshot.isSettled &&= this.seat.windows === layoutBefore;
    return snapshot;
  }

  async #readProcess(
    windows: SeatWindow[],
    details: ReadonlySet<Detail>,
    freshness: Freshness,
    snapshot: Snapshot<NodeDraft>,
  ): Promise<void> {
    const askedAt = performance.now();
    const apps = await this.apps.find(windows);
    const roots: NodeDraft[] = [];
    const left = (): SeatWindow[] => windows.filter(({ id }) => !roots.some(({ window }) => window.id === id));
    for (const app of apps.toReversed())
      if (left().length > 0) roots.push(...(await this.#readApp(app, left(), details, freshness, snapshot)));
    const bare = await Promise.all(left().map((window) => this.#withoutTree(window, apps.length > 0, askedAt)));
    snapshot.windows.push(...roots, ...bare);
  }

  /** Resolves to those of the windows that the app has a tree for. */
  async #readApp(
    app: Application,
    windows: SeatWindow[],
    details: ReadonlySet<Detail>,
    freshness: Freshness,
    snapshot: Snapshot<NodeDraft>,
  ): Promise<NodeDraft[]> {
    await app.lag.catchUp({ mayBeBrief: freshness === 'cached' });
    await app.settle(freshness === 'tracked' || details.has('id'));
    const repaints = this.#takeRepaints(app, windows);
    repaints.forget();
    const [frames] = await Promise.all([
      orWhenRefused(app.listFrames(), []),
      freshness === 'cached' && repaints.readAgain(),
    ]);
    if (freshness === 'tracked' && [...details].every((detail) => TRACKED_DETAILS.has(detail))) app.forgetUntracked();
    else if (freshness !== 'cached') app.forgetAll();
    const isFresh = app.isCacheEmpty;
    snapshot.isFresh &&= isFresh;
    const [reshapesBefore, readsBefore, start] = [app.reshapes, app.reads, performance.now()];
    const unpaired = await pairWithWindows(app, this.seat, frames);
    const walk = new Walk(details);
    const all = await Promise.all(windows.map((window) => this.#readWindow({ app, walk, unpaired, isFresh }, window)));
    const roots = all.filter((root) => root !== undefined);
    if (app.reads !== readsBefore) await orWhenRefused(app.awaitEvents(), undefined);
    const hasNewName = app.renamedAt >= start && flatten(roots.map(originalOf)).some((node) => wasRenamed(node, start));
    if (walk.isTorn || app.reshapes !== reshapesBefore || hasNewName) snapshot.isSettled = false;
    const exposesIds = app.probe || app.toolkits.some((toolkit) => toolkit.exposesIds);
    const lacksIds = (): boolean => roots.length > 0 && !flatten(roots).some(({ ids }) => ids.length > 0);
    if (details.has('id') && !exposesIds && lacksIds()) snapshot.withoutIds.push(app.toolkit.name);
    return roots;
  }

  async #readWindow(read: AppRead, window: SeatWindow): Promise<NodeDraft | undefined> {
    const object = read.app.frames.get(window.id);
    const frame = object && (await read.walk.read(object));
    if (!frame) return undefined;
    this.absence.noteTree(window);
    const toolkit = toolkitOf(frame);
    if (toolkit.needsPicture) frame.picture = await this.#pictures.get(window, toolkit.frameBox(toplevelOf(window)));
    const root = await buildWindow(read, window, frame, this.seat.screen);
    const lastRead = this.#lastReads.get(window.id);
    if (lastRead) lastRead.root = originalOf(root);
    return root;
  }

  async #withoutTree(window: SeatWindow, isRegistered: boolean, askedAt: number): Promise<NodeDraft> {
    const node = windowNode(window, this.seat.screen);
    const lack = `the window "${window.title}" has no accessibility tree`;
    const advice = adviseOnMissingPackage(window.pid);
    node.isTreeless = await this.absence.isFinal(window, isRegistered, askedAt);
    node.unread = node.isTreeless
      ? {
          reason: `${lack}, so only getByText, getByScreenText and getByImage find anything in it${advice}`,
          deferred: 'tree',
        }
      : { reason: `${lack} yet; if none is to come, use getByScreenText or getByImage${advice}` };
    if (node.role === 'dialog' && !isKnownModeless(window)) node.modal = 'unknown';
    return node;
  }

  #takeRepaints(app: Application, windows: SeatWindow[]): Repaints {
    const repaints = new Repaints();
    for (const { id } of windows.filter((window) => this.apps.ofWindow(window) === app)) {
      const { root, damage = [] } = this.#lastReads.get(id) ?? {};
      if (damage.length > 0 && root) repaints.add(root, damage);
      else if (damage.length > 0) app.forgetUntracked();
      this.#lastReads.set(id, { root, damage: [] });
    }
    return repaints;
  }
}
