// Turns a sentence into one step, by the words that it shares with the app's schema. It guesses nothing.
import type { HostOperation } from '../sources/gpui/protocol/protocol.js';
import { RecipeError } from './errors.js';
import { makePlan } from './plan.js';
import { recipeFrom } from './recipe.js';
import { type Entry, requiredOf } from './schemas.js';

const SCORES = { name: 10, keyword: 2, description: 1, least: 2 };
const TEXT = /"([^"]*)"|“([^”]*)”|(?<![\p{L}\p{N}])'([^']*)'|\b(?:titled|called|named)\s+(?!["“'])(.+?)[.,]?$/giu;
const NUMBER = /(?<=^|[\s#=:])-?\d+(?:\.\d+)?(?=[.,]?(?:\s|$))/g;

/** These add nothing to an order. Any other word that the schema lacks might, as "not" does. */
const FILLER = /^(a|an|the|to|of|my|this|please|with|id|take|tree|[\d.]+)$/;

const OWN_OPERATIONS: Entry[] = ['hello', 'wait', 'snapshot', 'shutdown', 'click', 'set_value', 'assert'].map(
  (name) => ({
    name,
    kind: 'protocol',
    description: '',
    idempotent: false,
    effects: [],
    required: [],
    keywords: [],
  }),
);

interface Fill {
  name: string;
  value: string;
  source: string;
}

function unsure(why: string): RecipeError {
  return new RecipeError('unresolved', `The sentence ${why}.`);
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{M}\p{N}_]+(?:[.-][\p{L}\p{M}\p{N}_]+)*/gu) ?? [];
}

function scoreOf({ name, keywords, description }: Entry, words: string[]): number {
  const count = (candidates: string[]): number =>
    new Set(candidates.map((each) => each.toLowerCase()).filter((each) => words.includes(each))).size;
  const described = wordsOf(description).filter((word) => word.length > 2 && word !== 'the');
  return SCORES.name * count([name]) + SCORES.keyword * count(keywords) + SCORES.description * count(described);
}

/** Each value that the sentence has must be used, and it must be clear for what. */
function fillsFor(entry: Entry, found: Record<string, string[]>): Fill[] {
  const sourceOf = (name: string): string =>
    /number|integer/.test(entry.args?.[name]?.type ?? (name === 'id' ? 'number' : '')) ? 'number' : 'text';
  const wanted: Record<string, string[]> = {
    text: entry.name === 'set_value' ? ['value'] : requiredOf(entry).filter((name) => sourceOf(name) === 'text'),
    number: requiredOf(entry).filter((name) => sourceOf(name) === 'number'),
    id: entry.kind === 'protocol' && /click|set_value|assert/.test(entry.name) ? ['target'] : [],
  };
  return Object.entries(wanted).flatMap(([source, names]) => {
    const [[name], values] = [names, found[source] ?? []];
    if (source === 'id' && !name) return [];
    if (names.length > 1 || values.length !== names.length)
      throw unsure(
        `means ${entry.name}, which takes ${names.join(' and ') || 'nothing'} as a ${source === 'text' ? 'quoted text' : source}, but it has ${values.length} of those`,
      );
    return name ? { name, value: values[0] ?? '', source } : [];
  });
}

export function resolveSentence(sentence: string, schemas: Entry[]): object {
  const rest = sentence.trim().replace(TEXT, ' ');
  const words = wordsOf(rest);

  const ranked = [...OWN_OPERATIONS, ...schemas].map((entry) => ({ entry, score: scoreOf(entry, words) }));
  // In "click save-button", the id is what is clicked.
  const hasOwn = ranked.some(({ entry, score }) => entry.kind === 'protocol' && score > 0);
  const [best, second] = ranked.filter(({ entry }) => !hasOwn || entry.kind !== 'id').sort((a, b) => b.score - a.score);
  if (!best || best.score < SCORES.least) throw unsure("matches nothing in the app's schema");
  const { entry, score } = best;
  if (second?.score === score) throw unsure(`may mean ${entry.name} or ${second.entry.name}`);
  const fills = fillsFor(entry, {
    text: [...sentence.trim().matchAll(TEXT)].map((match) => match.slice(1).join('')),
    number: rest.match(NUMBER) ?? [],
    id: rest
      .split(/[\s,]+/)
      .map((word) => word.replace(/\.$/, ''))
      .filter((word) => /\w-\w/.test(word) || schemas.some(({ kind, name }) => kind === 'id' && name === word)),
  });
  const known = wordsOf(
    [
      entry.name,
      entry.description,
      ...entry.keywords,
      ...fills.flatMap(({ source, value }) => (source === 'id' ? value : [])),
    ].join(' '),
  );
  const stray = words.find((word) => !known.includes(word) && !FILLER.test(word));
  if (stray) throw unsure(`is nearest to ${entry.name}, but that does not account for "${stray}"`);
  const fields = Object.fromEntries(
    fills.map(({ name, value, source }) => [name, source === 'number' ? Number(value) : value.replaceAll('$', '$$$$')]),
  );
  const operations: Record<Entry['kind'], HostOperation> = {
    invoke: { op: 'invoke', name: entry.name, args: fields },
    id: { op: 'click', target: entry.name },
    protocol: { op: entry.name, ...fields },
  };
  const recipe = { v: 1, name: entry.name, steps: [{ id: 's1', ...operations[entry.kind] }] };
  const [step] = makePlan(recipeFrom(recipe), new Map(), schemas).steps;
  const confidence = Math.min(1, score / SCORES.name);
  return {
    schema: entry.name,
    op: step?.op,
    effects: step?.effects,
    confidence,
    tokens_filled: fills,
    idempotent: step?.idempotent,
    recipe,
  };
}
