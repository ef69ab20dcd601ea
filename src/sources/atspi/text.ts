// A widget's text, caret and selection. Offsets above this file are indexes into JavaScript strings.

import type { Field } from '../../model/driver.js';
import { orWhenRefused } from '../../session/dbus/bus-errors.js';
import type { Accessible } from './accessible.js';
import type { TextQuirks } from './toolkits/toolkit.js';

export async function readField(toolkit: TextQuirks, object: Accessible): Promise<Field> {
  object.forget('text');
  const [text = '', caret, selections] = await Promise.all([
    object.text(),
    object.property<number>('Text', 'CaretOffset'),
    object.call<number>('Text', 'GetNSelections'),
  ]);
  const reported = selections > 0 ? await object.callForAll<number[]>('Text', 'GetSelection', 'i', 0) : [];
  const [from = caret, to = caret] = toolkit.repairSelection?.(reported, text, caret) ?? reported;
  const characters = object.dialect.countsUtf16 ? text.split('') : [...text];
  const index = (offset: number): number => characters.slice(0, Math.max(0, offset)).join('').length;
  const content = await toolkit.expandText?.(object, text);
  return {
    text,
    ...(content !== undefined && content !== text && { content }),
    caret: index(caret),
    start: index(Math.min(from, to)),
    end: index(Math.max(from, to)),
  };
}

/** In the units that its toolkit counts. */
export async function offsetOf(object: Accessible, index: number): Promise<number> {
  return object.dialect.countsUtf16 ? index : [...((await object.text())?.slice(0, index) ?? '')].length;
}

export async function setCaret(object: Accessible, index: number): Promise<void> {
  await orWhenRefused(object.call('Text', 'SetCaretOffset', 'i', await offsetOf(object, index)), false);
}
