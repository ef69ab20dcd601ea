// Writes the locator that a person would: the simplest that finds a node and no other, and that is likely to last.

import { labelsOf, type UiNode } from '../model/node.js';
import { isPlain, type Role } from '../model/roles.js';
import { gapTowards } from '../model/sides.js';
import { normalizeSpace } from '../model/text.js';
import { ancestry, flatten, rootOf } from '../model/traversal.js';
import { type Container, type Query, resolve, type Selector } from './query.js';
import { byLabel, byPlaceholder } from './steps/by-label.js';
import { byRole } from './steps/by-role.js';
import { byTestId } from './steps/by-test-id.js';
import { byText } from './steps/by-text.js';
import type { TextOptions } from './steps/finder.js';
import { filter, mainWindow, nth } from './steps/refiners.js';
import { beside } from './steps/relations.js';
import { cell } from './steps/table-cell.js';

const MAX_NAME_LENGTH = 80;

/** A shorter name is part of too many others, some of which may show only later. */
const MIN_LOOSE_LENGTH = 4;

const SCOPES = new Set<Role>([
  'dialog',
  'document',
  'form',
  'group',
  'list',
  'listbox',
  'menu',
  'table',
  'tabpanel',
  'toolbar',
  'tree',
]);
const ROWS = new Set<Role>(['row', 'listitem', 'treeitem']);

export function isLabelLike(text: string): boolean {
  return text.length <= MAX_NAME_LENGTH / 2;
}

class Writer {
  constructor(
    private readonly top: Container,
    /** Leaves out `exact` where it is not needed. */
    private readonly isTerse: boolean,
  ) {}

  /** Undefined if only an index can tell it from others. */
  unique(node: UiNode, isAnchor = false): Query | undefined {
    for (const query of this.#candidates(node, isAnchor)) {
      const [first, second] = resolve(query, this.top);
      if (first === node && !second) return query;
    }
    return undefined;
  }

  indexed(node: UiNode): Query {
    const dialog = ancestry(node).find((each) => each !== node && each.role === 'dialog');
    const scope = (dialog && this.unique(dialog, true)) ?? [];
    const queries = [...this.#own(node), byRole(node.role)].map((selector) => [...scope, selector]);
    const query = queries.find((each) => resolve(each, this.top).includes(node));
    return query ? [...query, nth(resolve(query, this.top).indexOf(node))] : [byRole(node.role)];
  }

  /** An anchor is what another node is found by. It goes by no anchor of its own. */
  *#candidates(node: UiNode, isAnchor: boolean): Generator<Query> {
    // A window's title changes with its content.
    if (!node.parent) yield node.role === 'dialog' ? [byRole('dialog')] : [mainWindow()];
    // A label that only lies beside it may be any text, and a sheet's name is its user's.
    if ((!node.name || node.role === 'table') && !isPlain(node)) yield [byRole(node.role)];
    const own = this.#own(node);
    for (const selector of own) yield [selector];
    const isNamed = own.length > 0;
    const ids = node.ids.map(byTestId);
    const bare = isPlain(node) ? [] : [byRole(node.role)];
    for (const selector of isNamed ? ids : [...bare, ...ids]) yield [selector];
    const inner = isNamed ? own : bare;
    for (const scope of this.#scopes(node, isAnchor)) for (const selector of inner) yield [...scope, selector];
    if (isAnchor) return;
    for (const relation of this.#relations(node)) for (const selector of inner) yield [selector, relation];
  }

  #own(node: UiNode): Selector[] {
    const spelled = (text: string, make: (text: string, options: TextOptions) => Selector): Selector[] => {
      const clean = normalizeSpace(text);
      if (clean.length > MAX_NAME_LENGTH) return [make(clean.slice(0, MAX_NAME_LENGTH).toWellFormed(), {})];
      const loose = this.isTerse && clean.length >= MIN_LOOSE_LENGTH ? [make(clean, {})] : [];
      return clean ? [...loose, make(clean, { exact: true })] : [];
    };
    if (isPlain(node)) return spelled(node.text, byText);
    const named = spelled(node.name, (name, options) => byRole(node.role, { name, ...options }));
    const labelled = labelsOf(node)
      .filter(isLabelLike)
      .flatMap((label) => spelled(label, byLabel));
    // Some toolkits name a combo box after its choice.
    const isNameItsValue = node.name === node.value;
    return [...(isNameItsValue ? [] : named), ...labelled, ...spelled(node.placeholder, byPlaceholder)];
  }

  *#scopes(node: UiNode, isAnchor: boolean): Generator<Query> {
    const [, ...around] = ancestry(node);
    // The window first, as a dialog says more than a group in it.
    for (const each of [...around.slice(-1), ...around.slice(0, -1)]) {
      const scope = (SCOPES.has(each.role) || !each.parent) && (!isAnchor || !each.parent) && this.unique(each, true);
      if (scope) yield scope;
      if (isAnchor || !ROWS.has(each.role)) continue;
      for (const { text, value } of flatten([each])
        .filter((part) => part !== node && part.visible)
        .slice(0, 8))
        if (value === undefined && normalizeSpace(text))
          yield [byRole(each.role), filter({ hasText: normalizeSpace(text) })];
    }
  }

  *#relations(node: UiNode): Generator<Selector> {
    const { box } = node;
    const labels = flatten([rootOf(node)]).filter(
      ({ role, text, surface }) => role === 'text' && text && surface === node.surface,
    );
    for (const side of box ? (['rightOf', 'below'] as const) : []) {
      const gapTo = (label: UiNode): number =>
        (box && label.box && gapTowards(side, box, label.box)) ?? Number.POSITIVE_INFINITY;
      const [nearest] = labels.filter((label) => Number.isFinite(gapTo(label))).sort((a, b) => gapTo(a) - gapTo(b));
      const anchor = nearest && this.unique(nearest, true);
      if (anchor) yield beside(side, anchor);
    }
  }
}

/** It can go only by the details that `top` was read with. */
export function bestQuery(node: UiNode, top: Container, { isTerse = false } = {}): Query {
  const writer = new Writer(top, isTerse);
  const table = node.place && ancestry(node).find(({ role }) => role === 'table');
  if (table && node.place) return [...bestQuery(table, top, { isTerse }), cell(...node.place)];
  return writer.unique(node) ?? writer.indexed(node);
}
