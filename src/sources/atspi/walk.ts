// Reads a subtree as the toolkit gives it. All the calls for one level are out at once.

import type { Detail } from '../../model/details.js';
import { sameBox } from '../../model/geometry.js';
import { isRefused, orWhenRefused } from '../../session/dbus/bus-errors.js';
import { isHandle } from '../probe/protocol.js';
import type { Accessible } from './accessible.js';
import { RELATIONS } from './constants.js';
import { NOWHERE } from './extents.js';
import { readHandle } from './handles.js';
import { readMarks } from './marks.js';
import { classifyPlug, classifySocket, isPlug, isSocket, mayStillFill } from './plugs.js';
import type { RawNode } from './raw-node.js';
import { ariaRole, FIELD_ROLES, NAMED_BY_CONTENT, RANGE_ROLES, TEXT_ROLES } from './roles.js';
import { askedCells, cellsOnScreen, headersOf, spanOf, tableSize } from './table.js';
import { type Classification, toolkitOf } from './toolkits/toolkit.js';

/** A table with more cells is walked only for a locator that may match one. */
const SHORT_TABLE = 300;

/** A table with more is read only where it shows, and a walk gives up after twice as many nodes. */
const MAX_NODES = 50_000;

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

  readonly detailsKey: string;
  readonly asksForCells: boolean;
  #nodes = 0;

  constructor(readonly details: ReadonlySet<Detail>) {
    this.detailsKey = [...details].sort().join();
    this.asksForCells = [...details].some((detail) => detail.startsWith('cell '));
  }

  async read(object: Accessible, parent?: RawNode): Promise<RawNode | undefined> {
    return this.#unchanged(object, parent) ?? this.#readAnew(object, parent);
  }

  /** The subtree as it was last read, if nothing of it has been forgotten since. */
  #unchanged(object: Accessible, parent: RawNode | undefined): RawNode | undefined {
    const last = lastSubtrees.get(object)?.get(this.detailsKey);
    if (last?.version !== object.version || !isSameParent(last.raw.parent, parent)) return undefined;
    last.raw.parent = parent;
    return last.raw;
  }

  async #readAnew(object: Accessible, parent: RawNode | undefined): Promise<RawNode | undefined> {
    for (let above = parent; above; above = above.parent) if (above.object === object) return undefined;
    if (parent) object.dependents.add(parent.object);
    const { version } = object;
    const subtrees = lastSubtrees.get(object) ?? new Map();
    const last = subtrees.get(this.detailsKey);
    // It is mostly as it was, and then its children need not wait for its states. A failure shows when they are read.
    if (last && this.#entersInto(last.raw) && this.#isPlainParent(last.raw)) object.children().catch(() => {});
    try {
      const raw = await this.readAlone(object, parent);
      if (raw && this.#entersInto(raw) && !isHandle(object.reference[1])) {
        await this.#readChildren(raw);
        const toolkit = toolkitOf(raw);
        await toolkit.inspect?.(raw, this.details, toolkit);
      }
      if (raw) lastSubtrees.set(object, subtrees.set(this.detailsKey, { version, raw }));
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
    if (parent?.object.guest) object.guest = parent.object.guest;
    const toolkit = toolkitOf({ object });
    if (isHandle(object.reference[1])) return readHandle(toolkit, object);
    const isPlaced = object.app.probe && toolkit.probe?.placesWidgets;
    const isUnplaced = parent && toolkit.hasUnplacedChildren?.(parent);
    const [role, name, states, place, reported] = await Promise.all([
      object.role(),
      object.name(),
      object.states(),
      object.widget(),
      isUnplaced ? NOWHERE : isPlaced ? undefined : object.extents(),
    ]);
    if (states.has('defunct')) return undefined;
    const raw: RawNode = {
      object,
      role,
      name,
      states,
      extents: reported ?? (place ? (place.box ?? NOWHERE) : await object.extents()),
      place,
      widget: this.details.has('assistive') ? undefined : place,
      wasChecked: object.wasChecked,
      parent,
      presence: 'hidden',
      isPopup: false,
      labels: [],
      children: [],
    };
    if (raw.widget) toolkit.probe?.apply(raw);
    const guest = toolkit.findGuest?.(raw);
    if (guest) object.guest = await guest;
    if (object.guest) raw.place = raw.widget = undefined;
    const { isIgnored, ...classification } = await classify(raw);
    if (isIgnored) return undefined;
    Object.assign(raw, classification);
    if (parent?.presence === 'hidden' || (raw.isParked && !this.details.has('parked'))) raw.presence = 'hidden';
    const isAskedFor = this.details.has('hidden') || (this.asksForCells && role === 'table_cell');
    if (raw.presence !== 'hidden' || isAskedFor) await this.#readDetails(raw);
    return raw;
  }

  async #readDetails(raw: RawNode): Promise<void> {
    const { object, widget } = raw;
    const toolkit = toolkitOf(raw);
    const role = ariaRole(raw.role);
    const wants = (detail: Detail): boolean => this.details.has(detail);
    const isField = FIELD_ROLES.has(role);
    const readsText = isField || (TEXT_ROLES.has(role) && !toolkit.computesNames);
    const mayBeLabelled = isField || RANGE_ROLES.has(role) || (role !== 'generic' && role !== 'text' && !raw.name);
    const reads: Promise<unknown>[] = [];
    const read = <Key extends keyof RawNode>(key: Key, value: Promise<RawNode[Key]> | RawNode[Key]): void => {
      reads.push(Promise.resolve(value).then((known) => Object.assign(raw, { [key]: known })));
    };
    object.borrowsTexts = NAMED_BY_CONTENT.has(role) || raw.place?.borrowsTexts === true;
    if (raw.place?.borrowsTexts) reads.push(followLenders(object));
    if ((mayBeLabelled || wants('labels')) && !toolkit.computesNames) read('labels', readLabels(object));
    const tellsComboName = wants('labels') && isField && raw.parent?.role === 'combo_box';
    const namingText = toolkit.namingText?.(raw);
    const currentText = widget && toolkit.probe?.currentText?.(widget);
    if (namingText || (wants('text') && readsText) || tellsComboName)
      read('text', namingText ?? currentText ?? object.text());
    if (role === 'combobox' && toolkit.choice && (wants('text') || !toolkit.computesNames))
      read('choice', toolkit.choice(object));
    if (wants('text') && RANGE_ROLES.has(role)) read('number', object.number());
    if ((wants('text') && role === 'heading') || (wants('level') && /^(treeitem|listitem|row)$/.test(role)))
      read(
        'level',
        object.attributes().then(({ level }) => Number(level) || undefined),
      );
    if (this.asksForCells && toolkit.isBrowser && (role === 'cell' || role === 'rowheader'))
      read('span', spanOf(object));
    if (wants('description')) read('description', object.description());
    if (wants('placeholder') && isField)
      read('placeholder', (widget && toolkit.probe?.placeholderOf?.(widget)) ?? toolkit.placeholder(object));
    if (wants('marks')) read('marks', readMarks(object, role, toolkit.isBrowser));
    if (wants('id')) read('id', toolkit.id(object));
    await Promise.all(reads);
  }

  #entersInto({ presence }: RawNode): boolean {
    return presence !== 'hidden' || this.details.has('hidden');
  }

  #isLeaf(raw: RawNode): boolean {
    return toolkitOf(raw).isLeaf?.(raw) || (raw.role === 'document_web' && this.details.has('outline'));
  }

  /** Any other may have grown too large to be listed. */
  #isPlainParent(raw: RawNode): boolean {
    return !this.#isLeaf(raw) && raw.role !== 'table' && !raw.states.has('managesDescendants');
  }

  async #readChildren(raw: RawNode): Promise<void> {
    if (this.#isLeaf(raw)) return;
    const listed = await this.#listChildren(raw);
    const unlisted = raw.widget?.unlisted?.flatMap((path) => raw.object.sibling(path));
    const objects = unlisted?.length ? [...new Set([...listed, ...unlisted])] : listed;
    this.#nodes += objects.length;
    if (this.#nodes > 2 * MAX_NODES && objects.length > 0) {
      raw.unread = { reason: `the app has more than ${2 * MAX_NODES} nodes, too many to read` };
      return;
    }
    // A promise for each child would take most of the time where one of thousands has changed.
    const children = objects.map((child) => this.#unchanged(child, raw));
    const reads: Promise<unknown>[] = [];
    for (const [index, child] of objects.entries())
      if (!children[index]) reads.push(this.#readAnew(child, raw).then((read) => children.splice(index, 1, read)));
    await Promise.all(reads);
    raw.children = children.filter((child) => child !== undefined);
    if (raw.grid) dropDuplicateCells(raw, raw.grid.cells);
  }

  async #listChildren(raw: RawNode): Promise<Accessible[]> {
    const toolkit = toolkitOf(raw);
    if (raw.isSocket) {
      const plug = (await raw.object.plug()) ?? (await toolkit.listChildren?.(raw))?.[0];
      raw.isLoading = !plug && mayStillFill(raw.object);
      return plug ? [plug] : [];
    }
    const isAskedTable = raw.role === 'table' && this.asksForCells && !toolkit.isBrowser;
    if (raw.states.has('managesDescendants') || isAskedTable) return this.#listItems(raw);
    return toolkit.listChildren?.(raw) ?? raw.object.children();
  }

  async #listItems(raw: RawNode): Promise<Accessible[]> {
    const { object } = raw;
    const count = await object.childCount();
    const isHuge = count > MAX_NODES || count < 0;
    const wantsAll = this.details.has('items');
    const isWhole = !isHuge && (wantsAll || count <= SHORT_TABLE);
    if (isWhole && !this.asksForCells) return object.children();
    const size = (await object.implements('Table')) ? await tableSize(object) : undefined;
    const cells = size ? await askedCells(object, size, this.details) : new Map();
    raw.grid = size && { ...size, cells };
    if (isWhole || (!size && !isHuge)) return [...new Set([...(await object.children()), ...cells.values()])];
    const reason = `a table or list has more than ${isHuge ? MAX_NODES : SHORT_TABLE} cells, too many to read`;
    raw.unread = {
      reason: `${reason}: only those on the screen are searched, and cell(row, column) gives any`,
      itemsOnly: true,
      deferred: isHuge ? 'cells' : undefined,
    };
    if (!size) return [];
    const shown = wantsAll && raw.presence === 'shown' ? await cellsOnScreen(object) : [];
    return [...new Set([...(await headersOf(object, size)), ...shown, ...cells.values()])];
  }
}

