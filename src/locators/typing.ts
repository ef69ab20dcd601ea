// Keyboard actions on an element: give it the focus, make sure that it has it, and send the keys.

import type { Progress } from '../base/progress.js';
import { countLetters } from '../base/text.js';
import type { Delivery } from '../seat/input.js';
import { parseChord, typable } from '../seat/keys.js';
import type { EditingKeys } from '../tree/field-keys.js';
import { flatten, rootOf, type UiNode } from '../tree/node.js';
import type { Field, Widget } from '../tree/widget.js';
import { popupObstacle } from './actionability.js';
import type { Context } from './context.js';
import { takesEffect } from './effect.js';
import { focusByInput, offerFocus } from './focus-by-input.js';
import { typeFreely } from './free-typing.js';
import {
  type DeliveryOptions,
  deliveryFor,
  type HostedAction,
  pressHosted,
  refuseWindowless,
  typeHosted,
} from './hosted.js';
import { waitToGiveInput } from './input-lock.js';
import { modalObstacle } from './modality.js';
import { announceInput } from './observer.js';
import type { KeyOptions, SecretOptions } from './options.js';
import { hidesItsFocus } from './reads.js';
import { describeNode } from './suggest.js';
import { currentMatches, type Target } from './watch.js';

export interface Focused {
  node: UiNode;
  widget: Widget;
  to: Delivery;
}

export interface Activated {
  node: UiNode;
  windows: UiNode[];
}

export interface FocusRequirements extends DeliveryOptions {
  /** The element must be editable. */
  edits?: boolean;
  /** Where its caret was does not matter. */
  dropsCaret?: boolean;
  force?: boolean;
  /** Throws if the element can never take the action. */
  validate?(node: UiNode): void;
}

export function isField(node: UiNode): boolean {
  return node.role === 'textbox' || node.role === 'spinbutton' || (node.role === 'combobox' && node.editable);
}

/** On a live desktop, the person takes it back with each key that they press in the same app. True if they had. */
async function takeKeyboard({ seat: { client }, activity }: Context, { id, pid }: UiNode['window']): Promise<boolean> {
  if (client.window(id)?.active !== false && !client.can('claim')) return false;
  const { regained = false } = await client.request('activate', { window: id });
  await activity.acknowledge(pid);
  return regained;
}

async function takesFocus(context: Context, { node, widget, to }: Focused): Promise<boolean> {
  for (;;) {
    let wasDisturbed = false;
    const hasFocus = async (): Promise<boolean> => {
      if (context.seat.client.can('claim') && (await takeKeyboard(context, node.window))) wasDisturbed = true;
      return widget.isFocused();
    };
    if (await takesEffect(context, to.progress, hasFocus)) return true;
    if (!wasDisturbed) return false;
    to.progress.log('the person keeps taking the keyboard back');
    to.progress.throwIfOver();
  }
}

/** Moves the caret to the end of a field. In GTK, Control+End sets a spin button to its maximum. */
export function endKeyOf({ role, hosted, multiline }: UiNode): string {
  return role === 'spinbutton' || (hosted && !multiline) ? 'End' : 'Control+End';
}

export async function placeCaret(
  { input }: Context,
  { node, widget, to }: Focused,
  { text, caret }: Field,
): Promise<void> {
  await widget.setCaret(caret);
  if ((await widget.readField())?.caret === caret) return;
  await input.press(to, endKeyOf(node));
  await input.pressRepeatedly(to, 'ArrowLeft', countLetters(text.slice(caret)));
}

async function moveFocus(
  target: Target,
  focused: Focused,
  windows: UiNode[],
  requirements: FocusRequirements,
): Promise<void> {
  const { context } = target.scope;
  const { node, widget, to } = focused;
  // Taking the focus selects a field's text, which the next key would then replace.
  const before = isField(node) ? await widget.readField() : undefined;
  if (!(await offerFocus(target, focused, before !== undefined))) await focusByInput(target, focused, windows);
  if (!hidesItsFocus(node) && !(await takesFocus(context, focused))) {
    throw new Error(`The ${describeNode(node)} did not take the keyboard focus.`);
  }
  if (!before || requirements.dropsCaret) return;
  // A host tells of no caret, so typing goes on at the end.
  if (node.hosted) await context.input.press(to, endKeyOf(node));
  else await placeCaret(context, focused, before);
}

/** Another click would drop its selection. */
function keepsHiddenFocus({ hiddenFocus, input }: Context, node: UiNode): boolean {
  const isElsewhere = flatten([rootOf(node)]).some((each) => each.focused && each !== node);
  return hiddenFocus?.key === node.widget?.key && hiddenFocus?.focusMoves === input.focusMoves && !isElsewhere;
}

