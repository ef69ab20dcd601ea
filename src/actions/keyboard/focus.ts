// Keyboard actions on an element: give it the focus, make sure that it has it, and send the keys.

import { HandsError, hasCode } from '../../base/errors.js';
import type { Progress } from '../../base/progress.js';
import { popupObstacle } from '../../engine/actionability.js';
import { takesEffect } from '../../engine/effect.js';
import { waitToGiveInput } from '../../engine/input-lock.js';
import { modalObstacle } from '../../engine/modality.js';
import type { InputPort, Ports } from '../../engine/ports.js';
import { sameWidget, type Target } from '../../engine/target.js';
import { describeNode } from '../../model/describe-node.js';
import { isField, type UiNode } from '../../model/node.js';
import { hidesItsFocus, refuseWindowless, requireFeature } from '../../model/states.js';
import { flatten, rootOf } from '../../model/traversal.js';
import type { SeatWindow } from '../../model/window.js';
import { deliveryFor, type HostedAction } from '../host-delivery.js';
import type { DeliveryOptions } from '../options.js';
import { endKeyOf, placeCaret, reportsSelection } from './editing.js';
import { focusByInput, offerFocus } from './focus-by-input.js';
import type { Focused } from './focused.js';
import { guardKeys } from './guarded-keys.js';

/** In milliseconds: how long the focus is waited for before it is offered again. */
const OFFER_TIME = 200;

export interface Activated {
  node: UiNode;
  windows: readonly UiNode[];
}

export interface FocusRequirements extends DeliveryOptions {
  /** The element must be editable. */
  edits?: boolean;
  /** Where its caret was does not matter. */
  dropsCaret?: boolean;
  /** No key is meant to follow the focus to another element. */
  keepsFocus?: boolean;
  force?: boolean;
  /** Throws if the element can never take the action. */
  validate?(node: UiNode): void;
}

/** On a live desktop, the person takes it back with each key that they press in the same app. True if they had. */
async function takeKeyboard(
  { seat, activity }: Pick<Ports, 'seat' | 'activity'>,
  { id, pid }: SeatWindow,
): Promise<boolean> {
  if (seat.window(id)?.active !== false && !seat.isLive) return false;
  const regained = await seat.activate(id);
  await activity.acknowledge(pid);
  return regained;
}

async function takesFocus(ports: Ports, { node, driver, to }: Focused): Promise<boolean> {
  for (;;) {
    let wasDisturbed = false;
    const hasFocus = async (): Promise<boolean> => {
      if (ports.seat.isLive && (await takeKeyboard(ports, node.window))) wasDisturbed = true;
      return driver.isFocused();
    };
    if (await takesEffect(ports, to.progress, hasFocus)) return true;
    if (!wasDisturbed) return false;
    to.progress.log('the person keeps taking the keyboard back');
    to.progress.throwIfOver();
  }
}

/** An app may move the focus on before it has been seen here, so it is offered again for as long as there is time. */
async function offerUntilTaken(ports: Ports, { driver, to }: Focused, offer: () => Promise<boolean>): Promise<boolean> {
  let offeredAt = ports.clock.now();
  return takesEffect(ports, to.progress, async () => {
    if (await driver.isFocused()) return true;
    if (ports.clock.now() - offeredAt < OFFER_TIME || to.progress.remaining <= 0) return false;
    // A click that runs out of time should not hide why it was made.
    await offer().catch((error) => hasCode(error, 'timeout') || Promise.reject(error));
    offeredAt = ports.clock.now();
    return driver.isFocused();
  });
}

async function moveFocus(
  target: Target,
  focused: Focused,
  windows: readonly UiNode[],
  requirements: FocusRequirements,
): Promise<void> {
  const { ports } = target.scope;
  const { node, driver, to } = focused;
  // Taking the focus selects a field's text, which the next key would then replace.
  const before = isField(node) ? await driver.readField() : undefined;
  const offer = (): Promise<boolean> => offerFocus(target, focused, before !== undefined);
  const isOffered = await offer();
  if (!isOffered) await focusByInput(target, focused, windows);
  // Only with the probe is a focus sure to be seen at all.
  const offersAgain = isOffered && driver.probe && !ports.seat.isLive;
  if (
    !hidesItsFocus(node) &&
    !(await (offersAgain ? offerUntilTaken(ports, focused, offer) : takesFocus(ports, focused)))
  ) {
    throw new HandsError('no_effect', `The ${describeNode(node)} did not take the keyboard focus.`);
  }
  if (!before || requirements.dropsCaret) return;
  // A host tells of no caret, so typing goes on at the end.
  if (!reportsSelection(node)) await ports.input.press(to, endKeyOf(node));
  else await placeCaret(ports, focused, before);
}

