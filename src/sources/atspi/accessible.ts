import type dbus from 'dbus-next';
import { type Box, type Point, scaleBox } from '../../model/geometry.js';
import type { Call } from '../../session/dbus/bus.js';
import { orWhenRefused } from '../../session/dbus/bus-errors.js';
import type { Probe } from '../probe/probe.js';
import { parseFacts, type WidgetFacts } from '../probe/protocol.js';
import type { ProcessFacts } from './app-link.js';
import { COORDINATES, type Reference, roleName, States } from './constants.js';

type Interface =
  | 'Accessible'
  | 'Action'
  | 'Application'
  | 'Component'
  | 'Document'
  | 'Hyperlink'
  | 'Image'
  | 'Selection'
  | 'Table'
  | 'TableCell'
  | 'Text'
  | 'Value';

export type Property =
  | 'role'
  | 'name'
  | 'states'
  | 'extents'
  | 'children'
  | 'childCount'
  | 'interfaces'
  | 'relations'
  | 'attributes'
  | 'description'
  | 'id'
  | 'text'
  | 'number'
  | 'widget'
  | 'containsCentre';

/** What a toolkit changes in the calls to a single object, and in their replies. */
export interface Dialect {
  /** The coordinate type to ask for extents in. */
  readonly coordinates: number;
  /** The offset that stands for the end of a text. */
  readonly textEnd: number;
  /** Its offsets into a text count UTF-16 units, not characters. */
  readonly countsUtf16: boolean;
  /** Every label has the Text interface, which need not be asked for. */
  readonly labelsHaveText: boolean;
  /** One of LINE_QUERIES. */
  readonly lineQuery: { method: string; unit: number };
  readonly probe?: { hidesText?(widget: WidgetFacts): boolean };
  cleanText?(text: string): string;
  /** Gives the whole text of an object that has given only `text`. */
  completeText?(object: Accessible, text: string): Promise<string>;
  /** Gives the value of a range with the digits that `number` has lost. */
  refineNumber?(range: Accessible, number: number): Promise<number>;
}

/** What an object, and a toolkit that is handed one, can use of its app. Application documents each member. */
export interface ObjectOwner {
  readonly toolkit: Dialect;
  readonly process: ProcessFacts;
  readonly owner: string;
  readonly probe: Probe | undefined;
  readonly zoom: number;
  readonly isRightToLeft: boolean;
  isCacheEmpty: boolean;
  readonly untracked: Set<Accessible>;
  reshapes: number;
  read<Body extends unknown[]>(call: Call): Promise<Body>;
  objects(references: Reference[]): Accessible[];
  listBusNames(pattern: RegExp): Promise<string[]>;
  forgetAll(): void;
}

const NO_WIDGET = Promise.resolve(undefined);

let lastVersion = 0;

/**
 * One AT-SPI object, with what has been read of it.
 * Properties are read one at a time, and children all at once: Properties.GetAll crashes Qt, and GetChildAtIndex
 * crashes GTK 4 and Qt once the index is out of range.
 */
export class Accessible {
  /** Where it was last seen, and since when. */
  placement: { box: Box; since: number; hasMoved: boolean } | undefined;

  /** That shows that it can be, which not every toolkit tells. */
  wasChecked = false;

  renamedAt = Number.NEGATIVE_INFINITY;
  /** When its toolkit last announced that it had got the focus. */
  focusedAt: number | undefined;
  /** The last change of CHECKED that its toolkit has announced. */
  lastToggle: { at: number; isChecked: boolean } | undefined;

  /** Changes whenever something is forgotten of it, or of an object that its subtree was read from. */
  version = 0;
  /** The toolkit of an object that lies in a part of the window which another toolkit draws, such as a web view. */
  guest: Dialect | undefined;
  /** The probe will tell of its next change, so what has been read of it holds until then. */
  isTracked = false;
  /** Its name or its description may be the text of its descendants, or of those that it is related to. */
  borrowsTexts = false;
  /** Its parent, and the widgets that it labels. */
  readonly dependents = new Set<Accessible>();
  readonly #facts = new Map<Property, Promise<unknown>>();

  constructor(
    readonly app: ObjectOwner,
    readonly reference: Reference,
    /** Its reference as one string. */
    readonly key: string,
  ) {}

  get dialect(): Dialect {
    return this.guest ?? this.app.toolkit;
  }

  /** Forgets these facts, or all. */
  forget(...facts: Property[]): void {
    if (facts.length === 0) this.#facts.clear();
    for (const fact of facts) this.#facts.delete(fact);
    this.#invalidate(++lastVersion);
  }

  /** Its node is made again, since that says whether it can be checked. */
  noteChecked(): void {
    if (this.wasChecked) return;
    this.wasChecked = true;
    this.#invalidate(++lastVersion);
  }