/** Waits until the element can take keys, and gives its window the keyboard. */
export async function prepareForKeys(
  target: Target,
  progress: Progress,
  requirements: FocusRequirements,
): Promise<Activated> {
  const { context } = target.scope;
  let windows: UiNode[] = [];
  const node = await waitToGiveInput(target, progress, {
    obstacle(each, view) {
      const { top } = view;
      windows = top.children;
      if (each.pixelMatch) {
        throw new Error(
          `The ${describeNode(each)} was found by its pixels, so its focus cannot be checked. Click it, and then use press or pressSequentially on its window.`,
        );
      }
      requirements.validate?.(each);
      if (!each.visible) return 'element is not visible';
      if (requirements.force) return undefined;
      if (!each.enabled) return 'element is not enabled';
      if (requirements.edits && !each.editable) return 'element is not editable';
      // A field keeps getting keys under its own list of completions, and a window under its own menu.
      const keepsKeys = each.focused || !each.parent;
      return (
        modalObstacle(context, each, view) ?? (keepsKeys ? undefined : popupObstacle(each, top, { isForKeys: true }))
      );
    },
  });
  const { window } = node;
  if (deliveryFor(node, requirements) !== 'semantic') await takeKeyboard(context, window);
  await announceInput(target.scope, progress, node);
  return { node, windows };
}

export function byHost(
  { scope: { context } }: Target,
  progress: Progress,
  { node }: Activated,
  options: DeliveryOptions,
): HostedAction | undefined {
  const delivery = deliveryFor(node, options);
  return delivery && { context, progress, node, delivery };
}

async function aimWithin(
  target: Target,
  progress: Progress,
  requirements: FocusRequirements,
  found: Activated,
): Promise<Omit<Focused, 'widget'>> {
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
): Promise<Omit<Focused, 'widget'>> {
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
  const { context } = target.scope;
  const { widget, window } = node;
  if (!widget)
    throw new Error(`The window "${window.title}" has no accessibility tree. Use press or pressSequentially.`);
  const focused = { node, widget, to: { progress, window: window.id } };
  if (node.parent && !keepsHiddenFocus(context, node) && !(await widget.isFocused())) {
    if (!hidesItsFocus(node) && !flatten([node]).some((each) => each.focusable)) {
      throw new Error(
        `The ${describeNode(node)} cannot take the keyboard focus.${node.role === 'combobox' ? ' Use selectOption.' : ''}`,
      );
    }
    await moveFocus(target, focused, windows, requirements);
    context.hiddenFocus = hidesItsFocus(node) ? { key: widget.key, focusMoves: context.input.focusMoves } : undefined;
  }
  return focused;
}

/** What is no key, but is meant for a password field, is the password. */
async function validateChord(target: Target, progress: Progress, chord: string): Promise<void> {
  try {
    parseChord(chord);
  } catch (error) {
    for (const node of await currentMatches(target, progress, false, ['labels']).catch(() => []))
      target.scope.context.secrets.addIfPassword(node, String(chord));
    throw error;
  }
}

export async function press(
  target: Target,
  progress: Progress,
  chord: string,
  { delay, delivery }: KeyOptions = {},
): Promise<void> {
  await validateChord(target, progress, chord);
  const found = await prepareForKeys(target, progress, { delivery });
  const hosted = byHost(target, progress, found, { delivery });
  if (hosted) return pressHosted(hosted, chord);
  const { to } = await aimWithin(target, progress, {}, found);
  await target.scope.context.input.press(to, chord, delay);
}

export async function typeInto(
  target: Target,
  progress: Progress,
  text: string,
  { delay, delivery, secret }: KeyOptions & SecretOptions = {},
): Promise<void> {
  const { secrets } = target.scope.context;
  typable(text);
  if (secret) secrets.add(text);
  const found = await prepareForKeys(target, progress, { delivery });
  secrets.addIfPassword(found.node, text);
  const hosted = byHost(target, progress, found, { delivery });
  if (hosted) return typeHosted(hosted, text, delay);
  const { to } = await aimWithin(target, progress, {}, found);
  // Not addressed to the window: as on a real keyboard, the rest follows the focus if a key opens a dialog.
  await typeFreely(target.scope, { progress: to.progress }, typable(text), delay, found.node.parent && found.node);
}

export function editingKeysOf({ node, widget }: Focused): EditingKeys {
  return node.multiline ? widget.fieldKeys.multiline : widget.fieldKeys.singleLine;
}

export async function selectAll(context: Context, focused: Focused): Promise<void> {
  const { node, widget, to } = focused;
  const keys = editingKeysOf(focused).selectAll;
  for (const key of keys) await context.input.press(to, key);
  const isSelected = async (): Promise<boolean> => {
    const field = await widget.readField();
    if (!field) return false;
    const rest = field.text.slice(0, field.start) + field.text.slice(field.end);
    // What only keeps the last line of a page's field open cannot be selected.
    if (field.content !== undefined && field.start === 0 && /^[\n\ufffc]$/.test(rest)) return true;
    // Nor can the prefix and the unit of a spin button.
    const neighbours = field.text.charAt(field.start - 1) + field.text.charAt(field.end);
    return rest === '' || (node.role === 'spinbutton' && field.end > field.start && !/\d/.test(neighbours));
  };
  if (!(await takesEffect(context, to.progress, isSelected)))
    throw new Error(`${keys.join(' and ')} did not select the text of ${describeNode(node)}.`);
}
