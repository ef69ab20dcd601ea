// The fields of a page whose value is spread over the nodes inside them: rich text, dates and times.

import type { DateUnit } from '../../../../model/driver.js';
import type { Accessible } from '../../accessible.js';
import { EMBEDDED } from '../../constants.js';
import { flattenRaw, type RawNode } from '../../raw-node.js';

const INPUT_TYPES = ['date', 'time', 'datetime-local', 'month'];

/** Chromium also has nodes for plain text, for which no mark stands. */
async function embeddedChildren(object: Accessible): Promise<Accessible[]> {
  const children = await object.children();
  const isEmbedded = await Promise.all(children.map((child) => child.implements('Hyperlink')));
  return children.filter((_, index) => isEmbedded[index]);
}

/** The text with that of the children in place of their marks. A block has lines of its own, and a picture keeps its mark. */
export async function expandText(object: Accessible, text: string): Promise<string> {
  if (!text.includes(EMBEDDED)) return text;
  object.forget('children');
  const parts = await Promise.all(
    (await embeddedChildren(object)).map(async (child) => {
      child.forget('text');
      const [own = '', { display = 'inline', tag }] = await Promise.all([child.text(), child.attributes()]);
      return { text: tag === 'img' ? EMBEDDED : await expandText(child, own), isBlock: !display.startsWith('inline') };
    }),
  );
  const pieces = text
    .split(EMBEDDED)
    .flatMap((run, index) => [...(run ? [{ text: run, isBlock: false }] : []), ...parts.slice(index, index + 1)]);
  return pieces
    .map(({ text: piece, isBlock }, index) => {
      const startsLine = index > 0 && (isBlock || pieces[index - 1]?.isBlock);
      return (startsLine ? '\n' : '') + (isBlock ? piece.replace(/\n$/, '') : piece);
    })
    .join('');
}

/**
 * A line break at the end of a field may only be there to keep its last line open. The caret never gets past such a
 * one. Firefox leaves it out of a textarea, and Chromium does so at times.
 */
export async function contentOfField(field: Accessible, text: string, hasExactTextareas = false): Promise<string> {
  const { tag } = text.endsWith('\n') ? await field.attributes() : {};
  const isExact =
    tag === undefined ||
    (tag === 'textarea' && (hasExactTextareas || (await field.property('Text', 'CaretOffset')) === [...text].length));
  const content = await expandText(field, isExact ? text : text.slice(0, -1));
  // A picture is no part of a text, but a field that holds nothing else is not empty.
  return content.replaceAll(EMBEDDED, '') || content;
}

/** The names of the parts are translated, but their ranges are not. Firefox gives none, and limits of the field narrow them. */
function unitsByRange(maxima: number[]): DateUnit[] {
  const hasDate = maxima.some((maximum) => maximum > 59);
  return maxima.map((maximum, index): DateUnit => {
    const isFirst = maxima.indexOf(maximum) === index;
    if (maximum > 59) return 'year';
    if (maximum === 59) return isFirst ? 'minute' : 'second';
    if (maximum === 12 || maximum === 11) return hasDate && isFirst ? 'month' : 'hour12';
    return maximum >= 28 ? 'day' : maximum >= 23 ? 'hour' : 'period';
  });
}

/** As HTML writes it. Empty unless all the parts are filled in. */
function formatDate(parts: Map<DateUnit, number>): string {
  if ([...parts.values()].some(Number.isNaN)) return '';
  const hour12 = parts.get('hour12');
  if (hour12 !== undefined) parts.set('hour', (hour12 % 12) + 12 * (parts.get('period') ?? 0));
  const join = (mark: string, ...units: DateUnit[]): string =>
    units
      .flatMap((unit) => (parts.has(unit) ? String(parts.get(unit)).padStart(unit === 'year' ? 4 : 2, '0') : []))
      .join(mark);
  return [join('-', 'year', 'month', 'day'), join(':', 'hour', 'minute', 'second')].filter(Boolean).join('T');
}