  /** Forgets what can change of it, and what others have from it. */
  forgetWithBorrowers(): void {
    const interfaces = this.#facts.get('interfaces');
    this.forget();
    if (interfaces) this.#facts.set('interfaces', interfaces);
    const around = new Set(this.dependents);
    for (const each of around) {
      if (each.borrowsTexts) each.forget('name', 'description');
      for (const next of each.dependents) around.add(next);
    }
  }

  /** Another object of the same process. The list is empty for the null path. */
  sibling(path: string): Accessible[] {
    return this.app.objects([[this.reference[0], path]]);
  }

  /** What the probe in its app knows of it. Undefined without one, and for an object that stands for no widget. */
  widget(): Promise<WidgetFacts | undefined> {
    const { probe, owner } = this.app;
    if (!probe || this.guest || this.reference[0] !== owner) return NO_WIDGET;
    return this.#remember('widget', async () => {
      const facts = await probe.facts(this.reference[1]);
      this.isTracked = facts?.isTracked === true;
      this.app.untracked[this.isTracked ? 'delete' : 'add'](this);
      return facts ? parseFacts(facts, this.app.zoom) : undefined;
    });
  }

  /** A field that hides its text has the role of a password here, whatever its toolkit says. */
  role(): Promise<string> {
    return this.#remember('role', async () => {
      const hidesText = this.dialect.probe?.hidesText;
      const [[role], widget] = await Promise.all([
        this.callForAll<[number]>('Accessible', 'GetRole'),
        hidesText && this.widget(),
      ]);
      return widget && hidesText?.(widget) ? 'password_text' : roleName(role);
    });
  }

  name(): Promise<string> {
    return this.#remember('name', () => this.property('Accessible', 'Name'));
  }

  states(): Promise<States> {
    return this.#remember('states', () =>
      this.callForAll<[number[]]>('Accessible', 'GetState').then(([words]) => new States(words)),
    );
  }

  /** In logical pixels, from the toolkit's own origin. Empty for an object that has no place. */
  extents(): Promise<Box> {
    return this.#remember('extents', () =>
      this.#toBox(this.call<number[]>('Component', 'GetExtents', 'u', this.dialect.coordinates)),
    );
  }

  /** As `extents`, from another origin. Never cached. */
  extentsFrom(origin: keyof typeof COORDINATES): Promise<Box> {
    return this.#toBox(this.call<number[]>('Component', 'GetExtents', 'u', COORDINATES[origin]));
  }

  containsCentre(centre: Point): Promise<boolean> {
    return this.#remember('containsCentre', () => this.#askAt('Contains', centre));
  }

  /** The child or descendant at a point, in the coordinates of its extents. Never cached. */
  childAt(point: Point): Promise<Accessible | undefined> {
    return this.other(this.#askAt('GetAccessibleAtPoint', point));
  }

  async selectedChild(): Promise<Accessible | undefined> {
    const count = await orWhenRefused(this.property<number>('Selection', 'NSelectedChildren'), 0);
    return count > 0 ? this.other(this.call('Selection', 'GetSelectedChild', 'i', 0)) : undefined;
  }

  childCount(): Promise<number> {
    return this.#remember('childCount', () => this.property('Accessible', 'ChildCount'));
  }

  async children(): Promise<Accessible[]> {
    return this.#kin(await this.#remember('children', () => this.call<Reference[]>('Accessible', 'GetChildren')));
  }

  /** The plug of a socket, which older releases of ATK's bridge leave out of its children. Never cached. */
  async plug(): Promise<Accessible | undefined> {
    const hasPlug = (await this.property<number>('Accessible', 'ChildCount')) > 0;
    return hasPlug ? this.other(this.call('Accessible', 'GetChildAtIndex', 'i', 0)) : undefined;
  }

  async related(type: number): Promise<Accessible[]> {
    const relations = await this.#remember('relations', () =>
      this.call<[number, Reference[]][]>('Accessible', 'GetRelationSet'),
    );
    return this.#kin(relations.flatMap(([kind, targets]) => (kind === type ? targets : [])));
  }

  async implements(name: Interface): Promise<boolean> {
    const names = await this.#remember('interfaces', () => this.call<string[]>('Accessible', 'GetInterfaces'));
    return names.includes(`org.a11y.atspi.${name}`);
  }

  attributes(): Promise<Record<string, string>> {
    return this.#remember('attributes', () => this.call('Accessible', 'GetAttributes'));
  }

  description(): Promise<string> {
    return this.#remember('description', () => this.property('Accessible', 'Description'));
  }

  id(): Promise<string> {
    return this.#remember('id', () => orWhenRefused(this.property<string>('Accessible', 'AccessibleId'), ''));
  }

  /** A password is never asked for: it is given as a bullet for each character. */
  text(): Promise<string | undefined> {
    return this.#remember('text', async () => {
      const role = await this.role();
      if (!(role === 'label' && this.dialect.labelsHaveText) && !(await this.implements('Text'))) return undefined;
      if (role === 'password_text') return '•'.repeat(await this.property('Text', 'CharacterCount'));
      const { textEnd, cleanText, completeText } = this.dialect;
      const text = await this.call<string>('Text', 'GetText', 'ii', 0, textEnd);
      return completeText?.(this, text) ?? cleanText?.(text) ?? text;
    });
  }

  /** The box around a part of its text. Empty if it does not tell. Never cached. */
  rangeExtents(start: number, end: number): Promise<Box> {
    return this.#textExtents('GetRangeExtents', 'iiu', start, end);
  }

  /** As `rangeExtents`, of one character. */
  characterExtents(offset: number): Promise<Box> {
    return this.#textExtents('GetCharacterExtents', 'iu', offset);
  }

  /** The offset at which the line that has this one ends. Never cached. */
  async lineEnd(offset: number): Promise<number> {
    const { method, unit } = this.dialect.lineQuery;
    const reply = this.callForAll<[string, number, number]>('Text', method, 'iu', offset, unit);
    return (await orWhenRefused(reply, undefined))?.[2] ?? offset;
  }

  number(): Promise<number | undefined> {
    return this.#remember('number', async () => ((await this.implements('Value')) ? this.readNumber() : undefined));
  }

  /** Never cached. */
  async readNumber(): Promise<number> {
    const number = await this.property<number>('Value', 'CurrentValue');
    return this.dialect.refineNumber?.(this, number) ?? number;
  }

  /** The minimum and the maximum of a range. Never cached. */
  readLimits(): Promise<number[]> {
    // Chromium refuses to give a limit that the page has not set.
    return Promise.all(
      ['MinimumValue', 'MaximumValue'].map((name) => orWhenRefused(this.property<number>('Value', name), 0)),
    );
  }

  /** The first value of a method's reply. Never cached. */
  async call<T>(name: Interface, member: string, signature?: string, ...body: unknown[]): Promise<T> {
    return (await this.callForAll<[T]>(name, member, signature, ...body))[0];
  }

  callForAll<T extends unknown[]>(name: Interface, member: string, signature?: string, ...body: unknown[]): Promise<T> {
    return this.app.read(this.describeCall(name, member, signature, ...body));
  }

  describeCall(name: Interface, member: string, signature?: string, ...body: unknown[]): Call {
    const [destination, path] = this.reference;
    return { destination, path, interface: `org.a11y.atspi.${name}`, member, signature, body };
  }

  /** Never cached. */
  async property<T>(name: Interface, property: string): Promise<T> {
    const [destination, path] = this.reference;
    const [variant] = await this.app.read<[dbus.Variant<T>]>({
      destination,
      path,
      interface: 'org.freedesktop.DBus.Properties',
      member: 'Get',
      signature: 'ss',
      body: [`org.a11y.atspi.${name}`, property],
    });
    return variant.value;
  }

  /** The object that a reply names, if any. */
  async other(reply: Promise<Reference>): Promise<Accessible | undefined> {
    const reference = await orWhenRefused(reply, undefined);
    return reference && this.app.objects([reference])[0];
  }

  /** They may be asked before a walk has told them their toolkit. */
  #kin(references: Reference[]): Accessible[] {
    const objects = this.app.objects(references);
    if (this.guest) for (const object of objects) object.guest ??= this.guest;
    return objects;
  }

  #askAt<T>(method: string, { x, y }: Point): Promise<T> {
    const { zoom } = this.app;
    return this.call('Component', method, 'iiu', Math.round(x / zoom), Math.round(y / zoom), this.dialect.coordinates);
  }

  #textExtents(method: string, signature: string, ...offsets: number[]): Promise<Box> {
    return this.#toBox(this.callForAll<number[]>('Text', method, signature, ...offsets, this.dialect.coordinates));
  }

  async #toBox(reply: Promise<number[]>): Promise<Box> {
    const [x = 0, y = 0, width = 0, height = 0] = await orWhenRefused(reply, []);
    return scaleBox({ x, y, width, height }, this.app.zoom);
  }

  #invalidate(version: number): void {
    if (this.version === version) return;
    this.version = version;
    for (const dependent of this.dependents) dependent.#invalidate(version);
  }

  /** Keeps the promise, not its value, so that an event which comes while the call is out also invalidates the reply. */
  #remember<T>(fact: Property, read: () => Promise<T>): Promise<T> {
    let known = this.#facts.get(fact) as Promise<T> | undefined;
    if (!known) {
      known = read();
      this.#facts.set(fact, known);
      this.app.isCacheEmpty = false;
      if (!this.isTracked) this.app.untracked.add(this);
      known.catch(() => this.#facts.delete(fact));
    }
    return known;
  }
}
