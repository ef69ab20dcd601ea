// A view as text for an agent: short, with what matters most first, and honest about what is left out.

import { contentOf, stateWordsOf } from '../codegen/changes.js';
import { type AppView, asShown, isPopup } from '../codegen/view.js';
import { type AriaNode, ariaOutline } from '../model/aria/outline.js';
import { keyOf, labelsOf, type UiNode } from '../model/node.js';
import { isPlain } from '../model/roles.js';
import { allSecrets } from '../model/secrets/secrets.js';
import { shorten } from '../model/text.js';
import { ancestry, flatten } from '../model/traversal.js';
import { isLabelLike } from '../selectors/best-query.js';
import type { Refs } from './refs.js';

const MAX_TEXT = 60;
const MAX_VALUE = 200;

/** A dialog's text is mostly a question, which nobody should answer without having read it. */
const MAX_MESSAGE = 1000;

/** In the order in which a large tree is kept, this many siblings count as one level of depth. */
const SIBLINGS_PER_LEVEL = 12;

/** What lies under a dialog or a popup counts as this many levels deeper. */
const BEHIND = 2;

interface Item {
  /** Text has none. */
  node?: UiNode;
  text: string;
  isInDialog?: boolean;
  gap?: string;
  children: Item[];
  rank: number;
}

export function quote(text: string, limit = MAX_TEXT): string {
  // Half a password could not be masked any more.
  const masked = text.length > limit ? allSecrets.mask(text) : text;
  const cut = shorten(masked, limit);
  return JSON.stringify(cut) + (cut === masked ? '' : ` (${text.length} characters)`);
}

function flagsOf(node: UiNode): string[] {
  return [...stateWordsOf(node), ...(node.focused === true && node.window.active && node.parent ? ['focused'] : [])];
}

export class StateWriter {
  constructor(
    private readonly refs: Pick<Refs, 'of'>,
    private readonly isFull = false,
    /** Of the cells of tables, by their keys. */
    private readonly places = new Map<string, readonly number[]>(),
  ) {}

  /** Such as `button e3 "Save" [disabled]`. */
  describe(node: UiNode): string {
    if (isPlain(node)) return `text ${this.#quote(node.text, MAX_VALUE)}`;
    return `${node.role} ${this.#head(node.role === 'paragraph' ? { ...node, name: node.name || node.text } : node)}`;
  }

  /** With the named nodes around it. */
  locate(node: UiNode): string {
    const around = ancestry(node)
      .slice(1)
      .filter(
        ({ name, role, parent }) =>
          !parent || (name && role !== 'generic') || /^(toolbar|table|list|tree|menubar)$/.test(role),
      );
    const path = around.reverse().map(({ role, name }) => (name ? `${role} ${quote(name, 30)}` : role));
    return [...path, this.describe(node)].join(' > ');
  }

  /** Dialogs and popups come first. */
  state(view: AppView, budget: number): string {
    const roots = view.children.map((root) => asShown(root, view));
    const popups = flatten(roots).filter((node) => isPopup(node) && !ancestry(node).slice(1).some(isPopup));
    const inner = flatten(roots).filter(({ role, parent, visible }) => parent && visible && role === 'dialog');
    const dialogs = roots.filter(({ role }) => role === 'dialog').reverse();
    const windows = roots
      .filter((root) => !dialogs.includes(root))
      .sort((a, b) => Number(b.window.active) - Number(a.window.active));
    const first = [...new Set([...popups, ...inner, ...dialogs])];
    return this.outline([...first, ...windows], budget, first.length || windows.length);
  }

