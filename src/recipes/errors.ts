import type { z } from 'zod';

type Reason =
  | 'io'
  | 'parse'
  | 'unknown_field'
  | 'unsupported_version'
  | 'invalid'
  | 'invalid_step'
  | 'invalid_needs'
  | 'cycle'
  | 'invalid_param'
  | 'missing_param'
  | 'unknown_param'
  | 'invalid_param_value'
  | 'unknown_invoke'
  | 'invalid_args'
  | 'invalid_schema'
  | 'unconfirmed'
  | 'unresolved';

/** A recipe is refused, and none of it has run. */
export class RecipeError extends Error {
  constructor(
    readonly reason: Reason,
    problem: string,
    readonly step?: string,
  ) {
    super(step === undefined ? problem : `Step ${JSON.stringify(step)}: ${problem}`);
  }

  toJSON(): object {
    return { ok: false, error_code: `recipe_${this.reason}`, error: this.message, step: this.step };
  }
}

/** Names the first field that is wrong. */
export function validateWith<T>(schema: z.ZodType<T>, value: unknown, reason: Reason, step?: string): T {
  const { data, error } = schema.safeParse(value, { reportInput: true });
  if (!error) return data;
  const unknown = error.issues.find((each) => each.code === 'unrecognized_keys');
  const name = (path: PropertyKey[]): string => JSON.stringify(path.join('.'));
  if (unknown) {
    const problem = `there is no field ${name([...unknown.path, ...unknown.keys.slice(0, 1)])}.`;
    throw new RecipeError(reason === 'parse' ? 'unknown_field' : reason, problem, step);
  }
  const [{ path = [], message = '', input = undefined } = {}] = error.issues;
  const problem = input === undefined ? 'is missing' : `is wrong: ${message}`;
  throw new RecipeError(reason, `${path.length > 0 ? `the field ${name(path)}` : 'it'} ${problem}.`, step);
}
