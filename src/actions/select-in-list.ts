// selectOption in a list, a table or a tree: ends with exactly the chosen items selected.

import type { Progress } from '../base/progress.js';
import { takesEffect } from '../engine/effect.js';
import type { Scope, Target } from '../engine/target.js';
import { currentMatches } from '../engine/wait.js';
import { describeNode } from '../model/describe-node.js';
import type { UiNode } from '../model/node.js';
import { refuseUnknown } from '../model/states.js';
import { asLiteral } from '../model/text.js';
import { flatten } from '../model/traversal.js';
import { placeInPage } from '../selectors/pages/page-elements.js';
import { type Choice, choiceSelector, choicesIn, labelOf } from '../selectors/steps/choices.js';
import { sameWidget } from '../selectors/steps/refiners.js';
import type { PointerOptions } from './options.js';
import { pointAt } from './pointer/point-at.js';

interface Differences {
  missing?: UiNode;
  strays: UiNode[];
  /** An item is selected that is filtered out, or that the list has not made, so that no click can deselect it. */
  hasUnseen?: boolean;
}

/** A grid in a page may mark only its rows. */
function isSelected({ selected, parent }: UiNode): boolean {
  return Boolean(selected || (parent?.role === 'row' && parent.selected));
}

/** Among items with one label it is the same widget, unless the list has made them anew. */
function findAgain(item: UiNode, items: UiNode[]): UiNode | undefined {
  const namesakes = items.filter((each) => labelOf(each) === labelOf(item));
  return namesakes.find((each) => each.widget?.key === item.widget?.key) ?? namesakes.find(isSelected);
}

function hasPartOfRowSelected(items: UiNode[]): boolean {
  const cells = items.filter(({ role, box, selectable }) => role === 'cell' && box && selectable);
  const rows = new Set(cells.filter(isSelected).map(({ box }) => box?.y));
  return cells.some((cell) => !isSelected(cell) && rows.has(cell.box?.y));
}

/** The items by what a click selects: a whole row if the list has selected any, and otherwise a single item. */
async function unitsOf(items: UiNode[], hasWholeRows: boolean): Promise<unknown[]> {
  const areAllPlaced = items.every(({ box }) => box);
  const unitOf = async (item: UiNode): Promise<unknown> => {
    if (item.parent?.role === 'row' && item.parent.selected) return item.parent;
    if (item.role !== 'cell') return item;
    // The cells under a span have one box.
    if (!hasWholeRows) return item.box ? JSON.stringify(item.box) : item;
    return areAllPlaced ? item.box?.y : (await item.widget?.readPlace())?.[0];
  };
  return Promise.all(items.map(unitOf));
}

async function compare(chosen: UiNode[], list: UiNode, selectsCells: boolean): Promise<Differences> {
  const items = choicesIn(list.children);
  const twins = chosen.map((each) => findAgain(each, items));
  const selected = items.filter(isSelected);
  const { rows = 0, children = 0 } = (await list.widget?.countSelected?.()) ?? {};
  const hasWholeRows = !selectsCells && (rows > 0 || (children === 0 && !hasPartOfRowSelected(items)));
  const units = await unitsOf(selected, hasWholeRows);
  const chosenUnits = units.filter((_, index) => twins.includes(selected[index]));
  const unlisted = Math.max(0, (rows || children) - new Set(units).size);
  // A list that makes its rows on demand drops a chosen one as it scrolls to the next, and then only counts it.
  const dropped = list.unread?.deferred ? chosen.filter((_, index) => !twins[index]).slice(0, unlisted) : [];
  return {
    missing: chosen.find((each, index) => !dropped.includes(each) && !(twins[index] && isSelected(twins[index]))),
    strays: selected.filter((_, index) => !chosenUnits.includes(units[index])),
    // A hidden column is selected with its rows.
    hasUnseen:
      unlisted > dropped.length || (rows === 0 && list.children.some((each) => each.selected && !each.visible)),
  };
}

async function pageHidesSelection({ pages }: Scope, list: UiNode): Promise<boolean> {
  const place = placeInPage(list);
  if (!place) return false;
  const listed = flatten(list.children).filter(
    ({ selected, parent }) => selected && !(parent?.role === 'row' && parent.selected),
  );
  return ((await pages?.countSelected(place)) ?? 0) > listed.length;
}

export async function chooseInList(
  target: Target,
  progress: Progress,
  list: UiNode,
  choices: Choice[],
  { force }: PointerOptions,
): Promise<string[]> {
  const refuseUnknownSelection = (nodes: UiNode[]): void => {
    for (const node of nodes) refuseUnknown(node, 'selected');
  };
  const before = flatten(list.children);
  // Rows that tell nothing do not matter in a grid that turns out to mark its cells.
  const restsOnRows = choices.length === 0 && !before.some(isSelected);
  refuseUnknownSelection(before.filter(({ role }) => restsOnRows || role !== 'row'));
  const selectsCells = hasPartOfRowSelected(choicesIn(list.children));
  const { scope } = target;
  const self = sameWidget(target, list);
  const itemOf = (choice: Choice): Target => ({
    scope,
    query: [...self.query, choiceSelector(choice, (owner) => [owner])],
  });
  const chosen: UiNode[] = [];
  for (const item of choices.map(itemOf)) {
    // A plain click drops the rest of the selection in most lists, and Control turns one item on or off in all.
    const [known] = chosen.length > 0 ? await currentMatches(item, progress, true).catch(() => []) : [];
    const modifiers = chosen.length > 0 ? ['Control' as const] : [];
    chosen.push(
      known && isSelected(known)
        ? known
        : await pointAt(item, progress, { force, modifiers, avoidsControls: true }, {}),
    );
  }
  const findDifferences = async (): Promise<Differences> => {
    const [now] = await currentMatches(self, progress, true, ['items']);
    // The choice may have closed the list.
    if (!now) return { strays: [] };
    const found = await compare(chosen, now, selectsCells);
    return { ...found, hasUnseen: found.hasUnseen || (await pageHidesSelection(scope, now)) };
  };
  let differences = await findDifferences();
  // Each click must leave fewer, or the list does not let go of them.
  for (let left = Number.POSITIVE_INFINITY; differences.strays.length > 0 && differences.strays.length < left; ) {
    left = differences.strays.length;
    const stray = sameWidget(target, differences.strays[0] as UiNode);
    await pointAt(stray, progress, { force, modifiers: ['Control'], avoidsControls: true }, {});
    differences = await findDifferences();
  }
  const isExact = (): boolean => !differences.missing && !differences.hasUnseen && differences.strays.length === 0;
  const hasBecomeExact = async (): Promise<boolean> => {
    differences = await findDifferences();
    return isExact();
  };
  if (isExact() || (await takesEffect(scope.context, progress, hasBecomeExact))) return chosen.map(labelOf);
  const { missing, hasUnseen } = differences;
  if (missing) refuseUnknownSelection(before);
  if (missing) throw new Error(`${asLiteral(labelOf(missing))} was clicked, but is not selected.`);
  throw new Error(
    `${describeNode(list)} keeps ${hasUnseen ? 'an item selected that it does not show' : 'other items selected'}.`,
  );
}
