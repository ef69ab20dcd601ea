// Types text that follows the focus, and notices where that leads into a password field. Not every toolkit announces
// what goes into one.

import type { Scope } from '../../engine/target.js';
import type { Delivery } from '../../model/input.js';
import type { UiNode } from '../../model/node.js';
import { MIN_EMBEDDED_LENGTH } from '../../model/secrets/masking.js';
import { flatten } from '../../model/traversal.js';

async function findFocused(scope: Scope): Promise<UiNode | undefined> {
  const { activity, tree } = scope.ports;
  const window = scope.windows().find(({ active }) => active);
  if (!window) return undefined;
  await activity.acknowledge(window.pid);
  const { windows } = await tree.read([window], new Set(['labels', 'placeholder']), 'fresh');
  return flatten(windows).findLast(({ focused, visible, role }) => focused === true && visible && role === 'textbox');
}

/** For text that goes to the focused field in one piece. */
export async function noteIfPassword(scope: Scope, text: string): Promise<void> {
  const field = await findFocused(scope);
  if (field) scope.ports.secrets.addIfPassword(field, text);
}

/** `first` is the element that has the focus, if that is known. */
export async function typeFreely(
  scope: Scope,
  to: Delivery,
  text: string,
  delay?: number,
  first?: UiNode,
): Promise<void> {
  const { input, secrets } = scope.ports;
  let [field, unsent] = [first, ''];
  for (const [index, piece] of text.split(/(?<=[\t\n])/).entries()) {
    // Tab and Enter do not leave a text view.
    if (piece.trim().length >= MIN_EMBEDDED_LENGTH && !field?.multiline && (index > 0 || !first)) {
      if (unsent) await input.type(to, unsent, delay);
      [field, unsent] = [await findFocused(scope), ''];
      if (field) secrets.addIfPassword(field, piece);
    }
    unsent += piece;
  }
  await input.type(to, unsent, delay);
}
