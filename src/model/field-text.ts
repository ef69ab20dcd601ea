// Whether a field holds the text that it was filled with. It may add separators, change the case, or write the same
// number in another way. It may neither lose nor add content.
import type { Field } from './driver.js';
import { countLetters } from './text.js';

/** What a mask or a formatter puts between the characters of a value. */
const SEPARATOR = /[\s\-‐‑–.,:/_'’·]/u;
const BRACKET = /[()]/;

/** What some toolkits give for the text of a field that hides it. */
export const BULLETS: RegExp = /^([•●*])\1*$/;

/** What a mask leaves where nothing has been entered, as in `//`, `.. :` or `() -`. */
const UNFILLED_MASK = /^([\s()_‐‑–-]|([.,:/'’·])(?=\2|[\s_]|$))*$/u;

/** With fewer, the marks between them are content, as in 1/2 or 10-20. */
const MIN_GROUPED_DIGITS = 6;

/** A sign, digits with what may group them, and around those no letter and no other digit. */
const NUMBER = /^[\s\p{Sc}]*([-−+]?)[\s\p{Sc}]*([.,]?\d[\d.,'’\s]*?)[\s\p{Sc}%°]*$/u;

const KEPT_MARKS = /^\+(?=\d{6})|[\p{Sc}%°]/gu;

function fold(text: string): string {
  return text
    .normalize()
    .replace(/\r\n?|[\u2028\u2029]/g, '\n')
    .replace(/[\u00a0\u202f]/g, ' ')
    .replace(/[\u200e\u200f\u061c]/g, '')
    .toUpperCase();
}

/** What the text can mean with each of these decimal marks, without leading and trailing zeros. */
function valuesOf(text: string, marks = ['.', ',']): string[] {
  const [, sign, digits] = NUMBER.exec(text) ?? [];
  if (digits === undefined) return [];
  return marks.flatMap((mark) => {
    const [whole = '', fraction = '', more] = digits.split(mark);
    const isGrouped = /^(\d*|[1-9]\d{0,2}(\D\d{2,3})*\D\d{3})$/.test(whole);
    if (more !== undefined || !isGrouped || /\D/.test(fraction)) return [];
    return `${sign && sign !== '+' ? '-' : ''}${whole.replace(/\D/g, '').replace(/^0+/, '')}.${fraction.replace(/0+$/, '')}`;
  });
}

function addsOnlySeparators(wanted: string, held: string): boolean {
  const characters = [...wanted];
  // The bracket that an editor adds to close another is content.
  const addsBrackets = !BRACKET.test(wanted);
  let [found, rest] = [0, ''];
  for (const character of held) {
    if (character === characters[found]) found++;
    else if (!SEPARATOR.test(character) && !(addsBrackets && BRACKET.test(character))) return false;
    else if (found === characters.length) rest += character;
    // So is a mark before the text, such as a minus sign or the start of a path.
    else if (found === 0 && !/[\s(]/.test(character)) return false;
  }
  return found === characters.length && (/^\D+$/.test(wanted) ? /^[\s_-]*$/ : UNFILLED_MASK).test(rest);
}

/** A telephone or card number, whose groups the field parts in its own way. */
function isRegrouped(wanted: string, held: string): boolean {
  const isGroups = (text: string): boolean => /^\+?\(?\d[\d\s()/-]*$/.test(text);
  const digitsOf = (text: string): string => text.replace(/[^\d+]/g, '');
  const digits = digitsOf(wanted);
  return isGroups(wanted) && isGroups(held) && digits.length >= MIN_GROUPED_DIGITS && digits === digitsOf(held);
}

/** A spin button keeps its prefix and its unit, which are those that it had `before`. */
function withoutAffixes(held: string, before: string): string {
  const [, prefix = '', unit = ''] = /^(\D*?)[-−+]?\d(?:.*\d)?(\D*)$/s.exec(before) ?? [];
  const rest = held.startsWith(prefix) ? held.slice(prefix.length) : held;
  return rest.endsWith(unit) ? rest.slice(0, rest.length - unit.length) : rest;
}

export interface FieldFormat {
  /** What the field had before, if it is a spin button. */
  spinText?: string;
  /** The app's, as in `de_DE.UTF-8`. It says what a number such as 1.250 means. */
  language?: string;
}

function decimalMarkOf(language = ''): string {
  const locale = /^[a-z]{2,3}(_[A-Z]{2})?/.exec(language)?.[0].replace('_', '-') ?? 'en';
  return (0.5).toLocaleString(locale).includes(',') ? ',' : '.';
}

export function holdsText(wanted: string, held: string, { spinText, language }: FieldFormat = {}): boolean {
  const text = fold(wanted);
  const meanings = valuesOf(text).length > 1 ? valuesOf(text, [decimalMarkOf(language)]) : valuesOf(text);
  return [held, withoutAffixes(held, spinText ?? '')].map(fold).some((each) => {
    const values = valuesOf(each);
    // In a text field, leading zeros make a code such as 01234.
    if (spinText === undefined && /^0\d+$/.test(text)) return addsOnlySeparators(text, each);
    // So does the plus of a telephone number, and a unit tells what a number means.
    if (spinText === undefined && text.match(KEPT_MARKS)?.some((mark) => !each.includes(mark))) return false;
    // A decimal mark is no separator: it makes another number.
    if (meanings.length > 0 && values.length > 0) return meanings.some((value) => values.includes(value));
    return addsOnlySeparators(text, each) || isRegrouped(text, each);
  });
}

/** Whether what a paste has put in has all the letters and digits of the text, or is the same number. A field may lay them out as it likes. */
export function holdsPasted(pasted: string, before: Field, now: Field): boolean {
  const lettersOf = (text: string): string[] => fold(text).match(/[\p{L}\p{N}]/gu) ?? [];
  const [head, tail] = [before.text.slice(0, before.start), before.text.slice(before.end)];
  const isSpliced =
    now.content === undefined && now.text.startsWith(head) && now.text.slice(head.length).endsWith(tail);
  const added = isSpliced ? now.text.slice(head.length, now.text.length - tail.length) : (now.content ?? now.text);
  if (BULLETS.test(added)) return added.length >= countLetters(pasted.trim());
  // Its sign and its decimal mark are part of a number.
  if (isSpliced && valuesOf(pasted).length > 0 && valuesOf(added).length > 0) return holdsText(pasted.trim(), added);
  const wanted = lettersOf(pasted);
  const found = lettersOf(added).reduce((count, letter) => count + Number(letter === wanted[count]), 0);
  return (found === wanted.length && (added !== '' || pasted.trim() === '')) || holdsText(pasted, added);
}

/** A password field tells only how many characters it has, and toolkits differ in what they count as one. */
export function holdsPassword(wanted: string, held: string): boolean {
  return [wanted.length, [...wanted].length, countLetters(wanted)].includes([...held].length);
}
