// Writes the locator that a person would: the simplest that finds a node and no other, and that is likely to last.

import { labelsOf, type UiNode } from '../model/node.js';
import { visiblePart } from '../model/placement.js';
import { isPlain, type Role } from '../model/roles.js';
import { gapTowards } from '../model/sides.js';
import { normalizeSpace } from '../model/text.js';
import { ancestry, flatten, rootOf } from '../model/traversal.js';
import { evaluate } from './evaluate.js';
import type { TextOptions } from './options.js';
import { type Query, type Step, step } from './query.js';
import type { Container } from './selector.js';

const MAX_NAME_LENGTH = 80;

/** A shorter name is part of too many others, some of which may show only later. */
const MIN_LOOSE_LENGTH = 4;

/** Of a paragraph, whose further words a test may well change. */
const MAX_WORDS = 5;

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
      const [first, second] = evaluate(query, this.top);
      if (first === node && !second) return query;
    }
    return undefined;
  }

  indexed(node: UiNode): Query {
    const dialog = ancestry(node).find((each) => each !== node && each.role === 'dialog');
    const scope = (dialog && this.unique(dialog, true)) ?? [];
    const queries = [...this.#own(node), step('getByRole', node.role)].map((last) => [...scope, last]);
    const query = queries.find((each) => evaluate(each, this.top).includes(node));
    if (!query) return [step('getByRole', node.role)];
    // In a view that is known to scroll, an index among what shows would mean another row after each turn of the wheel.
    const kinds = ancestry(node).map(({ unread }) => unread?.deferred);
    const countsShown = kinds.includes('scrolled') && !kinds.includes('rows') && visiblePart(node);
    const among = countsShown ? [...query, step('filter', { inViewport: true })] : query;
    return [...among, step('nth', evaluate(among, this.top).indexOf(node))];
  }

  /** An anchor is what another node is found by. It goes by no anchor of its own. */
  *#candidates(node: UiNode, isAnchor: boolean): Generator<Query> {
    // A window's title changes with its content.
    if (!node.parent) yield node.role === 'dialog' ? [step('getByRole', 'dialog')] : [step('window')];
    // A label that only lies beside it may be any text, and a sheet's name is its user's.
    if ((!node.name || node.role === 'table') && !isPlain(node)) yield [step('getByRole', node.role)];
    const own = this.#own(node);
    for (const last of own) yield [last];
    const isNamed = own.length > 0;
    const ids = node.ids.map((id) => step('getByTestId', id));
    const bare = isPlain(node) ? [] : [step('getByRole', node.role)];
    for (const last of isNamed ? ids : [...bare, ...ids]) yield [last];
    // An index counts what the toolkit exposes, which in a document is what shows at the moment.
    const byText = isNamed || node.value !== undefined || isPlain(node) ? [] : this.#byText(node);
    for (const last of byText) yield [...bare, last];
    const inner = isNamed ? own : bare;
    for (const scope of this.#scopes(node, isAnchor)) for (const last of inner) yield [...scope, last];
    if (isAnchor) return;
    for (const relation of this.#relations(node)) for (const last of inner) yield [last, relation];
  }

  #own(node: UiNode): Step[] {
    const spelled = (text: string, make: (text: string, options: TextOptions) => Step): Step[] => {
      const clean = normalizeSpace(text);
      if (clean.length > MAX_NAME_LENGTH) return [make(clean.slice(0, MAX_NAME_LENGTH).toWellFormed(), {})];
      const loose = this.isTerse && clean.length >= MIN_LOOSE_LENGTH ? [make(clean, {})] : [];
      return clean ? [...loose, make(clean, { exact: true })] : [];
    };
    if (isPlain(node)) return spelled(node.text, (text, options) => step('getByText', text, options));
    const named = spelled(node.name, (name, options) => step('getByRole', node.role, { name, ...options }));
    const labelled = labelsOf(node)
      .filter(isLabelLike)
      .flatMap((label) => spelled(label, (text, options) => step('getByLabel', text, options)));
    // Some toolkits name a combo box after its choice.
    const isNameItsValue = node.name === node.value;
    return [
      ...(isNameItsValue ? [] : named),
      ...labelled,
      ...spelled(node.placeholder, (text, options) => step('getByPlaceholder', text, options)),
    ];
  }

  #byText({ text }: UiNode): Step[] {
    const start = normalizeSpace(text).slice(0, MAX_NAME_LENGTH);
    const words = start.split(' ').slice(0, MAX_WORDS).join(' ');
    return [...new Set([words, start])].filter(Boolean).map((each) => step('filter', { hasText: each.toWellFormed() }));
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
          yield [step('getByRole', each.role), step('filter', { hasText: normalizeSpace(text) })];
    }
  }

  *#relations(node: UiNode): Generator<Step> {
    const { box } = node;
    const labels = flatten([rootOf(node)]).filter(
      ({ role, text, surface }) => role === 'text' && text && surface === node.surface,
    );
    for (const side of box ? (['rightOf', 'below'] as const) : []) {
      const gapTo = (label: UiNode): number =>
        (box && label.box && gapTowards(side, box, label.box)) ?? Number.POSITIVE_INFINITY;
      const [nearest] = labels.filter((label) => Number.isFinite(gapTo(label))).sort((a, b) => gapTo(a) - gapTo(b));
      const anchor = nearest && this.unique(nearest, true);
      if (anchor) yield step(side, anchor);
    }
  }
}

/** It can go only by the details that `top` was read with. */
export function bestQuery(node: UiNode, top: Container, { isTerse = false } = {}): Query {
  const writer = new Writer(top, isTerse);
  const table = node.place && ancestry(node).find(({ role }) => role === 'table');
  if (table && node.place) return [...bestQuery(table, top, { isTerse }), step('cell', ...node.place)];
  return writer.unique(node) ?? writer.indexed(node);
}
