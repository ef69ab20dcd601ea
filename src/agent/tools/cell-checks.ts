// Confirms what keys have done to a cell. These steps write no line into the spec.

import { Progress } from '../../base/progress.js';
import { takesEffect } from '../../locators/effect.js';
import { holdsText } from '../../locators/field-text.js';
import { Locator } from '../../locators/locator.js';
import { sameWidget } from '../../locators/refiners.js';
import { currentMatches } from '../../locators/watch.js';
import { flatten, rootOf, type UiNode } from '../../tree/node.js';
import type { Step } from '../act.js';
import { AgentError } from '../errors.js';
import { quote } from '../state.js';

export function cellChecks(locator: Locator, cell: UiNode, value: string): { isEditing: Step; holdsValue: Step } {
  const own = Locator.targetOf(locator);
  const { context } = own.scope;
  // Only a spreadsheet's cell is found by its place. Any other is found by the text that is being replaced.
  const target = cell.place ? own : sameWidget(own, cell);
  const read = async (progress: Progress): Promise<UiNode | undefined> =>
    (await currentMatches(target, progress, true, ['text', 'items']))[0];
  const isEditing = async (): Promise<void> => {
    const progress = new Progress(context.timeout);
    await context.activity.acknowledge(cell.window.pid);
    const now = await read(progress);
    const hasMoved =
      now && !now.selected && flatten([rootOf(now)]).some((each) => each.parent === now.parent && each.selected);
    const isSearching =
      now?.window.surfaces.some(({ kind }) => kind !== 'toplevel') &&
      now.window.surfaces.length > cell.window.surfaces.length;
    if (!hasMoved && !isSearching) return;
    await context.input.press({ progress, window: cell.window.id }, 'Escape');
    throw new AgentError(
      'failed',
      'Typing does not edit this cell, but searches its table. Double-click it, and use type_text.',
    );
  };
  const holdsValue = async (): Promise<void> => {
    const progress = new Progress(context.timeout);
    let now: UiNode | undefined;
    // A cell may show a value in a format of its own, and a formula may give what it had.
    const hasChanged = async (): Promise<boolean> => {
      now = await read(progress);
      return !now || holdsText(value, now.text) || value.startsWith('=') || (value !== '' && now.text !== cell.text);
    };
    if (!(await takesEffect(context, progress, hasChanged)))
      throw new AgentError('failed', `The cell did not take the value, and shows ${quote(now?.text ?? '')}.`);
  };
  return { isEditing: { code: '', run: isEditing }, holdsValue: { code: '', run: holdsValue } };
}
