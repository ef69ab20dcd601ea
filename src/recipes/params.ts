// Parameters: their declarations, their values, and the placeholders that stand for them.
import { z } from 'zod';
import { RecipeError } from './errors.js';
import { NAME, ONLY_PLACEHOLDER } from './operations.js';

const PLACEHOLDER = new RegExp(`\\$(?:(${NAME})|\\{(${NAME})\\}|\\$)`, 'g');
const SCALAR = z.union([z.string(), z.number(), z.boolean()]).transform(String);

/** Undefined if it is none. Patterns are written for Rust, which has Unicode classes and lets any sign be escaped. */
export function toRegExp(source: string): RegExp | undefined {
  try {
    return new RegExp(
      source.replace(/\\(.)/g, (pair, sign) => (/[-#&~ ]/.test(sign) ? `\\x${sign.charCodeAt(0).toString(16)}` : pair)),
      'u',
    );
  } catch {
    return undefined;
  }
}

export const PARAM = z.preprocess(
  (value) => (typeof value === 'string' ? { name: value } : value),
  z.strictObject({
    name: z.string().regex(new RegExp(`^${NAME}$`)),
    type: z.enum(['string', 'number', 'integer', 'bool', 'boolean']).default('string'),
    required: z.boolean().optional(),
    default: SCALAR.optional(),
    enum: z.array(SCALAR).min(1).optional(),
    pattern: z.string().refine(toRegExp, 'expected a regular expression').optional(),
    description: z.string().optional(),
  }),
);

export type Param = z.output<typeof PARAM>;
export type Values = ReadonlyMap<string, string>;

/** Undefined if the text is none of that type. */
export function convert(text: string, type: string): string | number | boolean | undefined {
  if (type === 'bool' || type === 'boolean') return text === 'true' || (text === 'false' ? false : undefined);
  if (type !== 'number' && type !== 'integer') return text;
  const number = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text) : Number.NaN;
  return (type === 'integer' ? Number.isSafeInteger(number) : Number.isFinite(number)) ? number : undefined;
}

/** The name, if the value is one placeholder and nothing else. */
export function soleName(value: unknown): string | undefined {
  const [, bare, braced] = (typeof value === 'string' && ONLY_PLACEHOLDER.exec(value)) || [];
  return bare ?? braced;
}

export function namesIn(value: unknown): string[] {
  if (typeof value === 'string')
    return [...value.matchAll(PLACEHOLDER)].flatMap(([, bare, braced]) => bare ?? braced ?? []);
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(namesIn) : [];
}

export function fillIn(text: string, values: Values, spell = (value: string): string => value): string {
  return text.replace(PLACEHOLDER, (_, bare, braced) =>
    (bare ?? braced) ? spell(values.get(bare ?? braced) ?? '') : '$',
  );
}

export function mayBeUnset(param: Param): boolean {
  return param.required === false && param.default === undefined;
}

/** The value is not quoted, as it may be a password. */
export function problemWith({ type, enum: choices, pattern }: Param, value: string): string | undefined {
  if (convert(value, type) === undefined) return `must be of the type ${type}`;
  if (choices?.every((each) => convert(each, type) !== convert(value, type)))
    return `must be one of: ${choices.join(', ')}`;
  return pattern !== undefined && !toRegExp(pattern)?.test(value) ? `must match ${pattern}` : undefined;
}

export function bindParams(params: Param[], given: Values): Values {
  const names = params.map(({ name }) => name);
  const unknown = [...given.keys()].find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new RecipeError(
      'unknown_param',
      `The recipe has no parameter "${unknown}". It has: ${names.join(', ') || 'none'}.`,
    );
  const values = new Map<string, string>();
  for (const param of params) {
    const { name } = param;
    const value = given.get(name) ?? param.default;
    if (value === undefined && mayBeUnset(param)) continue;
    if (value === undefined)
      throw new RecipeError('missing_param', `The parameter "${name}" needs a value: --set ${name}=VALUE.`);
    const problem = problemWith(param, value);
    if (problem) throw new RecipeError('invalid_param_value', `The parameter "${name}" ${problem}.`);
    values.set(name, value);
  }
  return values;
}
