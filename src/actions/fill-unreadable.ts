// Fills a field whose toolkit does not expose its text. The field is made to copy the text, which shows what it holds.

import { randomUUID } from 'node:crypto';
import { HandsError } from '../base/errors.js';
import { PROBE_TIME, takesEffect } from '../engine/effect.js';
import type { Ports } from '../engine/ports.js';
import { describeNode } from '../model/describe-node.js';
import { asLiteral } from '../model/text.js';
import { endKeyOf } from './keyboard/editing.js';
import type { Focused } from './keyboard/focused.js';

/** Undefined if the field copies nothing. The clipboard gets its old content back. */
async function copyText(ports: Ports, { to }: Focused): Promise<string | undefined> {
  const { clipboard, input } = ports;
  const mark: string = randomUUID();
  return clipboard.borrow(mark, to.progress, async () => {
    for (const key of ['Control+A', 'Control+C']) await input.press(to, key);
    let text = mark;
    const hasCopied = async (): Promise<boolean> => {
      text = (await clipboard.read('text/plain', to.progress))?.toString() ?? mark;
      return text !== mark;
    };
    return (await takesEffect(ports, to.progress, hasCopied, PROBE_TIME)) ? text : undefined;
  });
}

async function confirm(ports: Ports, focused: Focused, wanted: string): Promise<void> {
  const { node } = focused;
  const held = await copyText(ports, focused);
  if (held === wanted) return;
  throw new HandsError(
    'no_effect',
    held === undefined
      ? `The text of ${describeNode(node)} cannot be read, and it does not copy it either. Use pressSequentially.`
      : `The ${describeNode(node)} holds ${asLiteral(ports.secrets.mask(held))} in place of ${asLiteral(wanted)}.`,
  );
}

export async function fillUnreadable(ports: Ports, focused: Focused, text: string): Promise<void> {
  const { clipboard, input, secrets } = ports;
  const { node, to } = focused;
  // A secret must not get onto the clipboard.
  if (node.password || secrets.mask(text) !== text || !clipboard.reaches(node.window))
    throw new HandsError('unsupported', `The text of ${describeNode(node)} cannot be read. Use pressSequentially.`);
  await input.press(to, 'Control+A');
  if (text === '') await input.press(to, 'Backspace');
  // An empty field copies nothing. It is known by holding only a digit that is then typed, which any kind of field takes.
  const typed = text || '7';
  await input.type(to, typed);
  await confirm(ports, focused, typed);
  await input.press(to, text ? endKeyOf(node) : 'Backspace');
}
