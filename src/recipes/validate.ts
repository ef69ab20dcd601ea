// What can be checked of a recipe before its parameters have values.
import { RecipeError } from './errors.js';
import { mayBeUnset, namesIn, problemWith, soleName } from './params.js';
import type { Recipe, RecipeStep } from './recipe.js';
import { type Entry, entryFor, validateArguments } from './schemas.js';

function hasExplicitNeeds(steps: RecipeStep[]): boolean {
  return steps.some(({ needs }) => needs.length > 0);
}

/** Each step with all its needs, in groups whose needs are met by the groups before. */
export function wavesOf(steps: RecipeStep[]): RecipeStep[][] {
  if (!hasExplicitNeeds(steps))
    return steps.map((step, index) => [
      { ...step, needs: steps.slice(Math.max(0, index - 1), index).map(({ id }) => id) },
    ]);
  const waves: RecipeStep[][] = [];
  for (let waiting = steps; waiting.length > 0; ) {
    const ids = waiting.map(({ id }) => id);
    const wave = waiting.filter(({ needs }) => !needs.some((id) => ids.includes(id)));
    if (wave.length === 0)
      throw new RecipeError('cycle', `its "needs" lead into a circle, among: ${ids.join(', ')}.`, ids[0]);
    waves.push(wave.sort((a, b) => Buffer.compare(Buffer.from(a.id), Buffer.from(b.id))));
    waiting = waiting.filter((step) => !wave.includes(step));
  }
  return waves;
}

function validateOrder(steps: RecipeStep[]): void {
  const ids = steps.map(({ id }) => id);
  for (const [index, { id, needs }] of steps.entries()) {
    if (!id.trim() || namesIn(id).length > 0 || ids.indexOf(id) !== index)
      throw new RecipeError('invalid_step', 'the field "id" must be unique, not empty, and have no placeholder.', id);
    const wrong = needs.find((each) => each === id || !ids.includes(each));
    if (wrong !== undefined)
      throw new RecipeError(
        'invalid_needs',
        `the field "needs" has ${JSON.stringify(wrong)}, which is no other step.`,
        id,
      );
  }
  const before = new Map<string, Set<string>>();
  for (const { id, needs, nodeFrom } of wavesOf(steps).flat()) {
    const all = new Set(needs.flatMap((each) => [each, ...(before.get(each) ?? [])]));
    before.set(id, all);
    if (nodeFrom !== undefined && !all.has(nodeFrom))
      throw new RecipeError(
        'invalid_needs',
        `its "target" comes from "${nodeFrom}", which must be in its "needs".`,
        id,
      );
  }
}

function validateParams({ params, steps }: Recipe): void {
  const declared = new Map(params.map((param) => [param.name, param]));
  for (const { id, op } of steps) {
    for (const [field, value] of Object.entries(op)) {
      const parts = field === 'args' && typeof value === 'object' ? Object.values(value ?? {}) : [value];
      for (const part of parts) {
        for (const name of namesIn(part)) {
          const param = declared.get(name);
          const refuse = (why: string): Error =>
            new RecipeError('invalid_param', `the field "${field}" has $${name}, ${why}.`, id);
          if (!param) throw refuse('which is not in "params". A dollar sign is written $$');
          if (mayBeUnset(param) && !(part !== value && soleName(part)))
            throw refuse('which may have no value, and so can only be a whole argument of an invoke');
        }
      }
    }
  }
  const used = new Set(steps.flatMap(({ op }) => namesIn(op)));
  for (const param of params) {
    const ofDefault = param.default !== undefined && problemWith(param, param.default);
    const problem =
      (declared.get(param.name) !== param && 'is declared twice') ||
      (!used.has(param.name) && 'is used in no step') ||
      (ofDefault && `has a "default" that ${ofDefault}`);
    if (problem) throw new RecipeError('invalid_param', `The parameter "${param.name}" ${problem}.`);
  }
}

export function validate(recipe: Recipe, schemas: Entry[]): object {
  const { name, steps, params } = recipe;
  validateOrder(steps);
  validateParams(recipe);
  for (const { id, op } of steps)
    if (op.op === 'invoke' && namesIn(op.name).length === 0)
      validateArguments(entryFor(schemas, op.name, id), op.args, id, false);
  return {
    ok: true,
    name,
    steps: steps.length,
    params: params.map((each) => each.name),
    explicit_needs: hasExplicitNeeds(steps),
  };
}
