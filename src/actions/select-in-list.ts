// selectOption in a list, a table or a tree: ends with exactly the chosen items selected.

import { HandsError } from '../base/errors.js';
import type { Progress } from '../base/progress.js';
import { takesEffect } from '../engine/effect.js';
import { sameWidget, type Target } from '../engine/target.js';
import { currentMatches } from '../engine/wait.js';
import { describeNode } from '../model/describe-node.js';
import type { UiNode } from '../model/node.js';
import { knownState } from '../model/states.js';
import { asLiteral } from '../model/text.js';
import { flatten } from '../model/traversal.js';
import { compile } from '../selectors/evaluate.js';
import type { Choice } from '../selectors/options.js';
import { step } from '../selectors/query.js';
import { choicesIn, labelOf } from '../selectors/steps/choices.js';
import {
  compareSelection,
  type Differences,
  hasPartOfRowSelected,
  isSelected,
  pageHidesSelection,
} from './list-selection.js';
import type { PointerOptions } from './options.js';
import { pointAt } from './pointer/point-at.js';

export async function chooseInList(
  target: Target,
  progress: Progress,
  list: UiNode,
  choices: Choice[],
  { force }: PointerOptions,
): Promise<string[]> {
  const refuseUnknownSelection = (nodes: UiNode[]): void => {
    for (const node of nodes) knownState(node, 'selected');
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
    query: [...self.query, step('option', choice)],
  });
  const items = choices.map(itemOf);
  // A choice that is not valid fails before anything is clicked.
  for (const { query } of items) compile(query);
  const chosen: UiNode[] = [];
  for (const item of items) {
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
    const found = await compareSelection(chosen, now, selectsCells);
    return { ...found, hasUnseen: found.hasUnseen || (await pageHidesSelection(scope.pages, now)) };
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
  if (isExact() || (await takesEffect(scope.ports, progress, hasBecomeExact))) return chosen.map(labelOf);
  const { missing, hasUnseen } = differences;
  if (missing) refuseUnknownSelection(before);
  if (missing) throw new HandsError('no_effect', `${asLiteral(labelOf(missing))} was clicked, but is not selected.`);
  throw new HandsError(
    'no_effect',
    `${describeNode(list)} keeps ${hasUnseen ? 'an item selected that it does not show' : 'other items selected'}.`,
  );
}
