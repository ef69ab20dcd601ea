// Whether a field holds the text that it was filled with. It may add separators, change the case, or write the same
// number in another way. It may neither lose nor add content.
import { countLetters } from '../base/text.js';

/** What a mask or a formatter puts between the characters of a value. */
const SEPARATOR = /[\s\-‐‑–.,:/_'’·]/u;
const BRACKET = /[()]/;

/** A sign, digits with what may group them, and around those no letter and no other digit. */
const NUMBER = /^[\s\p{Sc}]*([-−+]?)[\s\p{Sc}]*([.,]?\d[\d.,'’\s]*?)[\s\p{Sc}%°]*$/u;

function fold(text: string): string {
  return text
    .normalize()
    .replace(/\r\n?|[\u2028\u2029]/g, '\n')
    .replace(/[\u00a0\u202f]/g, ' ')
    .replace(/[\u200e\u200f\u061c]/g, '')
    .toUpperCase();
}

/** What the text can mean with a decimal point and with a decimal comma, without leading and trailing zeros. */
function valuesOf(text: string): string[] {
  const [, sign, digits] = NUMBER.exec(text) ?? [];
  if (digits === undefined) return [];
  return ['.', ','].flatMap((mark) => {
    const [whole = '', fraction = '', more] = digits.split(mark);
    const isGrouped = /^(\d*|[1-9]\d{0,2}(\D\d{2,3})*\D\d{3})$/.test(whole);
    if (more !== undefined || !isGrouped || /\D/.test(fraction)) return [];
    return `${sign && sign !== '+' ? '-' : ''}${whole.replace(/\D/g, '').replace(/^0+/, '')}.${fraction.replace(/0+$/, '')}`;
  });
}

function addsOnlySeparators(wanted: string, held: string): boolean {
  // A minus sign before a number is content, and so is the bracket that an editor adds to close another.
  if (/^\s*[-–.,]\d/.test(held) && /^\d/.test(wanted)) return false;
  const characters = [...wanted];
  const addsBrackets = !BRACKET.test(wanted);
  let found = 0;
  for (const character of held) {
    if (character === characters[found]) found++;
    else if (!SEPARATOR.test(character) && !(addsBrackets && BRACKET.test(character))) return false;
  }
  return found === characters.length;
}

/** A telephone or card number, whose groups the field parts in its own way. */
function isRegrouped(wanted: string, held: string): boolean {
  const isGroups = (text: string): boolean => /^\+?\(?\d[\d\s()/-]*$/.test(text);
  const digitsOf = (text: string): string => text.replace(/[^\d+]/g, '');
  return isGroups(wanted) && isGroups(held) && digitsOf(wanted) === digitsOf(held);
}

/** A spin button keeps its prefix and its unit, which are those that it had `before`. */
function withoutAffixes(held: string, before: string): string {
  const [, prefix = '', unit = ''] = /^(\D*?)[-−+]?\d(?:.*\d)?(\D*)$/s.exec(before) ?? [];
  const rest = held.startsWith(prefix) ? held.slice(prefix.length) : held;
  return rest.endsWith(unit) ? rest.slice(0, rest.length - unit.length) : rest;
}

/** `spinText` is what the field had before, if it is a spin button. */
export function holdsText(wanted: string, held: string, spinText?: string): boolean {
  const text = fold(wanted);
  return [held, withoutAffixes(held, spinText ?? '')].map(fold).some((each) => {
    if (addsOnlySeparators(text, each) || isRegrouped(text, each)) return true;
    const values = valuesOf(each);
    return valuesOf(text).some((value) => values.includes(value));
  });
}

/** A password field tells only how many characters it has, and toolkits differ in what they count as one. */
export function holdsPassword(wanted: string, held: string): boolean {
  return [wanted.length, [...wanted].length, countLetters(wanted)].includes([...held].length);
}
