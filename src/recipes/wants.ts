// The form of a recipe that has one step on each line.
import { messageOf } from '../base/errors.js';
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
}

function wordsOf(line: string): Word[] {
  const quoted = /"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'/gs;
  const words: Word[] = [];
  for (const [word] of line.matchAll(new RegExp(`(?:[^\\s"']+|${quoted.source})+|["']`, 'gs'))) {
    if (word.startsWith('#')) break;
    if (word === '"' || word === "'") throw new Error('a quote is not closed');
    const text = word.replace(quoted, (_, double, single) => (double ?? single).replace(/\\(.)/gs, '$1'));
    words.push({ text, isQuoted: /^["']/.test(word) });
  }
  return words;
}

function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function fieldValue(field: string, text: string): unknown {
  if (field === 'within')
    return Object.fromEntries(text.split(',').map((each, index) => ['xyz'[index], jsonOrText(each)]));
  if (field === 'states') return text.split(',');
  return SWITCHES.test(field) || NUMBERS.test(field) || (field === 'target' && text.startsWith('{'))
    ? jsonOrText(text)
    : text;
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
    } else if (key && op === 'invoke' && !position) args.set(key, jsonOrText(value));
    else if (key && /^(assert|wait_until)$/.test(op) && !(word.isQuoted && position)) set(key, value);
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