/** The field that was last given a focus which its toolkit does not report, and the count of `focusMoves` then. */
const hiddenFocuses = new WeakMap<InputPort, { key: string | undefined; focusMoves: number } | undefined>();

/** Another click would drop its selection. */
function keepsHiddenFocus(input: InputPort, node: UiNode): boolean {
  const hiddenFocus = hiddenFocuses.get(input);
  const isElsewhere = flatten([rootOf(node)]).some((each) => each.focused === true && each !== node);
  return hiddenFocus?.key === node.driver.key && hiddenFocus?.focusMoves === input.focusMoves && !isElsewhere;
}

/** Waits until the element can take keys, and gives its window the keyboard. */
export async function prepareForKeys(
  target: Target,
  progress: Progress,
  requirements: FocusRequirements,
): Promise<Activated> {
  const { ports } = target.scope;
  let windows: readonly UiNode[] = [];
  const node = await waitToGiveInput(target, progress, {
    obstacle(each, view) {
      const { top } = view;
      windows = top.children;
      requireFeature(each, 'focus');
      requirements.validate?.(each);
      if (!each.visible) return 'element is not visible';
      if (requirements.force) return undefined;
      if (each.enabled === false) return 'element is not enabled';
      if (requirements.edits && each.editable === false) return 'element is not editable';
      // A field keeps getting keys under its own list of completions, and a window under its own menu.
      const keepsKeys = each.focused === true || !each.parent;
      return (
        modalObstacle(ports, each, view) ??
        (keepsKeys === true ? undefined : popupObstacle(each, top, { isForKeys: true }))
      );
    },
  });
  const { window } = node;
  if (deliveryFor(node, requirements) !== 'semantic') await takeKeyboard(ports, window);
  await target.scope.ports.instrumentation.beforeInput(progress, node);
  return { node, windows };
}

export function byHost(
  { scope: { ports } }: Target,
  progress: Progress,
  { node }: Activated,
  options: DeliveryOptions,
): HostedAction | undefined {
  const delivery = deliveryFor(node, options);
  return delivery && { ports, progress, node, delivery };
}

export async function aimWithin(
  target: Target,
  progress: Progress,
  requirements: FocusRequirements,
  found: Activated,
): Promise<Omit<Focused, 'driver'>> {
  const { node } = found;
  refuseWindowless(node);
  return node.parent
    ? focusWithin(target, progress, requirements, found)
    : { node, to: { progress, window: node.window.id } };
}

/** As `focus`, but also for a window that has no tree, whose keys go wherever its own focus is. */
export async function aimKeys(
  target: Target,
  progress: Progress,
  requirements: FocusRequirements = {},
): Promise<Omit<Focused, 'driver'>> {
  return aimWithin(target, progress, requirements, await prepareForKeys(target, progress, requirements));
}

export async function focus(
  target: Target,
  progress: Progress,
  requirements: FocusRequirements = {},
): Promise<Focused> {
  return focusWithin(target, progress, requirements, await prepareForKeys(target, progress, requirements));
}

export async function focusWithin(
  target: Target,
  progress: Progress,
  requirements: FocusRequirements,
  { node, windows }: Activated,
): Promise<Focused> {
  refuseWindowless(node);
  const { input } = target.scope.ports;
  const { driver, window } = node;
  if (!driver.isWidget)
    throw new HandsError(
      'unsupported',
      `The window "${window.title}" has no accessibility tree. Use press or pressSequentially.`,
    );
  const focused = { node, driver, to: { progress, window: window.id } };
  if (node.parent && !keepsHiddenFocus(input, node) && !(await driver.isFocused())) {
    if (!hidesItsFocus(node) && !flatten([node]).some((each) => each.focusable)) {
      throw new HandsError(
        'unsupported',
        `The ${describeNode(node)} cannot take the keyboard focus.${node.role === 'combobox' ? ' Use selectOption.' : ''}`,
      );
    }
    await moveFocus(target, focused, windows, requirements);
    hiddenFocuses.set(input, hidesItsFocus(node) ? { key: driver.key, focusMoves: input.focusMoves } : undefined);
  }
  // On a live desktop, the next key may be the user's own.
  if (!node.parent || !driver.probe || requirements.force || target.scope.ports.seat.isLive) return focused;
  const refocus = async (): Promise<void> => void (await focus(sameWidget(target, node), progress, requirements));
  return { ...focused, to: { ...focused.to, guardKeys: guardKeys(focused, refocus, requirements.keepsFocus) } };
}
