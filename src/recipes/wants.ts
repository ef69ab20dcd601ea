// The form of a recipe that has one step on each line.

import { messageOf } from '../base/errors.js';
import { jsonOrText } from '../model/text.js';
import { MATCHER_FIELDS } from './checks.js';
import { RecipeError } from './errors.js';

type Fields = Record<string, unknown>;

/** The fields that words without a flag fill, in order. The default is the target. */
const POSITIONS: Record<string, string[]> = {
  type: ['target', 'text'],
  paste: ['target', 'text'],
  key: ['target', 'key'],
  set_value: ['target', 'value'],
  scroll_until: ['target', 'until'],
  keybinding: ['binding'],
  screenshot: ['path'],
};

const ALIASES = new Map([
  ['id', 'target'],
  ['out', 'path'],
  ['fp', 'expect_fingerprint'],
]);
const SWITCHES = /^(screenshot|checked|exists|visible|in_viewport|confirm|activate)$/;
const NUMBERS = /^(d?[xy]|.*_ms|max_steps|max_height_px)$/;

interface Word {
  text: string;
  /** It starts with a quote, and so is no flag. */
  isQuoted: boolean;
  hasQuotes: boolean;
}

/** A quote opens at the start of a word or after "=". Elsewhere it is a letter, as in Ann's. */
function wordsOf(line: string): Word[] {
  const words: Word[] = [];
  for (const [word, head = '', quote, inside = '', tail] of line.matchAll(
    /(?:([^\s"'=]+=)?(["'])((?:(?!\2)[^\\]|\\.)*)(\2\S*)?|\S+)/g,
  )) {
    if (word.startsWith('#')) break;
    if (quote && tail !== quote)
      throw new Error(tail ? 'a word goes on after its closing quote' : 'a quote is not closed');
    const unescaped = inside.replace(/\\(.)/g, (pair, letter) => {
      if (!/["'\\]/.test(letter)) throw new Error(`${pair} means nothing in quotes; a backslash is written \\\\`);
      return letter;
    });
    words.push({ text: quote ? head + unescaped : word, isQuoted: Boolean(quote) && !head, hasQuotes: Boolean(quote) });
  }
  return words;
}

function fieldValue(field: string, text: string): unknown {
  if (field === 'within')
    return Object.fromEntries(text.split(',').map((each, index) => ['xyz'[index], jsonOrText(each)]));
  if (field === 'states') return text.split(',');
  if (MATCHER_FIELDS.some(({ name, type }) => name === field && type !== 'text')) return jsonOrText(text);
  if (field !== 'target' || !text.startsWith('{'))
    return SWITCHES.test(field) || NUMBERS.test(field) ? jsonOrText(text) : text;
  // As an id it would match nothing, and so be absent.
  if (jsonOrText(text) === text) throw new Error(`the "target" ${text} is not valid JSON`);
  return jsonOrText(text);
}

function parseLine([first, ...words]: Word[]): Fields {
  const op = first?.text.replaceAll('-', '_') ?? '';
  const [fields, args] = [new Map<string, unknown>([['op', op]]), new Map<string, unknown>()];
  const positions = op === 'invoke' ? ['name'] : Object.hasOwn(POSITIONS, op) ? (POSITIONS[op] ?? []) : ['target'];
  const set = (name: string, text: string): void => {
    const field = op === 'keybinding' && name === 'id' ? 'binding' : (ALIASES.get(name) ?? name);

    if (fields.has(field)) throw new Error(`"${field}" is given twice`);
    fields.set(field, fieldValue(field, text));
  };
  for (let word = words.shift(); word; word = words.shift()) {
    const flag = word.isQuoted ? undefined : /^--([a-z-]+)$/.exec(word.text)?.[1]?.replaceAll('-', '_');
    const [, key, value = ''] = /^([^=]+)=(.*)$/s.exec(word.text) ?? [];
    const position = positions.find((each) => !fields.has(each));
    if (flag === 'absent') set('exists', 'false');
    else if (flag && SWITCHES.test(flag)) {
      set(flag, (/^(true|false)$/.test(words[0]?.text ?? '') && words.shift()?.text) || 'true');
    } else if (flag) {
      const next = words.shift();
      if (!next) throw new Error(`${word.text} needs a value`);
      set(flag, next.text);
    } else if (key && op === 'invoke' && !position) {
      if (args.has(key)) throw new Error(`"${key}" is given twice`);
      args.set(key, word.hasQuotes && !/^["[{]/.test(value) ? value : jsonOrText(value));
    } else if (key && /^(assert|wait_until)$/.test(op) && !(word.isQuoted && position)) set(key, value);
    else if (position) set(position, word.text);
    else throw new Error(`${JSON.stringify(word.text)} is one word too many; a text with spaces goes in quotes`);
  }
  return { ...Object.fromEntries(fields), ...(op === 'invoke' && { args: Object.fromEntries(args) }) };
}

/** The steps as JSON would have them. */
export function parseWants(text: string): Fields[] {
  const steps: Fields[] = [];
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const id = `s${steps.length + 1}`;
    try {
      const words = wordsOf(line);
      if (words.length > 0) steps.push({ ...parseLine(words), id });
    } catch (error) {
      throw new RecipeError('parse', `in line ${index + 1}, ${messageOf(error)}.`, id);
    }
  }
  return steps;
}
