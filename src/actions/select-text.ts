// Selecting text, and reading what is selected.

import { HandsError } from '../base/errors.js';
import type { Progress } from '../base/progress.js';
import { PROBE_TIME, takesEffect } from '../engine/effect.js';
import type { Target } from '../engine/target.js';
import { waitForElement } from '../engine/wait.js';
import { describeNode } from '../model/describe-node.js';
import { isDocumentText, isField, type UiNode } from '../model/node.js';
import { refuseUnreadable, requireFeature } from '../model/states.js';
import { asLiteral, countLetters } from '../model/text.js';
import { ancestry } from '../model/traversal.js';
import { endKeyOf, placeCaret, selectAll } from './keyboard/editing.js';
import { focus } from './keyboard/focus.js';
import type { TextSelection } from './options.js';
import { pointAt } from './pointer/point-at.js';

const CLICKED_ROLES = /^(button|checkbox|radio|switch|link|tab|menuitem.*)$/;

/** A page counts each element inside a field as one character, and tells no places within it. */
function refuseNested(node: UiNode, text: string): void {
  if (node.isInPage && text.includes('\ufffc'))
    throw new HandsError(
      'unsupported',
      `The ${describeNode(node)} has its text in elements of its own, where places in it are not known. Use the one that has the text, or app.page().`,
    );
}

export async function readSelection(node: UiNode): Promise<TextSelection> {
  refuseUnreadable(node);
  requireFeature(node, 'selection');
  const field = await node.driver.readField();
  if (!field)
    throw new HandsError('unsupported', `The toolkit exposes no caret or selection for ${describeNode(node)}.`);
  const { caret, start, end, text } = field;
  refuseNested(node, text.slice(0, Math.max(caret, end) + 1));
  return { caret, start, end, text: text.slice(start, end) };
}

/** A field's text is selected by keys, and other text by a triple click. */
export async function selectText(target: Target, progress: Progress, force?: boolean): Promise<void> {
  const { ports } = target.scope;
  const found = await waitForElement(target, progress);
  requireFeature(found, 'selection');
  if (isField(found)) return selectAll(ports, await focus(target, progress, { force, dropsCaret: true }));
  const control = ancestry(found).find(
    (each) =>
      each.surface === found.surface && CLICKED_ROLES.test(each.role) && (each === found || !each.reactsOnlyOnTitle),
  );
  if (control)
    throw new HandsError(
      'unsupported',
      `Cannot select the text of ${describeNode(found)}: a triple click would operate the ${control.role}.`,
    );
  const node = await pointAt(target, progress, { force }, { clickCount: 3 });
  const isSelected = async (): Promise<boolean> => {
    await ports.tree.catchUp(node.window.pid);
    const field = await node.driver.readField();
    return (
      field !== undefined &&
      field.end > field.start &&
      field.text.slice(field.start, field.end).trim() === field.text.trim()
    );
  };
  if (!(await takesEffect(ports, progress, isSelected))) {
    throw new HandsError(
      'no_effect',
      `A triple click did not select all of ${describeNode(node)}. Its text may not be selectable, or have several paragraphs.`,
    );
  }
}

export async function selectPart(target: Target, progress: Progress, part: string, force?: boolean): Promise<void> {
  const { ports } = target.scope;
  const focused = await focus(target, progress, { force, dropsCaret: true, validate: refuseUnreadable });
  const { node, driver, to } = focused;
  requireFeature(node, 'selection');
  const field = isField(node) || isDocumentText(node) ? await driver.readField() : undefined;
  if (field && !field.text.includes(part)) refuseNested(node, field.text);
  const start = part ? (field?.text.indexOf(part) ?? -1) : -1;
  if (!field || start < 0)
    throw new HandsError('not_found', `The ${describeNode(node)} is not a field that has the text ${asLiteral(part)}.`);
  const isSelected = async (): Promise<boolean> => {
    const now = await driver.readField();
    return now?.start === start && now.end === start + part.length;
  };
  const select = async (limit?: number): Promise<boolean> => {
    // Ends a selection, which setting the caret may not.
    await ports.input.press(to, endKeyOf(node));
    await placeCaret(ports, focused, { ...field, caret: start });
    const letters = countLetters(part);
    await ports.input.withModifiers(to, ['Shift'], () => ports.input.pressRepeatedly(to, 'ArrowRight', letters));
    return takesEffect(ports, progress, isSelected, limit);
  };
  // An app may swallow keys while it loads, and these change nothing if they are sent again.
  if (!(await select(PROBE_TIME)) && (progress.remaining <= 0 || !(await select())))
    throw new HandsError('no_effect', `The arrow keys did not select ${asLiteral(part)}.`);
}
