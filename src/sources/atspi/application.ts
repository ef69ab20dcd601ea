import type dbus from 'dbus-next';
import type { Call } from '../../session/dbus/bus.js';
import type { Probe } from '../probe/probe.js';
import { Accessible, type ObjectOwner } from './accessible.js';
import type { AppLink, ProcessFacts } from './app-link.js';
import { NULL_PATH, type Reference, ROOT_PATH } from './constants.js';
import { Guests } from './guests.js';
import { detectToolkit, toolkitFor } from './toolkits/index.js';
import { plainToolkit } from './toolkits/plain.js';
import type { Toolkit } from './toolkits/toolkit.js';
import { TreeLag } from './tree-lag.js';

const WANTED_STATES = `
  active busy checked collapsed editable enabled expandable expanded focusable focused indeterminate modal pressed
  read-only selected sensitive showing visible`;

/**
 * Toolkits stay silent until some client has asked the registry for an event. Each is named, with its D-Bus member
 * and first argument, because others come in threes for every object that a walk meets.
 */
export const WANTED_EVENTS: { event: string; rule: string }[] = [
  { event: 'window', rule: 'interface=org.a11y.atspi.Event.Window' },
  // GTK 2 announces the editor of a cell only by this.
  { event: 'focus', rule: 'interface=org.a11y.atspi.Event.Focus' },
  { event: 'object:children-changed', rule: 'member=ChildrenChanged' },
  { event: 'object:text-changed', rule: 'member=TextChanged' },
  { event: 'object:selection-changed', rule: 'member=SelectionChanged' },
  ...WANTED_STATES.trim()
    .split(/\s+/)
    .map((state) => ({ event: 'object:state-changed', rule: `member=StateChanged,arg0=${state}` })),
  ...['name', 'description', 'parent', 'role', 'value'].map((name) => ({
    event: `object:property-change:accessible-${name}`,
    rule: `member=PropertyChange,arg0=accessible-${name}`,
  })),
];

/** A change of one of these also changes the descendants, which send no event of their own. */
const INHERITED_STATES = new Set(['showing', 'visible', 'sensitive', 'enabled']);

const RIGHT_TO_LEFT = /^(ar|ckb|dv|fa|he|ps|sd|ug|ur|yi)(?![a-z])/;

const RECENTLY_SHOWN_LIMIT = 64;

/** In objects. */
const FIRST_CAPACITY = 10_000;

/** One app on the accessibility bus, with the cache of its objects. */
export class Application implements ObjectOwner {
  toolkit: Toolkit = plainToolkit('an unknown toolkit');
  isIdentified = false;
  readonly root: Accessible;
  readonly process: ProcessFacts;
  readonly pid: number;
  /** Its name on the bus. */
  readonly owner: string;
  /** Undefined if it was not launched with one, or has a toolkit that the probe does not know. */
  probe: Probe | undefined;
  /** Counts the events that add, remove, show or hide objects. */
  reshapes = 0;
  /** Counts the calls of `read`. */
  reads = 0;
  isCacheEmpty = true;
  readonly isRightToLeft: boolean;
  /** The logical pixels in one unit of its extents. It is 1 unless the app scales itself, as with QT_SCALE_FACTOR. */
  zoom = 1;
  /** The newest last. */
  recentlyShown: Accessible[] = [];
  lastFocused: Accessible | undefined;
  /** The frame that each window has been paired with. */
  readonly frames = new Map<number, Accessible>();
  /** The windows that may have been paired with the frame of an identical window. */
  readonly guessed = new Set<number>();
  readonly guests = new Guests();
  readonly lag = new TreeLag(this);
  /** The objects of which something is cached, and whose changes the probe does not tell. */
  readonly untracked = new Set<Accessible>();
  /** When an object last announced a new name. */
  renamedAt = Number.NEGATIVE_INFINITY;
  readonly #objects = new Map<string, Accessible>();
  #capacity = FIRST_CAPACITY;
  #identification: Promise<void> | undefined;
  readonly #link: AppLink;

  constructor(link: AppLink) {
    this.#link = link;
    this.process = link.process;
    this.pid = link.process.pid;
    this.owner = link.owner;
    this.root = this.object([link.owner, ROOT_PATH]);
    this.isRightToLeft = RIGHT_TO_LEFT.test(link.process.language());
  }

  /** Its own, and those that draw parts of its windows. */
  get toolkits(): Toolkit[] {
    return [this.toolkit, ...this.guests.toolkits];
  }

  get announcesChanges(): boolean {
    return (this.toolkit.announcesChanges || this.lag.isFollowed) && this.guests.toolkits.length === 0;
  }

  /** The reply may overtake events that were sent before it. See `awaitEvents`. */
  read<Body extends unknown[]>(call: Call): Promise<Body> {
    this.reads++;
    return this.#link.ask(call);
  }

  /** Resolves once the events are in that the app sent before its answers so far. */
  async awaitEvents(): Promise<void> {
    await this.#askInOrder('Accessible', 'GetRole');
  }

  /** On a connection of its own, which is all that GTK 3 locks if the call opens a dialog and waits in it. */
  callApart<Body extends unknown[]>(call: Call): Promise<Body> {
    return this.#link.askApart(call);
  }

