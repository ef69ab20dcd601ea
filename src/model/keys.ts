// Playwright's key names, as the seat protocol's: a character, or the name of a keysym or of a key.
import { HandsError } from '../base/errors.js';
import { kindOf, validateValues } from '../base/validate.js';

/** A modifier key. `ControlOrMeta` means Control, as it does in Playwright on Linux. */
export type Modifier = 'Alt' | 'Control' | 'ControlOrMeta' | 'Meta' | 'Shift';

const prefixed = (prefix: string, names: string): string[] => [...names].map((name) => prefix + name);

/** Names that stand for a place on the keyboard, by XKB's rows. What they give depends on the layout. */
const ROWS = {
  AE: [...prefixed('Digit', '1234567890'), 'Minus', 'Equal'],
  AD: [...prefixed('Key', 'QWERTYUIOP'), 'BracketLeft', 'BracketRight'],
  AC: [...prefixed('Key', 'ASDFGHJKL'), 'Semicolon', 'Quote'],
  AB: [...prefixed('Key', 'ZXCVBNM'), 'Comma', 'Period', 'Slash'],
};

const NAMED_KEYS = new Map<string, string>([
  ...Object.entries(ROWS).flatMap(([row, names]) =>
    names.map((name, index) => [name, `<${row}${String(index + 1).padStart(2, '0')}>`] as const),
  ),
  ...Object.entries({
    ...{ Enter: 'Return', Backspace: 'BackSpace', Space: ' ', PageUp: 'Prior', PageDown: 'Next', ContextMenu: 'Menu' },
    ...{ CapsLock: 'Caps_Lock', NumLock: 'Num_Lock', ScrollLock: 'Scroll_Lock', PrintScreen: 'Print' },
    ...{ ControlOrMeta: 'Control_L', Meta: 'Super_L', MetaLeft: 'Super_L', MetaRight: 'Super_R' },
    ...{ AltGraph: 'ISO_Level3_Shift', NumpadDecimal: 'KP_Decimal', Backquote: '<TLDE>', Backslash: '<BKSL>' },
    ...{ AudioVolumeMute: 'XF86AudioMute', AudioVolumeDown: 'XF86AudioLowerVolume' },
    ...{ AudioVolumeUp: 'XF86AudioRaiseVolume', MediaPlayPause: 'XF86AudioPlay' },
    ...{ MediaTrackNext: 'XF86AudioNext', MediaTrackPrevious: 'XF86AudioPrev' },
  }),
  ...['Escape', 'Tab', 'Home', 'End', 'Insert', 'Delete', 'Pause'].map((name) => [name, name] as const),
  ...['Left', 'Right', 'Up', 'Down'].map((name) => [`Arrow${name}`, name] as const),
  ...['Add', 'Subtract', 'Multiply', 'Divide', 'Enter', ...'0123456789'].map(
    (name) => [`Numpad${name}`, `KP_${name}`] as const,
  ),
  ...['Shift', 'Control', 'Alt'].flatMap((name) => [
    [name, `${name}_L`] as const,
    [`${name}Left`, `${name}_L`] as const,
    [`${name}Right`, `${name}_R`] as const,
  ]),
]);

function isKeyName(name: string): boolean {
  return [...name].length === 1 || /^F([1-9]|1\d|2[0-4])$/.test(name) || NAMED_KEYS.has(name);
}

export function keyFor(name: string): string {
  if (name === '\r') return 'Return';
  if (!isKeyName(name)) throw new HandsError('invalid_argument', `Unknown key: ${JSON.stringify(name)}`);
  return [...name].length === 1 ? name : (NAMED_KEYS.get(name) ?? name);
}

function namesIn(chord: string): string[] {
  return chord.split(/(?<=[^+])\+/);
}

/** The keys of a shortcut such as `Control+Shift+T` or `Control++`, in the order in which they go down. */
export function parseChord(chord: string): string[] {
  validateValues({ key: chord });
  return namesIn(chord).map(keyFor);
}

/** In `Control+A` the letter names a key. It does not ask for Shift, which would make it another shortcut. */
export function keyUnder(held: Iterable<string>, key: string): string {
  const isShortcut = [...held].some((each) => /^(Control|Alt|Super)_/.test(each));
  return isShortcut && /^[A-Z]$/.test(key) ? key.toLowerCase() : key;
}

/** The text with plain line breaks. Throws, before anything is typed, if no key gives one of its characters. */
export function typable(text: string): string {
  if (typeof text !== 'string')
    throw new HandsError('invalid_argument', `The text must be a string, not ${kindOf(text)}.`);
  const untypable = /[^\P{Cc}\n\r\t]|\p{Cs}|\p{Noncharacter_Code_Point}/u.exec(text);
  if (untypable) {
    const code = (untypable[0].codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
    throw new HandsError(
      'invalid_argument',
      `The text has U+${code} at index ${untypable.index}, which cannot be typed.`,
    );
  }
  return text.replace(/\r\n?/g, '\n');
}

/** A lone character may be part of a password, and what is no key may be all of one, so a step names neither. */
export function keyTitle(verb: string, key: string): string {
  if ([...String(key)].length <= 1) return `${verb} a character`;
  return namesIn(String(key)).every(isKeyName) ? `${verb} "${key}"` : `${verb} an unknown key`;
}

/** The other way. Undefined for a key that has no name. */
export function nameOfKey(key: string): string | undefined {
  if (/^(Control|Alt|Shift|Super)_[LR]$/.test(key)) return key.slice(0, -2).replace('Super', 'Meta');
  const plain = key
    .replace(/^KP_(?=Left|Right|Up|Down|Home|End|Insert|Delete|Page)/, '')
    .replace('Page_Up', 'Prior')
    .replace('Page_Down', 'Next');
  const named = [...NAMED_KEYS].find(([, each]) => each === plain)?.[0];
  return named ?? ([...key].length === 1 || /^F\d+$/.test(key) ? key : undefined);
}
