// Reads the states of a node for assertions and public reads, which may not rest on a guess.

import { HandsError } from '../base/errors.js';
import { describeNode } from './describe-node.js';
import type { Feature } from './driver.js';
import type { UiNode } from './node.js';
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
  if (node.unknown.finalBreak)
    throw new HandsError(
      'unknown_state',
      `The browser does not tell whether the value of the ${describeNode(node)} ends in one more line break. toHaveText ignores that.`,
    );
  return node.value;
}

/** A GTK 4 widget that wraps a text field keeps it, and its focus, to itself. */
export function hidesItsFocus(node: UiNode): boolean {
  return (
    node.role === 'textbox' &&
    node.editable !== false &&
    node.enabled !== false &&
    !node.focusable &&
    node.focused !== true
  );
}

/** Throws unless the node's source has the feature. `rest` completes the source's own message. */
export function requireFeature(node: UiNode, feature: Feature, rest = ''): void {
  const problem = node.driver.whyLacks(feature, describeNode(node));
  if (problem) throw new HandsError('unsupported', problem + rest);
}

function unknownState(node: UiNode, word: string): HandsError {
  return new HandsError(
    'unknown_state',
    `The toolkit does not tell whether the ${describeNode(node)} is ${word}. Check what an action on it does, or compare a screenshot.`,
  );
}

/** Throws if the toolkit does not report that state. An assertion then fails both ways. */
export function knownState(node: UiNode, state: 'enabled' | 'editable' | 'focused' | 'selected'): boolean {
  const fact = node[state];
  if (fact === 'unknown') throw unknownState(node, state);
  return fact ?? false;
}

/** For a check box that is not reported to be in its third state. */
export function refuseUnknownMixed(node: UiNode): void {
  if (node.unknown.isMixed) throw unknownState(node, 'indeterminate');
}

export function refuseUnknownExpansion(node: UiNode): void {
  if (node.unknown.isExpanded) throw unknownState(node, 'expanded');
}

export function explainUnknownFold(node: UiNode): string {
  const doubt = node.isInPage
    ? 'its page does not tell whether it is folded away'
    : 'only the probe tells whether it is hidden';
  return `The ${describeNode(node)} is not seen on the screen, and ${doubt}. If it is scrolled away, call scrollIntoViewIfNeeded first.`;
}

export function isVisible(node: UiNode | undefined): boolean {
  if (node?.visible && node.unknown.isDrawn) throw unknownState(node, 'visible');
  if (node?.visible && node.unknown.isFolded) throw new HandsError('unknown_state', explainUnknownFold(node));
  return node?.visible ?? false;
}

export function isEnabled(node: UiNode): boolean {
  requireFeature(node, 'states', ' whether it is enabled.');
  if (node.driver.exported?.problem)
    throw new HandsError(
      'unsupported',
      `It is not known whether the ${describeNode(node)} is enabled: ${node.driver.exported.problem}.`,
    );
  return knownState(node, 'enabled');
}

export function hasFocus(node: UiNode): boolean {
  requireFeature(node, 'states', ' whether it is focused.');
  if (hidesItsFocus(node))
    throw new HandsError('unsupported', `The toolkit does not say whether this has the focus: ${describeNode(node)}.`);
  return node.window.active && (knownState(node, 'focused') || !node.parent);
}

export function isEditable(node: UiNode): boolean {
  if (node.value === undefined)
    throw new HandsError('unsupported', `Not a field, a combo box or a range: ${describeNode(node)}.`);
  return node.editable !== false && isEnabled(node) && knownState(node, 'editable');
}

/** A column may show a check box beside a text, each as a cell inside the row's cell. */
export function innerCheckBox({ role, checked, children }: UiNode): UiNode | undefined {
  const boxes = children.filter((child) => child.role === 'cell' && child.visible && child.checked !== undefined);
  return role === 'cell' && checked === undefined && boxes.length === 1 ? boxes[0] : undefined;
}

export function refuseUncheckable(node: UiNode): boolean | 'mixed' {
  const advice =
    isMenuItem(node) && !node.driver.exported ? " If its app draws the tick itself, try { via: 'exported' }." : '';
  if (node.checked === undefined)
    throw new HandsError('unsupported', `Not a checkbox, radio button or toggle: ${describeNode(node)}.${advice}`);
  return node.checked;
}

export function checkedState(node: UiNode): boolean | 'mixed' {
  if (node.unknown.isCheckable && node.role === 'button')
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
