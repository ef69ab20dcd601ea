// A recipe with its parameters filled in, in the order in which it runs.
import { isDeepStrictEqual } from 'node:util';
import { escapeRegExp } from '../model/text.js';
import type { HostOperation } from '../sources/gpui/protocol/protocol.js';
import { RecipeError } from './errors.js';
import { type Effect, effectOf, NUMERIC_FIELDS, validateOperation } from './operations.js';
import { bindParams, convert, fillIn, soleName, toRegExp, type Values } from './params.js';
import type { Recipe, RecipeStep } from './recipe.js';
import { type Entry, entryFor, validateArguments } from './schemas.js';
import { validate, wavesOf } from './validate.js';

const MAX_TYPING_PAUSES = 120_000;
const FNV = { basis: 0xcbf29ce484222325n, prime: 0x100000001b3n };

export interface PlannedStep extends RecipeStep {
  effects: Effect[];
  schema: string;
  idempotent: boolean;
}

export interface Plan {
  v: 1;
  name: string;
  app?: string;
  effects: Effect[];
  steps: PlannedStep[];
  waves: string[][];
  requires_yes: boolean;
  fingerprint: string;
}

function mapFields(object: object, map: (value: unknown, field: string) => unknown): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(object)
      .map(([field, value]) => [field, map(value, field)])
      .filter(([, value]) => value !== undefined),
  );
}

function bindOperation({ id, op }: RecipeStep, values: Values, schemas: Entry[]): HostOperation {
  const asText = (value: unknown): unknown => {
    if (typeof value === 'string') return fillIn(value, values);
    if (Array.isArray(value)) return value.map(asText);
    return typeof value === 'object' && value !== null ? mapFields(value, asText) : value;
  };
  const asType = (value: unknown, field: string, type: string): unknown => {
    const name = soleName(value);
    if (name === undefined) return asText(value);
    const text = values.get(name);
    const converted = text === undefined ? undefined : convert(text, type);
    if (text === undefined || converted !== undefined) return converted;
    throw new RecipeError(
      'invalid_param_value',
      `"${field}" is of the type ${type}, and the value of $${name} is not.`,
      id,
    );
  };
  const bind = (value: unknown, field: string): unknown => {
    if (value === null) return undefined;
    if (field === 'until') return fillIn(String(value), values, escapeRegExp);
    if (field === 'within') return mapFields(value as object, bind);
    if (field !== 'args' || typeof value !== 'object' || Array.isArray(value))
      return asType(value, field, NUMERIC_FIELDS.has(field) ? 'number' : 'string');
    const { args } = entryFor(schemas, asText(op.name), id);
    return mapFields(value, (each, name) => asType(each, name, args?.[name]?.type ?? 'string'));
  };
  return { ...mapFields(op, bind), op: op.op };
}

function problemWith({
  op,
  text,
  key_delay_ms: delay,
  until,
  dx,
  dy,
  target,
  x,
  y,
}: HostOperation): string | undefined {
  if (delay && Number(delay) * ([...String(text)].length - 1) > MAX_TYPING_PAUSES)
    return `with this "key_delay_ms", its pauses come to over ${MAX_TYPING_PAUSES} ms`;
  if (/^(press|long_press|hover|scroll)$/.test(op) && (target === undefined) === (x === undefined || y === undefined))
    return 'it needs either "target", or "x" and "y"';
  if (op !== 'scroll_until') return undefined;
  if (!toRegExp(String(until))) return 'the field "until" is no regular expression';
  return dx || dy ? undefined : 'it needs a "dx" or "dy" other than 0';
}

function planStep(step: RecipeStep, values: Values, schemas: Entry[]): PlannedStep {
  const op = bindOperation(step, values, schemas);
  validateOperation(op, step.id);
  const problem = problemWith(op);
  if (problem) throw new RecipeError('invalid_step', `${problem}.`, step.id);
  if (op.op !== 'invoke')
    return { ...step, op, effects: [effectOf(op)], schema: op.op, idempotent: effectOf(op) === 'read' };
  const entry = entryFor(schemas, op.name, step.id);
  validateArguments(entry, op.args, step.id, true);
  return {
    ...step,
    op,
    effects: entry.effects.length > 0 ? entry.effects : ['write'],
    schema: entry.name,
    idempotent: entry.idempotent,
  };
}

function fingerprintOf(name: string, steps: RecipeStep[]): string {
  const sorted = (_: string, value: unknown): unknown =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  const json = JSON.stringify({ name, steps: steps.map(({ id, op, needs }) => ({ id, op, needs })) }, sorted);
  const hash = Buffer.from(json).reduce((sum, byte) => BigInt.asUintN(64, (sum ^ BigInt(byte)) * FNV.prime), FNV.basis);
  return `fnv1a64:${hash.toString(16).padStart(16, '0')}`;
}

export function makePlan(recipe: Recipe, given: Values, schemas: Entry[]): Plan {
  validate(recipe, schemas);
  const { name, app } = recipe;
  const values = bindParams(recipe.params, given);
  const waves = wavesOf(recipe.steps);
  const steps = waves.flat().map((step) => planStep(step, values, schemas));
  const effects = (['read', 'write', 'exit'] as const).filter((each) =>
    steps.some((step) => step.effects.includes(each)),
  );
  return {
    v: 1,
    name,
    app,
    effects,
    steps,
    waves: waves.map((wave) => wave.map(({ id }) => id)),
    requires_yes: effects.includes('exit'),
    fingerprint: fingerprintOf(name, steps),
  };
}

/** Whether a valid recipe would run in another order if its steps were listed backwards. */
export function checkOrder({ steps }: Recipe): object {
  const [forward, reverse] = [steps, steps.toReversed()].map((all) =>
    wavesOf(all).map((wave) => wave.map(({ id }) => id)),
  );
  return { order_dependent: !isDeepStrictEqual(forward, reverse), forward_waves: forward, reverse_waves: reverse };
}
