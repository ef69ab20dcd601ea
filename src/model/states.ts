// Reads the states of a node for assertions and public reads, which may not rest on a guess.

import { HandsError } from '../base/errors.js';
import { describeNode } from './describe-node.js';
import { isUnknown, type StateName, type UiNode } from './node.js';
import { isMenuItem } from './roles.js';
import { isPlaceholderWindow } from './window.js';

export function refuseOpaque(node: UiNode): void {
  if (node.isOpaque)
    throw new HandsError('unsupported', `The toolkit does not expose what this shows: ${describeNode(node)}.`);
}

/** Comparing bullets, or nothing, with a text would pass or fail for the wrong reason. */
export function refuseUnreadable(node: UiNode): void {
  refuseOpaque(node);
  if (node.password)
    throw new HandsError('unsupported', `The content of a password field is not read: ${describeNode(node)}.`);
}

export function fieldValue(node: UiNode): string {
  refuseUnreadable(node);
  if (node.value === undefined)
    throw new HandsError('unsupported', `Not a field, a combo box or a range: ${describeNode(node)}.`);
  if (node.value === '' && /^(progressbar|slider|meter)$/.test(node.role))
    throw new HandsError(
      'unknown_state',
      `The toolkit does not tell the value of the ${describeNode(node)}, or it is indeterminate.`,
    );
  if (node.mayLackFinalBreak)
    throw new HandsError(
      'unknown_state',
      `The browser does not tell whether the value of the ${describeNode(node)} ends in one more line break. toHaveText ignores that.`,
    );
  return node.value;
}

/** A GTK 4 widget that wraps a text field keeps it, and its focus, to itself. */
export function hidesItsFocus(node: UiNode): boolean {
  return node.role === 'textbox' && node.editable && node.enabled && !node.focusable && !node.focused;
}

/** `state` completes "whether it is". */
function refusePixelMatch(node: UiNode, state: string): void {
  if (node.pixelMatch)
    throw new HandsError(
      'unsupported',
      `The ${describeNode(node)} was found by its pixels, which do not tell whether it is ${state}.`,
    );
}

export function refuseUnknown(node: UiNode, state: StateName): void {
  if (isUnknown(node, state))
    throw new HandsError(
      'unknown_state',
      `The toolkit does not tell whether the ${describeNode(node)} is ${state === 'mixed' ? 'indeterminate' : state}. Check what an action on it does, or compare a screenshot.`,
    );
}

export function isVisible(node: UiNode | undefined): boolean {
  if (node?.visible) refuseUnknown(node, 'visible');
  return node?.visible ?? false;
}

export function isEnabled(node: UiNode): boolean {
  refusePixelMatch(node, 'enabled');
  if (node.exported?.problem)
    throw new HandsError(
      'unsupported',
      `It is not known whether the ${describeNode(node)} is enabled: ${node.exported.problem}.`,
    );
  // It is surely disabled if what holds it is.
  if (node.enabled) refuseUnknown(node, 'enabled');
  return node.enabled;
}

export function hasFocus(node: UiNode): boolean {
  refusePixelMatch(node, 'focused');
  if (hidesItsFocus(node))
    throw new HandsError('unsupported', `The toolkit does not say whether this has the focus: ${describeNode(node)}.`);
  if (node.window.active) refuseUnknown(node, 'focused');
  return node.window.active && (node.focused || !node.parent);
}

export function isEditable(node: UiNode): boolean {
  if (node.value === undefined)
    throw new HandsError('unsupported', `Not a field, a combo box or a range: ${describeNode(node)}.`);
  if (!node.editable || !isEnabled(node)) return false;
  refuseUnknown(node, 'editable');
  return true;
}

/** A column may show a check box beside a text, each as a cell inside the row's cell. */
export function innerCheckBox({ role, checked, children }: UiNode): UiNode | undefined {
  const boxes = children.filter((child) => child.role === 'cell' && child.visible && child.checked !== undefined);
  return role === 'cell' && checked === undefined && boxes.length === 1 ? boxes[0] : undefined;
}

export function refuseUncheckable(node: UiNode): boolean | 'mixed' {
  const advice =
    isMenuItem(node) && !node.exported ? " If its app draws the tick itself, try { via: 'exported' }." : '';
  if (node.checked === undefined)
    throw new HandsError('unsupported', `Not a checkbox, radio button or toggle: ${describeNode(node)}.${advice}`);
  return node.checked;
}

export function checkedState(node: UiNode): boolean | 'mixed' {
  if (node.mayNotBeCheckable && node.role === 'button')
    throw new HandsError(
      'unknown_state',
      `The toolkit does not tell a toggle that is up from a push button, and the ${describeNode(node)} has not been seen down. To say only that it is not down, use getByRole('button', { pressed: false }).`,
    );
  return refuseUncheckable(innerCheckBox(node) ?? node);
}

export function refuseWindowless({ window }: Pick<UiNode, 'window'>): void {
  if (isPlaceholderWindow(window))
    throw new HandsError(
      'unsupported',
      `The host of "${window.title}" has no window on this desktop, so it has no pixels and takes no real input.`,
    );
}

/** The protocol knows no caret, so what is said of one would be made up. */
export function refuseHostedSelection(node: UiNode): void {
  if (node.hosted)
    throw new HandsError('unsupported', `An embedded host does not tell what is selected in ${describeNode(node)}.`);
}

export function refuseExported(node: UiNode): void {
  if (node.exported)
    throw new HandsError(
      'unsupported',
      `The ${describeNode(node)} is exported, and lies nowhere on the screen. It can be clicked, checked and read.`,
    );
}
