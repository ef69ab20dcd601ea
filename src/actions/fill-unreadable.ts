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

export async function fillUnreadable(ports: Ports, focused: Focused, text: string): Promise<void> {
  const { clipboard, input, secrets } = ports;
  const { node, to } = focused;
  const unreadable = `The text of ${describeNode(node)} cannot be read`;
  if (node.password || !clipboard.reaches(node.window))
    throw new HandsError('unsupported', `${unreadable}. Use pressSequentially.`);
  // An empty field copies nothing, so it first gets a digit, which any kind of field takes.
  const typed = text || '0';
  await input.press(to, 'Control+A');
  await input.type(to, typed);
  const held = await copyText(ports, focused);
  if (held === undefined)
    throw new HandsError('no_effect', `${unreadable}, and it does not copy it either. Use pressSequentially.`);
  if (held !== typed)
    throw new HandsError(
      'no_effect',
      `The ${describeNode(node)} holds ${asLiteral(secrets.mask(held))} in place of ${asLiteral(secrets.mask(typed))}.`,
    );
  await input.press(to, text ? endKeyOf(node) : 'Backspace');
}