function classify(raw: RawNode): Classification | Promise<Classification> {
  if (isPlug(raw) && !raw.parent?.object.guest) return classifyPlug(raw);
  raw.isSocket = isSocket(raw);
  return raw.isSocket ? classifySocket(raw) : toolkitOf(raw).classify(raw);
}

/** A spreadsheet, and a tree view of Qt, make a new object each time that they are asked for a cell. */
function dropDuplicateCells(table: RawNode, asked: Map<Detail, Accessible>): void {
  const objects = new Set(asked.values());
  const kept = table.children.filter(({ object }) => objects.has(object));
  table.children = table.children.filter(
    (child) =>
      kept.includes(child) ||
      (child.widget && !child.widget.isPart) ||
      !kept.some(({ extents, presence }) => presence === 'shown' && sameBox(extents, child.extents)),
  );
}

/** Has the probe track the widgets that lend it its name and its description, which may lie outside the tree. */
async function followLenders(object: Accessible): Promise<void> {
  const lenders = await Promise.all([RELATIONS.labelledBy, RELATIONS.describedBy].map((type) => object.related(type)));
  for (const lender of lenders.flat()) lender.dependents.add(object);
  await Promise.all(lenders.flat().map((lender) => lender.widget()));
}

async function readLabels(object: Accessible): Promise<RawNode['labels']> {
  const labels = await object.related(RELATIONS.labelledBy);
  for (const label of labels) label.dependents.add(object);
  // The label of a GTK 4.18 menu item has text, but no name.
  const read = async (label: Accessible): Promise<string> => (await label.name()) || ((await label.text()) ?? '');
  return Promise.all(labels.map(async (label) => ({ object: label, name: await orWhenRefused(read(label), '') })));
}
