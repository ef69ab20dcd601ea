// Confirms what keys have done to a cell. These steps write no line into the spec.

import { Progress } from '../../base/progress.js';
import { takesEffect } from '../../engine/effect.js';
import { sameWidget, type Target } from '../../engine/target.js';
import { currentMatches } from '../../engine/wait.js';
import { cellHolds } from '../../model/cell-text.js';
import { holdsText } from '../../model/field-text.js';
import type { UiNode } from '../../model/node.js';
import { flatten, rootOf } from '../../model/traversal.js';
import { AgentError } from '../errors.js';
import { quote } from '../state.js';
import type { AgentStep } from '../steps.js';

function countShowing(root: UiNode, value: string): number {
  return flatten([root]).filter(({ role, text }) => role === 'cell' && holdsText(value, text)).length;
}

export function cellChecks(own: Target, cell: UiNode, value: string): { isEditing: AgentStep; holdsValue: AgentStep } {
  const { ports } = own.scope;
  // Only a spreadsheet's cell is found by its place. Any other is found by the text that is being replaced.
  const target = cell.place ? own : sameWidget(own, cell);
  const read = async (progress: Progress, subject = target): Promise<UiNode | undefined> =>
    (await currentMatches(subject, progress, true, ['text', 'items']))[0];
  const isEditing = async (): Promise<void> => {
    const progress = new Progress(ports.defaultTimeout(), ports.clock);
    await ports.activity.acknowledge(cell.window.pid);
    const now = await read(progress);
    const hasMoved =
      now &&
      now.selected !== true &&
      flatten([rootOf(now)]).some((each) => each.parent === now.parent && each.selected === true);
    const isSearching =
      now?.window.surfaces.some(({ kind }) => kind !== 'toplevel') &&
      now.window.surfaces.length > cell.window.surfaces.length;
    if (!hasMoved && !isSearching) return;
    await ports.input.press({ progress, window: cell.window.id }, 'Escape');
    throw new AgentError(
      'failed',
      'Typing does not edit this cell, but searches its table. Double-click it, and use type_text.',
    );
  };
  const holdsValue = async (): Promise<void> => {
    const progress = new Progress(ports.defaultTimeout(), ports.clock);
    let now: UiNode | undefined;
    const hasValue = async (): Promise<boolean> => {
      now = await read(progress);
      if (now && (await cellHolds(now, value))) return true;
      if (now?.text === cell.text) return false;
      // A spreadsheet shows a value in the format of its cell. Another table may have sorted its rows.
      if (cell.place) return now !== undefined && value !== '';
      const root = await read(progress, sameWidget(own, rootOf(cell)));
      return root !== undefined && countShowing(root, value) > countShowing(rootOf(cell), value);
    };
    if (!(await takesEffect(ports, progress, hasValue)))
      throw new AgentError('failed', `The cell did not take the value, and shows ${quote(now?.text ?? '')}.`);
  };
  return { isEditing: { run: isEditing }, holdsValue: { run: holdsValue } };
}
