// Keyboard actions on an element: give it the focus, make sure that it has it, and send the keys.

import type { Progress } from '../base/progress.js';
import type { Delivery } from '../seat/input.js';
import { parseChord, typable } from '../seat/keys.js';
import { ancestry, type Field, flatten, type UiNode, type Widget } from '../tree/node.js';
import { popupObstacle } from './actionability.js';
import type { Context } from './context.js';
import { takesEffect } from './effect.js';
import { modalObstacle, waitForUnblocked } from './modality.js';
import { tellAim } from './observer.js';
import { pointAt } from './pointer.js';
import { hidesItsFocus } from './reads.js';
import { describeNode } from './suggest.js';
import type { Target } from './watch.js';

export interface Focused {
  node: UiNode;
  widget: Widget;
  to: Delivery;
}

interface Needs {
  /** The element must be editable. */
  edits?: boolean;
  /** Where its caret was does not matter. */
  dropsCaret?: boolean;
  force?: boolean;
  /** Throws if the element can never take the action. */
  vet?(node: UiNode): void;
}

export function isField(node: UiNode): boolean {
  return node.role === 'textbox' || node.role === 'spinbutton' || (node.role === 'combobox' && node.editable);
}

/** Control+Tab moves on from a text view too, where Tab alone would be typed. */
async function tabTo({ input }: Context, { node, widget, to }: Focused, top: UiNode[]): Promise<void> {
  const stops = flatten(top).filter((each) => each.focusable && each.window === node.window).length;
  to.progress.log('moving the focus there with Control+Tab');
  for (let stop = 0; stop <= stops && !(await widget.isFocused()); stop++) await input.press(to, 'Control+Tab');
}

export async function placeCaret({ input }: Context, { widget, to }: Focused, { text, caret }: Field): Promise<void> {
  await widget.setCaret(caret);
  if ((await widget.readField())?.caret === caret) return;
  await input.press(to, 'Control+End');
  const after = text.slice(caret);
  for (const _ of new Intl.Segmenter().segment(after)) await input.press(to, 'ArrowLeft');
}

async function moveFocus(target: Target, focused: Focused, windows: UiNode[], needs: Needs): Promise<void> {
  const { context } = target.scope;
  const { node, widget, to } = focused;
  // Taking the focus selects a field's text, which the next key would then replace.
  const before = isField(node) ? await widget.readField() : undefined;
  if (await widget.requestFocus()) await context.activity.acknowledge(node.window.pid);
  else if (before) await pointAt(target, to.progress, {}, {});
  else await tabTo(context, focused, windows);
  if (!hidesItsFocus(node) && !(await takesEffect(context, () => widget.isFocused()))) {
    throw new Error(`The ${describeNode(node)} did not take the keyboard focus.`);
  }
  if (before && !needs.dropsCaret) await placeCaret(context, focused, before);
}

/** Another click would drop its selection. */
function keepsHiddenFocus({ hiddenFocus, input }: Context, node: UiNode): boolean {
  const isElsewhere = flatten(ancestry(node).slice(-1)).some((each) => each.focused && each !== node);
  return hiddenFocus?.key === node.widget?.key && hiddenFocus?.focusMoves === input.focusMoves && !isElsewhere;
}

/** Waits until the element can take keys, and gives its window the keyboard. */
async function activate(
  target: Target,
  progress: Progress,
  needs: Needs,
): Promise<{ node: UiNode; windows: UiNode[] }> {
  const { context } = target.scope;
  let windows: UiNode[] = [];
  const node = await waitForUnblocked(target, progress, {
    obstacle(each, view) {
      const { top } = view;
      windows = top.children;
      if (each.sighting) {
        throw new Error(
          `The ${describeNode(each)} was found by its pixels, so its focus cannot be checked. Click it, and then use press or pressSequentially on its window.`,
        );
      }
      needs.vet?.(each);
      if (!each.visible) return 'element is not visible';
      if (needs.force) return undefined;
      if (!each.enabled) return 'element is not enabled';
      if (needs.edits && !each.editable) return 'element is not editable';
      // A field keeps getting keys under its own list of completions, and a window under its own menu.
      const keepsKeys = each.focused || !each.parent;
      return modalObstacle(context, each, view) ?? (keepsKeys ? undefined : popupObstacle(each, top));
    },
  });
  const { window } = node;
  if (!window.active) {
    await context.seat.client.request('activate', { window: window.id });
    await context.activity.acknowledge(window.pid);
  }
  await tellAim(target.scope, progress, node);
  return { node, windows };
}

