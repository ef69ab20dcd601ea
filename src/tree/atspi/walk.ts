// Reads a subtree as the toolkit gives it. All the calls for one level are out at once.
import { type Box, sameBox } from '../../base/geometry.js';
import type { Detail } from '../node.js';
import { type Accessible, isRefused, orWhenRefused } from './accessible.js';
import { RELATIONS, type States } from './constants.js';
import { ariaRole, FIELD_ROLES, RANGE_ROLES, TEXT_ROLES } from './roles.js';

/** A list or table with more children is not walked: asking a spreadsheet for all of its cells hangs it. */
const MAX_CHILDREN = 5000;

/** `away`: not on the screen, and the toolkit does not say whether it is hidden or scrolled out of view. */
export type Presence = 'shown' | 'hidden' | 'away';

export interface RawNode {
  object: Accessible;
  /** AT-SPI's name for it. */
  role: string;
  name: string;
  states: States;
  extents: Box;
  presence: Presence;
  /** It is the root of a popup, and so needs a surface of its own. */
  isPopup: boolean;
  isOpaque?: boolean;
  /** The labels that it is related to. */
  labels: { object: Accessible; name: string }[];
  text?: string;
  number?: number;
  description?: string;
  placeholder?: string;
  id?: string;
  parent?: RawNode;
  children: RawNode[];
  /** How many children it has, if they are too many to read. */
  unreadChildren?: number;
}

/** By object and details: the subtree as it was last read, and the object's version then. */
const lastSubtrees = new WeakMap<Accessible, Map<string, { version: number; raw: RawNode }>>();

/** A node's classification depends on this much of its parent. */
function isSameParent(a: RawNode | undefined, b: RawNode | undefined): boolean {
  if (!a || !b) return a === b;
  return (
    a.object === b.object && a.presence === b.presence && a.states.equals(b.states) && sameBox(a.extents, b.extents)
  );
}

export class Walk {
  /** An object went while it was being read. */
  isTorn = false;

  readonly #detailsKey: string;

  constructor(private readonly details: ReadonlySet<Detail>) {
    this.#detailsKey = [...details].sort().join();
  }

  async read(object: Accessible, parent?: RawNode): Promise<RawNode | undefined> {
    for (let above = parent; above; above = above.parent) if (above.object === object) return undefined;
    if (parent) object.dependents.add(parent.object);
    const { version } = object;
    const subtrees = lastSubtrees.get(object) ?? new Map();
    const last = subtrees.get(this.#detailsKey);
    if (last?.version === version && isSameParent(last.raw.parent, parent)) return Object.assign(last.raw, { parent });
    try {
      const raw = await this.readAlone(object, parent);
      if (raw && (raw.presence !== 'hidden' || this.details.has('hidden'))) await this.#readChildren(raw);
      if (raw) lastSubtrees.set(object, subtrees.set(this.#detailsKey, { version, raw }));
      return raw;
    } catch (error) {
      if (!isRefused(error)) throw error;
      // Its parent is read again next time, in case the toolkit sent no event for the loss.
      parent?.object.forget('children');
      this.isTorn = true;
      return undefined;
    }
  }

  async readAlone(object: Accessible, parent?: RawNode): Promise<RawNode | undefined> {
    const [role, name, states, extents] = await Promise.all([
      object.role(),
      object.name(),
      object.states(),
      object.extents(),
    ]);
    if (states.has('defunct')) return undefined;
    const raw: RawNode = {
      object,
      role,
      name,
      states,
      extents,
      parent,
      presence: 'hidden',
      isPopup: false,
      labels: [],
      children: [],
    };
    Object.assign(raw, await object.app.toolkit.classify(raw));
    if (parent?.presence === 'hidden') raw.presence = 'hidden';
    if (raw.presence !== 'hidden' || this.details.has('hidden')) await this.#readDetails(raw);
    return raw;
  }

  async #readDetails(raw: RawNode): Promise<void> {
    const { object } = raw;
    const { toolkit } = object.app;
    const role = ariaRole(raw.role);
    const wants = (detail: Detail): boolean => this.details.has(detail);
    const isField = FIELD_ROLES.has(role);
    const mayBeLabelled = isField || RANGE_ROLES.has(role) || (role !== 'generic' && role !== 'text' && !raw.name);
    const reads: Promise<unknown>[] = [];
    const read = <Key extends keyof RawNode>(key: Key, value: Promise<RawNode[Key]>): void => {
      reads.push(value.then((known) => Object.assign(raw, { [key]: known })));
    };
    if (mayBeLabelled || wants('labels')) read('labels', readLabels(object));
    if (wants('text') && (isField || TEXT_ROLES.has(role))) read('text', object.text());
    if (wants('text') && RANGE_ROLES.has(role)) read('number', object.number());
    if (wants('description')) read('description', object.description());
    if (wants('placeholder') && isField) read('placeholder', toolkit.placeholder(object));
    if (wants('id')) read('id', object.id());
    await Promise.all(reads);
  }

  async #readChildren(raw: RawNode): Promise<void> {
    const count = raw.states.has('managesDescendants') ? await raw.object.childCount() : 0;
    if (count > MAX_CHILDREN || count < 0) {
      raw.unreadChildren = count;
      return;
    }
    const children = await Promise.all((await raw.object.children()).map((child) => this.read(child, raw)));
    raw.children = children.filter((child) => child !== undefined);
  }
}

async function readLabels(object: Accessible): Promise<RawNode['labels']> {
  const labels = await object.related(RELATIONS.labelledBy);
  for (const label of labels) label.dependents.add(object);
  // The label of a GTK 4.18 menu item has text, but no name.
  const read = async (label: Accessible): Promise<string> => (await label.name()) || ((await label.text()) ?? '');
  return Promise.all(labels.map(async (label) => ({ object: label, name: await orWhenRefused(read(label), '') })));
}

export function flattenRaw(raw: RawNode, into: RawNode[] = []): RawNode[] {
  into.push(raw);
  for (const child of raw.children) flattenRaw(child, into);
  return into;
}

/** Forgets what can change in a node and its descendants. */
export function forgetSubtree(raw: RawNode): void {
  for (const each of flattenRaw(raw)) {
    forgetNode(each);
    each.object.forget('children');
  }
}

export function forgetNode(raw: RawNode): void {
  raw.object.forget(
    'role',
    'name',
    'states',
    'extents',
    'containsCentre',
    'text',
    'number',
    'description',
    'attributes',
  );
  for (const label of raw.labels) label.object.forget('name', 'text');
}
