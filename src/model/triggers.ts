// The keys of a global shortcut, which the XDG Shortcuts specification writes as in CTRL+SHIFT+a.

import { nameOfKey, parseChord } from './keys.js';

const MODIFIERS = new Map([
  ['CTRL', 'Control'],
  ['ALT', 'Alt'],
  ['SHIFT', 'Shift'],
  ['LOGO', 'Meta'],
]);

/** The keysyms of the characters that a US keyboard has without Shift, and of +. */
const CHARACTERS = new Map(
  Object.entries({
    ...{ space: ' ', comma: ',', period: '.', slash: '/', backslash: '\\', semicolon: ';', apostrophe: "'" },
    ...{ grave: '`', minus: '-', equal: '=', plus: '+', bracketleft: '[', bracketright: ']' },
  }),
);

/** In the names that `keyboard.press` takes. Undefined if one of its keys has none. */
export function chordOfTrigger(trigger: string): string | undefined {
  const parts = trigger.split('+');
  const key = parts.pop() ?? '';
  const names = [...parts.map((part) => MODIFIERS.get(part.toUpperCase())), nameOfKey(CHARACTERS.get(key) ?? key)];
  return names.includes(undefined) ? undefined : names.join('+');
}

/** Whether the keys that are down, as the seat names them, are those of the shortcut and no others. */
export function makeUpChord(keys: readonly string[], chord: string): boolean {
  const normalize = (all: readonly string[]): string =>
    JSON.stringify([...new Set(all.map((key) => key.replace(/_R$/, '_L').toLowerCase()))].sort());
  return normalize(keys) === normalize(parseChord(chord));
}