/** Names in other languages tell nothing. Chromium adds the label of the field to each. */
function unitsByName(names: string[]): (DateUnit | undefined)[] {
  const words = names.map((name) => name.split(' ')[0]?.toLowerCase() ?? '');
  const hour = words.includes('am/pm') ? 'hour12' : 'hour';
  const units: Record<string, DateUnit> = {
    year: 'year',
    month: 'month',
    day: 'day',
    hour,
    hours: hour,
    minutes: 'minute',
    seconds: 'second',
    'am/pm': 'period',
  };
  return words.map((word) => units[word]);
}

/** Whether they are the parts that a field of that type has. */
function makeUp(type: string, units: (DateUnit | undefined)[]): units is DateUnit[] {
  const rest = units.filter((unit) => unit !== 'second').toSorted();
  const date = { time: [], month: ['year', 'month'] }[type] ?? ['year', 'month', 'day'];
  const times = type.includes('time')
    ? [
        ['hour', 'minute'],
        ['hour12', 'minute', 'period'],
      ]
    : [[]];
  return times.some((time) => [...date, ...time].toSorted().join() === rest.join()) && !units.includes(undefined);
}

/** In Firefox a time field is a plain panel. */
export function mayBeDateField({ role, children }: RawNode): boolean {
  return role === 'date_editor' || (role === 'panel' && children[0]?.role === 'spin_button');
}

/** For a browser that does not tell the type of an input, and so has only the names of the parts to go by. */
export function describeDateField(raw: RawNode, parts: RawNode[], values: number[]): void {
  const units = unitsByName(parts.map(({ name }) => name));
  const fits = (each: typeof units): each is DateUnit[] => INPUT_TYPES.some((type) => makeUp(type, each));
  if (!fits(units)) return;
  const value = formatDate(new Map(units.map((unit, index) => [unit, values[index] ?? Number.NaN])));
  raw.date = { units, value, isEditable: parts.some(({ states }) => states.has('focusable')) && undefined };
}

export async function inspectDateField(raw: RawNode): Promise<void> {
  const type = (await raw.object.attributes())['text-input-type'] ?? '';
  const parts = flattenRaw(raw).filter(({ role }) => role === 'spin_button' || role === 'entry');
  if (!INPUT_TYPES.includes(type) || parts.length === 0) return;
  const [maxima, numbers, texts] = await Promise.all([
    Promise.all(
      parts.map(async ({ object }) =>
        (await object.implements('Value')) ? object.property<number>('Value', 'MaximumValue') : 0,
      ),
    ),
    Promise.all(parts.map(({ object }) => (type === 'month' ? object.number() : undefined))),
    Promise.all(parts.map(async ({ object }) => (await object.attributes()).valuetext ?? (await object.text()) ?? '')),
  ]);
  const guesses = [unitsByName(parts.map(({ name }) => name)), unitsByRange(maxima)];
  const units = guesses.find((each) => makeUp(type, each));
  // The field is then left to its parts.
  if (!units) return;
  const values = texts.map((text, index) => {
    if (units[index] === 'period') return /^a/i.test(text) ? 0 : /^p/i.test(text) ? 1 : Number.NaN;
    // A field for a month shows its name.
    if (units[index] === 'month' && /\p{L}/u.test(text)) return numbers[index] ?? Number.NaN;
    // Chromium gives a single 0 for a part that is empty, and 00 for a zero.
    return /^\d\d/.test(text) ? Number(text) : Number.NaN;
  });
  const value = formatDate(new Map(units.map((unit, index) => [unit, values[index] ?? Number.NaN])));
  // In Firefox the parts of a read-only field take no focus. Chromium only hides its picker, as a page may too.
  const hasPicker = flattenRaw(raw).some(({ role, presence }) => role === 'button' && presence === 'shown');
  const isEditable =
    parts.some(({ states }) => states.has('focusable')) && (hasPicker || raw.states.has('editable') || undefined);
  raw.date = { units, value, isEditable };
}
