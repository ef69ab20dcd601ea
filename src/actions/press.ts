// press and pressSequentially: focus an element, and send it keys.

import type { Progress } from '../base/progress.js';
import { readQuery } from '../engine/read-query.js';
import type { Target } from '../engine/target.js';
import { parseChord, typable } from '../model/keys.js';
import { detailsOf } from '../selectors/evaluate.js';
import { pressHosted, typeHosted } from './host-delivery.js';
import { aimWithin, byHost, prepareForKeys } from './keyboard/focus.js';
import { typeFreely } from './keyboard/free-typing.js';
import type { KeyOptions, SecretOptions } from './options.js';

/** What is no key, but is meant for a password field, is the password. */
async function validateChord(target: Target, chord: string): Promise<void> {
  try {
    parseChord(chord);
  } catch (error) {
    // Whether there may be other matches does not matter.
    const seen = await readQuery(target, { details: [...detailsOf(target.query), 'labels'], freshness: 'fresh' }).catch(
      () => {},
    );
    for (const node of seen?.matches ?? []) target.scope.ports.secrets.addIfPassword(node, String(chord));
    throw error;
  }
}

export async function press(
  target: Target,
  progress: Progress,
  chord: string,
  { delay, delivery }: KeyOptions,
): Promise<void> {
  await validateChord(target, chord);
  const found = await prepareForKeys(target, progress, { delivery });
  const hosted = byHost(target, progress, found, { delivery });
  if (hosted) return pressHosted(hosted, chord);
  const { to } = await aimWithin(target, progress, {}, found);
  await target.scope.ports.input.press(to, chord, delay);
}

export async function typeInto(
  target: Target,
  progress: Progress,
  text: string,
  { delay, delivery, secret }: KeyOptions & SecretOptions,
): Promise<void> {
  const { secrets } = target.scope.ports;
  typable(text);
  if (secret) secrets.add(text);
  const found = await prepareForKeys(target, progress, { delivery });
  secrets.addIfPassword(found.node, text);
  const hosted = byHost(target, progress, found, { delivery });
  if (hosted) return typeHosted(hosted, text, delay);
  const { to } = await aimWithin(target, progress, {}, found);
  // Not addressed to the window: as on a real keyboard, the rest follows the focus if a key opens a dialog.
  await typeFreely(target.scope, { ...to, window: undefined }, typable(text), delay, found.node.parent && found.node);
}
