// selectOption in a list, a table or a tree: ends with exactly the chosen items selected.

import type { Progress } from '../base/progress.js';
import { asLiteral } from '../base/text.js';
import type { UiNode } from '../tree/node.js';
import { type Choice, choiceSelector, choicesIn } from './choices.js';
import { takesEffect } from './effect.js';
import { type PointerOptions, pointAt } from './pointer.js';
import { sameWidget } from './refiners.js';
import { describeNode } from './suggest.js';
import { currentMatches, type Target } from './watch.js';

interface Differences {
  missing?: UiNode;
  strays: UiNode[];
  /** A row is selected but filtered out, so that no click can deselect it. */
  hasHidden?: boolean;
}

/** Among items with one label it is the same widget, unless the list has made them anew. */
function findAgain({ name, widget }: UiNode, items: UiNode[]): UiNode | undefined {
  const namesakes = items.filter((each) => each.name === name);
  return namesakes.find((each) => each.widget?.key === widget?.key) ?? namesakes.find(({ selected }) => selected);
}

/** Gives the same value for the items of one row. The other cells of a chosen row are selected with it. */
async function rowsOf(items: UiNode[]): Promise<unknown[]> {
  const areAllPlaced = items.every(({ box }) => box);
  const rowOf = async (item: UiNode): Promise<unknown> => {
    if (item.role !== 'cell') return item;
    if (item.parent?.role === 'row') return item.parent;
    return areAllPlaced ? item.box?.y : (await item.widget?.readPlace())?.[0];
  };
  return Promise.all(items.map(rowOf));
}

/** Where whole rows are selected they are counted: a tree leaves out its hidden ones, and a hidden column goes with its row. */
async function hidesSelected({ children, widget }: UiNode, shownRows: unknown[]): Promise<boolean> {
  const rows = await widget?.countSelectedRows?.();
  return rows ? rows > new Set(shownRows).size : children.some(({ visible, selected }) => selected && !visible);
}

async function compare(chosen: UiNode[], list: UiNode): Promise<Differences> {
  const items = choicesIn(list.children);
  const twins = chosen.map((each) => findAgain(each, items));
  const selected = items.filter((each) => each.selected);
  const rows = await rowsOf(selected);
  const chosenRows = rows.filter((_, index) => twins.includes(selected[index]));
  return {
    missing: chosen.find((_, index) => !twins[index]?.selected),
    strays: selected.filter((_, index) => !chosenRows.includes(rows[index])),
    hasHidden: await hidesSelected(list, rows),
  };
}

export async function chooseInList(
  target: Target,
  progress: Progress,
  list: UiNode,
  choices: Choice[],
  { force }: PointerOptions,
): Promise<string[]> {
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
      known?.selected ? known : await pointAt(item, progress, { force, modifiers, avoidsControls: true }, {}),
    );
  }
  const findDifferences = async (): Promise<Differences> => {
    const [now] = await currentMatches(self, progress, true, ['items']);
    // The choice may have closed the list.
    return now ? compare(chosen, now) : { strays: [] };
  };
  let differences = await findDifferences();
  // Each click must leave fewer, or the list does not let go of them.
  for (let left = Number.POSITIVE_INFINITY; differences.strays.length > 0 && differences.strays.length < left; ) {
    left = differences.strays.length;
    const stray = sameWidget(target, differences.strays[0] as UiNode);
    await pointAt(stray, progress, { force, modifiers: ['Control'], avoidsControls: true }, {});
    differences = await findDifferences();
  }
  const isExact = (): boolean => !differences.missing && !differences.hasHidden && differences.strays.length === 0;
  const hasBecomeExact = async (): Promise<boolean> => {
    differences = await findDifferences();
    return isExact();
  };
  if (isExact() || (await takesEffect(scope.context, progress, hasBecomeExact))) return chosen.map(({ name }) => name);
  const { missing, hasHidden } = differences;
  if (missing) throw new Error(`${asLiteral(missing.name)} was clicked, but is not selected.`);
  throw new Error(`${describeNode(list)} keeps ${hasHidden ? 'a hidden item' : 'other items'} selected.`);
}
