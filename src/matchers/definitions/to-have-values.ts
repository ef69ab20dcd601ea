import {
  compareSelection,
  hasPartOfRowSelected,
  isSelected,
  pageHidesSelection,
} from '../../actions/list-selection.js';
import { HandsError } from '../../base/errors.js';
import { describeNode } from '../../model/describe-node.js';
import type { UiNode } from '../../model/node.js';
import { gapInText } from '../../model/node-text.js';
import { hasRole, type Role } from '../../model/roles.js';
import { knownState } from '../../model/states.js';
import { type TextPattern, textComparer } from '../../model/text-match.js';
import { flatten } from '../../model/traversal.js';
import type { Lookups } from '../../selectors/gaps.js';
import { choicesIn, labelOf } from '../../selectors/steps/choices.js';
import { type Condition, type Finding, ofElement } from '../condition.js';
import { valueMatcher } from '../matcher.js';
import { printExpected, validateExpected } from '../text-comparison.js';

const LIST_ROLES: Role[] = ['listbox', 'list', 'table', 'tree'];

function refuseUnlessList(node: UiNode): void {
  if (LIST_ROLES.some((role) => hasRole(node, role))) return;
  const advice = node.role === 'combobox' ? ' Use toHaveValue.' : '';
  throw new HandsError('unsupported', `Not a list, a table or a tree: ${describeNode(node)}.${advice}`);
}

/** Throws if the toolkit does not report the selection of some item. */
function selectedLabels(list: UiNode): string[] {
  refuseUnlessList(list);
  const parts = flatten(list.children).filter(({ visible }) => visible);
  // A grid that marks its cells needs no state on its rows.
  const marksCells = parts.some(({ role, selected }) => role !== 'row' && selected === true);
  for (const part of parts) if (part.role !== 'row' || !marksCells) knownState(part, 'selected');
  return selectedItemsIn(list).map(labelOf);
}

/** Also the items inside other items, as in a tree. */
function selectedItemsIn({ children }: UiNode): UiNode[] {
  return choicesIn(children).flatMap((item) => [
    ...(isSelected(item) ? [item] : []),
    ...(item.role === 'cell' ? [] : selectedItemsIn(item)),
  ]);
}

/** Why the list may have a selected item that has no node, if it may. */
async function findHiddenSelection(list: UiNode, { pages }: Lookups): Promise<string | undefined> {
  const { hasUnseen } = await compareSelection([], list, hasPartOfRowSelected(choicesIn(list.children)));
  if (hasUnseen || (await pageHidesSelection(pages, list))) return 'an item is selected that the list does not show';
  const { rows, children } = await list.driver.countSelected();
  // Without a count, only a whole tree proves that nothing else is selected.
  const isCounted = (rows ?? children) !== undefined && !list.isInPage;
  return isCounted && !flatten([list]).some(({ isOpaque }) => isOpaque) ? undefined : gapInText([list]);
}

function hasSelectedValues(expected: TextPattern[]): Condition {
  if (!Array.isArray(expected))
    throw new HandsError('invalid_argument', 'toHaveValues takes a list of strings or regular expressions.');
  const printed = validateExpected(expected);
  const doubts = new WeakMap<UiNode, string | undefined>();
  const test = (list: UiNode): Finding => {
    const labels = selectedLabels(list);
    const [received, doubt] = [printExpected(labels), doubts.get(list)];
    if (doubt) return { holds: undefined, received: `${received}, which may not be all: ${doubt}` };
    const fits = (pattern: TextPattern, index: number): boolean => textComparer(pattern)(labels[index] ?? '');
    return { holds: labels.length === expected.length && expected.every(fits), received };
  };
  return {
    ...ofElement(printed, test, { details: ['items', 'text'] }),
    inspect([list], gaps) {
      if (list && !doubts.has(list))
        gaps.tasks.set(doubts, async (lookups) => void doubts.set(list, await findHiddenSelection(list, lookups)));
    },
  };
}

/**
 * Ensures that exactly these items of a list, a table or a tree are selected, in the order in which it shows them. The
 * value of an item is its label, as for `selectOption`, and each selected cell of a table counts as an item. An empty
 * list ensures that nothing is selected.
 *
 * It fails both ways while an item may be selected that the list does not show, such as a row that is filtered out or
 * that a virtualised list has scrolled away from. For a combo box, use `toHaveValue`.
 *
 * @example
 * ```ts
 * await expect(app.getByLabel('Fruit')).toHaveValues(['Apple', /^Pl/]);
 * ```
 */
export const toHaveValues = valueMatcher<TextPattern[]>({
  condition: hasSelectedValues,
  agent: { name: 'values', type: 'texts', description: 'The labels of all that is selected in a list' },
  inspector: { label: 'Values', expectedFor: selectedLabels },
});
