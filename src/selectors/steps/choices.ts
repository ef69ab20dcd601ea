// The choices of a combo box or a list, and the selector that picks one.

import { HandsError } from '../../base/errors.js';
import { validateOptions } from '../../base/validate.js';
import type { UiNode } from '../../model/node.js';
import { hasRole, isMenuItem } from '../../model/roles.js';
import { asLiteral } from '../../model/text.js';
import { textMatcher } from '../../model/text-match.js';
import { flatten, rootOf } from '../../model/traversal.js';
import type { Choice } from '../options.js';
import type { Selector } from '../selector.js';

const MAX_LISTED = 20;

function isChoice(node: UiNode): boolean {
  return (
    node.visible && (hasRole(node, 'option') || hasRole(node, 'treeitem') || isMenuItem(node) || node.role === 'cell')
  );
}

/** A cell of GTK 3 that has an icon beside its text holds a cell for each. */
export function labelOf({ name, role, children }: UiNode): string {
  return name || role !== 'cell' ? name : children.map(labelOf).filter(Boolean).join(' ');
}

export function choicesIn(nodes: readonly UiNode[]): UiNode[] {
  // The groups of a page's list have no true places, so its own order counts.
  const inOrder = nodes[0]?.isInPage ? nodes.toSorted((a, b) => a.paintOrder - b.paintOrder) : nodes;
  return inOrder.flatMap((node) => (isChoice(node) ? [node] : node.visible ? choicesIn(node.children) : []));
}

function hasColumns(choices: UiNode[]): boolean {
  const [first, second] = choices.filter(({ role, box }) => role === 'cell' && box);
  return second !== undefined && first?.box?.y === second.box?.y;
}

/** The label and the index that a choice asks for. Throws unless it has at least one. */
export function parseChoice(choice: Choice): { text?: string; index?: number } {
  if (typeof choice !== 'string') validateOptions('selectOption', choice ?? {}, ['label', 'value', 'index']);
  const { label, value, index } =
    typeof choice === 'string' ? ({ label: choice } as Exclude<Choice, string>) : (choice ?? {});
  const text = label ?? value;
  if (value !== undefined && value !== text)
    throw new HandsError('invalid_argument', 'A choice has no value apart from its label, so give only one.');
  if (text === undefined && !(Number.isInteger(index) && (index ?? -1) >= 0))
    throw new HandsError('invalid_argument', 'A choice is a label, { label } or { index }.');
  return { text, index };
}

export function byChoice(choice: Choice, otherLists: string[] = []): Selector {
  const lists = (owner: UiNode): UiNode[] => listsOf(owner, otherLists);
  const { text, index } = parseChoice(choice);
  const hasLabel = textMatcher(text ?? '', text !== undefined);
  const all = (from: object[]): UiNode[] => [
    ...new Set((from as UiNode[]).flatMap(lists).flatMap((list) => choicesIn(list.children))),
  ];
  return {
    details: ['items'],
    select(from, { gaps }) {
      for (const each of flatten((from as UiNode[]).flatMap(lists))) {
        if (each.unread && index !== undefined && !each.unread.startsAtTop)
          gaps.add(`${each.unread.reason}, so an index tells nothing: give the label`);
        else if (each.unread) gaps.addUnread(each);
      }
      const choices = all(from);
      if (index !== undefined && hasColumns(choices))
        throw new HandsError(
          'invalid_argument',
          'An index means nothing in a table with several columns. Give a label, or click cell(row, column).',
        );
      return choices
        .filter((each, position) => hasLabel(labelOf(each)) && (index ?? position) === position)
        .slice(0, 1);
    },
    explain(from) {
      const names = all(from).map((each) => asLiteral(labelOf(each)));
      return `the choices are: ${names.slice(0, MAX_LISTED).join(', ') || 'none'}${names.length > MAX_LISTED ? ', ...' : ''}`;
    },
  };
}

/** Where a combo box's list is: inside it, or else wherever something new has come up. */
export function listsOf(owner: UiNode, openBefore: string[]): UiNode[] {
  if (owner.role !== 'combobox' || choicesIn(owner.children).length > 0) return [owner];
  return openLists(owner).filter(({ driver }) => !openBefore.includes(driver.key ?? ''));
}

export function openLists(node: UiNode): UiNode[] {
  const isList = (each: UiNode): boolean =>
    each.visible && (each.role === 'menu' || hasRole(each, 'listbox') || each.role === 'table');
  return flatten([rootOf(node)]).filter(isList);
}
