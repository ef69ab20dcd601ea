// Reads which items of a list, a table or a tree are selected, also where the tree does not show them all.

import type { UiNode } from '../model/node.js';
import type { PageQuestions } from '../model/page-questions.js';
import { flatten } from '../model/traversal.js';
import { placeInPage } from '../selectors/pages/page-elements.js';
import { choicesIn, labelOf } from '../selectors/steps/choices.js';

export interface Differences {
  missing?: UiNode;
  strays: UiNode[];
  /** An item is selected that is filtered out, or that the list has not made, so that no click can deselect it. */
  hasUnseen?: boolean;
}

/** A grid in a page may mark only its rows. */
export function isSelected({ selected, parent }: UiNode): boolean {
  return Boolean(selected === true || (parent?.role === 'row' && parent.selected === true));
}

/** Among items with one label it is the same widget, unless the list has made them anew. */
function findAgain(item: UiNode, items: UiNode[]): UiNode | undefined {
  const namesakes = items.filter((each) => labelOf(each) === labelOf(item));
  return namesakes.find((each) => each.driver.key === item.driver.key) ?? namesakes.find(isSelected);
}

export function hasPartOfRowSelected(items: UiNode[]): boolean {
  const cells = items.filter(({ role, box, selectable }) => role === 'cell' && box && selectable);
  const rows = new Set(cells.filter(isSelected).map(({ box }) => box?.y));
  return cells.some((cell) => !isSelected(cell) && rows.has(cell.box?.y));
}

/** The items by what a click selects: a whole row if the list has selected any, and otherwise a single item. */
async function unitsOf(items: UiNode[], hasWholeRows: boolean): Promise<unknown[]> {
  const areAllPlaced = items.every(({ box }) => box);
  const unitOf = async (item: UiNode): Promise<unknown> => {
    if (item.parent?.role === 'row' && item.parent.selected === true) return item.parent;
    if (item.role !== 'cell') return item;
    // The cells under a span have one box.
    if (!hasWholeRows) return item.box ? JSON.stringify(item.box) : item;
    return areAllPlaced ? item.box?.y : (await item.driver.readPlace())?.[0];
  };
  return Promise.all(items.map(unitOf));
}

export async function compareSelection(chosen: UiNode[], list: UiNode, selectsCells: boolean): Promise<Differences> {
  const items = choicesIn(list.children);
  const twins = chosen.map((each) => findAgain(each, items));
  const selected = items.filter(isSelected);
  const { rows = 0, children = 0 } = (await list.driver.countSelected()) ?? {};
  const hasWholeRows = !selectsCells && (rows > 0 || (children === 0 && !hasPartOfRowSelected(items)));
  const units = await unitsOf(selected, hasWholeRows);
  const chosenUnits = units.filter((_, index) => twins.includes(selected[index]));
  const unlisted = Math.max(0, (rows || children) - new Set(units).size);
  // A virtualised list drops a chosen one as it scrolls to the next, and then only counts it.
  const dropped = list.unread?.deferred ? chosen.filter((_, index) => !twins[index]).slice(0, unlisted) : [];
  return {
    missing: chosen.find((each, index) => !dropped.includes(each) && !(twins[index] && isSelected(twins[index]))),
    strays: selected.filter((_, index) => !chosenUnits.includes(units[index])),
    // A hidden column is selected with its rows.
    hasUnseen:
      unlisted > dropped.length ||
      (rows === 0 && list.children.some((each) => each.selected === true && !each.visible)),
  };
}

export async function pageHidesSelection(pages: PageQuestions | undefined, list: UiNode): Promise<boolean> {
  const place = placeInPage(list);
  if (!place) return false;
  const listed = flatten(list.children).filter(
    ({ selected, parent }) => selected === true && !(parent?.role === 'row' && parent.selected === true),
  );
  return ((await pages?.countSelected(place)) ?? 0) > listed.length;
}
