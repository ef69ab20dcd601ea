// Shortcuts as toolkits write them, in the syntax of `press`.

/** In the order in which they are written. */
const MODIFIERS: [name: string, spellings: RegExp][] = [
  ['Control', /^(control|ctrl|ctl|primary)$/i],
  ['Alt', /^(alt|mod1)$/i],
  ['Shift', /^shift$/i],
  ['Meta', /^(meta|super)$/i],
];

const KEYS = new Map(
  Object.entries({
    ...{ plus: '+', minus: '-', equal: '=', comma: ',', period: '.', slash: '/', question: '?', space: 'Space' },
    ...{ return: 'Enter', esc: 'Escape', del: 'Delete', ins: 'Insert', backspace: 'Backspace' },
    ...{ page_up: 'PageUp', page_down: 'PageDown', pgup: 'PageUp', pgdown: 'PageDown' },
    ...{ left: 'ArrowLeft', right: 'ArrowRight', up: 'ArrowUp', down: 'ArrowDown' },
  }),
);

/** The key comes last. */
export function shortcutOf(parts: string[]): string | undefined {
  const key = parts.at(-1);
  if (!key) return undefined;
  const held = MODIFIERS.filter(([, spellings]) => parts.slice(0, -1).some((part) => spellings.test(part)));
  const name = KEYS.get(key.toLowerCase()) ?? (key.length === 1 ? key.toUpperCase() : key);
  return [...held.map(([modifier]) => modifier), name].join('+');
}

/** GTK's `<Primary>s`, or Qt's `Ctrl+S`. */
export function parseShortcut(text: string): string | undefined {
  return shortcutOf(text.startsWith('<') ? text.slice(1).split(/><?(?=.)/) : text.split(/\+(?=.)/));
}