/** As `focus`, but also for a window that has no tree, whose keys go wherever its own focus is. */
export async function aimKeys(target: Target, progress: Progress, needs: Needs = {}): Promise<Omit<Focused, 'widget'>> {
  const { node, windows } = await activate(target, progress, needs);
  if (!node.parent) return { node, to: { progress, window: node.window.id } };
  return focusWithin(target, progress, needs, node, windows);
}

export async function focus(target: Target, progress: Progress, needs: Needs = {}): Promise<Focused> {
  const { node, windows } = await activate(target, progress, needs);
  return focusWithin(target, progress, needs, node, windows);
}

async function focusWithin(
  target: Target,
  progress: Progress,
  needs: Needs,
  node: UiNode,
  windows: UiNode[],
): Promise<Focused> {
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
    await moveFocus(target, focused, windows, needs);
    context.hiddenFocus = hidesItsFocus(node) ? { key: widget.key, focusMoves: context.input.focusMoves } : undefined;
  }
  return focused;
}

export async function press(target: Target, progress: Progress, chord: string, delay?: number): Promise<void> {
  parseChord(chord);
  const { to } = await aimKeys(target, progress);
  await target.scope.context.input.press(to, chord, delay);
}

export async function typeInto(target: Target, progress: Progress, text: string, delay?: number): Promise<void> {
  const { input, secrets } = target.scope.context;
  typable(text);
  const { node, to } = await aimKeys(target, progress);
  if (node.password) secrets.add(text);
  // Not addressed to the window: as on a real keyboard, the rest follows the focus if a key opens a dialog.
  await input.type({ progress: to.progress }, text, delay);
}

function vetFill(node: UiNode, text: string): void {
  if (!isField(node))
    throw new Error(
      `Cannot fill ${describeNode(node)}: it is not a text field.${node.editable ? ' Use pressSequentially or paste.' : ''}`,
    );
  if (!node.multiline && /[\n\t]/.test(text)) {
    throw new Error(`Cannot fill a single-line field with a line break or a tab. Use press('Enter') or press('Tab').`);
  }
}

export async function selectAll(context: Context, { node, widget, to }: Focused): Promise<void> {
  await context.input.press(to, 'Control+A');
  const isSelected = async (): Promise<boolean> => {
    const field = await widget.readField();
    return field !== undefined && field.end - field.start >= field.text.length;
  };
  if (!(await takesEffect(context, isSelected)))
    throw new Error(`Control+A did not select the text of ${describeNode(node)}.`);
}

export async function fill(target: Target, progress: Progress, value: string, force?: boolean): Promise<void> {
  const { context } = target.scope;
  const text = typable(value);
  const focused = await focus(target, progress, {
    edits: true,
    dropsCaret: true,
    force,
    vet: (each) => vetFill(each, text),
  });
  const { node, widget, to } = focused;
  if (node.password) context.secrets.add(text);
  const fieldComes = (test: (field: Field | undefined) => boolean): Promise<boolean> =>
    takesEffect(context, async () => test(await widget.readField()));

  const before = (await widget.readField())?.text;
  if (before === undefined) throw new Error(`The text of ${describeNode(node)} cannot be read.`);
  if (before !== '') await selectAll(context, focused);
  if (before === '' && text === '') return;
  if (text === '') await context.input.press(to, 'Backspace');
  else await context.input.type(to, text);
  // The app may reformat the text, even into what it was before. The selection is then gone all the same.
  // A field that has gone was closed by its last character, as in a prompt for a PIN.
  const wasTaken = await fieldComes(
    (field) => !field || field.text !== before || (before !== '' && field.start === field.end),
  );
  if (!wasTaken) throw new Error(`The ${describeNode(node)} had the focus but did not take the input.`);
}