  object(reference: Reference): Accessible {
    const key = reference.join('');
    let object = this.#objects.get(key);
    if (!object) {
      object = new Accessible(this, reference, key);
      this.#objects.set(key, object);
    }
    return object;
  }

  objects(references: Reference[]): Accessible[] {
    return references.filter(([owner, path]) => owner && path !== NULL_PATH).map((each) => this.object(each));
  }

  listBusNames(pattern: RegExp): Promise<string[]> {
    return this.#link.listBusNames?.(pattern) ?? Promise.resolve([]);
  }

  /**
   * Lists the frames, never from the cache. The reply comes after every event that the app has sent so far,
   * which brings the cache up to date.
   */
  async listFrames(): Promise<Accessible[]> {
    if (!this.isIdentified) {
      this.#identification ??= this.#identify().finally(() => {
        this.#identification = undefined;
      });
      await this.#identification;
      if (!this.isIdentified) return [];
    }
    if (this.#objects.size > this.#capacity) this.#dropUnused();
    return this.objects((await this.#askInOrder<[Reference[]]>('Accessible', 'GetChildren'))[0]);
  }

  /** Waits until the app's main loop has handled its input, and forgets the widgets that have changed. */
  async settle(looksAtAll: boolean): Promise<void> {
    const { changed = [] } = (await this.probe?.settle(looksAtAll)) ?? {};
    for (const object of changed.flatMap((path) => this.root.sibling(path))) {
      object.isTracked = false;
      object.forgetWithBorrowers();
    }
  }

  forgetAll(): void {
    if (this.isCacheEmpty) return;
    this.isCacheEmpty = true;
    this.untracked.clear();
    for (const object of this.#objects.values()) object.forget();
  }

  /** For a sign that anything may have changed. */
  forgetUntracked(): void {
    if (!this.probe) this.forgetAll();
    for (const object of this.untracked) {
      object.forgetWithBorrowers();
      // A parent's stamp has only those of its children that are widgets.
      for (const parent of object.dependents) parent.forget('children', 'childCount');
    }
    this.untracked.clear();
  }

  handleEvent({ sender, path, member, body }: dbus.Message): void {
    const [detail, isSet] = body as [string, number];
    const object = this.object([sender, path]);
    if (member === 'Focus') {
      this.lastFocused = object;
      return;
    }
    const isInherited = member === 'StateChanged' && INHERITED_STATES.has(detail);
    if (isInherited || member === 'ChildrenChanged') this.reshapes++;
    if (detail === 'accessible-name') this.renamedAt = object.renamedAt = performance.now();
    if (detail === 'focused' && isSet) [this.lastFocused, object.focusedAt] = [object, performance.now()];
    if (detail === 'checked') object.lastToggle = { at: performance.now(), isChecked: Boolean(isSet) };
    // A tooltip of GTK 3 announces only the second.
    if (detail === 'showing' || detail === 'visible') {
      const others = this.recentlyShown.filter((each) => each !== object);
      this.recentlyShown = isSet ? [...others, object].slice(-RECENTLY_SHOWN_LIMIT) : others;
    }
    // The rows of a GTK 3 list box do not announce that they were selected. Only the list does.
    const changesOthers = isInherited || member === 'SelectionChanged';
    if (changesOthers || !this.announcesChanges) this.forgetUntracked();
    if (member === 'StateChanged') object.forget('states', 'widget');
    else if (member === 'TextChanged') object.forget('text', 'name', 'widget');
    else object.forget();
  }

  async #identify(): Promise<void> {
    await this.#link.findDirectRoute(this.root.describeCall('Application', 'GetApplicationBusAddress'));
    const [name = '', version = ''] = await Promise.all(
      ['ToolkitName', 'Version'].map((property) => this.root.property<string>('Application', property)),
    );
    const [frames] = await this.#askInOrder<[Reference[]]>('Accessible', 'GetChildren');
    const framePath = frames[0]?.[1];
    // A module may still know it by its first window.
    if (framePath === undefined && !detectToolkit(name, version, this.process, '')) return;
    const toolkit = toolkitFor(name, version, this.process, framePath);
    this.probe = toolkit.probe && (await this.#link.connectProbe?.(toolkit.probe));
    this.lag.watch = toolkit.requestChanges && this.#link.watchPages?.();
    this.toolkit = this.guests.addTo(toolkit);
    this.isIdentified = true;
  }

  #askInOrder<Body extends unknown[]>(...method: Parameters<Accessible['describeCall']>): Promise<Body> {
    return this.#link.askInOrder(this.root.describeCall(...method));
  }

  /** Objects that have gone are not announced by every toolkit, so the cache starts anew once it has doubled. */
  #dropUnused(): void {
    const inUse = new Set([this.root, this.lastFocused, ...this.frames.values(), ...this.recentlyShown]);
    this.#capacity = 2 * this.#objects.size;
    this.forgetAll();
    for (const [key, object] of this.#objects) {
      object.dependents.clear();
      if (!inUse.has(object)) this.#objects.delete(key);
    }
  }
}