  /** A node that lies in another of `nodes` is left out there. Those from `behindFrom` on get less room. */
  outline(nodes: UiNode[], budget: number, behindFrom = nodes.length): string {
    const without = (node: UiNode): UiNode => ({
      ...node,
      children: node.children.filter((child) => !nodes.includes(child)).map(without),
    });
    const items = nodes.flatMap((node, index) =>
      this.#toItems(ariaOutline([without(node)]).children, index < behindFrom ? 0 : BEHIND),
    );
    const every = (list: Item[]): Item[] => list.flatMap((item) => [item, ...every(item.children)]);
    const ranks = every(items)
      .map(({ rank }) => rank)
      .sort((a, b) => a - b);
    for (const item of items) item.rank = Number.NEGATIVE_INFINITY;
    // Refs are given only to what is shown in the end.
    const fits = (rank: number): boolean =>
      new StateWriter(ANY_REF, this.isFull, this.places).#lines(items, rank, '').join('\n').length <= budget;
    let [low, high] = [0, ranks.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (fits(ranks[middle] ?? 0)) low = middle;
      else high = middle - 1;
    }
    return this.#lines(items, ranks[low] ?? 0, '').join('\n');
  }

  #toItems(children: AriaNode['children'], rank: number, isInDialog = false): Item[] {
    const isBlank = (child: AriaNode): boolean =>
      child.node.role === 'cell' &&
      child.children.length === 0 &&
      (contentOf(child.node) ?? child.node.name) === '' &&
      child.node.focused !== true;
    return children
      .filter((child) => typeof child === 'string' || !isBlank(child))
      .map((child, index): Item => {
        const own = rank + 1 + index / SIBLINGS_PER_LEVEL;
        if (typeof child === 'string') return { text: child, isInDialog, children: [], rank: own };
        const { node, gap } = child;
        // Its value is in its head.
        const inside = child.children.filter((each) => contentOf(node) === undefined || typeof each !== 'string');
        return {
          node,
          text: '',
          gap: node.isTreeless
            ? 'no tree; this text is from OCR'
            : node.unread?.deferred === 'cells'
              ? 'only the cells on the screen that are not empty'
              : gap,
          children: this.#toItems(inside, own, isInDialog || /dialog|alert/.test(node.role)),
          rank: own,
        };
      });
  }

  /** Leaves of one role share a line. */
  #lines(items: Item[], maxRank: number, indent: string): string[] {
    const shown = items.filter(({ rank }) => rank <= maxRank);
    const lines: string[] = [];
    let runRole: string | undefined;
    for (const { node, text, isInDialog, children, gap } of shown) {
      const role = node?.role ?? 'text';
      const head = node ? this.#head(node) : this.#quote(text, isInDialog ? MAX_MESSAGE : MAX_TEXT);
      const isLeaf = children.length === 0 && !gap;
      if (isLeaf && role === runRole) lines.push(`${lines.pop()}, ${head}`);
      else lines.push(`${indent}${role} ${head}${gap ? ` (${gap})` : ''}`);
      runRole = isLeaf ? role : undefined;
      for (const line of this.#lines(children, maxRank, `${indent} `)) lines.push(line);
    }
    return shown.length < items.length ? [...lines, `${indent}${items.length - shown.length} more`] : lines;
  }

  #head(node: UiNode): string {
    const [value, flags] = [contentOf(node), flagsOf(node)];
    const name = node.parent ? node.name || labelsOf(node).find(isLabelLike) || node.placeholder : node.window.title;
    const place = node.place ?? this.places.get(keyOf(node));
    return [
      this.refs.of(node),
      place && `at [${place}]`,
      name && name !== value && this.#quote(name, /dialog|alert/.test(node.role) ? MAX_MESSAGE : MAX_TEXT),
      value !== undefined && `= ${this.#quote(value, MAX_VALUE)}`,
      flags.length > 0 && `[${flags.join(' ')}]`,
    ]
      .filter(Boolean)
      .join(' ');
  }

  #quote(text: string, limit = MAX_TEXT): string {
    return quote(text, this.isFull ? Number.POSITIVE_INFINITY : limit);
  }
}

const ANY_REF = { of: () => 'e123' };
